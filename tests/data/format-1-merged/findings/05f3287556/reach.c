// RUN: clang --target=riscv64-unknown-linux-gnu -march=rv64i -mabi=lp64 -O2 -c %s
#pragma STDC FENV_ACCESS ON
typedef _Float16 float16x2 __attribute__((ext_vector_type(2)));
typedef unsigned char uint8x2 __attribute__((ext_vector_type(2)));

void f(float16x2 *restrict a0) {
  uint8x2 v1 = __builtin_convertvector((*a0), uint8x2);
}
