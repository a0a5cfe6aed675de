/* The offsets, bits and endings of Protocol.h and Guest.c. */

.set ENTRY, 0
.set FUNCTION, 4
.set MODE, 8
.set ROUNDING, 12
.set KEPT_VECTORS, 24
.set KEPT_PREDICATES, 28
.set PHASE, 60

.set FLOATS, 256
.set FLOAT_MODE, 512
.set STREAMING_MODE, 520
.set RAISED, 528
.set VECTOR_BYTES, 536
.set VECTORS, 544
.set PREDICATES, 8736

.set SCALABLE, 0
.set STREAMING, 1
.set FLOAT_ABI, 2
.set HAS_STREAMING, 3
.set PLAIN_SCALABLE, 4
.set TILES, 5
.set DORMANT_TILES, 6
.set TABLE, 7
.set FP8, 8

.set TABLE_OFFSET, 16
.set TILES_OFFSET, 80

.set CALLER_BROKEN, 100
.set FLOAT_MODE_CHANGED, 102
.set STREAMING_MODE_CHANGED, 103
.set STACK_MISALIGNED, 104
.set TILES_UNSAVED, 105

.pushsection .bss
.balign 65536
.skip 4194304
lanefuzz_stack: .skip FENCE
.popsection

.globl lanefuzz_call, lanefuzz_shim, lanefuzz_callee, lanefuzz_vector_type, lanefuzz_syscall
