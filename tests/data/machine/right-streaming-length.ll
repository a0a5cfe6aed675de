; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sme < %s
; EXPECT: ok
; The result depends on the length in a mode that the function is not in.
define i64 @f() {
  %n = call i64 @llvm.aarch64.sme.cntsd()
  call void @g() "aarch64_pstate_sm_compatible"
  ret i64 %n
}
declare void @g() "aarch64_pstate_sm_compatible"
