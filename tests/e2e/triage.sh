#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

fault off
fault on
mkdir pile
cp fine.ll trigger.ll pile
sed 's/i32/i16/g; s/@trigger/@trigger_too/' trigger.ll >pile/again.ll
echo 'Some notes.' >pile/notes.txt
cp -r pile untouched

expect_status 0 lanefuzz triage pile --json --baseline ./llc-off
expect_equal "$(jq -c '[.status, .hits, .confirmation, .regression, .priority]' out)" '["new",2,"confirmed",true,"high"]'
expect_in err 'fine.ll: it compiles'
expect_in err 'notes.txt'
diff -r pile untouched

id=$(planted id lanefuzz-work)
expect_status 0 lanefuzz show "${id:0:6}"
for part in '^# \[AArch64\] Planted fault' '^\$ llc -mtriple' 'LLVM ERROR: planted' 'godbolt.org/clientstate' 'Found by a fuzzer'; do
  expect_in out "$part"
done

expect_status 1 lanefuzz findings --fail-on new
echo '/planted/ # filed' >known.txt
expect_status 0 lanefuzz findings --fail-on any --known known.txt
expect_equal "$(planted status lanefuzz-work --known known.txt)" muted

expect_status 0 lanefuzz reduce trigger.ll -o small.ll --json
expect_equal "$(jq .instructions out)" 1
expect_status 1 lanefuzz check small.ll

expect_status 0 lanefuzz bisect trigger.ll --llc ./llc-off ./llc-on
expect_in out 'A regression'
expect_status 0 lanefuzz bisect trigger.ll --git --llc ./llc-off
expect_status 1 lanefuzz bisect trigger.ll --git --llc ./llc-on
sed 's/</-mattr=+unheard-of </; 2,$s/-mattr=+unheard-of //' trigger.ll >feature.ll
expect_status 125 lanefuzz bisect feature.ll --git --llc ./llc-off

# What llc does not reproduce is listed apart.
LANEFUZZ_LLC=$PWD/llc-off expect_status 0 lanefuzz triage trigger.ll --dir apart
expect_in out 'Not reliably reproduced'
expect_equal "$(planted id apart)" ''

# A report that still reproduces becomes a finding, which names it.
{ echo '```' && cat trigger.ll && echo '```'; } >report.md
expect_status 0 lanefuzz import - --dir imported <report.md
expect_in err 'These still fail'
expect_equal "$(planted origin imported)" 'standard input'

# A reproducer that cannot be read is not fixed.
fault off
echo damaged >"lanefuzz-work/findings/$id/reduced.bc"
expect_status 0 lanefuzz retest --json
expect_equal "$(jq -r '.status + " " + .retest' out)" 'known cannot-tell'
