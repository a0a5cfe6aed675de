#include "oracles/WholeProgram.h"

#include "ir/FastMath.h"
#include "oracles/Judge.h"
#include "oracles/SecondOpinion.h"
#include "support/Pattern.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

#include <csignal>

using namespace llvm;

namespace lanefuzz {

constexpr StringLiteral DefinedMark = "lanefuzz.defined";

bool hasMain(const Program &P) {
  const Function *Main = P.module().getFunction("main");
  return Main && !Main->isDeclaration() &&
         Main->getReturnType()->isIntegerTy(32) &&
         (Main->arg_empty() ||
          (Main->arg_size() > 1 && Main->getArg(1)->getType()->isPointerTy()));
}

void markAsDefined(const Program &P) {
  P.module().getOrInsertNamedMetadata(DefinedMark);
}

bool mayRoundDifferently(const Program &P) {
  return any_of(P.module(), [](const Function &F) {
    return F.getIntrinsicID() == Intrinsic::fmuladd ||
           any_of(instructions(F), hasFastMathFlags);
  });
}

absl::StatusOr<LinkedProgram>
buildProgram(const Toolchain &Tools, const Program &P, const Flags &Config) {
  Input In = P.toInput();
  In.Config = Config;
  In.Config.set("filetype", "obj");
  // Such assembly could read a file of this machine into the program.
  if (occurs(P.toText(), compiled(R"(\.inc(bin|lude)\b)")))
    return failure("assembly that includes a file");
  const CompileResult Object =
      Tools.Tested.compile(In, {.KeepOutput = true, .Patience = FullPatience});
  if (!Object.Succeeded)
    return failure("the program does not compile to an object");
  return LinkedProgram::link(Object.Output, Config.triple());
}

/// The names of the functions that main() refers to, at any remove.
static StringSet<> reachedFromMain(const Program &P) {
  SetVector<const User *> Reached;
  Reached.insert(P.module().getFunction("main"));
  StringSet<> Names;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    auto Follow = [&](const User &From) {
      for (const Value *Each : From.operand_values())
        if (isa_and_nonnull<GlobalValue, ConstantAggregate, ConstantExpr>(Each))
          Reached.insert(cast<User>(Each));
    };
    const User *Current = Reached[Next];
    Follow(*Current);
    if (const auto *F = dyn_cast<Function>(Current)) {
      Names.insert(F->getName());
      for_each(instructions(*F), Follow);
    }
  }
  return Names;
}

/// How the two compiles differ, or nothing.
static absl::StatusOr<std::string> compareCompiles(const Toolchain &Tools,
                                                   const Program &P) {
  LET_OR_RETURN(Chip, Hardware::of(P.Config, *P.module().getFunction("main")));
  LET_OR_RETURN(Subject, buildProgram(Tools, P, P.Config));
  LET_OR_RETURN(Plain, buildProgram(Tools, P, plainest(P.Config)));
  EmulatorPool &Pool = Tools.Emulators.pool();
  const bool RunsAlike = !StringRef(P.toText()).contains("vscale x ");
  std::optional<LinkedProgram::Behaviour> Right;
  for (const unsigned Bits : Chip.Lengths) {
    if (!Right || !RunsAlike) {
      LET_OR_RETURN(Seen, Plain.run(Pool, Bits));
      Right = std::move(Seen);
    }
    if (Right->NeverEnds)
      return failure("the program does not end in time");
    LET_OR_RETURN(Got, Subject.run(Pool, Bits));
    if (Got.Signal == SIGILL)
      return failure("instruction that the emulator may lack");
    if (Got == *Right)
      continue;
    constexpr unsigned Shift = 4000;
    LET_OR_RETURN(Again, Plain.run(Pool, Bits, Shift));
    if (Again != *Right)
      return failure("the program prints something else each time");
    return (Chip.Target.hasScalableVectors()
                ? "Vector length: " + std::to_string(Bits) + " bits\n"
                : "") +
           Got.differenceFrom(*Right) +
           "The expected behaviour is that of the same IR at -O0.\n";
  }
  return "";
}

void judgeProgram(const Toolchain &Tools, const Program &P, Diagnosis &Found) {
  const absl::StatusOr<std::string> Difference = compareCompiles(Tools, P);
  if (!Difference.ok()) {
    for (NotRun &Each : Found.Skipped)
      if (Each.Function == "main")
        Each.Cause = messageOf(Difference.status());
  } else if (Difference->empty()) {
    const StringSet<> Ran = reachedFromMain(P);
    erase_if(Found.Skipped,
             [&](const NotRun &Each) { return Ran.contains(Each.Function); });
  } else {
    Found.IsOfWholeProgram = true;
    Found.Log = *Difference;
    Found.Skipped.clear();
    if (!P.module().getNamedMetadata(DefinedMark) || mayRoundDifferently(P)) {
      Found.Doubt =
          std::string("it behaves differently at -O0, which may be due to ") +
          (mayRoundDifferently(P) ? "rounding" : "undefined behaviour");
      Found.Skipped.push_back({"main", Found.Doubt});
    } else {
      Found.Kind = Verdict::Miscompile;
      Found.Title = "Wrong output of a whole program on " +
                    backendOf(P.Config).Name.str();
      Found.SignatureStart = "miscompile: ";
      Found.Signature =
          Found.SignatureStart + "program " + contentName(*Difference, 8);
    }
  }
  Found.Declined = Found.Skipped.empty() ? "" : Found.Skipped.front().Cause;
}

} // namespace lanefuzz
