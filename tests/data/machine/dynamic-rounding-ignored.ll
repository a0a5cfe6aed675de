; RUN: llc -mtriple=aarch64-linux-gnu < %s
; EXPECT: miscompile
; LLVM 22 always rounds to nearest. 
define <4 x bfloat> @f(<4 x bfloat> %a, <4 x bfloat> %b) strictfp {
  %r = call <4 x bfloat> @llvm.experimental.constrained.fmul.v4bf16(<4 x bfloat> %a, <4 x bfloat> %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret <4 x bfloat> %r
}
