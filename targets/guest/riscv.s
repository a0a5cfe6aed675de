/* The routines that ../Guest.h describes. */
.option push
.option arch, +d, +v
.pushsection .bss
.balign 65536
.skip 4194304
lanefuzz_stack: .skip FENCE
lanefuzz_mode: .skip 4
.popsection
.pushsection .text
.balign 4
.globl lanefuzz_call, lanefuzz_syscall
lanefuzz_call:
  lla sp, lanefuzz_stack
  sw a2, lanefuzz_mode, t0
  fscsr zero
  li a3, -0x66666667
  li t0, -8192
  add t0, t0, sp
1: sw a3, 0(t0)
  sw a3, 4(t0)
  addi t0, t0, 8
  bne t0, sp, 1b
  andi t0, a2, 1
  beqz t0, 2f
  vsetvli t0, zero, e8, m8, ta, ma
  .irp n,0,8,16,24
  vmv.v.x v\n, a3
  .endr
/* A function may assume nothing of these, but a whole register can be moved. */
  vsetivli zero, 0, e32, m1, tu, mu
  csrwi vxrm, 3
2:
  .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  addi t0, a3, \n
  fcvt.d.w f\n, t0
  .endr
  .irp n,5,6,7,8,9,12,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  addi x\n, a3, \n
  .endr
  jalr a1
  lla t0, lanefuzz_stack
  sub a0, sp, t0
  mv sp, t0
  li a3, -0x66666667
  .irp n,8,9,18,19,20,21,22,23,24,25,26,27
  addi t0, a3, \n
  xor t0, t0, x\n
  or a0, a0, t0
  .endr
  lw a2, lanefuzz_mode
  andi a2, a2, 4
  beqz a2, 3f
  .irp n,8,9,18,19,20,21,22,23,24,25,26,27
  addi t0, a3, \n
  fcvt.d.w f0, t0
  feq.d t0, f0, f\n
  xori t0, t0, 1
  or a0, a0, t0
  .endr
3: snez a0, a0
  tail lanefuzz_done
lanefuzz_syscall:
  mv a7, a0
  mv a0, a1
  mv a1, a2
  mv a2, a3
  mv a3, a4
  mv a4, a5
  mv a5, a6
  ecall
  ret
.popsection
.option pop
