#include "fuzzers/Minimize.h"
#include "cli/Command.h"
#include "cli/Output.h"
#include "support/Process.h"
#include "support/Status.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct MinimizeArguments {
  uint64_t Jobs = 1, MaxInputs = 30000;
};

} // namespace

static ExitStatus minimize(const Command &C, const MinimizeArguments &O) {
  RETURN_IF_ERROR(WorkDirectory::open(C.Directory).status());
  LET_OR_RETURN(Directory, WorkDirectory::claim(C.Directory));
  const size_t Before = Directory.corpusFiles().size();
  stopOnSignals();
  StatusLine Progress;
  RETURN_IF_ERROR(minimizeCorpus(
      Directory, {[&] { return std::make_shared<LinkedToolchain>(C.Judging); },
                  static_cast<unsigned>(O.Jobs), O.MaxInputs,
                  [&](size_t Done, size_t Total) {
                    Progress.showProgress(Done, Total, "inputs");
                  }}));
  Progress.clear();
  const size_t After = Directory.corpusFiles().size();
  if (C.Json)
    printJson(json::Object{{"corpus_before", Before}, {"corpus", After}});
  errs() << "Kept " << After << " of " << counted(Before, "input") << ".\n";
  return exit_status::Success;
}

void defineMinimize(Command &C) {
  auto &O = C.state<MinimizeArguments>();
  C.usesDirectory().usesCores(O.Jobs).option(
      "--max-inputs", O.MaxInputs, "Keep no more than this, unless more fail",
      1);
  C.Body = [&] { return minimize(C, O); };
}

} // namespace lanefuzz
