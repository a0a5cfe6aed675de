// Runs under the emulator for as long as a campaign does, and calls the code
// that it is sent. execution/Runner.cpp is the other end.
//
// It first prints a line "<address> <kind> <name>" for its code buffer and for
// each helper, and an empty line. Each request is then a struct Request, code,
// and memory. Each answer is a byte for how the call ended, and the memory.
//
// Debian has no C library for some architectures, so this needs none.

#include <stdint.h>

#define TEXT(Word) #Word
#define EXPANDED(Word) TEXT(Word)
/// So many bytes above the stack can only be read. A store past a frame would
/// otherwise change this program's own variables.
#define FENCE 0x400000
// clang-format off
__asm__(".set WORD, " EXPANDED(__SIZEOF_POINTER__) "\n"
        ".set FENCE, " EXPANDED(FENCE) "\n"
        ".include \"" ROUTINES "\"");
// clang-format on

extern char lanefuzz_stack[] __attribute__((visibility("hidden")));
_Noreturn void lanefuzz_call(void *Argument, uintptr_t Function,
                             uintptr_t Mode);
long lanefuzz_syscall(long Number, long, long, long, long, long, long);

#define INTEGER(Name) void helper_##Name(void) __asm__(#Name);
#define FLOAT(Name) INTEGER(Name)
#define OWN(Kind, Name, Symbol) void helper_##Name(void) __asm__(#Symbol);
#include "Helpers.def"
#undef INTEGER
#undef FLOAT
#undef OWN

// Linux has the same numbers on all its newer architectures.
enum {
  Read = 63,
  Write = 64,
  Exit = 93,
  SetTimer = 103,
  SetSignalStack = 132,
  SetSignalAction = 134,
  Map = 222,
  Protect = 226
};
enum {
  IllegalInstruction = 4,
  Trap = 5,
  BusError = 7,
  Segfault = 11,
  VirtualAlarm = 26
};

/// In the byte order of the guest.
static struct Request {
  /// 0 keeps the code of the last request.
  uint32_t CodeSize;
  uint32_t Entry;
  uint32_t Mode;
  uint32_t MemoryPage;
  uint32_t MemorySize;
} Current;

// In the program itself, so that direct calls reach the helpers.
static _Alignas(65536) char Code[1 << 22];
static _Alignas(16) char SpareStack[1 << 18];
static char *Memory;

static long invoke(long Number, long First, const void *Second, long Third) {
  return lanefuzz_syscall(Number, First, (long)Second, Third, 8, 0, 0);
}

static void transfer(long Direction, const void *Bytes, long Size) {
  for (long Done = 0, Step = 0; Done < Size; Done += Step)
    if ((Step = invoke(Direction, Direction == Write,
                       (const char *)Bytes + Done, Size - Done)) <= 0)
      invoke(Exit, 0, 0, 0);
}

static void announce(const void *Address, const char *Line, long Size) {
  char Digits[10] = "0x";
  for (int Place = 0; Place < 8; ++Place)
    Digits[9 - Place] =
        "0123456789abcdef"[(uintptr_t)Address >> 4 * Place & 15];
  transfer(Write, Digits, sizeof Digits);
  transfer(Write, Line, Size);
}

static void setTimer(long Seconds) {
  const long Timer[4] = {0, 0, Seconds, 0};
  invoke(SetTimer, /*ITIMER_VIRTUAL=*/1, Timer, 0);
}

static _Noreturn void serveRequest(void) {
  transfer(Read, &Current, sizeof Current);
  Memory = (char *)((uintptr_t)Current.MemoryPage << 12);
  // An access far past the end should fail, and not meet what was there before.
  static uint32_t OpenSizes[2];
  uint32_t *Open = &OpenSizes[Current.MemoryPage >> 20 != 0];
  if (!*Open)
    lanefuzz_syscall(Map, (long)Memory, 1 << 22, 0,
                     /*private, fixed, anonymous*/ 0x32, -1, 0);
  const uint32_t Needed = (Current.MemorySize + 4095) & ~4095U;
  if (Needed != *Open) {
    invoke(Protect, (long)Memory, (void *)(1 << 22), 0);
    invoke(Protect, (long)Memory, (void *)(uintptr_t)Needed, /*read, write*/ 3);
    *Open = Needed;
  }
  transfer(Read, Code, Current.CodeSize);
  transfer(Read, Memory, Current.MemorySize);
#if __STDC_HOSTED__
  __builtin___clear_cache(Code, Code + Current.CodeSize);
#endif
  setTimer(1);
  lanefuzz_call(Memory, Current.Entry, Current.Mode);
}

/// Also handles signals. Each call starts on a fresh stack, so nothing returns.
_Noreturn void lanefuzz_done(int Ending) {
  const char Byte = (char)Ending;
  setTimer(0);
  transfer(Write, &Byte, 1);
  transfer(Write, Memory, Current.MemorySize);
  serveRequest();
}

int main(void) {
  const long Stack[3] = {(long)SpareStack, 0, sizeof SpareStack};
  const long Action[5] = {(long)lanefuzz_done,
                          /*SA_ONSTACK, SA_NODEFER*/ 0x48000000};
  const int Signals[] = {IllegalInstruction, Trap, BusError, Segfault,
                         VirtualAlarm};
  invoke(SetSignalStack, (long)Stack, 0, 0);
  for (unsigned Index = 0; Index < sizeof Signals / sizeof *Signals; ++Index)
    invoke(SetSignalAction, Signals[Index], Action, 0);
  if (invoke(Protect, (long)Code, (void *)sizeof Code,
             /*read, write, execute*/ 7) != 0 ||
      invoke(Protect, (long)lanefuzz_stack, (void *)FENCE, /*read*/ 1) != 0)
    invoke(Exit, 1, 0, 0);

#define ANNOUNCE(Address, Line)                                                \
  announce((void *)(Address), Line, sizeof(Line) - 1);
#define INTEGER(Name) ANNOUNCE(helper_##Name, " integer " #Name "\n")
#define FLOAT(Name) ANNOUNCE(helper_##Name, " float " #Name "\n")
#define OWN(Kind, Name, Symbol)                                                \
  ANNOUNCE(helper_##Name, " " #Kind " " #Name "\n")
#include "Helpers.def"
  ANNOUNCE(Code, " code -\n\n")
  serveRequest();
}
