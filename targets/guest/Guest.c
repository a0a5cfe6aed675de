// Runs under the emulator for as long as a campaign does, and calls the code
// that it is sent, as Protocol.h describes.
//
// Debian has no C library for some architectures, so this needs none.

#include "Protocol.h"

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
_Noreturn void lanefuzz_call(void *Block);
uintptr_t lanefuzz_vector_type(void);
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
  Control = 167,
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

/// The assembly knows the offsets.
struct Registers {
  uint64_t Integers[32], Floats[32];
  uint64_t FloatMode, StreamingMode, Raised, VectorBytes;
  uint64_t Vectors[32 * 32], Predicates[16 * 4];
};

// NOLINTBEGIN(readability-identifier-naming)
/// What lanefuzz_shim has seen on either side of the function.
_Alignas(16) struct Registers lanefuzz_before, lanefuzz_after;
struct GuestCall lanefuzz_now;
char *lanefuzz_state;
// NOLINTEND(readability-identifier-naming)

// In the program itself, so that direct calls reach the helpers.
static _Alignas(65536) char Code[GuestCodeBytes];
static _Alignas(16) char Calls[GuestCallBytes];
static _Alignas(16) char SpareStack[1 << 18];
static struct GuestRequest Request;
/// The offset in Calls of the one that is being made, and of the one that had
/// the timer to itself.
static uint32_t Next, Timed;
static uint32_t Endless;
static volatile int IsCalling;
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

enum { ShortWait = 50000, LongWait = 400000 };

static void setTimer(long Microseconds) {
  const long Timer[4] = {0, 0, 0, Microseconds};
  invoke(SetTimer, /*ITIMER_VIRTUAL=*/1, Timer, 0);
}

static void copyBlock(void *To, const void *From) {
  const uint32_t Closed = lanefuzz_now.ClosedPage * (GuestPage / 8);
  for (uint32_t Word = 0; Word < lanefuzz_now.Size / 8; ++Word) {
    Word += Closed && Word == Closed ? GuestPage / 8 : 0;
    ((uint64_t *)To)[Word] = ((const uint64_t *)From)[Word];
  }
}

static void protectPages(uint32_t First, uint32_t End, long Access) {
  if (First < End)
    invoke(Protect, (long)(Memory + (uintptr_t)First * GuestPage),
           (void *)((uintptr_t)(End - First) * GuestPage), Access);
}

/// An access far past the end should fail, and not meet what was there before.
static void openMemory(void) {
  enum { ReadWrite = 3 };
  static struct {
    uint32_t Pages, Closed;
  } Windows[2];
  __auto_type Open = &Windows[lanefuzz_now.Page >> 20 != 0];
  const uint32_t Pages = (lanefuzz_now.Size + GuestPage - 1) / GuestPage;
  Memory = (char *)((uintptr_t)lanefuzz_now.Page * GuestPage);
  if (!Open->Pages)
    lanefuzz_syscall(Map, (long)Memory, 1 << 22, 0,
                     /*private, fixed, anonymous*/ 0x32, -1, 0);
  if (Open->Closed)
    protectPages(Open->Closed, Open->Closed + 1, ReadWrite);
  protectPages(Open->Pages, Pages, ReadWrite);
  protectPages(Pages, Open->Pages, 0);
  Open->Pages = Pages;
  Open->Closed = lanefuzz_now.ClosedPage;
  if (Open->Closed)
    protectPages(Open->Closed, Open->Closed + 1, 0);
}

static void setVectorLengths(void) {
  static const long Setters[2] = {/*PR_SVE_SET_VL*/ 50, /*PR_SME_SET_VL*/ 63};
  static uint32_t Usual[2], Now[2];
  for (int Unit = 0; Unit < 2; ++Unit) {
    const uint32_t Wanted = lanefuzz_now.Lengths[Unit];
    if (Wanted == Now[Unit])
      continue;
    if (!Usual[Unit])
      Usual[Unit] = lanefuzz_syscall(Control, Setters[Unit] + 1, 0, 0, 0, 0, 0);
    lanefuzz_syscall(Control, Setters[Unit], Wanted ? Wanted : Usual[Unit], 0,
                     0, 0, 0);
    Now[Unit] = Wanted;
  }
}

static void receiveRequest(void) {
  transfer(Read, &Request, sizeof Request);
  for (uint32_t Count = 0; Count < Request.CodeCount; ++Count) {
    struct GuestCode Part = {0};
    transfer(Read, &Part, sizeof Part);
    char *Place = (char *)(uintptr_t)Part.Address;
    transfer(Read, Place, Part.Size);
#if __STDC_HOSTED__
    __builtin___clear_cache(Place, Place + Part.Size);
#endif
  }
  transfer(Read, Calls, Request.CallBytes);
  Next = Endless = 0;
  Timed = UINT32_MAX;
  setTimer(ShortWait);
}

_Noreturn void lanefuzz_done(int Ending);

