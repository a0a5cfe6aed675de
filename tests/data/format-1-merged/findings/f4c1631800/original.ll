; RUN: llc -mtriple=aarch64-linux-gnu < %s

define dso_local <2 x i32> @f(<2 x i16> %a0, <2 x i16> %a1) local_unnamed_addr {
bb0:
  %v0 = sext <2 x i16> %a0 to <2 x i32>
  %v1 = sext <2 x i16> %a1 to <2 x i32>
  %v2 = mul <2 x i32> %v1, %v0
  %v3 = ashr <2 x i32> %v2, splat (i32 15)
  %v4 = call <2 x i32> @llvm.smin.v2i32(<2 x i32> %v3, <2 x i32> splat (i32 32767))
  ret <2 x i32> %v4
}

declare <2 x i32> @llvm.smin.v2i32(<2 x i32>, <2 x i32>) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
