// The differences between versions of LLVM in driving a backend.

#ifndef LANEFUZZ_COMPAT_BACKEND_H
#define LANEFUZZ_COMPAT_BACKEND_H

#include "llvm/ADT/ArrayRef.h"

#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <memory>
#include <optional>

namespace llvm {
class MCContext;
class MCSubtargetInfo;
class MachineModuleInfoWrapperPass;
class Module;
class SDNode;
class Target;
class TargetMachine;
class TargetOptions;
namespace legacy {
class PassManager;
} // namespace legacy
} // namespace llvm

namespace lanefuzz::compat {

/// Whether the strings "t12" in LLVM's debug output can be tied to nodes, and
/// if so, the number of \p Node.
std::optional<unsigned> debugNumber(const llvm::SDNode &Node);

std::unique_ptr<llvm::MCSubtargetInfo>
createSubtargetInfo(const llvm::Target &Target, const llvm::Triple &Triple,
                    llvm::StringRef Cpu, llvm::StringRef Features);

/// Every feature of the target, and whether \p Info has it.
std::vector<std::pair<llvm::StringRef, bool>>
featuresOf(const llvm::MCSubtargetInfo &Info);
std::vector<std::string> cpusOf(const llvm::MCSubtargetInfo &Info);

/// Gives the functions of \p M the attributes that llc's options stand for.
void applyAttributeFlags(llvm::Module &M);

std::unique_ptr<llvm::TargetMachine> createTargetMachine(
    const llvm::Target &Target, const llvm::Triple &Triple, llvm::StringRef Cpu,
    llvm::StringRef Features, const llvm::TargetOptions &Options,
    std::optional<llvm::Reloc::Model> Relocation = std::nullopt,
    std::optional<llvm::CodeModel::Model> CodeModel = std::nullopt,
    llvm::CodeGenOptLevel Level = llvm::CodeGenOptLevel::Default);

/// Gives LLVM's globals the values that they have in a process that made only
/// \p Machine. Call it before each use of one.
void switchTo(const llvm::TargetMachine &Machine);

/// Whether llc would use the new pass manager for \p Machine.
bool prefersNewPassManager(const llvm::TargetMachine &Machine);

/// Compiles \p M as llc then does.
llvm::Error runNewPassManager(llvm::TargetMachine &Machine, llvm::Module &M,
                              llvm::raw_pwrite_stream &Output,
                              bool DisableVerify, bool DisableLibraryCalls);

/// Adds the passes that tell code generation which library functions exist.
void addLibraryInfo(llvm::legacy::PassManager &Passes,
                    const llvm::TargetMachine &Machine,
                    bool DisableLibraryCalls);

/// Does for an older LLVM what a newer one's passes do when they start.
void prepareSections(const llvm::TargetMachine &Machine,
                     llvm::MCContext &Assembler);

llvm::MachineModuleInfoWrapperPass *
createModuleInfo(llvm::TargetMachine &Machine);

} // namespace lanefuzz::compat

#endif // LANEFUZZ_COMPAT_BACKEND_H
