#include "codegen/probe/GenericSteps.h"

#include "codegen/probe/Stacks.h"

using namespace llvm;

namespace lanefuzz {

using Relation = DagTrace::Relation;

void GenericSteps::noteBirth(const MachineInstr &Born) {
  Shapes.erase(&Born);
  if (Subject)
    Births[&Born] = captureStack();
}

static uint64_t shapeOf(const MachineInstr &I) {
  hash_code Shape = hash_value(I.getOpcode());
  for (const MachineOperand &Each : I.explicit_operands())
    Shape = Each.isReg() || Each.isImm() || Each.isCImm() || Each.isPredicate()
                ? hash_combine(Shape, Each)
                : Shape;
  return Shape;
}

void GenericSteps::addStep(const MachineInstr &I, DagTrace::Value Old,
                           DagTrace::Value New, const std::string &Pass) {
  // An instruction that was changed in place has had no birth, so whoever is at
  // work answers for it.
  if (Old.Term && New.Term && Old != New && !I.isPHI())
    Trace.Steps.push_back(
        {.How = Relation::Same,
         .Phase = DagPhase::Generic,
         .Old = Old,
         .New = {New},
         .Made = New.Term,
         .Stack = Births.contains(&I) ? Births[&I] : captureStack(),
         .Pass = Pass});
}

void GenericSteps::lookAt(const MachineFunction &F, const std::string &Pass,
                          bool IsAtRest) {
  const bool IsFirst = Subject != &F.getFunction();
  if (F.empty() || (IsFirst && !IsAtRest) ||
      Pass.ends_with("InstructionSelect"))
    return;
  if (IsFirst)
    Values.clear();
  Subject = &F.getFunction();
  GenericTerms Now(F, Trace, ByText, Values);
  for (const MachineBasicBlock &Block : F) {
    const MachineInstr *ChangedEffect = nullptr;
    for (const MachineInstr &I : Block) {
      const bool Defines = I.getNumOperands() && I.getOperand(0).isReg() &&
                           I.getOperand(0).isDef() &&
                           I.getOperand(0).getReg().isVirtual();
      if ((Defines && !Now.OfRegister.contains(I.getOperand(0).getReg())) ||
          std::exchange(Shapes[&I], shapeOf(I)) == shapeOf(I) || IsFirst)
        continue;
      for (const MachineOperand &Each : I.all_defs())
        addStep(I, Values.lookup(Each.getReg()),
                Now.OfRegister.lookup(Each.getReg()), Pass);
      if (!Defines && (I.mayStore() || I.isCopy()))
        ChangedEffect = &I;
    }
    if (ChangedEffect)
      addStep(*ChangedEffect, Roots.lookup(&Block), Now.Roots[&Block], Pass);
  }
  for (const auto &[Name, Term] : Now.OfRegister)
    Values[Name] = Term;
  Roots = std::move(Now.Roots);
  for (const MachineInstr *Seen : make_first_range(Shapes))
    Births.erase(Seen);
  if (IsFirst || (IsAtRest && Pass == "RegBankSelect"))
    Trace.Steps.push_back({.How = IsFirst ? Relation::Start : Relation::End,
                           .Phase = DagPhase::Generic,
                           .Old = Roots[&F.front()],
                           .Pass = Pass});
}

} // namespace lanefuzz
