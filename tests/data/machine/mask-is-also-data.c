// RUN: clang --target=riscv64-linux-gnu -march=rv64gcv -O2 -c %s
// EXPECT: miscompile
#include <riscv_vector.h>
void add_where_set(unsigned char *dst, const unsigned char *bits, size_t n) {
  vuint8m1_t m = __riscv_vle8_v_u8m1(bits, n);
  vuint8m1_t d = __riscv_vle8_v_u8m1(dst, n);
  d = __riscv_vadd_vv_u8m1_mu(__riscv_vreinterpret_v_u8m1_b8(m), d, d, m, n);
  __riscv_vse8_v_u8m1(dst, d, n);
}
