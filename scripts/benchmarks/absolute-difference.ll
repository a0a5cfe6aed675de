; RUN: llc -mtriple=aarch64-linux-gnu < %s
define <8 x i16> @f(<8 x i8> %a, <8 x i8> %b) {
  %d = call <8 x i8> @llvm.aarch64.neon.uabd.v8i8(<8 x i8> %a, <8 x i8> %b)
  %r = zext <8 x i8> %d to <8 x i16>
  ret <8 x i16> %r
}
