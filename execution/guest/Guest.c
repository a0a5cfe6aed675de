// Runs under the emulator for as long as a campaign does, and calls the code
// that it is sent. execution/Runner.cpp is the other end.
//
// It first prints a line "<address> <kind> <name>" for its code buffer and for
// each helper, and an empty line. Each request is then a struct Request, code,
// and memory. Each answer is the signal that ended the call, or 0, and memory.

#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>

#define INTEGER(Name) void helper_##Name(void) __asm__(#Name);
#define FLOAT(Name) INTEGER(Name)
#include "Helpers.def"
#undef INTEGER
#undef FLOAT

struct Request {
  /// 0 keeps the code of the last request.
  uint64_t CodeSize;
  uint64_t Entry;
  uint64_t MemoryAddress;
  uint64_t MemorySize;
};

// In the program itself, so that direct calls reach the helpers.
static _Alignas(65536) char Code[1 << 22];
static char SpareStack[1 << 18];
static sigjmp_buf Recovery;

static void onSignal(int Signal) { siglongjmp(Recovery, Signal); }

static void introduce(void) {
  printf("%p code -\n", (void *)Code);
#define INTEGER(Name) printf("%p integer " #Name "\n", (void *)helper_##Name);
#define FLOAT(Name) printf("%p float " #Name "\n", (void *)helper_##Name);
#include "Helpers.def"
  printf("\n");
}

static uint64_t call(void (*Entry)(void *), void *Memory) {
  static const struct itimerval Limit = {.it_value = {.tv_sec = 1}};
  switch (sigsetjmp(Recovery, 0)) {
  case 0:
    break;
  case SIGILL:
    return SIGILL;
  case SIGVTALRM:
    return SIGVTALRM;
  default:
    return SIGSEGV;
  }
  fesetenv(FE_DFL_ENV);
  setitimer(ITIMER_VIRTUAL, &Limit, NULL);
  Entry(Memory);
  return 0;
}

int main(void) {
  const stack_t Stack = {.ss_sp = SpareStack, .ss_size = sizeof SpareStack};
  const struct sigaction Action = {.sa_handler = onSignal,
                                   .sa_flags = SA_ONSTACK | SA_NODEFER};
  const int Signals[] = {SIGILL, SIGSEGV, SIGBUS, SIGTRAP, SIGVTALRM};
  sigaltstack(&Stack, NULL);
  for (unsigned Index = 0; Index < sizeof Signals / sizeof *Signals; ++Index)
    sigaction(Signals[Index], &Action, NULL);
  if (mprotect(Code, sizeof Code, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return 1;
  introduce();

  void *Memory = NULL;
  for (struct Request Next;
       fflush(stdout) == 0 && fread(&Next, sizeof Next, 1, stdin) == 1;) {
    if (!Memory)
      Memory = mmap((void *)Next.MemoryAddress, 1 << 22, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    if (fread(Code, 1, Next.CodeSize, stdin) != Next.CodeSize ||
        fread(Memory, 1, Next.MemorySize, stdin) != Next.MemorySize)
      return 1;
    __builtin___clear_cache(Code, Code + Next.CodeSize);
    const uint64_t Signal = call((void (*)(void *))Next.Entry, Memory);
    fwrite(&Signal, sizeof Signal, 1, stdout);
    fwrite(Memory, 1, Next.MemorySize, stdout);
  }
  return 0;
}
