#!/usr/bin/env bash
# No guess passes on a mute, and no doubt turns into an answer.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
require_llvm 22.1.8
kinds=$data/kinds

expect_status 0 lanefuzz triage --json "$kinds/pairs/strict-a.ll"
first=$(jq -r .id out)
expect_status 0 lanefuzz mute "$first" --why filed
expect_status 0 lanefuzz triage --json "$kinds/pairs/strict-b.ll"
second=$(jq -r .id out)
expect_equal "$(jq -r '.status + " " + .related[0]' out)" "new $first"

expect_status 1 lanefuzz findings --fail-on new

# An id names its bug in every work directory.
expect_status 0 lanefuzz triage --json --dir other "$kinds/pairs/strict-b.ll"
expect_equal "$(jq -r .id out)" "$second"

expect_status 0 lanefuzz triage --dir excused "$kinds/lane-out-of-range.ll"
expect_status 0 lanefuzz findings --dir excused --excused --json
expect_in out '"excuse":"target-intrinsic-lanes'
expect_status 0 lanefuzz findings --dir excused --json
expect_equal "$(cat out)" ''

# Two miscompiles that share their operations are still two.
cat "$kinds/compare-signaling-nan.ll" >both.ll
expect_status 0 lanefuzz triage --json --dir wrong both.ll "$kinds/select-between-zeros.ll"
expect_equal "$(jq -r .blame.function out | sort -u | wc -l)" 2

# Code that cannot be run is neither right nor wrong.
printf '; RUN: llc -mtriple=aarch64-linux-gnu < %%s\ndefine void @f() {\n  call void asm "nop", ""()\n  ret void\n}\n' >unrun.ll
expect_status 125 lanefuzz bisect --git --llc "$llc" unrun.ll

expect_status 0 lanefuzz triage --json --dir cut --time 1ms "$kinds/with-vsetvli.ll"
expect_equal "$(jq .reduced out)" false

printf '// RUN: clang --target=aarch64-linux-gnu -O2 -fpass-plugin=x.so -c %%s\nint f(int x) { return x; }\n' >dropped.c
expect_status 0 lanefuzz check --json dropped.c
expect_equal "$(jq -r .verdict out)" cannot-tell

# A folder that cannot be listed is not an empty one.
rm -r other/findings && touch other/findings
expect_status 2 lanefuzz findings --dir other
expect_status 2 lanefuzz merge other --into merged
