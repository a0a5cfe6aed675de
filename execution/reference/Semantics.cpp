#include "execution/reference/Semantics.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefuzz {

template <typename Row>
static const Row *findRow(ArrayRef<Row> Table, StringRef Name) {
  const Row *Found =
      find_if(Table, [&](const Row &Each) { return Each.Name == Name; });
  return Found == Table.end() ? nullptr : Found;
}

const LaneSemantics *findLaneSemantics(StringRef Name, bool OnFloats) {
  const LaneSemantics *Exact =
      findRow(OnFloats ? floatSemantics() : integerSemantics(), Name);
  return Exact || !OnFloats ? Exact : findRow(elementarySemantics(), Name);
}

const Semantics *findSemantics(StringRef Name) {
  for (const auto Table :
       {vectorSemantics(), reductionSemantics(), memorySemantics(),
        objectSemantics(), encodingSemantics()})
    if (const Semantics *Found = findRow(Table, Name))
      return Found;
  return nullptr;
}

static bool isUndefinedDivision(const Step &S, size_t Index) {
  const Lane &Dividend = S.In[0][Index], &Divisor = S.In[1][Index];
  return !Divisor.Known || Divisor.Bits.isZero() ||
         (S.Name.front() == 's' && Divisor.Bits.isAllOnes() &&
          (!Dividend.Known || Dividend.Bits.isMinSignedValue()));
}

/// For a fixed-point product or quotient, whichever way it is rounded.
static bool mayOverflow(const LaneStep &S) {
  const unsigned Width = S.resultWidth(), Scale = S.In[2].getZExtValue();
  const bool IsUnsigned = S.Whole.Name.front() == 'u';
  const APSInt Left = APSInt(S.In[0], IsUnsigned).extend(2 * Width + 2),
               Right = APSInt(S.In[1], IsUnsigned).extend(2 * Width + 2);
  const APInt Near = S.Whole.Name.contains("mul") ? Left * Right >> Scale
                                                  : (Left << Scale) / Right;
  return IsUnsigned ? !(Near + 1).isIntN(Width)
                    : !(Near + 1).isSignedIntN(Width) ||
                          !(Near - 1).isSignedIntN(Width);
}

MaybeLanes runByLane(const LaneSemantics &Row, const Step &S) {
  const bool Divides =
      S.type()->isIntOrIntVectorTy() &&
      (S.Name.drop_front().starts_with("div") || S.Name.drop_front() == "rem");
  Lanes Result = S.unknown();
  for (size_t Index = 0; Index < Result.size(); ++Index) {
    if (!S.isEnabled(Index))
      continue;
    if (Divides && isUndefinedDivision(S, Index))
      return std::nullopt;
    LaneStep One = {S};
    bool Known = true;
    for (const auto &[Number, Operand] : enumerate(S.In)) {
      if (Operand.empty())
        continue;
      const Lane &Each = Operand[S.type(Number)->isVectorTy() ? Index : 0];
      One.In.push_back(S.type(Number)->isPtrOrPtrVectorTy()
                           ? Each.Bits.trunc(S.Heap.bitsFor(S.type(Number)))
                           : Each.Bits);
      Known &= Each.Known;
    }
    if (LaneResult Value = Known ? Row.Run(One) : std::nullopt)
      Result[Index] = {Value->zext(widthOf(S.type()))};
    // A fixed-point result that may not fit is undefined behaviour.
    else if ((S.Name.ends_with("div.fix") || S.Name.ends_with("mul.fix")) &&
             (!Known || mayOverflow(One)))
      return std::nullopt;
  }
  return Result;
}

bool findEnabledLanes(Step &S) {
  const auto *Call = dyn_cast<VPIntrinsic>(&S.I);
  if (const auto *Masked = dyn_cast<IntrinsicInst>(&S.I);
      Masked && !S.Name.starts_with("masked.") &&
      Masked->getCalledFunction()->getName().starts_with("llvm.masked.")) {
    for (const Lane &Each : S.In.back())
      S.Enabled.push_back(Each.Bits.isOne());
    return allKnown(S.In.back());
  }
  if (!Call)
    return true;
  const Intrinsic::ID ID = Call->getIntrinsicID();
  const auto Mask = VPIntrinsic::getMaskParamPos(ID);
  const size_t Count = S.In[Mask.value_or(0)].size();
  const uint64_t Length =
      S.number(VPIntrinsic::getVectorLengthParamPos(ID).value_or(0));
  if (Length > Count)
    return false;
  // The mask is combined with the length by an `and`, which keeps poison.
  if (Mask && isa<Constant>(Call->getArgOperand(*Mask)) &&
      !allKnown(S.In[*Mask]))
    return false;
  S.Enabled.resize(Count);
  for (size_t Index = 0; Index < Length; ++Index) {
    if (Mask && !S.In[*Mask][Index].Known)
      return false;
    S.Enabled[Index] = !Mask || S.In[*Mask][Index].Bits.isOne();
  }
  return true;
}

} // namespace lanefuzz
