#include "mutators/near/NearMisses.h"

#include "ir/OperationNames.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

static bool insertPlain(MutationContext &C) {
  return C.pickVectorOperand() && C.Rng.percent(85)
             ? insertOperation(C, C.Rng.percent(55)   ? instructionOperations()
                                  : C.Rng.percent(50) ? shuffleOperations()
                                                      : idiomOperations())
             : insertScalar(C);
}

ArrayRef<MutationKind> nearMissKinds() {
  static constexpr MutationKind Rows[] = {
      {"signedness", 26, flipSignedness},
      {"opcode", 9, changeOpcode},
      {"swap", 9, swapOperands},
      {"predicate", 9, shiftPredicate},
      {"drop-flag", 9, dropFlag},
      {"add-flag", 3, changeFlags},
      {"nudge-constant", 16, nudgeConstant},
      {"other-constant", 4, changeConstant},
      {"nudge-mask", 16, nudgeMask},
      {"scale-types", 13, scaleTypes},
      {"split-cast", 16, splitCast},
      {"cast-source", 5, changeCastSource},
      {"reinterpret", 4, reinterpretLanes},
      {"untie", 5, untieOperand},
      {"rewire", 4, rewireOperand},
      {"repeat", 10, repeatOperation},
      {"second-use", 5, useAgain},
      {"wrap", 7, wrapOperand},
      {"tie", 12, tieOperand},
      {"source", 11, changeSource},
      {"sink", 3, changeSink},
      {"fix-operands", 3, fixOperands},
      {"late-constant", 3, makeLateConstant},
      {"access-nearby", 5, accessNearby},
      {"callee", 14, changeCallee},
      {"length", 14, changeLength},
      {"undefined", 4, toggleUndefined},
      {"chain-call", 1.5, chainCall},
      {"predicate-lanes", 1, predicate},
      {"insert", 4, insertPlain},
      {"chain", 6, chain},
      {"delete", 3, deleteOperation},
      {"slice", 2, slice},
      {"mirror", 1, mirror},
      {"pointer", 7, advancePointer},
      {"configuration", 5, changeConfiguration}};
  return Rows;
}

ArrayRef<MutationKind> unevenKinds() {
  static constexpr MutationKind Rows[] = {{"signedness", 10, flipSignedness},
                                          {"opcode", 3, changeOpcode},
                                          {"swap", 2, swapOperands},
                                          {"predicate", 2, shiftPredicate},
                                          {"nudge-constant", 5, nudgeConstant},
                                          {"nudge-mask", 4, nudgeMask},
                                          {"untie", 2, untieOperand},
                                          {"rewire", 2, rewireOperand}};
  return Rows;
}

ArrayRef<MutationKind> lateKinds() {
  static constexpr MutationKind Row = {"late-constant", 1, makeLateConstant};
  return Row;
}

ArrayRef<MutationKind> respellingKinds() {
  static constexpr MutationKind Rows[] = {{"parts", 1, writeInParts},
                                          {"respell", 1, writeOtherwise}};
  return Rows;
}

ArrayRef<MutationKind> shrinkingKinds() {
  static constexpr MutationKind Rows[] = {{"slice", 3, slice},
                                          {"delete", 1, deleteOperation}};
  return Rows;
}

SmallVector<Instruction *> pickAlike(const MutationContext &C,
                                     function_ref<bool(Instruction &)> Fits) {
  Instruction *Chosen = C.pickInstruction(Fits);
  if (!Chosen)
    return {};
  if (C.Rng.percent(65))
    return {Chosen};
  SmallVector<Instruction *> Alike;
  for (Instruction &I : instructions(C.F))
    if (I.getType() == Chosen->getType() &&
        fullNameOf(I) == fullNameOf(*Chosen) && Fits(I))
      Alike.push_back(&I);
  // A chain of them is better changed at its end alone.
  if (C.Rng.percent(40))
    erase_if(Alike, [Before = Alike](Instruction *I) {
      return any_of(I->users(),
                    [&](User *Next) { return is_contained(Before, Next); });
    });
  return Alike;
}

} // namespace lanefuzz
