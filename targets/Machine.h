// What a triple, a CPU and a list of features add up to.

#ifndef LANEFUZZ_TARGETS_MACHINE_H
#define LANEFUZZ_TARGETS_MACHINE_H

#include "targets/Flags.h"

#include "targets/Backend.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/DataLayout.h"

#include <string>
#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace lanefuzz {

class Machine {
public:
  /// The machine that llc compiles \p F for, with its attributes counted in.
  /// \p Config must have a supported triple. The result lives for ever.
  static const Machine &of(const Flags &Config,
                           const llvm::Function *F = nullptr);

  const llvm::Triple &triple() const { return Triple; }
  const Backend &backend() const { return *Owner; }
  const TargetFamily &family() const {
    return Owner->Families[Owner->FamilyOf(*this)];
  }
  unsigned pointerBits() const { return Triple.isArch32Bit() ? 32 : 64; }
  /// The width of an element of \p Ty, which may be a pointer.
  unsigned widthOf(llvm::Type *Ty) const {
    return Ty->isPtrOrPtrVectorTy() ? pointerBits() : Ty->getScalarSizeInBits();
  }

  /// Whether \p Feature is on, by name or by implication.
  bool has(llvm::StringRef Feature) const { return Features.contains(Feature); }
  const llvm::StringSet<> &features() const { return Features; }
  bool hasScalableVectors() const { return Owner->Scalable.AreOn(*this); }
  /// Whether the function runs in a streaming mode, such as that of SME.
  bool isStreaming() const { return Streaming; }
  /// Whether \p Ty can be compiled here. Every fixed vector can, in pieces if
  /// need be, but a scalable one needs a register for its elements.
  bool supports(llvm::Type *Ty) const;

private:
  llvm::Triple Triple;
  const Backend *Owner = nullptr;
  bool Streaming = false;
  llvm::StringSet<> Features;
};

/// The backend for \p Config, which must have a supported triple.
inline const Backend &backendOf(const Flags &Config) {
  return *findBackend(Config.triple());
}

/// Whether \p F may be called in streaming mode and outside it, and so has only
/// the instructions that both share.
bool mayRunInEitherMode(const Flags &Config, const llvm::Function &F);

enum class StatePart : uint8_t { Tiles, Table };
/// A function leaves state alone, makes its own, or shares that of its caller.
enum class StateUse : uint8_t { None, New, Shared };
StateUse useOfState(const llvm::Function &F, StatePart Part);
/// Whether \p Given is about streaming mode, or about such state.
bool isAboutModes(llvm::Attribute Given);

/// The first type in \p F that \p Target lacks the features for, or null.
llvm::Type *findUnsupportedType(const llvm::Function &F, const Machine &Target);

bool isKnownCpu(const llvm::Triple &Triple, llvm::StringRef Cpu);
/// \p Feature may have its sign.
bool isKnownFeature(const llvm::Triple &Triple, llvm::StringRef Feature);
std::vector<std::string> knownCpus(const llvm::Triple &Triple);
std::vector<std::string> knownFeatures(const llvm::Triple &Triple);

/// Fails on a triple, CPU or feature that this LLVM does not have, where llc
/// would only warn. With no triple, any one backend's names will do.
absl::Status checkMachine(const Flags &Config);

const llvm::DataLayout &dataLayoutOf(const llvm::Triple &Triple,
                                     llvm::StringRef Abi);

/// Whether flags put every function in streaming mode, or let it be called in
/// that.
bool forcesStreamingMode(const Flags &Config);

} // namespace lanefuzz

#endif // LANEFUZZ_TARGETS_MACHINE_H
