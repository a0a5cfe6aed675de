; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+v < %s
; EXPECT: ok
; The caller may run only at the length that its callee is promised.
define <vscale x 1 x i64> @callee(<vscale x 1 x i64> %a, <vscale x 1 x i64> %b) vscale_range(8,8) {
  %r = sub <vscale x 1 x i64> %b, %a
  ret <vscale x 1 x i64> %r
}

define <vscale x 1 x i64> @caller(<vscale x 1 x i64> %a, <vscale x 1 x i64> %b) {
  %r = call <vscale x 1 x i64> @callee(<vscale x 1 x i64> %a, <vscale x 1 x i64> %b)
  ret <vscale x 1 x i64> %r
}
