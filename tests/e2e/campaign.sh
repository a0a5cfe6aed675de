#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

expect_status 0 lanefuzz run --json --stats --runs 300 --jobs 2 --no-seeds --no-triage --seed 1
tail -n 1 out >summary
jq -e '.runs == 300 and .corpus > 30 and .executed > 0 and .findings == .new_findings' summary >/dev/null ||
  fail "$(cat summary)"
expect_in out '"mutator":"insert-idiom"'

# llc fails on every reproducer, with the flags of its first line. These few runs
# may have found nothing, so there is a pile of old bugs too.
lanefuzz triage "$data"/crashes/*.ll &>/dev/null || (($? == 2))
lanefuzz findings --json | jq -r 'select(.verdict | test("abort|select")) | .reproducer' >reproducers
[[ -s reproducers ]] || fail 'nothing to try llc on'
while read -r reproducer; do
  read -ra flags < <(sed -n '1s/^; RUN: llc \(.*\) < %s$/\1/p' "$reproducer")
  LLVM_DISABLE_SYMBOLIZATION=1 "$llc" "${flags[@]}" <"$reproducer" >/dev/null 2>err || true
  expect_in err 'LLVM ERROR|error: |Assertion|UNREACHABLE'
done <reproducers

expect_status 0 lanefuzz export --out exported
expect_equal "$(find exported -name '*.ll' | wc -l)" "$(find lanefuzz-work/corpus -name '*.bc' | wc -l)"
expect_status 0 lanefuzz minimize --json --max-inputs 25
expect_equal "$(jq .corpus out)" 25

for copy in first second; do
  expect_status 0 lanefuzz generate --target sve --count 30 --seed 4 --out "$copy"
done
diff -r first second

expect_status 0 lanefuzz run --json --runs 20 --no-seeds --no-triage --execute-share 0 --dir pinned -- -mcpu=cortex-a53
lanefuzz export --dir pinned --out pinned-inputs 2>/dev/null
expect_equal "$(grep -ho -- '-mcpu=[^ ]*' pinned-inputs/* | sort | uniq -c | xargs)" \
  "$(find pinned-inputs -name '*.ll' | wc -l) -mcpu=cortex-a53"

LANEFUZZ_EMULATORS=/nowhere PATH=/nowhere "$LANEFUZZ" run --runs 5 --no-triage --dir without-qemu >out 2>err
expect_equal "$(grep -c 'execution is off' err)" 1

# The plain libFuzzer program runs a stored input.
"$LANEFUZZ-libfuzzer" lanefuzz-work/corpus/* 2>err || expect_in err 'lanefuzz found'
expect_in err 'Executed|lanefuzz found'

# These are what OSS-Fuzz asks of a target, besides its sanitizer.
grep -q LLVMFuzzerTestOneInput "$LANEFUZZ-libfuzzer" || fail 'the target would not be found'
expect_status 0 "$LANEFUZZ-libfuzzer" -seed=1337 -runs=4 -rss_limit_mb=2560 -timeout=25
expect_in err 'Done 4 runs'
if grep 'ERROR: no interesting inputs' err; then fail 'it would count as not instrumented'; fi
