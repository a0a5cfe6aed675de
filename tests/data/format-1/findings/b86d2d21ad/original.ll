; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+v < %s

define <vscale x 16 x i64> @f(<vscale x 16 x i64> %a0, <vscale x 16 x i1> %a1, <vscale x 16 x i64> %a2) {
bb0:
  %v0 = call <vscale x 16 x i64> @llvm.experimental.vector.compress.nxv16i64(<vscale x 16 x i64> %a0, <vscale x 16 x i1> %a1, <vscale x 16 x i64> %a2)
  ret <vscale x 16 x i64> %v0
}

declare <vscale x 16 x i64> @llvm.experimental.vector.compress.nxv16i64(<vscale x 16 x i64>, <vscale x 16 x i1>, <vscale x 16 x i64>) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
