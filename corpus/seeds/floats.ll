; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+fullfp16,+bf16 < %s
; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+m,+f,+d,+v,+zfh,+zvfh < %s

define <4 x float> @widening_multiply_add(<4 x float> %sum, <4 x half> %a, <4 x half> %b) {
  %x = fpext <4 x half> %a to <4 x float>
  %y = fpext <4 x half> %b to <4 x float>
  %r = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %x, <4 x float> %y, <4 x float> %sum)
  ret <4 x float> %r
}

define <2 x i16> @round_and_saturate(<2 x double> %a) {
  %whole = call <2 x double> @llvm.floor.v2f64(<2 x double> %a)
  %r = call <2 x i16> @llvm.fptosi.sat.v2i16.v2f64(<2 x double> %whole)
  ret <2 x i16> %r
}

define <4 x float> @from_fixed_point(<4 x i32> %a) {
  %real = uitofp <4 x i32> %a to <4 x float>
  %r = fdiv <4 x float> %real, splat (float 256.0)
  ret <4 x float> %r
}

define <8 x half> @clamp(<8 x half> %a, <8 x half> %limit) {
  %over = fcmp nnan ugt <8 x half> %a, %limit
  %r = select nsz <8 x i1> %over, <8 x half> %limit, <8 x half> %a
  ret <8 x half> %r
}

define float @ordered_sum(float %start, <5 x float> %a) {
  %r = call float @llvm.vector.reduce.fadd.v5f32(float %start, <5 x float> %a)
  ret float %r
}

define <4 x bfloat> @narrow_with_sign(<4 x float> %a, <4 x bfloat> %sign) {
  %short = fptrunc <4 x float> %a to <4 x bfloat>
  %r = call <4 x bfloat> @llvm.copysign.v4bf16(<4 x bfloat> %short, <4 x bfloat> %sign)
  ret <4 x bfloat> %r
}

define <2 x double> @strict_product(<2 x double> %a, <2 x double> %b) strictfp {
  %r = call <2 x double> @llvm.experimental.constrained.fmul.v2f64(<2 x double> %a, <2 x double> %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret <2 x double> %r
}
