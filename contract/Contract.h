// What a program may ask of a backend. LLVM often fails on a breach just as it
// does on a bug. The mutators keep to these rules, and the oracles cite them.

#ifndef LANEFUZZ_CONTRACT_CONTRACT_H
#define LANEFUZZ_CONTRACT_CONTRACT_H

#include "ir/Input.h"

#include "targets/Machine.h"
#include "llvm/IR/InstrTypes.h"

namespace lanefuzz {

struct Rule {
  /// Users see it.
  llvm::StringRef Name;
  /// Who says so.
  llvm::StringRef Source;
  // A rule has one way to be checked. The functions say how it is broken, and
  // give nothing where it is kept.
  std::string (*OfFunction)(const llvm::Function &, const Machine &) = nullptr;
  std::string (*OfInstruction)(const llvm::Instruction &,
                               const Machine &) = nullptr;
  /// For calls of intrinsics.
  std::string (*OfCall)(const llvm::CallBase &, const Machine &) = nullptr;
  /// A pattern for the messages in which LLVM itself cites the rule.
  llvm::StringRef Messages;
};

llvm::ArrayRef<Rule> contractRules();
/// LLVM has declared the failure to be one of usage.
const Rule &usageRule();
/// A target intrinsic is called in a way that neither LLVM's tests show nor its
/// backend compiles. Only a compiler can check this one.
const Rule &loneCallRule();

struct Breach {
  const Rule *Broken;
  std::string Detail;

  /// "rule: detail".
  std::string str() const { return Broken->Name.str() + ": " + Detail; }
};

/// The first breach of each rule that the IR shows.
std::vector<Breach> findBreaches(const Program &P);
/// The first of those as text, or nothing.
std::string findBreach(const Program &P);

/// The rule that the error \p Message cites, or null.
const Rule *ruleCitedBy(llvm::StringRef Message);

/// Whether clang wrote \p P. What it writes is never a breach.
bool isFromClang(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_CONTRACT_CONTRACT_H
