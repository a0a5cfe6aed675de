; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+f,+d,+zfhmin < %s
; EXPECT: miscompile
; Only on LLVM 19, which rounds to float first.
define half @scale_and_shift(half %shift, half %gain, half %sample) {
  %out = call half @llvm.fma.f16(half %gain, half %sample, half %shift)
  ret half %out
}
