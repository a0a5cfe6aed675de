; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -force-streaming-compatible < %s
; EXPECT: miscompile
; The step at fault makes a node that lacks an operand.
define i8 @clamp(float %a) {
  %r = call i8 @llvm.fptosi.sat.i8.f32(float %a)
  ret i8 %r
}
