; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s

define void @f(<vscale x 3 x ptr> %a0, i64 %a1, <vscale x 3 x i1> %a2) {
bb0:
  call void @llvm.experimental.vector.histogram.add.nxv3p0.i64(<vscale x 3 x ptr> %a0, i64 %a1, <vscale x 3 x i1> %a2)
  ret void
}

declare void @llvm.experimental.vector.histogram.add.nxv3p0.i64(<vscale x 3 x ptr>, i64, <vscale x 3 x i1>) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
