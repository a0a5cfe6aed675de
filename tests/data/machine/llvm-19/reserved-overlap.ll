; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+v < %s
; EXPECT: miscompile
define void @blend_by_own_bits(ptr %p, ptr %q) {
  %b = load <16 x i8>, ptr %q
  %a = load <16 x i8>, ptr %p
  %w = bitcast <16 x i8> %b to <128 x i1>
  %m = shufflevector <128 x i1> %w, <128 x i1> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %s = add <16 x i8> %a, %b
  %r = select <16 x i1> %m, <16 x i8> %s, <16 x i8> %a
  store <16 x i8> %r, ptr %p
  ret void
}
