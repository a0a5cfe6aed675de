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
