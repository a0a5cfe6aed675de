; RUN: llc -mtriple=arm64-apple-macosx < %s
; EXPECT: miscompile
; As select-between-zeros.ll, for a system whose code cannot be run.
define float @floored(float %level, float %floor) {
  %under = fcmp nnan olt float %level, %floor
  %kept = select i1 %under, float %floor, float %level
  ret float %kept
}
