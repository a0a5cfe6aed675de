#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

# A function that was not run is named, and nothing claims more than was seen.
cat >half.ll <<'IR'
; RUN: llc -mtriple=aarch64-linux-gnu
define i32 @plain(i32 %a) {
  ret i32 %a
}
define void @special() {
  call void asm sideeffect "nop", ""()
  ret void
}
IR
expect_status 0 lanefuzz check --execute --json half.ll
expect_equal "$(jq -c '[.verdict, .executed, .not_executed]' out)" \
  '["cannot-tell",false,[{"blocks":[],"cause":"inline assembly","function":"special"}]]'
expect_status 0 lanefuzz import --execute --json half.ll
expect_equal "$(jq -c 'select(has("status")).executed' out)" false

# Nor is code right that no call has reached, or that only another RUN line writes.
for name in long-loop unreached-block; do
  lanefuzz check --json "$data/unjudged/$name.ll" >out || true
  expect_equal "$(jq '.verdict == "miscompile" or (.verdict == "cannot-tell" and .not_executed[0].blocks == ["%y"])' out)" true
done
{ echo '; RUN: llc -mtriple=aarch64-linux-gnu -O0 < %s' && cat fine.ll; } >twice.ll
expect_status 0 lanefuzz check --json twice.ll
expect_equal "$(jq -r .flags out | paste -sd,)" '-mtriple=aarch64-linux-gnu -O0,-mtriple=aarch64-linux-gnu'

# A program as a whole vouches only for what it has run.
cat >whole.ll <<'IR'
; RUN: llc -mtriple=aarch64-linux-gnu
@wanted = global i1 false
define void @special() {
  call void asm sideeffect "nop", ""()
  ret void
}
define i32 @main() {
  %asked = load volatile i1, ptr @wanted
  br i1 %asked, label %call, label %end
call:
  call void @special()
  br label %end
end:
  ret i32 0
}
IR
expect_status 0 lanefuzz check --json whole.ll
expect_equal "$(jq -c '[.verdict, .not_executed[].function]' out)" '["cannot-tell","special"]'
