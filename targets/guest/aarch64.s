/* The routines that ../Guest.h describes. */

.arch_extension fp
.arch_extension simd
.arch_extension sve
.arch_extension sme2
.include "layout.s"

.set JUNK, 0x9999999999999999

.macro address into, name
  adrp \into, \name
  add \into, \into, :lo12:\name
.endm

.macro field into, offset
  adrp x\into, lanefuzz_now + \offset
  ldr w\into, [x\into, :lo12:lanefuzz_now + \offset]
.endm

/* Loads or stores ZA at x16, which it advances. Uses w15 and x17. */
.macro tiles move
  rdsvl x17, 1
  mov w15, 0
90: \move za[w15, 0], [x16]
  add x16, x16, x17
  add w15, w15, 1
  cmp w15, w17
  b.ne 90b
.endm

/* Uses x16 and x17, which no convention keeps or passes anything in. */
.macro snapshot into, phase
  address x16, \into
  .irp n,9,10,11,12,13,14,15,18,19,20,21,22,23,24,25,26,27,28,29,30
  str x\n, [x16, 8 * \n]
  .endr
  mov x17, sp
  str x17, [x16, 8 * 31]
  .irp n,8,9,10,11,12,13,14,15
  str d\n, [x16, FLOATS + 8 * \n]
  .endr
  mrs x17, fpcr
  str x17, [x16, FLOAT_MODE]
  mrs x17, fpsr
  str x17, [x16, RAISED]
  str xzr, [x16, STREAMING_MODE]
  field 17, MODE
  tbz x17, HAS_STREAMING, 81f
  mrs x17, svcr
  and x17, x17, 1
  str x17, [x16, STREAMING_MODE]
81: field 17, KEPT_VECTORS
  cbz x17, 83f
  field 17, KEPT_PREDICATES
  cbnz x17, 82f
  .irp n,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  str q\n, [x16, VECTORS + 16 * \n]
  .endr
  mov x17, 16
  str x17, [x16, VECTOR_BYTES]
  b 83f
82: rdvl x17, 1
  str x17, [x16, VECTOR_BYTES]
  add x17, x16, VECTORS
  .irp n,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23
  str z\n, [x17, \n, mul vl]
  .endr
  address x17, \into + PREDICATES
  .irp n,4,5,6,7,8,9,10,11,12,13,14,15
  str p\n, [x17, \n, mul vl]
  .endr
83: address x16, lanefuzz_now
  mov w17, \phase
  str w17, [x16, PHASE]
.endm

.pushsection .bss
.balign 16
lazy_save: .skip 16
.popsection

.pushsection .text
.balign 4

lanefuzz_call:
  adrp x9, lanefuzz_stack
  mov sp, x9
  field 2, MODE
  field 3, ROUNDING
  msr fpcr, x3
  mov x3, JUNK
  sub x10, x9, 4096
1: .irp n,0,16,32,48
  stp x3, x3, [x10, \n]
  .endr
  add x10, x10, 64
  cmp x10, x9
  b.ne 1b

  address x4, lanefuzz_state
  ldr x4, [x4]
  tbz x2, HAS_STREAMING, 12f
  msr tpidr2_el0, xzr
  tbz x2, TILES, 11f
  smstart za
  add x16, x4, TILES_OFFSET
  tiles ldr
  /* What is found there afterwards must have come from ZA. */
  add x5, x4, TILES_OFFSET
1: stp x3, x3, [x16, -16]!
  cmp x16, x5
  b.ne 1b
  tbz x2, DORMANT_TILES, 1f
  address x6, lazy_save
  str x5, [x6]
  strh w17, [x6, 8]
  msr tpidr2_el0, x6
1: tbz x2, TABLE, 11f
  add x5, x4, TABLE_OFFSET
  ldr zt0, [x5]
11: tbz x2, STREAMING, 12f
  smstart sm
12: tbz x2, FP8, 1f
  ldr x5, [x4]
  msr s3_3_c4_c4_2, x5

1: tbnz x2, SCALABLE, 3f
  .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  add x4, x3, \n
  fmov d\n, x4
  fmov v\n\().d[1], x4
  .endr
  b 5f
3: .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  add x4, x3, \n
  mov z\n\().d, x4
  .endr
  tbnz x2, STREAMING, 7f
  setffr
7: .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  ptrue p\n\().h, vl3
  .endr
5: .irp n,2,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29
  add x\n, x3, \n
  .endr
  field 1, ENTRY
  blr x1

  adrp x9, lanefuzz_stack
  mov x0, sp
  sub x0, x0, x9
  mov sp, x9
  mov x3, JUNK
  .irp n,19,20,21,22,23,24,25,26,27,28,29
  sub x4, x\n, \n
  eor x4, x4, x3
  orr x0, x0, x4
  .endr
  field 2, MODE
  tbz x2, TILES, 2f
  mrs x4, svcr
  tbz x4, 1, 2f
  mrs x4, tpidr2_el0
  tbz x2, DORMANT_TILES, 1f
  cbz x4, 2f
1: address x4, lanefuzz_state
  ldr x4, [x4]
  add x16, x4, TILES_OFFSET
  tiles str
  tbz x2, TABLE, 2f
  add x4, x4, TABLE_OFFSET
  str zt0, [x4]
2: cmp x0, 0
  mov x0, CALLER_BROKEN
  csel x0, x0, xzr, ne
finish:
  adrp x9, lanefuzz_stack
  mov sp, x9
  field 2, MODE
  tbz x2, HAS_STREAMING, 1f
  smstop
1: b lanefuzz_done

lanefuzz_shim:
  msr fpsr, xzr
  snapshot lanefuzz_before, 1
  field 17, FUNCTION
  blr x17
  snapshot lanefuzz_after, 2
  address x16, lanefuzz_before
  ldr x30, [x16, 8 * 30]
  ret

lanefuzz_callee:
  mov x1, x0
  mov x0, STACK_MISALIGNED
  mov x2, sp
  tst x2, 15
  b.ne finish
  mov x0, FLOAT_MODE_CHANGED
  mrs x2, fpcr
  field 3, ROUNDING
  cmp x2, x3
  b.ne finish
  field 2, MODE
  mov x4, 0
  tbz x2, HAS_STREAMING, 2f
  mrs x4, svcr
  mov x0, STREAMING_MODE_CHANGED
  eor x3, x4, x1
  tbnz x1, 1, 1f
  tbnz x3, 0, finish
1: tbz x1, 2, 2f
  tbz x4, 1, 2f
  mov x0, TILES_UNSAVED
  mrs x3, tpidr2_el0
  cbz x3, finish
  mov x5, x30
  bl __arm_za_disable
  mov x30, x5
2: tbnz x4, 0, 3f
  tbz x2, PLAIN_SCALABLE, 4f
3: .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
  ptrue p\n\().s, vl1
  .endr
4: mov x0, 0x7777777777777777
  .irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  fmov d\n, x0
  .endr
  .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  fmov v\n\().d[1], x0
  .endr
  .irp n,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17
  add x\n, x0, \n
  .endr
  cmp x0, x1
  ret

lanefuzz_vector_type:
  mov x0, 0
  ret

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

.include "sme.s"
.popsection
