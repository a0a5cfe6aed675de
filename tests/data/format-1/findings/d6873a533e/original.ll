; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s

define <vscale x 4 x float> @f(<vscale x 4 x float> %a, <vscale x 4 x float> %b) #0 {
  %r = call <vscale x 4 x float> @llvm.experimental.constrained.fdiv.nxv4f32(<vscale x 4 x float> %a, <vscale x 4 x float> %b, metadata !"round.dynamic", metadata !"fpexcept.strict") #0
  ret <vscale x 4 x float> %r
}

declare <vscale x 4 x float> @llvm.experimental.constrained.fdiv.nxv4f32(<vscale x 4 x float>, <vscale x 4 x float>, metadata, metadata) #1

attributes #0 = { strictfp }
attributes #1 = { nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite) }
