#include "execution/Runner.h"

#include "codegen/RunLine.h"
#include "execution/GuestImages.h"
#include "execution/reference/Memory.h"
#include "support/Process.h"
#include "support/Status.h"

#include "absl/strings/str_replace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

/// The values of -cpu to try. Lanes that RVV leaves undefined are set to ones,
/// so that code which relies on them fails.
static std::vector<std::string> qemuCpus(bool Riscv) {
  if (!Riscv)
    return {"max,sve-default-vector-length={bytes}"};
  const std::string Vectors =
      ",vlen={bits},rvv_ta_all_1s=true,rvv_ma_all_1s=true";
  // qemu 7 has no model with every extension.
  return {"max" + Vectors, "rv64,v=true,vext_spec=v1.0,Zfh=true" + Vectors};
}

absl::StatusOr<std::unique_ptr<Runner>>
Runner::start(bool Riscv, unsigned Bits, const std::string &Command) {
  const std::string Arch = Riscv ? "riscv64" : "aarch64";
  if (guestImage(Riscv).empty())
    return failure("lanefuzz was built without a C library for " + Arch);
  absl::Status Problem;
  for (const std::string &Cpu : qemuCpus(Riscv)) {
    std::vector<std::string> Words =
        splitCommand(Command.empty() ? "qemu-{arch}" : Command);
    if (!StringRef(Command).contains("{program}")) {
      if (!is_contained(Words, "-cpu"))
        Words.insert(Words.end(), {"-cpu", Cpu});
      Words.emplace_back("{program}");
    }
    std::unique_ptr<Runner> Started(new Runner);
    Started->Guest.assign(guestImage(Riscv));
    for (std::string &Word : Words) {
      absl::StrReplaceAll({{"{arch}", Arch},
                           {"{bits}", std::to_string(Bits)},
                           {"{bytes}", std::to_string(Bits / 8)}},
                          &Word);
      Started->CommandLine +=
          (Word == "{program}" ? "./demo" : shellQuoted(Word)) + " ";
      absl::StrReplaceAll(
          {{"{program}", "/proc/" + std::to_string(getpid()) + "/fd/" +
                             std::to_string(Started->Guest.descriptor())}},
          &Word);
    }
    Started->CommandLine.pop_back();
    Problem = Started->launch(std::move(Words));
    if (Problem.ok()) {
      Started->probe(Riscv);
      return Started;
    }
  }
  return Problem;
}

absl::Status Runner::launch(std::vector<std::string> Words) {
  const ErrorOr<std::string> Program = sys::findProgramByName(Words.front());
  if (!Program || !sys::fs::can_execute(*Program))
    return failure(Words.front() + ": no such program");
  std::array<int, 2> Sockets = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Sockets.data()) != 0)
    return failure("cannot make a socket: " + sys::StrError());
  Child = forkChild([&] {
    dup2(Sockets[1], STDIN_FILENO);
    dup2(Sockets[1], STDOUT_FILENO);
    dup2(Errors.descriptor(), STDERR_FILENO);
    const rlimit NoCore = {};
    setrlimit(RLIMIT_CORE, &NoCore);
    return replaceProcess(*Program, Words);
  });
  close(Sockets[1]);
  Socket = Sockets[0];

  std::string Greeting;
  for (std::array<char, 4096> Piece; !Greeting.ends_with("\n\n");) {
    const ssize_t Size = waitUntilReadable(Socket, absl::Seconds(30))
                             ? recv(Socket, Piece.data(), Piece.size(), 0)
                             : 0;
    if (Size <= 0 || Greeting.size() > 1 << 16)
      break;
    Greeting.append(Piece.data(), Size);
  }
  for (const StringRef Line : split(Greeting, '\n')) {
    const auto [Number, Rest] = Line.split(' ');
    const auto [Kind, Name] = Rest.split(' ');
    to_integer(Number, Kind == "code"
                           ? Symbols.CodeAddress
                           : (Kind == "float" ? Symbols.FloatHelpers
                                              : Symbols.IntegerHelpers)[Name]);
  }
  if (!Symbols.CodeAddress)
    return failure(Words.front() + ": does not run our test program: " +
                   StringRef(Errors.contents()).trim().split('\n').first);
  return absl::OkStatus();
}

Runner::~Runner() {
  close(Socket);
  if (Child) {
    kill(Child, SIGKILL);
    waitFor(Child);
  }
}

bool Runner::receive(char *Bytes, size_t Size) const {
  // The guest ends a loop by itself, so this is only for a stuck emulator.
  for (ssize_t Got = 0; Size > 0; Size -= Got, Bytes += Got) {
    Got = waitUntilReadable(Socket, absl::Seconds(30))
              ? recv(Socket, Bytes, Size, 0)
              : 0;
    if (Got <= 0)
      return false;
  }
  return true;
}

std::optional<int> Runner::run(const Image &Code, std::string &Block) {
  const StringRef Fresh = Code.Code == LoadedCode ? StringRef() : Code.Code;
  const std::array<uint64_t, 4> Request = {Fresh.size(), Code.Entry,
                                           Memory::Base, Block.size()};
  const std::string Message =
      (StringRef(reinterpret_cast<const char *>(Request.data()),
                 sizeof Request) +
       Fresh + Block)
          .str();
  LoadedCode = Code.Code;
  std::array<char, 8> Signal = {};
  if (send(Socket, Message.data(), Message.size(), MSG_NOSIGNAL) < 0 ||
      !receive(Signal.data(), Signal.size()) ||
      !receive(Block.data(), Block.size()))
    return std::nullopt;
  return Signal.front();
}

void Runner::probe(bool Riscv) {
  struct Probe {
    bool Riscv;
    const char *Feature;
    std::vector<uint32_t> Instructions;
  };
  // The first of each architecture stores the bytes in a vector.
  static const Probe Probes[] = {
      {false, "+sve", {0x04bf5021, 0xf9000001}}, // rdvl x1, #1; str x1, [x0]
      {false, "+sve2", {0x4408a000}},            // sqabs z0.b, p0/m, z0.b
      {false, "+fullfp16", {0x4e401400}},        // fadd v0.8h, v0.8h, v0.8h
      {false, "+dotprod", {0x6e809400}},         // udot v0.4s, v0.16b, v0.16b
      {false, "+bf16", {0x1e634000}},            // bfcvt h0, s0
      {false, "+i8mm", {0x4e809c00}},            // usdot v0.4s, v0.16b, v0.16b
      {true, "+v", {0xc22025f3, 0x00b53023}},    // csrr a1, vlenb; sd a1, 0(a0)
      {true, "+m", {0x02b585b3}},                // mul a1, a1, a1
      {true, "+f", {0x00007053}},                // fadd.s ft0, ft0, ft0
      {true, "+d", {0x02007053}},                // fadd.d ft0, ft0, ft0
  };
  std::string Block(sizeof(uint64_t), '\0');
  for (const Probe &Each : Probes) {
    if (Each.Riscv != Riscv)
      continue;
    std::vector<uint32_t> Words = Each.Instructions;
    Words.push_back(Riscv ? 0x00008067 : 0xd65f03c0); // ret
    const std::string Code(reinterpret_cast<const char *>(Words.data()),
                           4 * Words.size());
    if (run({Code, Symbols.CodeAddress}, Block) == 0)
      Features.emplace_back(Each.Feature);
  }
  VectorBits = 8 * support::endian::read64le(Block.data());
}

bool Runner::has(StringRef Feature) const {
  return is_contained(Features, Feature);
}

} // namespace lanefuzz
