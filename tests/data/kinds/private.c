// RUN: clang --target=aarch64-linux-gnu -O2 -DSECRET_OPTION -c %s
// EXPECT: miscompile
// A secret comment.
int secret_function(int x) { return x + 1; }
typedef short s2 __attribute__((vector_size(4)));
typedef int i2 __attribute__((vector_size(8)));
void q15(s2 *out, s2 *a, s2 *b) {
  i2 p =
      (__builtin_convertvector(*a, i2) * __builtin_convertvector(*b, i2)) >> 15;
  *out = __builtin_convertvector(
      __builtin_elementwise_min(p, (i2){32767, 32767}), s2);
}
