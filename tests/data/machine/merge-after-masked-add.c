// RUN: clang --target=riscv64-linux-gnu -march=rv64gcv -O2 -c %s
// EXPECT: miscompile
// The lanes that the merge takes from f come out as the agnostic lanes of t.
#include <riscv_vector.h>
void f(int *out, const int *fp, const int *xp, const int *yp) {
  vint32m1_t f = __riscv_vle32_v_i32m1(fp, 4), x = __riscv_vle32_v_i32m1(xp, 4),
             y = __riscv_vle32_v_i32m1(yp, 4);
  vbool32_t m = __riscv_vmslt_vv_i32m1_b32(x, y, 4);
  vint32m1_t t = __riscv_vadd_vv_i32m1_m(m, x, y, 4);
  __riscv_vse32_v_i32m1(out, __riscv_vmerge_vvm_i32m1(f, t, m, 4), 4);
}