static _Noreturn void makeNextCall(void) {
  if (Next == Request.CallBytes) {
    setTimer(0);
    transfer(Write, Calls, Next);
    receiveRequest();
  }
  for (unsigned Word = 0; Word < sizeof lanefuzz_now / 4; ++Word)
    ((uint32_t *)&lanefuzz_now)[Word] = ((uint32_t *)(Calls + Next))[Word];
  openMemory();
  setVectorLengths();
  copyBlock(Memory, Calls + Next + sizeof lanefuzz_now);
  lanefuzz_state = Memory + lanefuzz_now.State;
  // A function that has not ended would take as long on its other calls.
  if (Endless && lanefuzz_now.Function == Endless) {
    lanefuzz_now.Phase = InFunction;
    lanefuzz_done(VirtualAlarm);
  }
  IsCalling = 1;
  lanefuzz_call(Memory);
}

/// The first of the registers in \p Mask that has changed, or -1. Each has \p
/// Units units of 16 bits.
static int findChange(uint32_t Mask, const uint64_t *Before, uint32_t Units) {
  const uint16_t *Old = (const uint16_t *)Before,
                 *New = (const uint16_t *)((const char *)&lanefuzz_after +
                                           ((const char *)Before -
                                            (const char *)&lanefuzz_before));
  for (int Number = 0; Mask; ++Number, Mask >>= 1, Old += Units, New += Units)
    for (uint32_t Unit = 0; Mask & 1 && Unit < Units; Unit += Units % 4 ? 1 : 4)
      if (Units % 4 ? Old[Unit] != New[Unit]
                    : *(const uint64_t *)(Old + Unit) !=
                          *(const uint64_t *)(New + Unit))
        return Number;
  return -1;
}

/// How the function has broken its convention, or 0.
static int findBreach(struct GuestCall *Answer) {
  const struct Registers *Old = &lanefuzz_before;
  const uint32_t Units = (uint32_t)Old->VectorBytes / 2;
  const int Changes[] = {
      findChange(Answer->Kept.Integers, Old->Integers, 4),
      findChange(Answer->Kept.Floats, Old->Floats, 4),
      findChange(Answer->Kept.Vectors, Old->Vectors, Units),
      findChange(Answer->Kept.Predicates, Old->Predicates, Units / 8)};
  if (Old->StreamingMode != lanefuzz_after.StreamingMode)
    return GuestStreamingModeChanged;
  for (int Kind = 0; Kind < 4; ++Kind)
    if (Changes[Kind] >= 0) {
      Answer->Detail = 32 * Kind + Changes[Kind];
      return GuestRegisterChanged;
    }
  return Old->FloatMode != lanefuzz_after.FloatMode ? GuestFloatModeChanged : 0;
}

/// Each call starts on a fresh stack, so nothing returns.
_Noreturn void lanefuzz_done(int Ending) {
  IsCalling = 0;
  struct GuestCall *Answer = (struct GuestCall *)(Calls + Next);
  const int Breach =
      lanefuzz_now.Phase == AfterFunction ? findBreach(Answer) : 0;
  Answer->Ending = Breach ? Breach : Ending;
  Answer->Phase = Breach ? InFunction : lanefuzz_now.Phase;
  Answer->Raised = (uint32_t)lanefuzz_after.Raised;
  copyBlock(Answer + 1, Memory);
  if (Timed == Next)
    setTimer(ShortWait);
  Next += sizeof *Answer + lanefuzz_now.Size;
  makeNextCall();
}

static void onSignal(int Signal, const char *Information) {
  if (!IsCalling && Signal != VirtualAlarm)
    invoke(Exit, 1, 0, 0);
  // The timer is for a whole request, so a call that it meets gets it anew.
  if (Signal == VirtualAlarm && (!IsCalling || Timed != Next)) {
    setTimer(IsCalling && !(lanefuzz_now.Mode & HastyMode) ? LongWait
                                                           : ShortWait);
    if (!IsCalling)
      return;
    Timed = Next;
    IsCalling = 0;
    makeNextCall();
  }
  if (Signal == VirtualAlarm)
    Endless = lanefuzz_now.Function;
  if (Signal == IllegalInstruction) {
    struct GuestCall *Answer = (struct GuestCall *)(Calls + Next);
    const uint8_t *Place =
        *(const uint8_t *const *)(Information + 8 + sizeof(long));
    Answer->Address = (uintptr_t)Place;
    Answer->Detail =
        Place[0] | Place[1] << 8 | Place[2] << 16 | (uint32_t)Place[3] << 24;
    Answer->VectorType = lanefuzz_vector_type();
  }
  lanefuzz_done(Signal);
}

int main(void) {
  const long Stack[3] = {(long)SpareStack, 0, sizeof SpareStack};
  const long Action[5] = {
      (long)onSignal,
      /*SA_ONSTACK, SA_NODEFER, SA_RESTART, SA_SIGINFO*/ 0x58000004};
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
  makeNextCall();
}
