// What lanefuzz and the program under the emulator say to each other. This is C
// and C++. Every field has 32 bits, in the byte order of the guest.
//
// The guest first prints a line "<address> <kind> <name>" for its code buffer
// and for each helper, and an empty line. A request is then a GuestRequest,
// each GuestCode with its bytes, and each GuestCall with its block. The answer
// is the calls and their blocks again.

#ifndef LANEFUZZ_TARGETS_GUEST_PROTOCOL_H
#define LANEFUZZ_TARGETS_GUEST_PROTOCOL_H

#include <stdint.h>

// NOLINTBEGIN(performance-enum-size)
enum { GuestCodeBytes = 8 << 20, GuestCallBytes = 8 << 20, GuestPage = 4096 };

/// What the machine has, and the state in which the call is made. The assembly
/// tests these bits by their numbers.
enum CallMode {
  /// Scalable registers can be used on entry.
  ScalableMode = 1 << 0,
  StreamingMode = 1 << 1,
  /// Floats travel in registers of their own.
  FloatAbiMode = 1 << 2,
  HasStreamingMode = 1 << 3,
  /// There are scalable registers outside streaming mode.
  PlainScalableMode = 1 << 4,
  /// ZA is on. It is loaded from the block, and stored there afterwards.
  TilesMode = 1 << 5,
  /// With that: it belongs to the caller, who has set up a lazy save.
  DormantTilesMode = 1 << 6,
  /// With that: ZT0 is loaded and stored too.
  TableMode = 1 << 7,
  /// FPMR is loaded from the block.
  Fp8Mode = 1 << 8,
  /// A call that does not end is given up sooner.
  HastyMode = 1 << 9,
};

/// Where the state of the machine lies, from GuestCall::State on.
enum { Fp8Offset = 0, TableOffset = 16, TilesOffset = 80 };

/// What a stand-in tells lanefuzz_callee of itself.
enum CalleeTrait {
  StreamingCallee = 1 << 0,
  EitherModeCallee = 1 << 1,
  PrivateTilesCallee = 1 << 2,
};

/// Other endings are the numbers of signals.
enum GuestEnding {
  GuestReturned = 0,
  /// The harness has changed a register of its own caller.
  GuestCallerBroken = 100,
  /// GuestCall::Detail is 32 times the kind, in the order of KeptRegisters,
  /// plus the number of the register.
  GuestRegisterChanged,
  GuestFloatModeChanged,
  GuestStreamingModeChanged,
  GuestStackMisaligned,
  GuestTilesUnsaved,
};

/// How far a call has come.
enum GuestPhase { BeforeFunction, InFunction, AfterFunction };
// NOLINTEND(performance-enum-size)

/// A bit for each register that a function must leave as it was.
struct KeptRegisters {
  uint32_t Integers;
  /// Their low 64 bits.
  uint32_t Floats;
  /// Whole. On AArch64 they have 128 bits, unless predicates are kept too.
  uint32_t Vectors;
  uint32_t Predicates;
};

struct GuestRequest {
  uint32_t CodeCount, CallBytes;
};

struct GuestCode {
  uint32_t Address, Size;
};

struct GuestCall {
  /// The harness, and the function that its call of lanefuzz_shim goes on to.
  uint32_t Entry, Function;
  uint32_t Mode;
  /// As the machine encodes it.
  uint32_t Rounding;
  struct KeptRegisters Kept;
  /// The size of the block is a multiple of 8. What follows its last page
  /// faults, and so does its page number ClosedPage unless that is 0.
  uint32_t Page, Size, ClosedPage;
  uint32_t State;
  /// The bytes of a vector outside streaming mode and in it, or 0 for those
  /// that the emulator started with.
  uint32_t Lengths[2];

  // The answer.
  uint32_t Ending, Phase;
  /// The exceptions that the function has raised, as the machine encodes them.
  uint32_t Raised;
  /// For an illegal instruction: the instruction, where it is, and vtype.
  uint32_t Detail, Address, VectorType;
};

#endif // LANEFUZZ_TARGETS_GUEST_PROTOCOL_H
