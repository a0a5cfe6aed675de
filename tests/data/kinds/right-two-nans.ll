; RUN: llc -mtriple=aarch64-linux-gnu < %s
; EXPECT: ok
; Of two NaNs any may be returned, and so the signaling one as it is.

define float @larger(float %x) {
  %r = call float @llvm.maximumnum.f32(float %x, float 0x7FF8000000000000)
  ret float %r
}
