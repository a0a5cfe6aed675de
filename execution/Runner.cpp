#include "execution/Runner.h"

#include "execution/reference/Memory.h"
#include "ir/RunLine.h"
#include "support/Process.h"
#include "support/Status.h"

#include "absl/strings/str_replace.h"
#include "execution/Emulators.h"
#include "ir/Input.h"
#include "targets/Guest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::unique_ptr<Runner>>
Runner::start(const Triple &Triple, unsigned Bits, const std::string &Command) {
  const std::string Arch = Triple::getArchTypeName(Triple.getArch()).str();
  const Emulation &Rules = findBackend(Triple)->Emulator;
  auto Fill = [&](const Twine &Text) {
    return absl::StrReplaceAll(Text.str(),
                               {{"{arch}", Arch},
                                {"{word}", Triple.isArch32Bit() ? "32" : "64"},
                                {"{bits}", std::to_string(Bits)},
                                {"{bytes}", std::to_string(Bits / 8)}});
  };
  std::vector<std::string> Given = splitCommand(Command);
  transform(Given, Given.begin(), Fill);
  const bool NamesProgram = StringRef(Command).contains("{program}");
  const bool TakesCpu = !NamesProgram && !is_contained(Given, "-cpu");
  auto Complete = [&](const std::string &Cpu, const std::string &Program) {
    std::vector<std::string> Words = Given;
    if (TakesCpu)
      Words.insert(Words.end(), {"-cpu", Fill(Cpu + "," + Rules.CpuOptions)});
    if (!NamesProgram)
      Words.emplace_back("{program}");
    for (std::string &Word : Words)
      absl::StrReplaceAll({{"{program}", Program}}, &Word);
    return Words;
  };

  absl::Status Problem;
  for (const StringRef Cpu : Rules.CpuModels) {
    std::unique_ptr<Runner> Started(new Runner(Triple));
    Started->Guest.assign(guestImage(Triple));
    Problem = Started->launch(
        Complete(Cpu.str(), formatv("/proc/{0}/fd/{1}", getpid(),
                                    Started->Guest.descriptor())));
    if (!Problem.ok())
      continue;
    Started->probe(Rules);
    Started->Command = Complete(Cpu.str(), "{program}");

    // The reader of a demonstration has a qemu of their own.
    if (is_contained(findQemus(Triple), Given.front()))
      Given.front() = sys::path::filename(Given.front()).str();
    const bool Chooses = TakesCpu && Rules.CpuModels.size() > 1;
    const std::string Line =
        join(map_range(Complete(Chooses ? "@CPU@" : Cpu.str(), "./demo"),
                       shellQuoted),
             " ");
    if (Chooses)
      Started->DemoCommand =
          formatv("cpu={0}; {1} -cpu help | grep -qw $cpu || cpu={2}\n",
                  Rules.CpuModels.front(), shellQuoted(Given.front()),
                  Fill(Rules.CpuModels.back()));
    Started->DemoCommand += absl::StrReplaceAll(Line, {{"@CPU@", "$cpu"}});
    return Started;
  }
  return Problem;
}

absl::Status Runner::launch(const std::vector<std::string> &Words) {
  const ErrorOr<std::string> Program = sys::findProgramByName(Words.front());
  if (!Program || !sys::fs::can_execute(*Program))
    return failure(Words.front() + ": no such program");
  const std::array Sockets = makeSocketPair(SOCK_STREAM);
  Child = forkChild([&] {
    dup2(Sockets[1], STDIN_FILENO);
    dup2(Sockets[1], STDOUT_FILENO);
    dup2(Errors.descriptor(), STDERR_FILENO);
    forbidCoreDumps();
    // Each program is translated anew, so a larger cache would only fill
    // memory.
    setenv("QEMU_TB_SIZE", "8", /*overwrite=*/0);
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

std::vector<std::string> Runner::commandFor(const std::string &Program) const {
  std::vector<std::string> Words = Command;
  for (std::string &Word : Words)
    absl::StrReplaceAll({{"{program}", Program}}, &Word);
  return Words;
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

Ending Runner::run(const Image &Code, std::string &Block, uint64_t Base,
                   unsigned Mode) {
  const StringRef Fresh = Code.Code == LoadedCode ? StringRef() : Code.Code;
  std::string Message;
  raw_string_ostream Stream(Message);
  for (const uint64_t Field :
       {Fresh.size(), Code.Entry, uint64_t{Mode}, Base >> 12, Block.size()})
    support::endian::write<uint32_t>(Stream, Field, ByteOrder);
  Stream << Fresh << Block;
  LoadedCode = Code.Code;
  char Answer = 0;
  HasFailed = send(Socket, Message.data(), Message.size(), MSG_NOSIGNAL) < 0 ||
              !receive(&Answer, 1) || !receive(Block.data(), Block.size());
  if (HasFailed)
    return Ending::EmulatorFailed;
  MayBeDamaged |= Answer != 0 && Answer != SIGILL;
  switch (Answer) {
  case 0:
    return Ending::Returned;
  case 1:
    return Ending::ClobberedRegister;
  case SIGILL:
    return Ending::IllegalInstruction;
  case SIGVTALRM:
    return Ending::EndlessLoop;
  default:
    return Ending::Crash;
  }
}

void Runner::probe(const Emulation &Rules) {
  std::string Block(sizeof(uint32_t), '\0');
  for (const auto &[Feature, Instructions] : Rules.Probes) {
    std::string Code;
    raw_string_ostream Stream(Code);
    // Instructions are little-endian on every machine.
    support::endian::Writer Words(Stream, endianness::little);
    Words.write(ArrayRef(Instructions));
    Words.write(Rules.Return);
    if (run({Code, Symbols.CodeAddress}, Block, Memory::LowBase, 0) ==
        Ending::Returned)
      Features.push_back(Feature);
  }
  VectorBits = 8 * support::endian::read32(Block.data(), ByteOrder);
}

bool Runner::has(StringRef Feature) const {
  return is_contained(Features, Feature);
}

} // namespace lanefuzz
