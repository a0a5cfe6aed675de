#include "triage/reach/CIntrinsics.h"

#include "corpus/reports/Commands.h"
#include "ir/IntrinsicSignature.h"
#include "ir/MainOperations.h"
#include "oracles/Compile.h"
#include "oracles/Judge.h"
#include "support/Pattern.h"
#include "triage/reach/CTraits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

std::string CIntrinsics::includesFor(const Program &P) {
  std::set<std::string> Lines;
  for (const Function &F : P.module())
    if (const TargetFamily *Family = familyOfIntrinsic(F.getName()))
      Lines.insert("#include <" + Family->Intrinsics.Header.str() + ">\n");
  return join(Lines, "");
}

/// A function on one line that passes its parameters on to \p Tried. Clang goes
/// on after an error only in the functions that it has put off until the end.
static std::string probeOf(const Prototype &Tried, const CallBase &Call,
                           const Flags &Config, size_t Number) {
  SmallVector<std::string> Parameters, Arguments;
  for (const auto &[Type, Index] : Tried.Parameters) {
    const auto *Given = dyn_cast<ConstantInt>(Call.getArgOperand(Index));
    const std::string Name = "a" + std::to_string(Index);
    Parameters.push_back(Type + " " + Name);
    Arguments.push_back(Given && Given->getType()->isIntegerTy()
                            ? std::to_string(Given->getSExtValue())
                            : Name);
  }
  return "static " +
         CTraits(Config, *Call.getFunction())
             .decorate(formatv("{0} p{1}({2})", Tried.Result, Number,
                               join(Parameters, ", "))) +
         " { return " + Tried.Name + "(" + join(Arguments, ", ") +
         formatv("); } void *q{0} = p{0};", Number).str();
}

/// What \p V is converted from, unless that is a call of \p Callee.
static const Value *sourceOf(const Value *V, StringRef Callee) {
  const auto *Call = dyn_cast<CallBase>(V);
  return isa<CastInst>(V) || (Call && Call->arg_size() == 1 &&
                              V->getType()->isIntOrIntVectorTy(1) &&
                              Call->getCalledOperand()->getName() != Callee)
             ? sourceOf(cast<Instruction>(V)->getOperand(0), Callee)
             : V;
}

static bool makesCall(const Function &Probe, const Prototype &Tried,
                      const CallBase &Call) {
  const StringRef Callee = Call.getCalledFunction()->getName();
  const Instruction &Last = Probe.back().back();
  const auto *Made = dyn_cast_or_null<CallBase>(
      Last.getNumOperands() ? sourceOf(Last.getOperand(0), Callee)
                            : Last.getPrevNode());
  return Made && Made->getCalledOperand()->getName() == Callee &&
         immediatesOf(*Made) == immediatesOf(Call) &&
         all_of(seq(Call.arg_size()), [&](unsigned Index) {
           const Value *Given = sourceOf(Made->getArgOperand(Index), Callee),
                       *Wanted = Call.getArgOperand(Index);
           if (const auto *Parameter = dyn_cast<Argument>(Given))
             return Tried.Parameters[Parameter->getArgNo()].Argument == Index;
           return isa<UndefValue>(Wanted) ||
                  (isa<ConstantInt>(Wanted) && isa<ConstantInt>(Given));
         });
}

/// The IR for those of \p Lines that clang accepts.
static std::string emitAccepted(std::vector<std::string> Lines,
                                const std::string &Includes,
                                const Clang &Ready) {
  static const RE2 Refusal(R"(<stdin>:(\d+):\d+: error)");
  // Code generation has errors of its own, which come only after the others.
  constexpr unsigned MaxRounds = 3;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    const CompileResult Emitted = Ready.emitIr(
        Includes + "#line 1\n" + join(Lines, "\n") + "\n", FullPatience);
    if (Emitted.Succeeded)
      return Emitted.Output;
    StringRef Log = Emitted.Log;
    for (size_t Number = 0; consumeNext(Log, Refusal, Number);)
      if (Number - 1 < Lines.size())
        Lines[Number - 1].clear();
  }
  return "";
}

CIntrinsics::CIntrinsics(const Program &P, const Clang &Frontend,
                         std::vector<std::string> Options,
                         const Toolchain &Tools) {
  Options.insert(Options.end(),
                 {"-O1", "-ferror-limit=0", "-fno-spell-checking",
                  "-fno-caret-diagnostics"});
  const Clang Ready = Frontend.with(std::move(Options));
  CTypes Types(backendOf(P.Config), /*HasHeader=*/true);
  std::vector<std::pair<const CallBase *, Prototype>> Tried;
  std::vector<std::string> Probes;
  for (const Instruction &I : instructions(*firstBodyOf(P)))
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && callsTargetIntrinsic(I))
      for (Prototype &Each : prototypesFor(*Call, Types, Ready)) {
        Probes.push_back(probeOf(Each, *Call, P.Config, Probes.size()));
        Tried.emplace_back(Call, std::move(Each));
      }
  const absl::StatusOr<Program> Made =
      Probes.empty() || Types.hasFailed()
          ? failure("no candidates")
          : readInput(Tools, {P.Config, emitAccepted(std::move(Probes),
                                                     includesFor(P), Ready)});
  for (const auto &[Number, Each] : enumerate(Tried))
    if (const Function *Probe =
            Made.ok() ? Made->module().getFunction("p" + std::to_string(Number))
                      : nullptr;
        Probe && makesCall(*Probe, Each.second, *Each.first))
      Chosen.insert(Each);
}

std::string
CIntrinsics::write(const CallBase &Call, CTypes &Types,
                   function_ref<std::string(const Value *)> NameOf) const {
  const auto Found = Chosen.find(&Call);
  // The types of C may make no difference between its operand and its result.
  if (Found == Chosen.end())
    return Call.arg_size() == 1 && Call.getType()->isIntOrIntVectorTy(1)
               ? NameOf(Call.getArgOperand(0))
               : Types.fail();
  auto Converted = [&](const std::string &Text, Type *Ty, StringRef From,
                       const std::string &To) {
    return From == To          ? Text
           : Ty->isVectorTy()  ? "__builtin_bit_cast(" + To + ", " + Text + ")"
           : Ty->isPointerTy() ? "(" + To + ")" + Text
                               : Text;
  };
  SmallVector<std::string> Arguments;
  for (const auto &[Type, Index] : Found->second.Parameters) {
    const Value *Given = Call.getArgOperand(Index);
    const auto *Number = dyn_cast<ConstantInt>(Given);
    Arguments.push_back(Number && Number->getType()->isIntegerTy()
                            ? std::to_string(Number->getSExtValue())
                            : Converted(NameOf(Given), Given->getType(),
                                        Types.name(Given->getType()), Type));
  }
  return Converted(Found->second.Name + "(" + join(Arguments, ", ") + ")",
                   Call.getType(), Found->second.Result,
                   Types.name(Call.getType()));
}

} // namespace lanefuzz
