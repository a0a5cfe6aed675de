; RUN: llc -mtriple=aarch64-linux-gnu < %s

; Generic and target combines both rebuild this node, and may undo each other.
define <4 x i32> @long_difference_with_constant(<4 x i16> %a, ptr %p) {
  %floor = call <4 x i16> @llvm.aarch64.neon.smax.v4i16(<4 x i16> %a, <4 x i16> splat (i16 3))
  %distance = call <4 x i16> @llvm.aarch64.neon.sabd.v4i16(<4 x i16> %floor, <4 x i16> splat (i16 9))
  store <4 x i16> %distance, ptr %p, align 8
  %r = zext <4 x i16> %distance to <4 x i32>
  ret <4 x i32> %r
}

define <4 x i32> @structured_load(ptr %p) {
  %fields = call { <4 x i16>, <4 x i16> } @llvm.aarch64.neon.ld2.v4i16.p0(ptr %p)
  %first = extractvalue { <4 x i16>, <4 x i16> } %fields, 0
  %second = extractvalue { <4 x i16>, <4 x i16> } %fields, 1
  %r = call <4 x i32> @llvm.aarch64.neon.smull.v4i32(<4 x i16> %second, <4 x i16> %first)
  ret <4 x i32> %r
}

define <8 x i8> @table_lookup(<16 x i8> %table, <8 x i8> %indices) {
  %low = and <8 x i8> %indices, splat (i8 15)
  %r = call <8 x i8> @llvm.aarch64.neon.tbl1.v8i8(<16 x i8> %table, <8 x i8> %low)
  ret <8 x i8> %r
}
