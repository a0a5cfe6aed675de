; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s
; EXPECT: ok
; SVE has registers for bfloat without +bf16.

define <vscale x 8 x bfloat> @reverse(<vscale x 8 x bfloat> %x) {
  %r = call <vscale x 8 x bfloat> @llvm.vector.reverse.nxv8bf16(<vscale x 8 x bfloat> %x)
  ret <vscale x 8 x bfloat> %r
}
