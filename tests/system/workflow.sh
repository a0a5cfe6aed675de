#!/usr/bin/env bash
# Two nights of the shipped workflow, and then the manual's for a pull request.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"

fake_llvm_checkout
nightly=$root/.github/workflows/nightly.yml
# shellcheck disable=SC2016 # These are the fences of Markdown.
sed -n '/^```yaml/,/^```/{/```/!p}' "$root/docs/patches.md" >pull-request.yml
job() { /usr/bin/python3 -B "$root/tests/system/actions.py" "$@"; }

mkdir bin
cat >bin/gh <<SCRIPT
#!/usr/bin/env bash
cd ${scratch@Q}/github/artifacts 2>/dev/null && compgen -G '*/lanefuzz-state' >/dev/null || exit
if [[ \$1 == api ]]; then
  printf '%s\n' */lanefuzz-state | sort -r | jq -Rn '{artifacts: [inputs | {expired: false, workflow_run:
    {id: split("/")[0], repository_id: 1, head_repository_id: 1, head_branch: "main"}}]}' | jq -r "\$4"
else
  cp "\$3/\$7"/* "\$OLDPWD"
fi
SCRIPT
chmod +x bin/gh
export PATH=$scratch/bin:$PATH XDG_CACHE_HOME=$scratch/cache LANEFUZZ_TESTS=$scratch/llvm-tests

# Only the shard that sweeps this test can find the fault.
mkdir -p llvm-tests/CodeGen/AArch64
cp wrong.ll llvm-tests/CodeGen/AArch64/
small='options=--jobs 1 --seed 1 --no-seeds --target neon'
title='Wrong result of xor on'
has_fault() { grep -qs "$title" "$1"/findings/*/record.json; }
status_after() {
  lanefuzz findings --json --dir "jobs/$1-finish/lanefuzz-state/work" | jq -r "select(.title | test(\"$title\")) | .status"
}

fault on
finders=()
for shard in 1 2 3 4; do
  expect_status 0 job "$nightly" shard 0 "matrix.shard=$shard" time=10m "$small --runs 150"
  if has_fault "jobs/0-shard-$shard/lanefuzz-shards/$shard"; then finders+=("$shard"); fi
done
expect_equal "${#finders[@]}" 1

for shard in 1 2 3 4; do
  if ((shard != finders[0])); then
    expect_status 0 job "$nightly" shard 1 "matrix.shard=$shard" time=10m "$small --runs 150"
    continue
  fi
  /usr/bin/python3 -B "$root/tests/system/actions.py" "$nightly" shard 1 "matrix.shard=$shard" \
    "$small" &>killed &
  await has_fault "jobs/1-shard-$shard/lanefuzz-shards/$shard"
  kill $!
  expect_status 1 wait $!
done
expect_status 0 job "$nightly" finish 1
expect_equal "$(status_after 1)" new
expect_in jobs/1-finish/summary.md "$title"
expect_in github/artifacts/1/lanefuzz-report/index.html "$title"

fault off
for shard in 1 2 3 4; do
  expect_status 0 job "$nightly" shard 2 "matrix.shard=$shard" time=10m "$small --runs 1"
done
expect_status 0 job "$nightly" finish 2
expect_equal "$(status_after 2)" fixed

# The change brings the fault back, and holds no test of it: the nights' state has to.
commit_llvm off
commit_llvm on
export LANEFUZZ_TESTS=none
for run in 3 4; do
  expect_status 1 job pull-request.yml fuzz "$run" "$small" time=8s
  expect_in "jobs/$run-fuzz/summary.md" "^- The patch's bug .*$title"
  # The next one has to fall back on the artifact.
  [[ $run == 4 ]] || expect_equal "$(cd github/cache && echo *)" 'lanefuzz-state-1-1 lanefuzz-state-2-1'
  rm -rf github/cache
done
