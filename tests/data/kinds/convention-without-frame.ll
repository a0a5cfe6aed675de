; RUN: llc -mtriple=aarch64-linux-gnu < %s
; EXPECT: cannot-tell
; This convention saves no return address, so a call that comes back is the caller's mistake.

declare ghccc void @next()

define ghccc void @step() nounwind {
  call ghccc void @next()
  ret void
}
