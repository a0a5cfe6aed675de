#include "oracles/WholeProgram.h"

#include "ir/FastMath.h"
#include "oracles/Judge.h"
#include "oracles/SecondOpinion.h"
#include "support/Pattern.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <unistd.h>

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
  return LinkedProgram::link(
      Object.Output, Machine::of(Config, P.module().getFunction("main")));
}

/// A copy of \p P that, as it ends, writes a digit for each block of each
/// function to standard error: 1 if the block has run.
static Program withMarks(const Program &P) {
  Program Marked = P.clone();
  Module &M = Marked.module();
  IRBuilder<> B(M.getContext());
  std::vector<BasicBlock *> Blocks;
  for (Function &F : M) {
    F.removeFnAttr(Attribute::Memory);
    append_range(Blocks, make_pointer_range(F));
  }
  Constant *Zeros = ConstantDataArray::getString(
      M.getContext(), std::string(Blocks.size(), '0'), /*AddNull=*/false);
  auto *Marks = new GlobalVariable(M, Zeros->getType(), false,
                                   GlobalValue::InternalLinkage, Zeros);
  for (const auto &[Number, Block] : enumerate(Blocks))
    if (Block->getFirstInsertionPt() != Block->end()) {
      B.SetInsertPoint(Block, Block->getFirstInsertionPt());
      B.CreateStore(B.getInt8('1'),
                    B.CreateConstGEP1_64(B.getInt8Ty(), Marks, Number),
                    /*isVolatile=*/true);
    }
  Function *Writer = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                      GlobalValue::InternalLinkage, "", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Writer));
  Type *Word = B.getIntPtrTy(M.getDataLayout());
  B.CreateCall(
      M.getOrInsertFunction("write", Word, B.getInt32Ty(), B.getPtrTy(), Word),
      {B.getInt32(STDERR_FILENO), Marks,
       ConstantInt::get(Word, Blocks.size())});
  B.CreateRetVoid();
  appendToGlobalDtors(M, Writer, /*Priority=*/101);
  return Marked;
}

/// Takes out of \p Skipped the code that the whole program is seen to run.
static void creditWhatRuns(const Toolchain &Tools, const Program &P,
                           std::vector<Unjudged> &Skipped) {
  const absl::StatusOr<Hardware> Chip =
      Hardware::of(P.Config, *P.module().getFunction("main"));
  const absl::StatusOr<LinkedProgram> Built =
      buildProgram(Tools, withMarks(P), plainest(P.Config));
  const auto Ran =
      Built.ok() ? Built->run(Tools.Emulators.pool(), Chip->Lengths.front())
                 : Built.status();
  StringMap<size_t> Starts;
  size_t Count = 0;
  for (const Function &F : P.module())
    Starts[F.getName()] = std::exchange(Count, Count + F.size());
  const StringRef Marks =
      Ran.ok() ? StringRef(Ran->Errors).take_back(Count) : "";
  if (Marks.size() != Count || Marks.find_first_not_of("01") != StringRef::npos)
    return;
  erase_if(Skipped, [&](Unjudged &Each) {
    const Function *F = P.module().getFunction(Each.Function);
    if (!F || hasFailedInSomeWay(Each.Why) ||
        Marks[Starts[Each.Function]] == '0')
      return false;
    std::vector<std::string> Unreached =
        findUnreachedBlocks(*F, [&](size_t Number) {
          return Marks[Starts[Each.Function] + Number] == '1';
        });
    if (Each.Why == Cause::BlocksUnreached)
      erase_if(Unreached, [&](const std::string &Name) {
        return !is_contained(Each.Blocks, Name);
      });
    Each = Unjudged::of(F->getName(), declined(Cause::BlocksUnreached));
    Each.Blocks = std::move(Unreached);
    return Each.Blocks.empty();
  });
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
    for (Unjudged &Each : Found.Skipped)
      if (Each.Function == "main")
        Each = Unjudged::of("main", declined(Cause::WholeProgram,
                                             messageOf(Difference.status())));
  } else if (Difference->empty()) {
    Found.WasRunWhole = true;
    if (!Found.Skipped.empty())
      creditWhatRuns(Tools, P, Found.Skipped);
  } else {
    Found.IsOfWholeProgram = Found.WasRunWhole = true;
    Found.Log = *Difference;
    Found.Skipped.clear();
    if (!P.module().getNamedMetadata(DefinedMark) || mayRoundDifferently(P)) {
      Found.Skipped.push_back(Unjudged::of(
          "main", declined(Cause::DiffersAtO0,
                           mayRoundDifferently(P)
                               ? "this may be due to rounding"
                               : "this may be due to undefined behaviour")));
    } else {
      Found.Kind = Verdict::Miscompile;
      Found.Title = "Wrong output of a whole program on " +
                    backendOf(P.Config).Name.str();
      Found.SignatureStart = "miscompile: ";
      Found.Signature =
          Found.SignatureStart + "program " + contentName(*Difference, 8);
    }
  }
}

} // namespace lanefuzz
