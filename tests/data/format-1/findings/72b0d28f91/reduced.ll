; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+f,+zve64x < %s

define float @f(float %a0, <2 x float> %a1, <2 x i1> %a2, i32 %a3) {
bb0:
  %v0 = call float @llvm.vp.reduce.fmax.v2f32(float %a0, <2 x float> %a1, <2 x i1> %a2, i32 %a3)
  ret float %v0
}

declare float @llvm.vp.reduce.fmax.v2f32(float, <2 x float>, <2 x i1>, i32) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
