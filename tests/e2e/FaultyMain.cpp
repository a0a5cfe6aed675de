// lanefuzz with bugs in its LLVM, while $FAULT is set. lib.bash writes the llc
// to match.
//
// - A function whose name starts with "trigger" is a fatal error.
// - So is one in a section, and the message names that.
// - One named "endless" never ends, or only takes long if $FAULT is "slow".
// - The constant 12345 becomes 54321.
// - If $FAULT is "minimum", smin becomes umin, though not in llc.

#include "cli/Command.h"
#include "tests/Faults.h"

#include "compat/Ir.h"
#include "llvm/IR/InstIterator.h"

#include <ctime>

using namespace llvm;

static void misbehave(Function &F) {
  const StringRef Fault = getenv("FAULT");
  if (Fault.empty())
    return;
  if (F.getName().starts_with("trigger"))
    report_fatal_error("planted fault");
  if (F.hasSection())
    report_fatal_error("planted fault in section " + F.getSection());
  for (const clock_t Start = clock();
       F.getName() == "endless" &&
       (Fault != "slow" || clock() - Start < CLOCKS_PER_SEC / 10);)
    ;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Fault == "minimum" && Call->getIntrinsicID() == Intrinsic::smin)
      Call->setCalledFunction(lanefuzz::compat::declareIntrinsic(
          *F.getParent(), Intrinsic::umin, I.getType()));
    else if (I.getType()->isIntegerTy(32))
      I.replaceUsesOfWith(ConstantInt::get(I.getType(), 12345),
                          ConstantInt::get(I.getType(), 54321));
}

int main(int Argc, char **Argv) {
  return lanefuzz::runCommandLine({Argv + 1, Argv + Argc},
                                  lanefuzz::faultyPass(misbehave));
}
