// RUN: clang --target=aarch64-unknown-linux-gnu -march=armv8-a -O2 -c %s
typedef unsigned short uint16x2 __attribute__((ext_vector_type(2)));
typedef signed short int16x2 __attribute__((ext_vector_type(2)));
typedef unsigned int uint32x2 __attribute__((ext_vector_type(2)));
typedef signed int int32x2 __attribute__((ext_vector_type(2)));

void f(uint16x2 *restrict a0, uint16x2 *restrict a1, uint32x2 *restrict out) {
  uint32x2 v2 = __builtin_convertvector(__builtin_convertvector((*a0), int16x2), uint32x2);
  uint32x2 v3 = __builtin_convertvector(__builtin_convertvector((*a1), int16x2), uint32x2);
  uint32x2 v4 = v3 * v2;
  uint32x2 v5 = __builtin_convertvector(__builtin_convertvector(v4, int32x2) >> __builtin_convertvector(((uint32x2){(unsigned int)15, (unsigned int)15}), int32x2), uint32x2);
  uint32x2 v6 = __builtin_convertvector(__builtin_elementwise_min(__builtin_convertvector(v5, int32x2), __builtin_convertvector(((uint32x2){(unsigned int)32767, (unsigned int)32767}), int32x2)), uint32x2);
  *out = v6;
}
