; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s

define void @f(<vscale x 2 x float> %a0, <vscale x 2 x float> %a1) #0 {
bb0:
  %v0 = call <vscale x 2 x float> @llvm.experimental.constrained.fdiv.nxv2f32(<vscale x 2 x float> %a0, <vscale x 2 x float> %a1, metadata !"round.dynamic", metadata !"fpexcept.strict") #0
  ret void
}

declare <vscale x 2 x float> @llvm.experimental.constrained.fdiv.nxv2f32(<vscale x 2 x float>, <vscale x 2 x float>, metadata, metadata) #1

attributes #0 = { strictfp }
attributes #1 = { nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite) }
