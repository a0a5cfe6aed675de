#include "codegen/Pipeline.h"

#include "compat/Backend.h"
#include "compat/Options.h"

#include "codegen/Vectorizers.h"
#include "codegen/probe/DagProbe.h"
#include "targets/Backend.h"
#include "targets/Machine.h"
#include "targets/Registry.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

bool leavesNoTrace(const Flags &Config) {
  return all_of(Config.options(), [](const Flags::Option &Option) {
    return isDriverOption(Option.Name) || isMachineOption(Option.Name) ||
           isLoweringOption(Option.Name) ||
           is_contained({"mcpu", "mattr", "global-isel", "global-isel-abort",
                         "fast-isel", "target-abi", "verify-machineinstrs",
                         "filetype", "relocation-model", "code-model",
                         "function-sections", "stop-after"},
                        Option.Name);
  });
}

absl::Status applyFlags(const Flags &Config) {
  static std::optional<Flags> Applied;
  if (Applied == Config)
    return absl::OkStatus();
  static StringSet<> Valid;
  const std::string Text = Config.str();
  const bool IsValid = Valid.contains(Text);
  if (!IsValid)
    RETURN_IF_ERROR(Config.validate());
  std::vector<std::string> Words;
  for (const auto &[Option, Word] : zip(Config.options(), Config.arguments()))
    if (!isDriverOption(Option.Name))
      Words.push_back(Word);
  // Resetting all of LLVM's options costs a tenth of a small compile.
  if (Applied && leavesNoTrace(*Applied)) {
    SmallVector<StringRef> Names;
    for (const Flags::Option &Option : Applied->options())
      if (!isDriverOption(Option.Name))
        Names.push_back(Option.Name);
    compat::resetOptions(Names);
  } else {
    compat::resetOptions();
  }
  Applied.reset();
  RETURN_IF_ERROR(IsValid ? compat::setOptions(Words)
                          : compat::parseOptions(Words));
  Valid.insert(Text);
  Applied = Config;
  return absl::OkStatus();
}

std::unique_ptr<TargetMachine> createTargetMachine(const Flags &Config) {
  const Triple Triple = Config.triple();
  TargetOptions Options = codegen::InitTargetOptionsFromCodeGenFlags(Triple);
  Options.MCOptions.AsmVerbose =
      !Config.has("asm-verbose") || Config.isOn("asm-verbose");
  Options.MCOptions.ShowMCEncoding = Config.isOn("show-mc-encoding");
  Options.MCOptions.ShowMCInst = Config.isOn("asm-show-inst");
  Options.MCOptions.PreserveAsmComments = true;
  Options.MCOptions.MCUseDwarfDirectory =
      MCTargetOptions::DefaultDwarfDirectory;
  const char Level = Config.has("O") ? Config.get("O").front() : '2';
  return compat::createTargetMachine(
      targetFor(Triple), Triple, codegen::getCPUStr(),
      codegen::getFeaturesStr(), Options, codegen::getExplicitRelocModel(),
      codegen::getExplicitCodeModel(),
      CodeGenOpt::parseLevel(Level).value_or(CodeGenOptLevel::Default));
}

/// A subtarget costs more to build than a small function does to compile, and
/// each lives in its target machine. So those are kept, at about 1 MB each.
static StringMap<std::unique_ptr<TargetMachine>> &keptMachines() {
  static auto &Machines = *new StringMap<std::unique_ptr<TargetMachine>>;
  return Machines;
}

static TargetMachine &machineFor(Flags Config) {
  // These shape the passes, not the machine.
  Config.erase("verify-machineinstrs");
  Config.erase("filetype");
  Config.erase("stop-after");
  std::unique_ptr<TargetMachine> &Machine = keptMachines()[Config.str()];
  if (!Machine)
    Machine = createTargetMachine(Config);
  compat::switchTo(*Machine);
  return *Machine;
}

bool keepTargetMachine(const Flags &Config) {
  constexpr unsigned MaxKept = 64;
  if (keptMachines().size() >= MaxKept)
    return false;
  const Program Empty(Config);
  compat::shareOptions(Empty.context());
  Function *F = Function::Create(
      FunctionType::get(Type::getVoidTy(Empty.context()), false),
      Function::ExternalLinkage, "f", Empty.module());
  compat::applyAttributeFlags(Empty.module());
  machineFor(Config).getSubtargetImpl(*F);
  return true;
}

namespace {
/// Prints as llc does. The default handler would exit at the first error.
struct PrintDiagnostics : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (isa<DiagnosticInfoOptimizationBase>(Info))
      return true;
    errs() << LLVMContext::getDiagnosticMessagePrefix(Info.getSeverity())
           << ": ";
    DiagnosticPrinterRawOStream Printer(errs());
    Info.print(Printer);
    errs() << "\n";
    return true;
  }
};

class WatchedPasses : public legacy::PassManager {
public:
  void add(Pass *Added) override {
    Pass *Watcher = createWatcherOf(*Added);
    if (const bool IsOfFunction = Added->getPassKind() != PT_Module;
        !Added->getAsImmutablePass() &&
        !std::exchange(IsInFunction, IsOfFunction) && IsOfFunction)
      PassManager::add(createFunctionAnnouncer());
    PassManager::add(Added);
    if (Watcher)
      PassManager::add(Watcher);
  }

private:
  bool IsInFunction = false;
};

