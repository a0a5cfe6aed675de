// Judges each function of a whole project by itself.

#ifndef LANEFUZZ_CLI_SURVEY_H
#define LANEFUZZ_CLI_SURVEY_H

#include "cli/Command.h"
#include "corpus/source/Project.h"
#include "support/ScratchFolder.h"
#include <map>

namespace lanefuzz {

class Survey {
public:
  /// Declares --jobs and --target.
  void define(Command &C);
  uint64_t jobs() const { return Jobs; }

  /// Takes each compile_commands.json and each build folder out of \p Paths.
  absl::Status takeProjects(std::vector<std::string> &Paths);

  /// Prints a row for each function that fails or, as JSON, for every one,
  /// unless \p IsQuiet. Gives an exit status.
  ExitStatus run(const Command &C, bool IsQuiet = false);
  /// The last lines of the output, if there was a project.
  void printTable(llvm::raw_ostream &Out, bool Json) const;

  /// A file for each function that fails, and how a user knows it.
  std::vector<std::pair<std::string, std::string>> Failing;

private:
  struct Tally {
    /// Of the functions with vectors, and of the others: right, right as far as
    /// they ran, failing, not judged.
    std::array<std::array<uint64_t, 4>, 2> Counts = {};
  };
  /// Some functions of one unit.
  struct Part {
    size_t Unit, First, Count;
  };

  llvm::json::Value lower(const Command &C, size_t Index) const;
  llvm::json::Value judge(const Toolchain &Tools, const Part &Own,
                          const Program &Whole) const;
  void count(const llvm::json::Object &Result);

  uint64_t Jobs = 1;
  std::vector<const TargetFamily *> Targets;
  std::vector<Unit> Units;
  std::optional<ScratchFolder> Scratch;
  std::map<std::string, Tally> ByTarget;
  /// Why functions with vectors were not judged.
  std::map<std::string, uint64_t> Causes;
  uint64_t Unread = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_SURVEY_H
