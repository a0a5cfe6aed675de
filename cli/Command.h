// What a subcommand uses to declare its options. Only Command.cpp sees CLI11,
// whose header is slow to compile.

#ifndef LANEFUZZ_CLI_COMMAND_H
#define LANEFUZZ_CLI_COMMAND_H

#include "sandbox/Sandbox.h"
#include "targets/Configurations.h"
#include "triage/list/KnownBugs.h"

#include "absl/time/time.h"
#include "oracles/Judge.h"
#include "triage/Triager.h"

#include <functional>
#include <memory>

namespace CLI {
class App;
} // namespace CLI

namespace lanefuzz {

namespace exit_status {
constexpr int Success = 0;
constexpr int Finding = 1;
constexpr int Error = 2;
} // namespace exit_status

/// An error is printed, and gives exit_status::Error.
using ExitStatus = absl::StatusOr<int>;

class Command {
public:
  explicit Command(CLI::App &App);

  /// A name without dashes is a positional argument. A value that is not empty
  /// or zero is shown as the default.
  Command &option(const char *Name, std::string &Value, const char *Help);
  Command &option(const char *Name, std::vector<std::string> &Values,
                  const char *Help);
  Command &option(const char *Name, uint64_t &Value, const char *Help,
                  uint64_t Least = 0, uint64_t Most = UINT64_MAX);
  Command &option(const char *Name, absl::Duration &Value, const char *Help);
  Command &option(const char *Name, std::vector<const TargetFamily *> &Values,
                  const char *Help);
  Command &flag(const char *Name, bool &Value, const char *Help);
  /// These apply to the option that was declared last.
  Command &required();
  Command &oneOf(const std::vector<std::string> &Choices);

  // Groups of options that several commands share. They fill the members below.
  Command &usesDirectory();
  Command &usesKnownBugs();
  Command &usesBatch();
  /// Flags after "--", and the limits of a compile.
  Command &compiles();
  Command &usesLimits();
  /// All of them, unless the user says otherwise.
  Command &usesCores(uint64_t &Jobs);
  Command &readsInputs();
  Command &usesRunner();
  /// Inputs that compile are run too, unless the user says otherwise.
  Command &executes();
  Command &testsLlc();
  Command &usesClang();
  Command &blames();
  Command &comparesCompilers();

  bool wasGiven(const char *Name) const;

  /// Opens the llc at \p Path, with the command's limits. Null if Path is
  /// empty.
  absl::StatusOr<std::shared_ptr<Compiler>>
  openLlc(const std::string &Path) const;
  /// From the options of comparesCompilers(), usesClang() and testsLlc().
  absl::StatusOr<TriageOptions> triageOptions() const;
  /// The llc of the tested LLVM.
  std::string testedLlc() const;
  /// Claims the work directory, and brings its findings up to date.
  absl::StatusOr<Ledger> claimLedger() const;
  /// The clang that was named, or the one beside \p Llc. Null if there is none
  /// there.
  absl::StatusOr<std::shared_ptr<Clang>>
  openClang(const std::string &Llc) const;

  /// Storage for the values of options, which lasts as long as the command.
  template <typename T> T &state() {
    State = std::make_shared<T>();
    return *static_cast<T *>(State.get());
  }

  /// Checks the shared options, and runs Body.
  ExitStatus run(llvm::ArrayRef<std::string> LlcArguments);

  std::function<ExitStatus()> Body;

  bool Json = false;
  std::string Directory = "lanefuzz-work";
  std::string Batch;
  std::string Baseline, Latest, LlvmSource, ClangPath;
  KnownBugs Known;
  /// The words after "--". If llc cannot take them they are for clang,
  /// NotForLlc says why, and there are no overrides.
  std::vector<std::string> Trailing;
  absl::Status NotForLlc;
  Flags Overrides;
  ToolchainOptions Judging;
  /// Whether the user has asked for execution, so that it is an error to go
  /// without.
  bool MustExecute = false;
  uint64_t MaxInputMegabytes = DefaultMaxInputMegabytes;

private:
  CLI::App &App;
  std::shared_ptr<void> State;
  std::string KnownPath, LlcPath;
  bool MayExecute = false, MustNotExecute = false;
  bool TakesLlcFlags = false, TakesSource = false;
};

struct Subcommand {
  const char *Name;
  const char *Summary;
  void (*Define)(Command &);
};

llvm::ArrayRef<Subcommand> subcommands();
std::string versionLine();

/// Parses the command line, runs the chosen subcommand, and returns its status.
int runCommandLine(std::vector<std::string> Arguments,
                   const PipelineHooks &Hooks = {});

// One file each.
void defineRun(Command &C);
void defineCheck(Command &C);
void defineGenerate(Command &C);
void defineExport(Command &C);
void defineFindings(Command &C);
void defineShow(Command &C);
void defineLink(Command &C);
void defineUnlink(Command &C);
void defineMute(Command &C);
void defineUnmute(Command &C);
void defineTriage(Command &C);
void defineReduce(Command &C);
void defineBlame(Command &C);
void defineBisect(Command &C);
void defineImport(Command &C);
void defineRetest(Command &C);
void defineMerge(Command &C);
void defineMinimize(Command &C);
void defineReport(Command &C);
void defineInfo(Command &C);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_COMMAND_H
