; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+dotprod < %s
; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+m,+f,+d,+v < %s

define <4 x i32> @widening_accumulate(<4 x i32> %sum, <4 x i16> %a, <4 x i16> %b) {
  %x = sext <4 x i16> %a to <4 x i32>
  %y = sext <4 x i16> %b to <4 x i32>
  %product = mul <4 x i32> %x, %y
  %r = add <4 x i32> %sum, %product
  ret <4 x i32> %r
}

define <8 x i8> @rounding_narrow(<8 x i16> %a) {
  %rounded = add <8 x i16> %a, splat (i16 8)
  %shifted = lshr <8 x i16> %rounded, splat (i16 4)
  %r = trunc <8 x i16> %shifted to <8 x i8>
  ret <8 x i8> %r
}

define i32 @sum_of_absolute_differences(<16 x i8> %a, <16 x i8> %b) {
  %x = zext <16 x i8> %a to <16 x i32>
  %y = zext <16 x i8> %b to <16 x i32>
  %difference = sub nsw <16 x i32> %x, %y
  %size = call <16 x i32> @llvm.abs.v16i32(<16 x i32> %difference, i1 true)
  %r = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %size)
  ret i32 %r
}

define <8 x i16> @rounding_average(<8 x i16> %a, <8 x i16> %b) {
  %x = zext <8 x i16> %a to <8 x i32>
  %y = zext <8 x i16> %b to <8 x i32>
  %sum = add <8 x i32> %x, %y
  %up = add <8 x i32> %sum, splat (i32 1)
  %half = lshr <8 x i32> %up, splat (i32 1)
  %r = trunc <8 x i32> %half to <8 x i16>
  ret <8 x i16> %r
}

define i32 @dot_product(<8 x i8> %a, <8 x i8> %b) {
  %x = sext <8 x i8> %a to <8 x i32>
  %y = sext <8 x i8> %b to <8 x i32>
  %terms = mul <8 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %terms)
  ret i32 %r
}

define <4 x i32> @high_multiply(<4 x i32> %a, <4 x i32> %b) {
  %x = zext <4 x i32> %a to <4 x i64>
  %y = zext <4 x i32> %b to <4 x i64>
  %product = mul <4 x i64> %x, %y
  %high = lshr <4 x i64> %product, splat (i64 32)
  %r = trunc <4 x i64> %high to <4 x i32>
  ret <4 x i32> %r
}

define <4 x i16> @saturating_narrow(<4 x i32> %a) {
  %above = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %a, <4 x i32> splat (i32 -32768))
  %within = call <4 x i32> @llvm.smin.v4i32(<4 x i32> %above, <4 x i32> splat (i32 32767))
  %r = trunc <4 x i32> %within to <4 x i16>
  ret <4 x i16> %r
}

define <2 x i64> @high_half_times_lane(<4 x i32> %a, <2 x i32> %b) {
  %high = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 2, i32 3>
  %lane = shufflevector <2 x i32> %b, <2 x i32> poison, <2 x i32> <i32 1, i32 1>
  %x = sext <2 x i32> %high to <2 x i64>
  %y = sext <2 x i32> %lane to <2 x i64>
  %r = mul <2 x i64> %x, %y
  ret <2 x i64> %r
}

define <4 x i32> @divide_by_constants(<4 x i32> %a) {
  %r = sdiv <4 x i32> %a, <i32 7, i32 -4, i32 1, i32 100>
  ret <4 x i32> %r
}

define <2 x i64> @bit_select(<2 x i64> %mask, <2 x i64> %a, <2 x i64> %b) {
  %different = xor <2 x i64> %a, %b
  %chosen = and <2 x i64> %different, %mask
  %r = xor <2 x i64> %chosen, %b
  ret <2 x i64> %r
}

define <8 x i16> @rotate(<8 x i16> %a) {
  %r = call <8 x i16> @llvm.fshl.v8i16(<8 x i16> %a, <8 x i16> %a, <8 x i16> splat (i16 3))
  ret <8 x i16> %r
}

define i16 @mask_bits(<16 x i8> %a) {
  %negative = icmp slt <16 x i8> %a, zeroinitializer
  %r = bitcast <16 x i1> %negative to i16
  ret i16 %r
}

define <3 x i24> @odd_lanes_and_widths(<3 x i24> %a, <3 x i24> %b) {
  %r = call <3 x i24> @llvm.usub.sat.v3i24(<3 x i24> %a, <3 x i24> %b)
  ret <3 x i24> %r
}

define <2 x i128> @wide_elements(<2 x i64> %a) {
  %wide = sext <2 x i64> %a to <2 x i128>
  %r = shl <2 x i128> %wide, splat (i128 40)
  ret <2 x i128> %r
}
