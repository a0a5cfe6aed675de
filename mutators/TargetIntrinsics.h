// Learns how target intrinsics may be called. LLVM records nowhere which types,
// immediates and features they take, so a call counts as usable on a machine if
// it compiles there alone.

#ifndef LANEFUZZ_MUTATORS_TARGETINTRINSICS_H
#define LANEFUZZ_MUTATORS_TARGETINTRINSICS_H

#include "ir/Input.h"
#include "mutators/Builder.h"
#include "mutators/OverloadGuess.h"

#include "llvm/ADT/StringMap.h"

#include "llvm/ADT/DenseSet.h"
#include <functional>
#include <map>

namespace lanefuzz {

class TargetIntrinsics {
public:
  /// Says whether a program that holds one call compiles.
  using Prober = std::function<bool(const Program &)>;

  /// Without a prober, no target intrinsic is ever written.
  explicit TargetIntrinsics(Prober CompilesAlone = nullptr);

  /// Writes a call that has been usable for the builder's target, preferably on
  /// \p Ty, or now and then a guess. Null if it has neither.
  llvm::Value *write(Builder &B, llvm::VectorType *Ty);
  /// The same for one intrinsic.
  llvm::Value *write(Builder &B, llvm::Intrinsic::ID ID);
  /// Writes a call that LLVM's tests make, on \p Ty unless that is null.
  llvm::Value *writeAttested(Builder &B, llvm::Type *Ty,
                             llvm::Intrinsic::ID ID = 0);
  /// Writes a guess, at any intrinsic if \p Wanted is none.
  llvm::Value *guess(Builder &B, llvm::Intrinsic::ID Wanted);

  /// Whether \p Call, of \p Source, is usable on its machine. Remembers the
  /// answer, and adds a usable call to those that write() draws from.
  bool isUsable(const Program &Source, const llvm::CallBase &Call);

  /// The usable calls, one a line. Each starts with its key and a tab.
  std::string save() const;
  /// Reads what save() wrote. If another build of LLVM wrote it, the calls are
  /// only candidates, and each is tried again.
  void load(llvm::StringRef Saved, bool FromThisBuild);

  /// Optional: is given each lone call that fails, with its key.
  std::function<void(const Program &, llvm::StringRef)> OnUnusable;

private:
  struct Overload {
    llvm::Intrinsic::ID ID;
    std::vector<std::string> Types;
    std::vector<uint64_t> Immediates;
  };
  struct Tally {
    unsigned Usable = 0, Unusable = 0;
  };
  struct Family {
    std::vector<Overload> Overloads;
    llvm::StringSet<> Descriptions;
    /// Indices into Overloads, by intrinsic and by the type of an operand.
    std::map<llvm::Intrinsic::ID, std::vector<unsigned>> ByIntrinsic;
    std::vector<llvm::Intrinsic::ID> Intrinsics;
    llvm::StringMap<std::vector<unsigned>> ByType;
  };

  static llvm::Value *write(Builder &B, const Overload &Known);
  void remember(llvm::StringRef Key, llvm::StringRef Description);

  Prober CompilesAlone;
  OverloadGuesser Guesser;
  std::array<Family, MaxFamilies> Families;
  llvm::StringMap<bool> Answers;
  /// How the usable calls of each intrinsic have fared on other machines.
  llvm::DenseMap<llvm::Intrinsic::ID, Tally> Transfers;
  /// The intrinsics that a machine is known to have.
  llvm::DenseSet<std::pair<const Machine *, llvm::Intrinsic::ID>> Offered;
  std::string Saved;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_TARGETINTRINSICS_H
