; RUN: llc -mtriple=aarch64-linux-gnu < %s
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve -aarch64-sve-vector-bits-min=256 < %s
; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+m,+f,+d,+v < %s

define <8 x i32> @zip(<4 x i32> %a, <4 x i32> %b) {
  %r = shufflevector <4 x i32> %a, <4 x i32> %b, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  ret <8 x i32> %r
}

define <4 x i16> @pairwise_sum(<8 x i16> %a) {
  %even = shufflevector <8 x i16> %a, <8 x i16> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %odd = shufflevector <8 x i16> %a, <8 x i16> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %r = add <4 x i16> %even, %odd
  ret <4 x i16> %r
}

define <4 x double> @transpose(<4 x double> %a, <4 x double> %b) {
  %r = shufflevector <4 x double> %a, <4 x double> %b, <4 x i32> <i32 1, i32 5, i32 3, i32 7>
  ret <4 x double> %r
}

define <4 x i32> @reverse_as_halves(<2 x i64> %a) {
  %words = bitcast <2 x i64> %a to <4 x i32>
  %r = shufflevector <4 x i32> %words, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 poison, i32 0>
  ret <4 x i32> %r
}

define <4 x i64> @slide_in(<4 x i64> %a, i64 %last) {
  %slid = shufflevector <4 x i64> %a, <4 x i64> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 poison>
  %r = insertelement <4 x i64> %slid, i64 %last, i64 3
  ret <4 x i64> %r
}

define <4 x i16> @concatenate_truncated(<2 x i64> %a, <2 x i64> %b) {
  %low = trunc <2 x i64> %a to <2 x i16>
  %high = trunc <2 x i64> %b to <2 x i16>
  %r = shufflevector <2 x i16> %low, <2 x i16> %high, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i16> %r
}

define <4 x i32> @load_fields(ptr %p) {
  %all = load <12 x i32>, ptr %p, align 4
  %first = shufflevector <12 x i32> %all, <12 x i32> poison, <4 x i32> <i32 0, i32 3, i32 6, i32 9>
  %third = shufflevector <12 x i32> %all, <12 x i32> poison, <4 x i32> <i32 2, i32 5, i32 8, i32 11>
  %r = sub <4 x i32> %first, %third
  ret <4 x i32> %r
}

define <2 x i32> @build_from_lanes(<8 x i8> %a, i64 %index) {
  %byte = extractelement <8 x i8> %a, i64 %index
  %word = sext i8 %byte to i32
  %r = insertelement <2 x i32> <i32 0, i32 5>, i32 %word, i64 0
  ret <2 x i32> %r
}
