// The conversions of 16-bit floats that libgcc 12 lacks. Such a value travels
// in the low bits of a float register, so a float stands in for it here.

#include <math.h>
#include <stdint.h>

union Float {
  float Value;
  uint32_t Bits;
};

/// Rounds in the current mode, in a 16-bit format with \p Fraction fraction
/// bits.
static float narrow(double Value, int Fraction) {
  const int Bias = (1 << (14 - Fraction)) - 1;
  const uint32_t Infinity = 0x7fffU >> Fraction << Fraction;
  uint32_t Bits = Infinity;
  if (isnan(Value)) {
    Bits |= 1U << (Fraction - 1);
  } else if (!isinf(Value)) {
    // What is too large rounds as the largest that has an exponent does.
    Value = copysign(fmin(fabs(Value), nextafter(ldexp(2, Bias), 0)), Value);
    const int Exponent = ilogb(fmax(fabs(Value), ldexp(1, 1 - Bias)));
    // The leading one adds 1 to the exponent, and so does a carry.
    Bits = ((uint32_t)(Exponent + Bias - 1) << Fraction) +
           (uint32_t)fabs(rint(ldexp(Value, Fraction - Exponent)));
  }
  Bits |= signbit(Value) ? 0xffff8000 : 0xffff0000;
  return (union Float){.Bits = Bits}.Value;
}

float __truncsfbf2(float Value) { return narrow(Value, 7); }
float __truncdfbf2(double Value) { return narrow(Value, 7); }

#ifdef __riscv
float __truncsfhf2(float Value) { return narrow(Value, 10); }
float __truncdfhf2(double Value) { return narrow(Value, 10); }

float __extendhfsf2(float Half) {
  const uint32_t Bits = (union Float){.Value = Half}.Bits;
  const int Exponent = (int)(Bits >> 10 & 31), Fraction = (int)(Bits & 1023);
  float Size = Exponent ? ldexpf((float)(1024 + Fraction), Exponent - 25)
                        : ldexpf((float)Fraction, -24);
  if (Exponent == 31)
    Size = Fraction ? NAN : INFINITY;
  return Bits & 0x8000 ? -Size : Size;
}
#endif
