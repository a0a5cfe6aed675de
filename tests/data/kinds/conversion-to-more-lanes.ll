; RUN: llc -mtriple=aarch64-linux-gnu < %s
; EXPECT: invalid
; The verifier lets this pass, though the language reference does not.
define <4 x i32> @widen(<2 x float> %a) {
  %r = call <4 x i32> @llvm.fptosi.sat.v4i32.v2f32(<2 x float> %a)
  ret <4 x i32> %r
}
