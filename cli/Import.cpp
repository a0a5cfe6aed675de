#include "cli/Command.h"
#include "cli/Output.h"
#include "fuzzers/import/Importer.h"
#include "support/Parallel.h"
#include "support/Process.h"
#include "support/Status.h"

#include "cli/Inputs.h"
#include "report/StoredReports.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

namespace {

struct ImportArguments {
  std::vector<std::string> Paths;
  uint64_t Jobs = 1;
};

/// Prints each result, and sums them up at the end.
class ImportDisplay {
public:
  ImportDisplay(bool Json, bool Brief, bool Executes)
      : Json(Json), Brief(Brief), Executes(Executes) {}

  void add(Imported Result) {
    const std::string Name =
        Result.Source +
        (Result.Report.empty() ? "" : " (" + Result.Report + ")");
    if (Result.Status == ImportStatus::Unreadable) {
      Progress.clear();
      printError(failure(Result.Reason));
      Result.Status = ImportStatus::Rejected;
      Status = exit_status::Error;
    }
    ++Counts[Result.Status];
    Unexecuted += Result.Kind == Verdict::Ok && !Result.Executed;
    if (isFinding(Result.Kind.value_or(Verdict::Ok)))
      Failing.insert(formatv("  {0}: {1}: {2} {3}", Name, nameOf(*Result.Kind),
                             Result.Reason, Result.Finding));
    if (Json) {
      printJson(toJSON(Result));
    } else if (!Brief || Result.Status == ImportStatus::Rejected) {
      Progress.clear();
      outs() << Name << ": " << nameOf(Result.Status) << ": "
             << (Result.Path.empty() ? Result.Reason
                                     : nameOf(*Result.Kind).str() + " with " +
                                           Result.Flags + ": " + Result.Path)
             << "\n";
      if (!Result.Repairs.empty() && !Brief)
        outs() << "  repaired: " << join(Result.Repairs, "; ") << "\n";
      outs().flush();
    }
  }

  int finish() {
    Progress.clear();
    errs() << formatv(
        "Imported {0}; {1} duplicate, {2} without IR, {3} rejected{4}.\n",
        counted(Counts[ImportStatus::Imported], "seed"),
        Counts[ImportStatus::Duplicate], Counts[ImportStatus::NoIr],
        Counts[ImportStatus::Rejected],
        stopRequested() ? ", when interrupted" : "");
    if (!Failing.empty())
      errs() << "These still fail:\n" << join(Failing, "\n") << "\n";
    if (Unexecuted)
      errs() << "The code of " << counted(Unexecuted, "seed")
             << " compiles but was not run, so it may be wrong."
             << "\n";
    else if (Failing.empty() &&
             Counts[ImportStatus::Imported] + Counts[ImportStatus::Duplicate] >
                 0 &&
             Executes)
      errs() << "None that was run still fails.\n";
    return Status;
  }

  StatusLine Progress;

private:
  bool Json, Brief, Executes;
  uint64_t Unexecuted = 0;
  std::map<ImportStatus, uint64_t> Counts;
  std::set<std::string> Failing;
  int Status = exit_status::Success;
};

} // namespace

static ExitStatus importAll(const Command &C, const ImportArguments &O) {
  const std::vector<std::string> Files = listInputs(O.Paths);
  LET_OR_RETURN(Triaging, C.triageOptions());
  LET_OR_RETURN(Store, C.claimLedger());
  const ImportOptions Options = {C.Judging,
                                 Triaging,
                                 C.Overrides,
                                 C.MaxInputMegabytes,
                                 RunRecord::start("import", C.Batch).Batch,
                                 C.Trailing};
  // A few files are taken in order, so that the output is always the same.
  const bool AreMany = Files.size() > 100;
  const Shared<FeatureSet> Covered;
  ImportDisplay Display(C.Json, AreMany, C.Judging.Executes);
  stopOnSignals();

  auto ForEach = [&](const std::vector<std::string> &Paths, bool Imports,
                     unsigned Jobs) {
    return ParallelWork{
        .Items = Paths.size(),
        .Jobs = Jobs,
        .MakeTask =
            [&](const ParallelWork::Send &Send) {
              const auto Worker = std::make_shared<Importer>(
                  Store, Options, *Covered, [Send](Imported Result) {
                    constexpr size_t MaxText = 2000;
                    for (std::string *Text :
                         {&Result.Report, &Result.Reason, &Result.Flags})
                      Text->resize(std::min(Text->size(), MaxText));
                    for (std::string &Text : Result.Repairs)
                      Text.resize(std::min(Text.size(), MaxText));
                    Send(formatv("{0}", toJSON(Result)).str());
                  });
              return [&, Worker](size_t Item) {
                return Imports ? Worker->importFile(Paths[Item])
                               : (Worker->cover(Paths[Item]), absl::OkStatus());
              };
            },
        .OnMessage =
            [&](StringRef Text) {
              Display.add(cantFail(json::parse<Imported>(Text)));
            },
        .OnDeath =
            [&](size_t Item) {
              Display.add({.Source = Paths[Item],
                           .Status = ImportStatus::Rejected,
                           .Reason = "LLVM's reader crashed on it"});
            },
        .OnProgress =
            [&](size_t Begun) {
              Display.Progress.showProgress(Begun, Paths.size(),
                                            Imports ? "files"
                                                    : "inputs of the corpus");
            }}
        .run();
  };
  // Only a test has to add to what the corpus covers.
  if (any_of(Files, [](const std::string &Path) {
        return Path.ends_with(".ll") &&
               isTest(decodeText(
                   readFile(Path, DefaultMaxInputMegabytes).value_or("")));
      }))
    RETURN_IF_ERROR(ForEach(Store.directory().corpusFiles(), false, O.Jobs));
  RETURN_IF_ERROR(ForEach(Files, true, AreMany ? O.Jobs : 1));
  RETURN_IF_ERROR(storeReports(Store));
  return Display.finish();
}

void defineImport(Command &C) {
  auto &O = C.state<ImportArguments>();
  C.option("PATH", O.Paths,
           "Reports, tests, a folder of them, or - for standard input")
      .required()
      .usesDirectory()
      .usesCores(O.Jobs)
      .usesBatch()

      .readsInputs()
      .executes()
      .testsLlc()
      .compiles();
  C.Body = [&] { return importAll(C, O); };
}

} // namespace lanefuzz
