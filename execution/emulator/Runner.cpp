#include "execution/emulator/Runner.h"

#include "execution/reference/Memory.h"
#include "ir/RunLine.h"
#include "support/Process.h"
#include "support/Status.h"

#include "absl/strings/str_replace.h"
#include "execution/emulator/Emulators.h"
#include "ir/Input.h"
#include "targets/Guest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <bit>
#include <cstring>

#include <csignal>
#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::unique_ptr<Runner>>
Runner::start(const Triple &Triple, unsigned Bits, const std::string &Command,
              ArrayRef<StringRef> Options) {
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
  auto Complete = [&](StringRef Cpu, StringRef Further,
                      const std::string &Program) {
    std::vector<std::string> Words = Given;
    if (TakesCpu)
      Words.insert(Words.end(),
                   {"-cpu", Fill(Cpu + "," + Rules.CpuOptions + Further)});
    if (!NamesProgram)
      Words.emplace_back("{program}");
    for (std::string &Word : Words)
      absl::StrReplaceAll({{"{program}", Program}}, &Word);
    return Words;
  };

  absl::Status Problem;
  for (const StringRef &Further : Options)
    for (const StringRef Cpu : Rules.CpuModels) {
      std::unique_ptr<Runner> Started(new Runner(Triple));
      Started->Guest.assign(guestImage(Triple));
      Problem = Started->launch(Complete(
          Cpu, Further,
          formatv("/proc/{0}/fd/{1}", getpid(), Started->Guest.descriptor())));
      if (!Problem.ok())
        continue;
      Started->probe();
      // An old qemu takes some options to turn off all vectors.
      if (!Started->VectorBits && &Further != &Options.back())
        continue;
      Started->Options = Further;
      Started->Command = Complete(Cpu, Further, "{program}");
      // The reader of a demonstration has a qemu of their own.
      if (is_contained(findQemus(Triple), Given.front()))
        Given.front() = sys::path::filename(Given.front()).str();
      const bool Chooses = TakesCpu && Rules.CpuModels.size() > 1;
      for (const auto &[WithOptions, Text] : enumerate(Started->DemoCommands)) {
        if (Chooses)
          Text = formatv("cpu={0}; {1} -cpu help | grep -qw $cpu || cpu={2}\n",
                         Rules.CpuModels.front(), shellQuoted(Given.front()),
                         Fill(Rules.CpuModels.back()));
        Text += absl::StrReplaceAll(
            join(map_range(Complete(Chooses ? "@CPU@" : Cpu,
                                    WithOptions ? Further : "", "./demo"),
                           shellQuoted),
                 " "),
            {{"@CPU@", "$cpu"}});
      }
      return Started;
    }
  return Problem;
}

absl::Status Runner::launch(const std::vector<std::string> &Words) {
  const ErrorOr<std::string> Program = sys::findProgramByName(Words.front());
  if (!Program || !sys::fs::can_execute(*Program))
    return failure(Words.front() + ": no such program");
  const std::array Sockets = makeSocketPair(SOCK_STREAM);
  auto Prepare = [&] {
    dup2(Sockets[1], STDIN_FILENO);
    dup2(Sockets[1], STDOUT_FILENO);
    dup2(Errors.descriptor(), STDERR_FILENO);
    forbidCoreDumps();
    return true;
  };
  // Each program is translated anew, so a larger cache would only fill memory.
  int StartError = 0;
  Child =
      startProgram(*Program, Words, {Prepare, "QEMU_TB_SIZE=8"}, StartError);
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

bool Runner::replaces(const std::shared_ptr<const Image> &Code) {
  auto Next = Loaded.lower_bound(Code->Address);
  if (Next != Loaded.end() && Next->second == Code)
    return false;
  if (Next != Loaded.begin() && std::prev(Next)->second->holds(Code->Address))
    --Next;
  Loaded.erase(Next, Loaded.lower_bound(Code->Address + Code->Code.size()));
  Loaded[Code->Address] = Code;
  return true;
}

/// \p Record is one of Protocol.h. Doing this twice gives it back.
template <typename T> static T inOrder(T Record, endianness ByteOrder) {
  auto Words = std::bit_cast<std::array<uint32_t, sizeof(T) / 4>>(Record);
  for (uint32_t &Word : Words)
    Word = support::endian::byte_swap(Word, ByteOrder);
  return std::bit_cast<T>(Words);
}

void Runner::run(MutableArrayRef<Invocation> Calls) {
  auto Append = [&](std::string &To, auto Record, StringRef Bytes) {
    Record = inOrder(Record, ByteOrder);
    To.append(reinterpret_cast<const char *>(&Record), sizeof Record)
        .append(Bytes);
  };
  std::string Code, Blocks, Message;
  uint32_t CodeCount = 0;
  for (Invocation &Each : Calls) {
    for (const std::shared_ptr<const Image> &Part : Each.Code)
      if (Part && replaces(Part)) {
        Append(Code,
               GuestCode{static_cast<uint32_t>(Part->Address),
                         static_cast<uint32_t>(Part->Code.size())},
               Part->Code);
        ++CodeCount;
      }
    Each.Head.Size = Each.Block.size();
    Append(Blocks, Each.Head, Each.Block);
  }
  Append(Message, GuestRequest{CodeCount, static_cast<uint32_t>(Blocks.size())},
         Code);
  Message += Blocks;

  HasFailed = send(Socket, Message.data(), Message.size(), MSG_NOSIGNAL) !=
                  static_cast<ssize_t>(Message.size()) ||
              !receive(Blocks.data(), Blocks.size());
  const char *Answer = Blocks.data();
  for (Invocation &Each : Calls) {
    std::memcpy(&Each.Head, Answer, sizeof Each.Head);
    Each.Head = inOrder(Each.Head, ByteOrder);
    Each.Block.assign(Answer + sizeof Each.Head, Each.Block.size());
    Answer += sizeof Each.Head + Each.Block.size();
    if (HasFailed)
      Each.Head.Ending = Invocation::Lost;
    MayBeDamaged |= !Each.hasReturned() && Each.Head.Ending != SIGILL;
  }
}

bool Runner::knows(ArrayRef<uint32_t> Instructions, uint32_t Mode,
                   std::string *Block) {
  const auto Code = std::make_shared<Image>(Image{Symbols.CodeAddress});
  raw_string_ostream Stream(Code->Code);
  // Instructions are little-endian on every machine.
  support::endian::Writer Words(Stream, endianness::little);
  Words.write(Instructions);
  Words.write(Rules.Return);
  constexpr size_t LargestState = TilesOffset + 256 * 256;
  Invocation Call = {{Code},
                     {.Entry = static_cast<uint32_t>(Code->Address),
                      .Mode = Mode,
                      .Page = Memory::LowBase / GuestPage},
                     Block ? *Block : std::string(LargestState, '\0')};
  run(Call);
  if (Block)
    *Block = Call.Block;
  // It may well access memory through a register that holds junk.
  return !Call.isLost() && Call.Head.Ending != SIGILL;
}

void Runner::probe() {
  std::string Block(sizeof(uint64_t), '\0');
  for (const auto &[Feature, Instructions] : Rules.Probes)
    if (knows(Instructions, 0, &Block))
      Features.push_back(Feature);
  VectorBits = 8 * support::endian::read32(Block.data(), ByteOrder);
}

bool Runner::has(StringRef Feature) const {
  return is_contained(Features, Feature);
}

} // namespace lanefuzz
