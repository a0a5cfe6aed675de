; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve,+sme < %s
; EXPECT: miscompile
declare void @kernel(<4 x i32>, <4 x i32>, <4 x i32>) "aarch64_pstate_sm_enabled"
define void @launch(<4 x i32> %v) {
  call void @kernel(<4 x i32> %v, <4 x i32> %v, <4 x i32> %v) "aarch64_pstate_sm_enabled"
  ret void
}
