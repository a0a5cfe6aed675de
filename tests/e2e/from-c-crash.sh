#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
require_llvm 22.1.8
clang=${llc%/*}/clang

# A real crash, from clang's own files to a report.
cat >narrow.c <<'C'
#pragma STDC FENV_ACCESS ON
__bf16 fused(__bf16 a, __bf16 b) { return __builtin_elementwise_fma(a, b, a); }
C
! "$clang" --target=riscv64-linux-gnu -O2 -c narrow.c -fcrash-diagnostics-dir=left 2>/dev/null || fail "no crash"
expect_status 0 lanefuzz triage --json left
expect_equal "$(jq -r '.confirmation + " " + .reach' out)" 'confirmed c'
id=$(jq -r .id out)
expect_status 0 lanefuzz show "$id"
expect_in out '__bf16'
! grep -q fused out || fail "the user's own file is shown"
lanefuzz show "$id" --format c >written.c
read -ra options < <(sed -n '1s/.*RUN: clang \(.*\) %s/\1/p' written.c)
! "$clang" "${options[@]}" -fno-crash-diagnostics written.c 2>err || fail "the C file compiles"
expect_in err 'error in backend'
