#include "execution/emulator/LinkedProgram.h"

#include "execution/emulator/Emulators.h"
#include "support/Pattern.h"
#include "support/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<LinkedProgram> LinkedProgram::link(StringRef Object,
                                                  const Machine &Target) {
  const Triple &Triple = Target.triple();
  LinkedProgram Result(Target);
  if (const std::error_code Failed =
          sys::fs::createTemporaryFile("lanefuzz-program", "", Result.Path))
    return failure("no temporary file: " + Failed.message());
  Result.Remover = std::make_unique<FileRemover>(Result.Path);
  const std::string ObjectPath = Result.Path.str().str() + ".o";
  const FileRemover ObjectRemover(ObjectPath);
  RETURN_IF_ERROR(writeFile(ObjectPath, Object));
  // An object may name libraries to add, which must not be any file at all.
  LET_OR_RETURN(
      Linked,
      runProgram(
          {linkerFolder() + "/clang",
           Object.contains("_Z") ? "--driver-mode=g++" : "--driver-mode=gcc",
           "--no-default-config",
           "--target=" + Triple::getArchTypeName(Triple.getArch()).str() +
               "-linux-gnu",
           "-static", "-fuse-ld=lld",
           "-Wl,--no-dependent-libraries,--threads=1,-s", ObjectPath, "-lm",
           "-latomic", "-o", Result.Path.c_str()}));
  std::string Missing;
  if (!Linked.succeeded())
    return failure(
        "the program does not link: " +
        (occurs(Linked.Errors, compiled("(undefined symbol: .*)"), Missing)
             ? Missing
             : "no C library suits it"));
  return Result;
}

absl::StatusOr<LinkedProgram::Behaviour>
LinkedProgram::run(EmulatorPool &Pool, unsigned Bits, unsigned Shift) const {
  if (!Pool.command().empty())
    return failure("a whole program, which only qemu is trusted with");
  LET_OR_RETURN(Emulator, Pool.get(*Target, Bits));
  std::vector<std::string> Command = Emulator->commandFor(Path.str().str());
  Command.insert(Command.begin() + 1,
                 {"-0", "program", "-E", "SHIFT=" + std::string(Shift, 'x')});
  LET_OR_RETURN(Run, runProgram(Command, "",
                                {.CpuTime = absl::Seconds(10),
                                 .Megabytes = 4096,
                                 .OutputMegabytes = 64,
                                 .IsConfined = true}));
  if (Run.Interrupted)
    return failure("interrupted");
  return Run.OutOfTime ? Behaviour{.NeverEnds = true}
                       : Behaviour{std::move(Run.Output), Run.ExitStatus,
                                   Run.Signal, false, std::move(Run.Errors)};
}

std::string
LinkedProgram::Behaviour::differenceFrom(const Behaviour &Right) const {
  auto Ending = [](const Behaviour &Of) -> std::string {
    return Of.NeverEnds ? "no end in time"
           : Of.Signal  ? strsignal(Of.Signal)
                        : formatv("status {0}", Of.ExitStatus).str();
  };
  if (Ending(*this) != Ending(Right))
    return formatv("Ends with: {0}\nExpected:  {1}\n", Ending(*this),
                   Ending(Right));
  const size_t Place = std::ranges::mismatch(Output, Right.Output).in1 -
                       Output.begin(),
               Start = StringRef(Output).take_front(Place).rfind('\n') + 1;
  auto Line = [&](StringRef Text) {
    constexpr size_t Shown = 80;
    return replaceAll(
        Text.substr(std::max(Start + Shown / 2, Place) - Shown / 2, Shown)
            .split('\n')
            .first.str(),
        compiled("[^ -~]"), "?");
  };
  return formatv(
      "Wrong: line {0} of the output\nExpected: {1}\nActual:   {2}\n",
      StringRef(Output).take_front(Start).count('\n') + 1, Line(Right.Output),
      Line(Output));
}

} // namespace lanefuzz
