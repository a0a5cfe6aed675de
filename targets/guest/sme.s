/* The support routines of AAPCS64's "SME support routines", and the streaming-
   compatible ones of ACLE. Each changes only the registers that those allow. */

.globl __arm_sme_state, __arm_get_current_vg, __arm_za_disable, __arm_tpidr2_save
.globl __arm_tpidr2_restore, __arm_sme_state_size, __arm_sme_save, __arm_sme_restore
.globl __arm_sc_memcpy, __arm_sc_memmove, __arm_sc_memset

__arm_sme_state:
  mrs x0, svcr
  orr x0, x0, 0xc000000000000000
  mrs x1, tpidr2_el0
  ret

__arm_get_current_vg:
  field 16, MODE
  tbnz x16, PLAIN_SCALABLE, 1f
  mrs x0, svcr
  ands x0, x0, 1
  b.eq 2f
1: cntd x0
2: ret

/* Moves the slices that the TPIDR2 block at x14 describes. */
.macro slices move
  ldr x16, [x14]
  ldrh w14, [x14, 8]
  cbz x16, 2f
  mov w15, 0
1: cmp w15, w14
  b.eq 2f
  \move za[w15, 0], [x16]
  addsvl x16, x16, 1
  add w15, w15, 1
  b 1b
.endm

__arm_tpidr2_save:
  mrs x14, tpidr2_el0
  cbz x14, 2f
  slices str
2: ret

__arm_tpidr2_restore:
  mov x14, x0
  slices ldr
2: ret

__arm_za_disable:
  mov x17, x30
  bl __arm_tpidr2_save
  msr tpidr2_el0, xzr
  smstop za
  ret x17

/* The buffer holds whether anything was saved, and then what a block's state does. */
__arm_sme_state_size:
  rdsvl x0, 1
  mul x0, x0, x0
  add x0, x0, TILES_OFFSET
  ret

.macro saved_state move
  str x15, [x0, 8]
  add x16, x0, TILES_OFFSET
  tiles \move
  ldr x15, [x0, 8]
  field 16, MODE
  tbz x16, TABLE, 91f
  add x16, x0, TABLE_OFFSET
  \move zt0, [x16]
91:
.endm

__arm_sme_save:
  str xzr, [x0]
  mrs x16, svcr
  tbz x16, 1, 1f
  mrs x17, tpidr2_el0
  cbnz x17, 1f
  str x16, [x0]
  saved_state str
  smstop za
1: ret

__arm_sme_restore:
  ldr x16, [x0]
  cbz x16, 1f
  smstart za
  saved_state ldr
1: ret

__arm_sc_memcpy:
__arm_sc_memmove:
  cmp x0, x1
  b.hi 2f
  mov x3, 0
1: cmp x3, x2
  b.eq 3f
  ldrb w4, [x1, x3]
  strb w4, [x0, x3]
  add x3, x3, 1
  b 1b
2: subs x2, x2, 1
  b.lo 3f
  ldrb w4, [x1, x2]
  strb w4, [x0, x2]
  b 2b
3: ret

__arm_sc_memset:
  subs x2, x2, 1
  b.lo 1f
  strb w1, [x0, x2]
  b __arm_sc_memset
1: ret
