; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+v,+unaligned-scalar-mem < %s
; EXPECT: miscompile
define void @put_sum(ptr %dst, <4 x i32> %a, <4 x i32> %b) {
  %s = add <4 x i32> %a, %b
  %x = extractelement <4 x i32> %s, i32 0
  store i32 %x, ptr %dst, align 1
  ret void
}
