// Every difference between the LLVM versions that lanefuzz supports is here or
// in Compat.def.

#ifndef LANEFUZZ_CODEGEN_COMPAT_H
#define LANEFUZZ_CODEGEN_COMPAT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/TargetParser/Triple.h"

#include <memory>
#include <optional>

namespace llvm {
class MCSubtargetInfo;
class MachineModuleInfoWrapperPass;
class SDNode;
class Target;
class TargetMachine;
class TargetOptions;
namespace legacy {
class PassManager;
} // namespace legacy
} // namespace llvm

namespace lanefuzz::compat {

void setTriple(llvm::Module &M, const llvm::Triple &Triple);

llvm::Function *declareIntrinsic(llvm::Module &M, llvm::Intrinsic::ID ID,
                                 llvm::ArrayRef<llvm::Type *> Overloads = {});

/// The intrinsic that a name, with or without type suffixes, stands for.
llvm::Intrinsic::ID findIntrinsic(llvm::StringRef Name);

/// A part of a signature whose lane count is that of an overloaded type,
/// divided.
struct LaneDivision {
  unsigned Overload;
  unsigned Divisor;
};
std::optional<LaneDivision>
laneDivision(const llvm::Intrinsic::IITDescriptor &Part);

/// Whether the strings "t12" in LLVM's debug output can be tied to nodes, and
/// if so, the number of \p Node.
std::optional<unsigned> debugNumber(const llvm::SDNode &Node);

std::unique_ptr<llvm::MCSubtargetInfo>
createSubtargetInfo(const llvm::Target &Target, const llvm::Triple &Triple,
                    llvm::StringRef Cpu, llvm::StringRef Features);

std::unique_ptr<llvm::TargetMachine> createTargetMachine(
    const llvm::Target &Target, const llvm::Triple &Triple, llvm::StringRef Cpu,
    llvm::StringRef Features, const llvm::TargetOptions &Options,
    std::optional<llvm::Reloc::Model> Relocation = std::nullopt,
    std::optional<llvm::CodeModel::Model> CodeModel = std::nullopt,
    llvm::CodeGenOptLevel Level = llvm::CodeGenOptLevel::Default);

/// Adds the passes that tell code generation which library functions exist.
void addLibraryInfo(llvm::legacy::PassManager &Passes,
                    const llvm::TargetMachine &Machine,
                    bool DisableLibraryCalls);

llvm::MachineModuleInfoWrapperPass *
createModuleInfo(llvm::TargetMachine &Machine);

} // namespace lanefuzz::compat

#endif // LANEFUZZ_CODEGEN_COMPAT_H
