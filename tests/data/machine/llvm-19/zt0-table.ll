; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sme2 < %s
; EXPECT: miscompile
define void @two_tables(ptr %t1, ptr %t2, ptr %ix, ptr %o1, ptr %o2) "aarch64_pstate_sm_body" "aarch64_new_zt0" "target-features"="+sve,+sme2" {
  %i = load <vscale x 16 x i8>, ptr %ix
  call void @llvm.aarch64.sme.ldr.zt(i32 0, ptr %t1)
  %a = call { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.aarch64.sme.luti2.lane.zt.x2.nxv4i32(i32 0, <vscale x 16 x i8> %i, i32 0)
  call void @llvm.aarch64.sme.ldr.zt(i32 0, ptr %t2)
  %b = call { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.aarch64.sme.luti2.lane.zt.x2.nxv4i32(i32 0, <vscale x 16 x i8> %i, i32 0)
  %a0 = extractvalue { <vscale x 4 x i32>, <vscale x 4 x i32> } %a, 0
  %b0 = extractvalue { <vscale x 4 x i32>, <vscale x 4 x i32> } %b, 0
  store <vscale x 4 x i32> %a0, ptr %o1
  store <vscale x 4 x i32> %b0, ptr %o2
  ret void
}
declare void @llvm.aarch64.sme.ldr.zt(i32, ptr)
declare { <vscale x 4 x i32>, <vscale x 4 x i32> } @llvm.aarch64.sme.luti2.lane.zt.x2.nxv4i32(i32, <vscale x 16 x i8>, i32)
