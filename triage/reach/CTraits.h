// How C asks for the attributes and the options of a function.

#ifndef LANEFUZZ_TRIAGE_REACH_CTRAITS_H
#define LANEFUZZ_TRIAGE_REACH_CTRAITS_H

#include "targets/Flags.h"

#include "llvm/IR/Function.h"

namespace lanefuzz {

struct CTraits {
  /// For \p F, which is compiled with \p Config.
  CTraits(const Flags &Config, const llvm::Function &F);

  /// \p Head, which is a name with its types, and the keywords around it.
  std::string decorate(std::string Head) const;

  std::vector<std::string> Options;
  /// The flags without the features that those options stand for.
  Flags Rest;

private:
  std::vector<llvm::StringRef> Keywords;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REACH_CTRAITS_H