/// Verifying after every pass takes a third of a compile. Bad machine code
/// mostly comes from selection, and stays bad for many passes.
class ThinlyVerifiedPasses : public WatchedPasses {
public:
  void add(Pass *Added) override {
    // This runs on from one pipeline to the next, so no place is always blind.
    static unsigned Verifiers = 0;
    constexpr unsigned Stride = 8;
    if (Added->getPassName() == "Verify generated machine code" &&
        std::exchange(HasVerifier, true) && ++Verifiers % Stride != 0)
      delete Added;
    else
      WatchedPasses::add(Added);
  }

private:
  bool HasVerifier = false;
};

/// The passes for one set of flags, which must have been applied.
class Pipeline {
public:
  Pipeline(TargetMachine &Machine, const Flags &Config,
           const PipelineHooks &Hooks,
           std::unique_ptr<legacy::PassManager> Empty =
               std::make_unique<WatchedPasses>())
      : Machine(Machine), ModuleInfo(compat::createModuleInfo(Machine)),
        Passes(std::move(Empty)) {
    compat::addLibraryInfo(*Passes, Machine,
                           Config.isOn("disable-simplify-libcalls"));
    if (Hooks.AddPasses)
      Hooks.AddPasses(*Passes);
    CanWrite = !Machine.addPassesToEmitFile(
        *Passes, Stream, nullptr, codegen::getFileType(),
        Config.isOn("disable-verify"), ModuleInfo);
  }

  absl::StatusOr<std::string> run(Module &M) {
    if (!CanWrite)
      return failure("the target cannot write this type of file");
    Output.clear();
    MCContext &Assembler = ModuleInfo->getMMI().getContext();
    compat::prepareSections(Machine, Assembler);
    Passes->run(M);
    if (M.getContext().getDiagHandlerPtr()->HasErrors || Assembler.hadError())
      return failure("code generation reported an error");
    return Output.str().str();
  }

private:
  TargetMachine &Machine;
  SmallString<0> Output;
  raw_svector_ostream Stream{Output};
  /// Owned by Passes.
  MachineModuleInfoWrapperPass *ModuleInfo;
  std::unique_ptr<legacy::PassManager> Passes;
  bool CanWrite;
};
} // namespace

/// Building the passes, and the tables of registers that they fill on first
/// use, takes as long as running them on a small function.
static StringMap<std::unique_ptr<Pipeline>> &keptPipelines() {
  static auto &Pipelines = *new StringMap<std::unique_ptr<Pipeline>>;
  return Pipelines;
}

void abandonPipeline(const Flags &Config) {
  std::ignore = keptPipelines()[Config.str()].release();
}

static bool usesNewPassManager(const TargetMachine &Machine,
                               const Flags &Config) {
  constexpr StringLiteral Option = "force-new-pm-codegen";
  return Config.has(Option) ? Config.isOn(Option)
                            : compat::prefersNewPassManager(Machine);
}

static absl::StatusOr<std::string> runOnce(TargetMachine &Machine, Program &P,
                                           const PipelineHooks &Hooks) {
  if (!usesNewPassManager(Machine, P.Config))
    return Pipeline(Machine, P.Config, Hooks).run(P.module());
  SmallString<0> Output;
  raw_svector_ostream Stream(Output);
  if (Error Failed = compat::runNewPassManager(
          Machine, P.module(), Stream, P.Config.isOn("disable-verify"),
          P.Config.isOn("disable-simplify-libcalls")))
    return failure(toString(std::move(Failed)));
  if (P.context().getDiagHandlerPtr()->HasErrors)
    return failure("code generation reported an error");
  return Output.str().str();
}

absl::StatusOr<std::string> runPipeline(Program &P, const PipelineHooks &Hooks,
                                        bool KeepPasses) {
  Module &M = P.module();
  compat::shareOptions(P.context());
  P.context().setDiagnosticHandler(std::make_unique<PrintDiagnostics>());
  // llc reads our inputs from standard input, and says so in its output.
  M.setModuleIdentifier("<stdin>");
  if (M.getSourceFileName().empty())
    M.setSourceFileName("<stdin>");
  compat::applyAttributeFlags(M);

  if (const auto Model = M.getCodeModel();
      Model && !codegen::getExplicitCodeModel()) {
    const std::unique_ptr<TargetMachine> Private =
        createTargetMachine(P.Config);
    Private->setCodeModel(*Model);
    compat::switchTo(*Private);
    return runOnce(*Private, P, Hooks);
  }
  TargetMachine &Machine = machineFor(P.Config);
  // Passes remember the globals and the debug information of a module.
  if (!KeepPasses || !M.named_metadata_empty() || !M.global_empty() ||
      usesNewPassManager(Machine, P.Config))
    return runOnce(Machine, P, Hooks);
  std::unique_ptr<Pipeline> &Kept = keptPipelines()[P.Config.str()];
  if (!Kept)
    Kept = std::make_unique<Pipeline>(Machine, P.Config, Hooks,
                                      std::make_unique<ThinlyVerifiedPasses>());
  return Kept->run(M);
}

absl::StatusOr<std::string> vectorize(Program &P) {
  compat::shareOptions(P.context());
  P.context().setDiagnosticHandler(std::make_unique<PrintDiagnostics>());
  // The machine has the flags already, so the functions need not repeat them.
  return runVectorizers(P, machineFor(P.Config));
}

} // namespace lanefuzz
