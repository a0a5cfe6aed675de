; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s
; EXPECT: miscompile
; At 128 bits the part is longer than the slot that it is put into.
define <vscale x 2 x float> @f(<vscale x 2 x float> %a, <4 x float> %b) {
  %r = call <vscale x 2 x float> @llvm.vector.insert.nxv2f32.v4f32(<vscale x 2 x float> %a, <4 x float> %b, i64 0)
  ret <vscale x 2 x float> %r
}
