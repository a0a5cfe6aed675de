#include "support/Confinement.h"

#include "llvm/ADT/StringExtras.h"

#include <cerrno>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

bool confineProcess(const char *Program) {
  constexpr StringLiteral Harmless =
      "read readv pread64 write writev lseek close fstat newfstatat statx "
      "fstatfs statfs access faccessat "
      "faccessat2 readlink readlinkat getcwd mmap munmap mremap mprotect "
      "madvise brk membarrier futex "
      "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack exit "
      "exit_group getrandom "
      "getpid gettid getuid geteuid getgid getegid uname sysinfo getrusage "
      "times clock_gettime "
      "clock_getres gettimeofday sched_getaffinity sched_yield set_tid_address "
      "set_robust_list rseq arch_prctl";
  scmp_filter_ctx Filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
  auto AllowIf = [&](const char *Call, unsigned Argument, uint64_t Mask,
                     uint64_t Value) {
    const scmp_arg_cmp Condition = {Argument, SCMP_CMP_MASKED_EQ, Mask, Value};
    seccomp_rule_add_array(Filter, SCMP_ACT_ALLOW,
                           seccomp_syscall_resolve_name(Call), Mask != 0,
                           &Condition);
  };
  if (!Filter)
    return false;
  for (const StringRef Call : split(Harmless, ' '))
    AllowIf(Call.str().c_str(), 0, 0, 0);
  AllowIf("execve", 0, UINT64_MAX, reinterpret_cast<uintptr_t>(Program));
  AllowIf("openat", 2, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY);
  AllowIf("clone", 0, CLONE_THREAD, CLONE_THREAD);
  AllowIf("prlimit64", 2, UINT64_MAX, 0);
  for (const char *Call : {"kill", "tgkill"})
    AllowIf(Call, 0, UINT32_MAX, getpid());
  const bool IsLoaded = seccomp_load(Filter) == 0;
  seccomp_release(Filter);
  return IsLoaded;
}

} // namespace lanefuzz
