/* The routines that ../Guest.h describes. */
.arch_extension fp
.arch_extension simd
.arch_extension sve
.arch_extension sme
.pushsection .bss
.balign 65536
.skip 4194304
lanefuzz_stack: .skip FENCE
lanefuzz_mode: .skip 8
.popsection
.pushsection .text
.balign 4
.globl lanefuzz_call, lanefuzz_syscall
lanefuzz_call:
  adrp x9, lanefuzz_stack
  mov sp, x9
  adrp x10, lanefuzz_mode
  str x2, [x10]
  msr fpcr, xzr
  mov x3, 0x9999999999999999
  sub x10, x9, 8192
1: stp x3, x3, [x10], 16
  cmp x10, x9
  b.ne 1b
  tbz x2, 1, 2f
  smstart sm
2:
  .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  add x4, x3, \n
  tbnz x2, 0, 3f
  dup v\n\().2d, x4
  b 4f
3: mov z\n\().d, x4
4:
  .endr
  tbz x2, 0, 5f
  tbnz x2, 1, 7f
  setffr
7:
  .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  ptrue p\n\().h, vl3
  .endr
5:
  .irp n,2,4,5,6,7,8,9,10,11,12,13,14,15,16,17,19,20,21,22,23,24,25,26,27,28,29
  add x\n, x3, \n
  .endr
  blr x1
  adrp x9, lanefuzz_stack
  mov x0, sp
  sub x0, x0, x9
  mov sp, x9
  mov x3, 0x9999999999999999
  .irp n,19,20,21,22,23,24,25,26,27,28,29
  sub x4, x\n, \n
  eor x4, x4, x3
  orr x0, x0, x4
  .endr
  .irp n,8,9,10,11,12,13,14,15
  fmov x4, d\n
  sub x4, x4, \n
  eor x4, x4, x3
  orr x0, x0, x4
  .endr
  adrp x2, lanefuzz_mode
  ldr x2, [x2]
  tbz x2, 1, 6f
  smstop sm
6: cmp x0, 0
  cset x0, ne
  b lanefuzz_done
lanefuzz_syscall:
  mov x8, x0
  mov x0, x1
  mov x1, x2
  mov x2, x3
  mov x3, x4
  mov x4, x5
  mov x5, x6
  svc 0
  ret
.popsection
