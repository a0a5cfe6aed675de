#include "cli/Command.h"
#include "cli/Inputs.h"
#include "cli/Output.h"
#include "corpus/source/LlvmTree.h"
#include "report/BlameText.h"
#include "support/Process.h"
#include "triage/Title.h"
#include "triage/blame/Blamer.h"
#include "triage/blame/LlvmSource.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct BlameOptions {
  std::string File;
  absl::Duration Time = absl::Minutes(2);
};
} // namespace

static ExitStatus blameFile(const Command &C, const BlameOptions &O) {
  RETURN_IF_ERROR(checkLlvmSource(C.LlvmSource));
  LinkedToolchain Tools(C.Judging);
  LET_OR_RETURN(Recorded, findingNamed(O.File, C));
  LET_OR_RETURN(Seen,
                judgeFile(Recorded ? Recorded->Reproducer : O.File, C, Tools));
  if (!Seen.Found.isFinding())
    return failure(O.File + ": does not fail, so there is nothing to blame (" +
                   nameOf(Seen.Found.Kind) + ")");
  stopOnSignals();
  const Deadline End = Tools.after(O.Time);
  Failure Whole = {Seen.P.clone(), Seen.Found, Seen.Source};
  const Blame Before = findEarlyBlame(Whole, Tools);
  bool IsReduced = Seen.reduce(Tools, End);
  Blame Fault = findBlame(Seen, Tools);
  IsReduced = restoreLostStep(std::move(Whole), Before, Seen, Fault, Tools, End)
                  .value_or(IsReduced);
  locateInSource(Fault, C.LlvmSource, backendOf(Seen.P.Config).Folder);
  const std::string Title = titleOf(Seen, IsReduced, Fault);
  if (C.Json) {
    printJson(json::Object{{"input", jsonText(O.File)},
                           {"verdict", nameOf(Seen.Found.Kind)},
                           {"title", jsonText(Title)},
                           {"reduced", jsonText(Seen.P.toText())},
                           {"blame", Fault}});
    return exit_status::Success;
  }
  outs() << Title << "\n\n" << Seen.P.toText() << "\n";
  if (!Fault.isKnown())
    outs() << "No step could be shown to be at fault.\n";
  else
    outs() << "At fault: " << summarize(Fault) << "\n"
           << (Fault.Callers.empty()
                   ? ""
                   : "Called from: " + join(Fault.Callers, ", ") + "\n")
           << Fault.Evidence << "\n"
           << describeChange(Fault);
  return exit_status::Success;
}

void defineBlame(Command &C) {
  auto &O = C.state<BlameOptions>();
  C.option("FILE", O.File,
           "IR, bitcode or C that fails, or the id of a finding")
      .required()
      .usesDirectory()
      .blames()
      .option("--time", O.Time, "Stop reducing after this long")
      .readsInputs()
      .executes()
      .testsLlc()
      .compiles();
  C.Body = [&] { return blameFile(C, O); };
}

} // namespace lanefuzz
