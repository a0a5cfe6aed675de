#include "cli/Command.h"
#include "cli/Inputs.h"
#include "cli/Output.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct CheckOptions {
  std::vector<std::string> Files;
  bool NoReduce = false;
};
} // namespace

/// Prints one row, and gives its exit status. \p Config is null if the file
/// could not be read.
static int printRow(const std::string &Path, const Flags *Config,
                    Diagnosis Found, bool NamesFlags, bool Json) {
  const bool IsUnjudged =
      Found.outcome() == Outcome::NotJudged && !Found.IsOptimizersFault;
  const StringRef Word = Found.IsOptimizersFault ? "optimizer-fault"
                         : IsUnjudged            ? "cannot-tell"
                                                 : nameOf(Found.Kind);
  if (IsUnjudged)
    Found.Title = (Found.WasRun && !Found.wasDeclinedFor(Cause::OptionLeftOut)
                       ? "not executed: "
                       : "") +
                  describeUnjudged(Found);
  json::Array Skipped;
  for (const auto &[Function, Why, Message, Blocks] : Found.Skipped)
    if (Why != Cause::OptionLeftOut)
      Skipped.push_back(
          json::Object{{"function", jsonText(Function)},
                       {"cause", jsonText(Message)},
                       {"blocks", json::Array(map_range(Blocks, jsonText))}});
  const std::string Given = Config ? Config->str() : "";
  if (Json)
    printJson(json::Object{{"input", jsonText(Path)},
                           {"flags", jsonText(Given)},
                           {"verdict", Word},
                           {"excuse", Found.Excuse ? Found.Excuse->Name : ""},
                           {"signature", jsonText(Found.Signature)},
                           {"title", jsonText(Found.Title)},
                           {"probe_only", Found.ProbeOnly},
                           {"executed", Found.WasRun && Skipped.empty()},
                           {"not_executed", json::Array(Skipped)}});
  else if (Found.Kind != Verdict::Invalid)
    outs() << Path << (NamesFlags || Found.FailsWith ? " (" + Given + ")" : "")
           << ": " << Word << (Found.Title.empty() ? "" : ": ") << Found.Title
           << "\n";
  if (Found.Kind == Verdict::Invalid) {
    printError(failure(Found.Title));
    return exit_status::Error;
  }
  return Found.isFinding() || Found.IsOptimizersFault ? exit_status::Finding
                                                      : exit_status::Success;
}

static ExitStatus checkAll(const Command &C, const CheckOptions &O) {
  LinkedToolchain Tools(C.Judging);
  int Status = exit_status::Success;
  for (const std::string &Path : listInputs(O.Files)) {
    absl::StatusOr<std::vector<Failure>> Rows = judgeRunLines(Path, C, Tools);
    if (!Rows.ok()) {
      Status = printRow(Path, nullptr,
                        {Verdict::Invalid, "", messageOf(Rows.status())}, false,
                        C.Json);
      continue;
    }
    for (Failure &Each : *Rows) {
      // A reduction may drop some.
      const Flags Config = Each.P.Config;
      if (!O.NoReduce)
        Each.settleSignature(Tools);
      Status = std::max(Status, printRow(Path, &Config, std::move(Each.Found),
                                         Rows->size() > 1, C.Json));
    }
  }
  return Status;
}

void defineCheck(Command &C) {
  auto &O = C.state<CheckOptions>();
  C.option("FILE", O.Files,
           "IR, bitcode, C, a folder of them, or - for standard input")
      .required()
      .readsInputs()
      .executes()
      .testsLlc()
      .flag("--no-reduce", O.NoReduce,
            "Name wrong code after the whole input; much faster")
      .option("--argument-sets", C.Judging.ArgumentSets,
              "How many calls to make at each vector length", 1, 10000)
      .compiles();
  C.Body = [&] { return checkAll(C, O); };
}

} // namespace lanefuzz
