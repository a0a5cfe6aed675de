// Tells which edge counters stand for which lines of LLVM's source, from the
// debug information of this program.

#ifndef LANEFUZZ_CODEGEN_PROBE_LINETABLES_H
#define LANEFUZZ_CODEGEN_PROBE_LINETABLES_H

#include "support/Status.h"
#include <map>
#include <memory>
#include <vector>

namespace lanefuzz {

struct CountedSource {
  /// The file as it was compiled.
  std::string Text;
  /// The features of the edges that run each line. A line without code has
  /// none.
  std::map<unsigned, std::vector<uint32_t>> Edges;
};

class LineTables {
public:
  LineTables();
  ~LineTables();

  /// \p Path is as a patch gives it, from the top of LLVM's repository or from
  /// a folder in that. An error says why nothing is known of the file.
  absl::StatusOr<CountedSource> find(llvm::StringRef Path) const;

private:
  struct Tables;
  std::unique_ptr<Tables> Own;
};

} // namespace lanefuzz

#endif
