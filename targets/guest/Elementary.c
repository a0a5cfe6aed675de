// The elementary functions, computed in a wider format. Their results are then
// the nearest floats in all but rare cases, which the reference can recognise.

#define _GNU_SOURCE
#include <math.h>

#define UNARY(Name)                                                            \
  float close_##Name##f(float X) { return (float)Name(X); }                    \
  double close_##Name(double X) { return (double)Name##l(X); }
#define BINARY(Name)                                                           \
  float close_##Name##f(float X, float Y) { return (float)Name(X, Y); }        \
  double close_##Name(double X, double Y) { return (double)Name##l(X, Y); }

// clang-format off
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh)
UNARY(tanh) UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(log) UNARY(log2) UNARY(log10)
BINARY(pow) BINARY(atan2)

void close_sincosf(float X, float *Sine, float *Cosine) {
  *Sine = close_sinf(X);
  *Cosine = close_cosf(X);
}

void close_sincos(double X, double *Sine, double *Cosine) {
  *Sine = close_sin(X);
  *Cosine = close_cos(X);
}
// clang-format on
