; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+m,+f,+zve64x < %s

define float @f(float %start, <1 x float> %v, <1 x i1> %on, i32 zeroext %n) {
  %r = call float @llvm.vp.reduce.fmax.v1f32(float %start, <1 x float> %v, <1 x i1> %on, i32 %n)
  ret float %r
}

declare float @llvm.vp.reduce.fmax.v1f32(float, <1 x float>, <1 x i1>, i32) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
