// RUN: clang --target=aarch64-linux-gnu -O2 -fno-unroll-loops -c %s
// EXPECT: miscompile
// LLVM 22 miscompiles the inner loop, which only an n of 256 or more reaches.
typedef short s2 __attribute__((ext_vector_type(2)));
typedef int i2 __attribute__((ext_vector_type(2)));
#ifndef K
#define K 256
#endif
int dot(const s2 *a, const s2 *b, int n) {
  i2 s = 0;
  for (int i = 0; i < n / K; i++)
    for (int j = 0; j < K; j++) {
      i2 p = __builtin_convertvector(a[i * K + j], i2) *
             __builtin_convertvector(b[i * K + j], i2);
      s ^= __builtin_elementwise_min(p >> 15, (i2)32767);
    }
  return s.x ^ s.y;
}
