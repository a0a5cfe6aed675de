// What libatomic does, for one thread.

#include <stdbool.h>
#include <stdint.h>

#define FETCH(Name, Size, Type, Update)                                        \
  Type atomic_##Name##_##Size(Type *Place, Type Value) {                       \
    const Type Old = *Place;                                                   \
    *Place = (Type)(Update);                                                   \
    return Old;                                                                \
  }

#define ATOMICS(Size, Type)                                                    \
  Type atomic_load_##Size(const Type *Place) { return *Place; }                \
  void atomic_store_##Size(Type *Place, Type Value) { *Place = Value; }        \
  bool atomic_compare_exchange_##Size(Type *Place, Type *Expected, Type New) { \
    const bool Matches = *Place == *Expected;                                  \
    *(Matches ? Place : Expected) = Matches ? New : *Place;                    \
    return Matches;                                                            \
  }                                                                            \
  FETCH(exchange, Size, Type, Value)                                           \
  FETCH(fetch_add, Size, Type, Old + Value)                                    \
  FETCH(fetch_sub, Size, Type, Old - Value)                                    \
  FETCH(fetch_and, Size, Type, Old &Value)                                     \
  FETCH(fetch_or, Size, Type, Old | Value)                                     \
  FETCH(fetch_xor, Size, Type, Old ^ Value)                                    \
  FETCH(fetch_nand, Size, Type, ~(Old & Value))

ATOMICS(1, uint8_t)
ATOMICS(2, uint16_t)
ATOMICS(4, uint32_t)
ATOMICS(8, uint64_t)
#ifdef __SIZEOF_INT128__
ATOMICS(16, __uint128_t)
#endif
