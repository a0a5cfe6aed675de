/* The routines that ../Guest.h describes. */

.option push
.option arch, +d, +v
.option norelax
.include "layout.s"

.set JUNK, -0x66666667

.macro put from, offset, base
  .if WORD == 8
  sd \from, \offset(\base)
  .else
  sw \from, \offset(\base)
  .endif
.endm

.macro unless_mode bit, label
  lw t1, lanefuzz_now + MODE
  andi t1, t1, 1 << \bit
  beqz t1, \label
.endm

/* A function may assume nothing of these, but a whole register can be moved. */
.macro unsettle
  vsetivli zero, 0, e32, m1, tu, mu
  csrwi vxrm, 3
.endm

.macro fill_vectors from
  vsetvli t1, zero, e8, m8, ta, ma
  .irp n,0,8,16,24
  vmv.v.x v\n, \from
  .endr
  unsettle
.endm

/* Uses t0 and t1, which no convention keeps or passes anything in. */
.macro snapshot into, phase
  lla t0, \into
  .irp n,1,2,3,4,8,9,18,19,20,21,22,23,24,25,26,27
  put x\n, 8*\n, t0
  .endr
  .irp n,8,9,18,19,20,21,22,23,24,25,26,27
  fsd f\n, FLOATS + 8 * \n(t0)
  .endr
  frrm t1
  put t1, FLOAT_MODE, t0
  frflags t1
  put t1, RAISED, t0
  lw t1, lanefuzz_now + KEPT_VECTORS
  beqz t1, 81f
  csrr t1, vlenb
  put t1, VECTOR_BYTES, t0
  addi t0, t0, VECTORS
  slli t1, t1, 3
  .irp n,0,8,16,24
  vs8r.v v\n, (t0)
  add t0, t0, t1
  .endr
81: li t1, \phase
  sw t1, lanefuzz_now + PHASE, t0
.endm

.pushsection .text
.balign 4

lanefuzz_call:
  lla sp, lanefuzz_stack
  lw t0, lanefuzz_now + ROUNDING
  fsrm t0
  li a3, JUNK
  slli a4, a3, 4 * WORD
  add a4, a4, a3
  li t0, -4096
  add t0, t0, sp
1: .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  put a4, WORD*\n, t0
  .endr
  addi t0, t0, 16 * WORD
  bne t0, sp, 1b
  unless_mode SCALABLE, 2f
  fill_vectors a3
2: .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  addi t0, a3, \n
  fcvt.d.w f\n, t0
  .endr
  .irp n,5,6,7,8,9,12,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  addi x\n, a3, \n
  .endr
  lw a1, lanefuzz_now + ENTRY
  jalr a1

  lla t0, lanefuzz_stack
  sub a0, sp, t0
  li a3, JUNK
  .irp n,8,9,18,19,20,21,22,23,24,25,26,27
  addi t0, a3, \n
  xor t0, t0, x\n
  or a0, a0, t0
  .endr
  beqz a0, finish
  li a0, CALLER_BROKEN
finish:
  lla sp, lanefuzz_stack
  tail lanefuzz_done

lanefuzz_shim:
  fsflags zero
  snapshot lanefuzz_before, 1
  unless_mode SCALABLE, 1f
  unsettle
1: lw t1, lanefuzz_now + FUNCTION
  jalr t1
  snapshot lanefuzz_after, 2
  lw ra, lanefuzz_before + 8
  ret

lanefuzz_callee:
  li a0, STACK_MISALIGNED
  andi t0, sp, 15
  bnez t0, finish
  li a0, FLOAT_MODE_CHANGED
  frrm t0
  lw t1, lanefuzz_now + ROUNDING
  bne t0, t1, finish
  li a0, 0x77777777
  unless_mode SCALABLE, 1f
  fill_vectors a0
1: .irp n,0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31
  fcvt.d.w f\n, a0
  .endr
  .irp n,5,6,7,11,12,13,14,15,16,17,28,29,30,31
  addi x\n, a0, \n
  .endr
  ret

/* It is -1 where vill is set. */
lanefuzz_vector_type:
  li a0, 0
  unless_mode SCALABLE, 1f
  csrr a0, vtype
  bgez a0, 1f
  li a0, -1
1: ret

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
