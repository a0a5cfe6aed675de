; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s

define <vscale x 4 x i32> @first_lanes(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b) {
  %on = call <vscale x 4 x i1> @llvm.aarch64.sve.ptrue.nxv4i1(i32 3)
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.mul.nxv4i32(<vscale x 4 x i1> %on, <vscale x 4 x i32> %a, <vscale x 4 x i32> %b)
  ret <vscale x 4 x i32> %r
}

define <vscale x 2 x i64> @unpack(<vscale x 4 x i32> %a) {
  %high = call <vscale x 2 x i64> @llvm.aarch64.sve.sunpkhi.nxv2i64(<vscale x 4 x i32> %a)
  %r = and <vscale x 2 x i64> %high, splat (i64 65535)
  ret <vscale x 2 x i64> %r
}
