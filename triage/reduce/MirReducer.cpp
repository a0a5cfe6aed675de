#include "triage/reduce/MirReducer.h"

#include "compat/Version.h"
#include "ir/Mir.h"
#include "support/Process.h"
#include "support/ScratchFolder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace lanefuzz {

static std::optional<Program> runReducer(const Program &P, StringRef Signature,
                                         const Toolchain &Tools, Deadline End) {
  const ScratchFolder Folder;
  const std::string &Llc = Tools.Tested.identity().Path;
  const std::string Script = formatv(
      "#!/bin/sh\n{0} check --json --no-reduce {1}{2}\"$1\" -- {3} | grep -qF "
      "-e {4}\n",
      shellQuoted(sys::fs::getMainExecutable("", nullptr)),
      Signature.starts_with(nameOf(Verdict::Miscompile)) ? "" : "--no-execute ",
      Llc.empty() ? "" : "--llc " + shellQuoted(Llc) + " ", P.Config.str(),
      shellQuoted(formatv("{0}", json::Value(jsonText(Signature))).str()));
  if (!Folder.status().ok() || !writeFile(Folder.path("fails"), Script).ok() ||
      !writeFile(Folder.path("whole.mir"), MirFile::of(P).text()).ok() ||
      sys::fs::setPermissions(Folder.path("fails"), sys::fs::owner_all))
    return std::nullopt;
  std::vector<std::string> Command = {
      "timeout",
      std::to_string(
          1 + absl::ToInt64Seconds(std::min(End.left(), absl::Hours(1)))),
      sys::path::parent_path(llcPath()).str() + "/llvm-reduce",
      "--test=" + Folder.path("fails"),
      "-o",
      Folder.path("small.mir"),
      Folder.path("whole.mir")};
  for (const auto &[Option, Word] :
       zip(P.Config.options(), P.Config.arguments()))
    if (is_contained({"mtriple", "mcpu", "mattr"}, Option.Name))
      Command.push_back(Word);
  // It writes each smaller input as it finds it, so it does no harm if it
  // crashes or runs out of time.
  std::ignore = runProgram(Command, "", {.CpuTime = absl::Hours(1)});
  const absl::StatusOr<std::string> Text = readFile(Folder.path("small.mir"));
  absl::StatusOr<Program> Small =
      Text.ok() ? readInput(Tools, {P.Config, *Text, P.Origin}) : Text.status();
  return Small.ok() ? std::optional(std::move(*Small)) : std::nullopt;
}

std::optional<Program> reduceMir(const Program &P, StringRef Signature,
                                 const Toolchain &Tools, Deadline End,
                                 function_ref<bool(const Program &)> Fails) {
  std::optional<Program> Best;
  const MirFile File = MirFile::of(P);
  for (const MirFile::Function &Each : File.Functions)
    if (absl::StatusOr<Program> Alone = Program::parse(
            {P.Config, File.only(P, Each, Each.Name).text(), P.Origin});
        !Best && Alone.ok() && Fails(*Alone))
      Best = std::move(*Alone);
  std::optional<Program> Small =
      runReducer(Best ? *Best : P, Signature, Tools, End);
  return Small && Fails(*Small) ? std::move(Small) : std::move(Best);
}

} // namespace lanefuzz
