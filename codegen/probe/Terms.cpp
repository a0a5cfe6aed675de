#include "codegen/probe/Terms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace lanefuzz {

static std::string hexOf(const APInt &Bits) {
  return toString(Bits, 16, false);
}

/// The bytes of a constant in hex, in the order of memory. Empty if unknown.
static std::string bytesOf(const Constant &C, const DataLayout &Layout) {
  std::string Bytes;
  for (const uint64_t Offset :
       seq(Layout.getTypeStoreSize(C.getType()).getKnownMinValue())) {
    const Constant *Byte = ConstantFoldLoadFromConst(
        const_cast<Constant *>(&C), Type::getInt8Ty(C.getContext()),
        APInt(64, Offset), Layout);
    if (!Byte)
      return "";
    Bytes += static_cast<char>(
        isa<ConstantInt>(Byte) ? cast<ConstantInt>(Byte)->getZExtValue() : 0);
  }
  return toHex(Bytes);
}

static void addAccess(const MemSDNode &Access, DagTrace::Term &Term) {
  Term.Detail = Access.getMemoryVT().getEVTString();
  ISD::LoadExtType Extension = ISD::NON_EXTLOAD;
  bool IsPlain = true;
  if (const auto *Load = dyn_cast<LoadSDNode>(&Access)) {
    Extension = Load->getExtensionType();
  } else if (const auto *Masked = dyn_cast<MaskedLoadSDNode>(&Access)) {
    Extension = Masked->getExtensionType();
    IsPlain = !Masked->isExpandingLoad();
  } else if (const auto *Store = dyn_cast<MaskedStoreSDNode>(&Access)) {
    IsPlain = !Store->isCompressingStore();
  } else if (const auto *Lanes = dyn_cast<MaskedGatherScatterSDNode>(&Access)) {
    if (const auto *Gather = dyn_cast<MaskedGatherSDNode>(Lanes))
      Extension = Gather->getExtensionType();
    if (Lanes->isIndexSigned())
      Term.Traits.emplace_back("signed");
  }
  if (Extension == ISD::SEXTLOAD || Extension == ISD::ZEXTLOAD)
    Term.Traits.emplace_back(Extension == ISD::SEXTLOAD ? "sext" : "zext");
  if (!IsPlain)
    Term.Traits.emplace_back("packed");
}

static void addLeaf(const SDNode &Node, const SelectionDAG &Dag,
                    DagTrace::Term &Term) {
  if (const auto *Number = dyn_cast<ConstantSDNode>(&Node)) {
    Term.Detail = hexOf(Number->getAPIntValue());
  } else if (const auto *Real = dyn_cast<ConstantFPSDNode>(&Node)) {
    Term.Detail = hexOf(Real->getValueAPF().bitcastToAPInt());
  } else if (const auto *Named = dyn_cast<VTSDNode>(&Node)) {
    Term.Detail = Named->getVT().getEVTString();
  } else if (const auto *Place = dyn_cast<RegisterSDNode>(&Node)) {
    Term.Numbers = {Place->getReg().id()};
  } else if (const auto *Global = dyn_cast<GlobalAddressSDNode>(&Node)) {
    Term.Detail = Global->getGlobal()->getName();
    Term.Numbers = {Global->getOffset()};
  } else if (const auto *Pool = dyn_cast<ConstantPoolSDNode>(&Node);
             Pool && !Pool->isMachineConstantPoolEntry()) {
    Term.Detail = bytesOf(*Pool->getConstVal(), Dag.getDataLayout());
  } else if (const auto *Slot = dyn_cast<FrameIndexSDNode>(&Node)) {
    const MachineFrameInfo &Frame = Dag.getMachineFunction().getFrameInfo();
    Term.Numbers = {Slot->getIndex(), Frame.getObjectSize(Slot->getIndex())};
    if (Frame.getStackID(Slot->getIndex()) != TargetStackID::Default)
      Term.Traits.emplace_back("scalable");
  }
}

DagTrace::Term termOf(const SDNode &Node, const SelectionDAG &Dag) {
  DagTrace::Term Term = {Node.getOperationName(&Dag)};
  for (const EVT Type : Node.values())
    Term.Types.push_back(Type.getEVTString());
  const SDNodeFlags Given = Node.getFlags();
  for (const auto &[Has, Name] :
       {std::pair(Given.hasNoUnsignedWrap(), "nuw"),
        {Given.hasNoSignedWrap(), "nsw"},
        {Given.hasExact(), "exact"},
        {Given.hasDisjoint(), "disjoint"},
        {Given.hasNonNeg(), "nneg"},
        {Given.hasNoNaNs(), "nnan"},
        {Given.hasNoInfs(), "ninf"},
        {Given.hasNoSignedZeros(), "nsz"},
        {Given.hasAllowReciprocal() || Given.hasAllowContract() ||
             Given.hasApproximateFuncs() || Given.hasAllowReassociation(),
         "inexact"}})
    if (Has)
      Term.Traits.emplace_back(Name);
  if (Node.isMachineOpcode())
    return Term;
  if (const auto *Access = dyn_cast<MemSDNode>(&Node))
    addAccess(*Access, Term);
  else if (const auto *Shuffle = dyn_cast<ShuffleVectorSDNode>(&Node))
    append_range(Term.Numbers, Shuffle->getMask());
  else
    addLeaf(Node, Dag, Term);
  if (const EVT Type = Node.getValueType(Node.getNumValues() - 1);
      (Node.getOpcode() == ISD::SETCC || Node.getNumValues() == 2) &&
      Type.isInteger() &&
      Dag.getTargetLoweringInfo().getBooleanContents(Type) ==
          TargetLowering::ZeroOrNegativeOneBooleanContent)
    Term.Traits.emplace_back("true=-1");
  if (Node.getOpcode() == ISD::SELECT || Node.getOpcode() == ISD::VSELECT) {
    // The form of a scalar condition may depend on what was compared.
    const TargetLowering &Target = Dag.getTargetLoweringInfo();
    const bool IsVector = Node.getOperand(0).getValueType().isVector();
    if (const auto Form = Target.getBooleanContents(IsVector, false);
        Form != TargetLowering::UndefinedBooleanContent &&
        Form == Target.getBooleanContents(IsVector, true))
      Term.Traits.emplace_back(Form == TargetLowering::ZeroOrOneBooleanContent
                                   ? "trusts=1"
                                   : "trusts=-1");
  }
  return Term;
}

void addClaims(DagTrace::Term &Term, SDNode &Node, const SelectionDAG &Dag) {
  if (!Node.getValueType(0).isInteger() || Node.getNumOperands() == 0 ||
      Node.isMachineOpcode())
    return;
  const KnownBits Known = Dag.computeKnownBits({&Node, 0});
  Term.Zeros = hexOf(Known.Zero);
  Term.Ones = hexOf(Known.One);
  Term.SignBits = Dag.ComputeNumSignBits({&Node, 0});
}

} // namespace lanefuzz
