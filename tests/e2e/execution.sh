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
  '["ok",false,[{"cause":"inline assembly","function":"special"}]]'
expect_status 0 lanefuzz import --execute --json half.ll
expect_equal "$(jq -c 'select(has("status")).executed' out)" false
