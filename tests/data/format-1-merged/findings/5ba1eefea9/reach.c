// RUN: clang --target=riscv64-unknown-linux-gnu -march=rv64imafdcv -mabi=lp64d -O2 -c %s
#pragma STDC FENV_ACCESS ON
typedef unsigned int uint32x2 __attribute__((ext_vector_type(2)));
typedef signed int int32x2 __attribute__((ext_vector_type(2)));
typedef _Float16 float16x2 __attribute__((ext_vector_type(2)));

void f(uint32x2 *restrict a0) {
  uint32x2 v1 = __builtin_shufflevector((*a0), ((uint32x2){(unsigned int)0, (unsigned int)0}), 0, 0);
  float16x2 v2 = __builtin_convertvector(__builtin_convertvector(v1, int32x2), float16x2);
}
