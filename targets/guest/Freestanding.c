// The least that code needs of a C library, for where there is none.

#include <stddef.h>
#include <stdint.h>

void *memset(void *To, int Byte, size_t Size) {
  for (size_t At = 0; At < Size; ++At)
    ((char *)To)[At] = (char)Byte;
  return To;
}

void *memmove(void *To, const void *From, size_t Size) {
  for (size_t Step = 0; Step < Size; ++Step) {
    const size_t At = (uintptr_t)To < (uintptr_t)From ? Step : Size - 1 - Step;
    ((char *)To)[At] = ((const char *)From)[At];
  }
  return To;
}

void *memcpy(void *To, const void *From, size_t Size) {
  return memmove(To, From, Size);
}

#if __SIZEOF_POINTER__ == 4
uint32_t __mulsi3(uint32_t A, uint32_t B) { return A * B; }
uint32_t __udivsi3(uint32_t A, uint32_t B) { return A / B; }
uint32_t __umodsi3(uint32_t A, uint32_t B) { return A % B; }
int32_t __divsi3(int32_t A, int32_t B) { return A / B; }
int32_t __modsi3(int32_t A, int32_t B) { return A % B; }
uint64_t __muldi3(uint64_t A, uint64_t B) { return A * B; }
uint64_t __ashldi3(uint64_t A, int Places) { return A << Places; }
uint64_t __lshrdi3(uint64_t A, int Places) { return A >> Places; }
int64_t __ashrdi3(int64_t A, int Places) { return A >> Places; }

uint64_t __udivdi3(uint64_t A, uint64_t B) {
  uint64_t Quotient = 0;
  for (int Place = 63; Place >= 0; --Place)
    if (A >> Place >= B) {
      A -= B << Place;
      Quotient |= (uint64_t)1 << Place;
    }
  return Quotient;
}

uint64_t __umoddi3(uint64_t A, uint64_t B) { return A - __udivdi3(A, B) * B; }

int64_t __divdi3(int64_t A, int64_t B) {
  const uint64_t Size = __udivdi3(A < 0 ? -(uint64_t)A : (uint64_t)A,
                                  B < 0 ? -(uint64_t)B : (uint64_t)B);
  return (int64_t)((A < 0) == (B < 0) ? Size : -Size);
}

int64_t __moddi3(int64_t A, int64_t B) {
  return (int64_t)((uint64_t)A - (uint64_t)__divdi3(A, B) * (uint64_t)B);
}
#endif
