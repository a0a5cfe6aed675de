#include "cli/Command.h"
#include "cli/Inputs.h"
#include "cli/Output.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct CheckOptions {
  std::vector<std::string> Files;
};
} // namespace

static ExitStatus checkAll(const Command &C, const CheckOptions &O) {
  LinkedToolchain Tools(C.Judging);
  int Status = exit_status::Success;
  for (const std::string &Path : listInputs(O.Files)) {
    absl::StatusOr<Failure> Judged = judgeFile(Path, C, Tools);
    if (Judged.ok())
      Judged->settleSignature(Tools);
    Diagnosis Found = Judged.ok() ? Judged->Found
                                  : Diagnosis{Verdict::Invalid, "",
                                              messageOf(Judged.status())};
    json::Array Skipped;
    std::vector<std::string> Causes;
    for (const auto &[Function, Cause] : Found.Skipped) {
      Skipped.push_back(json::Object{{"function", jsonText(Function)},
                                     {"cause", jsonText(Cause)}});
      Causes.push_back(Cause +
                       (Function.empty() ? "" : " (@" + Function + ")"));
    }
    const bool Ran = Found.Kind == Verdict::Miscompile ||
                     (Tools.Executes && Found.Kind == Verdict::Ok);
    if (!Found.Declined.empty())
      Found.Title = "not executed: " + join(Causes, "; ");
    const bool IsInDoubt = Found.Kind == Verdict::Ok && !Found.Doubt.empty();
    const StringRef Word = Found.IsOptimizersFault ? "optimizer-fault"
                           : IsInDoubt             ? "cannot-tell"
                                                   : nameOf(Found.Kind);
    if (IsInDoubt)
      Found.Title = Found.Doubt;
    if (C.Json)
      printJson(json::Object{{"input", jsonText(Path)},
                             {"verdict", Word},
                             {"excuse", Found.Excuse ? Found.Excuse->Name : ""},
                             {"signature", jsonText(Found.Signature)},
                             {"title", jsonText(Found.Title)},
                             {"probe_only", Found.ProbeOnly},
                             {"executed", Ran && Causes.empty()},
                             {"not_executed", std::move(Skipped)}});
    else if (Found.Kind != Verdict::Invalid)
      outs() << Path << ": " << Word << (Found.Title.empty() ? "" : ": ")
             << Found.Title << "\n";
    if (Found.Kind == Verdict::Invalid) {
      printError(failure(Found.Title));
      Status = exit_status::Error;
    } else if (Found.isFinding() || Found.IsOptimizersFault) {
      Status = std::max(Status, exit_status::Finding);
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
      .option("--argument-sets", C.Judging.ArgumentSets,
              "How many calls to make at each vector length", 1, 10000)
      .compiles();
  C.Body = [&] { return checkAll(C, O); };
}

} // namespace lanefuzz
