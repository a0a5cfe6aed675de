#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

# In place of a build of LLVM, the checkout holds its llc.
cp -r "$root/scripts" scripts
cat >scripts/build-llvm.sh <<'SCRIPT'
#!/usr/bin/env bash
install -D "$3/llc" "$2/build/bin/llc"
SCRIPT
git=(git -C llvm -c user.name=test -c user.email=test@example.invalid)
commit() {
  fault "$1"
  cp "$LANEFUZZ_LLC" llvm/llc
  "${git[@]}" add .
  "${git[@]}" commit --quiet --message "$1"
}
git init --quiet --initial-branch=work llvm
commit off
cp trigger.ll llvm/
commit on

export XDG_CACHE_HOME=$PWD/cache NAME=test TIME=10m STEP=pull-request LLVM_SOURCE=llvm BASE=HEAD^ \
  OPTIONS='--runs 1 --jobs 1 --execute-share 0' GITHUB_STEP_SUMMARY=$PWD/step.md
expect_status 1 scripts/github.sh
expect_in step.md '^    Against LLVM .*: 1 regression'
expect_equal "$("${git[@]}" branch --show-current)" work
[[ ! -e lanefuzz-state.tar ]] || fail "a pull request saved the nights' state"

echo >>llvm/trigger.ll
expect_status 2 scripts/pull-request.sh llvm
expect_in err 'not committed'
expect_status 2 scripts/pull-request.sh --base HEAD~5 llvm
expect_in err 'no history back to HEAD~5'
