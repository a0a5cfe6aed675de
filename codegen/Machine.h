// What a triple, a CPU and a list of features add up to.

#ifndef LANEFUZZ_CODEGEN_MACHINE_H
#define LANEFUZZ_CODEGEN_MACHINE_H

#include "codegen/Flags.h"

#include "llvm/ADT/StringSet.h"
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

  bool isRiscv() const { return Riscv; }
  /// Whether \p Feature is on, by name or by implication.
  bool has(llvm::StringRef Feature) const { return Features.contains(Feature); }
  bool hasScalableVectors() const;
  /// Whether the function runs in the streaming mode of SME.
  bool isStreaming() const { return Streaming; }
  /// Whether \p Ty can be compiled here. Every fixed vector can, in pieces if
  /// need be, but a scalable one needs a register for its elements.
  bool supports(llvm::Type *Ty) const;

private:
  bool Riscv = false;
  bool Streaming = false;
  llvm::StringSet<> Features;
};

bool isKnownCpu(const llvm::Triple &Triple, llvm::StringRef Cpu);
/// \p Feature may have its sign.
bool isKnownFeature(const llvm::Triple &Triple, llvm::StringRef Feature);
std::vector<std::string> knownCpus(const llvm::Triple &Triple);

/// Fails on a triple, CPU or feature that this LLVM does not have, where llc
/// would only warn. With no triple, either architecture's names will do.
absl::Status checkMachine(const Flags &Config);

const llvm::DataLayout &dataLayoutOf(const llvm::Triple &Triple,
                                     llvm::StringRef Abi);

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_MACHINE_H
