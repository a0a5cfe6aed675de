#include "codegen/probe/GenericTerms.h"

#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace lanefuzz {

GenericTerms::GenericTerms(const MachineFunction &F, DagTrace &Trace,
                           StringMap<unsigned> &ByText, const Values &Earlier)
    : F(F), Trace(Trace), ByText(ByText), Earlier(Earlier) {
  for (const MachineBasicBlock &Block : F) {
    Chain = node("EntryToken", "ch", {});
    for (const MachineInstr &I : Block)
      translate(I);
    Roots[&Block] = Chain;
  }
}

DagTrace::Value GenericTerms::node(StringRef Name, StringRef Type,
                                   std::vector<Value> Operands,
                                   StringRef Detail) {
  return add({Name.str(), {Type.str()}, std::move(Operands), Detail.str()});
}

DagTrace::Value GenericTerms::cast(Value From, const std::string &Type) {
  return !From.Term || Trace.Terms[From.Term].Types[From.Result] == Type
             ? From
             : node("bitcast", Type, {From});
}

DagTrace::Value GenericTerms::incoming(unsigned Number,
                                       const std::string &Type) {
  const Value Place = add({.Name = "Register",
                           .Types = {Type},
                           .Numbers = {Register::index2VirtReg(Number).id()}});
  return add(
      {"CopyFromReg", {Type, "ch"}, {node("EntryToken", "ch", {}), Place}});
}

/// A generic type says only how wide a float is, so one of 16 bits is a half.
std::string GenericTerms::typeOf(Register Of, bool AsFloat) const {
  const LLT Type = Of.isVirtual() ? F.getRegInfo().getType(Of) : LLT();
  if (!Type.isValid())
    return "untyped";
  return (!Type.isVector()
              ? ""
              : (Type.isScalable() ? "nxv" : "v") +
                    std::to_string(Type.getElementCount().getKnownMinValue())) +
         (AsFloat ? "f" : "i") + std::to_string(Type.getScalarSizeInBits());
}

DagTrace::Value GenericTerms::valueOf(Register Of) {
  const Value Known = OfRegister.lookup(Of);
  return Known.Term ? Known : Earlier.lookup(Of);
}

DagTrace::Value GenericTerms::operandOf(const MachineOperand &Of,
                                        bool AsFloat) {
  if (Of.isReg())
    return cast(valueOf(Of.getReg()), typeOf(Of.getReg(), AsFloat));
  if (!Of.isPredicate())
    return {};
  const auto Test = static_cast<CmpInst::Predicate>(Of.getPredicate());
  return node("set" + StringSwitch<StringRef>(CmpInst::getPredicateName(Test))
                          .Case("ord", "o")
                          .Case("uno", "uo")
                          .Default(CmpInst::getPredicateName(Test).drop_front(
                              CmpInst::isSigned(Test)))
                          .str(),
              "ch", {});
}

/// Copies, constants and accesses.
bool GenericTerms::translateTransfer(const MachineInstr &I) {
  const Register First = I.getOperand(0).getReg();
  const MachineOperand &From = I.getOperand(1);
  const std::string Type = typeOf(First);
  auto Stored = [&] {
    const uint64_t Bits = (*I.memoperands_begin())
                              ->getMemoryType()
                              .getSizeInBits()
                              .getKnownMinValue();
    return Type.starts_with("i") ? "i" + std::to_string(Bits)
           : Bits == F.getRegInfo()
                         .getType(First)
                         .getSizeInBits()
                         .getKnownMinValue()
               ? Type
               : "unknown";
  };
  switch (I.getOpcode()) {
  case TargetOpcode::COPY: {
    const auto Arguments = F.front().liveins();
    if (First.isPhysical())
      Chain = node(
          "CopyToReg", "ch",
          {Chain,
           add({.Name = "Register", .Types = {Type}, .Numbers = {First.id()}}),
           valueOf(From.getReg())});
    else if (From.getReg().isVirtual())
      OfRegister[First] = cast(valueOf(From.getReg()), Type);
    else if (const auto Place = find_if(Arguments,
                                        [&](const auto &Each) {
                                          return Register(Each.PhysReg) ==
                                                 From.getReg();
                                        });
             Place != Arguments.end() && I.getParent()->isEntryBlock() &&
             Trace.Terms[Chain.Term].Operands.empty())
      OfRegister[First] = incoming(Place - Arguments.begin(), Type);
    else
      return false;
    return true;
  }
  case TargetOpcode::G_PHI:
    OfRegister[First] = incoming(1000 + First.id() % 100000, Type);
    return true;
  case TargetOpcode::G_CONSTANT:
  case TargetOpcode::G_FCONSTANT:
    OfRegister[First] =
        node("Constant", Type, {},
             toString(From.isCImm()
                          ? From.getCImm()->getValue()
                          : From.getFPImm()->getValueAPF().bitcastToAPInt(),
                      16, false));
    return true;
  case TargetOpcode::G_STORE:
    Chain = node("store", "ch", {Chain, valueOf(First), valueOf(From.getReg())},
                 I.hasOneMemOperand() ? Stored() : "");
    return true;
  case TargetOpcode::G_LOAD:
  case TargetOpcode::G_SEXTLOAD:
  case TargetOpcode::G_ZEXTLOAD:
    OfRegister[First] =
        add({.Name = "load",
             .Types = {Type, "ch"},
             .Operands = {Chain, valueOf(From.getReg())},
             .Detail = I.hasOneMemOperand() ? Stored() : "",
             .Traits = {I.getOpcode() == TargetOpcode::G_LOAD       ? ""
                        : I.getOpcode() == TargetOpcode::G_SEXTLOAD ? "sext"
                                                                    : "zext"}});
    return true;
  default:
    return false;
  }
}

/// Those that join and split a value. The first part is the lowest.
bool GenericTerms::translateParts(const MachineInstr &I) {
  const bool Joins = I.getOpcode() == TargetOpcode::G_MERGE_VALUES;
  if (!Joins && I.getOpcode() != TargetOpcode::G_UNMERGE_VALUES)
    return false;
  const unsigned Count = I.getNumOperands() - 1;
  const Register Whole = I.getOperand(Joins ? 0 : Count).getReg();
  const std::string Part = "i" + std::to_string(F.getRegInfo()
                                                    .getType(Whole)
                                                    .getSizeInBits()
                                                    .getKnownMinValue() /
                                                Count),
                    Parts = "v" + std::to_string(Count) + Part;
  std::vector<Value> Joined;
  for (const unsigned Index : seq(Count))
    if (const Register Own = I.getOperand(Index + Joins).getReg(); Joins)
      Joined.push_back(valueOf(Own));
    else
      OfRegister[Own] =
          cast(node("extract_vector_elt", Part,
                    {cast(valueOf(Whole), Parts),
                     node("Constant", "i64", {}, utohexstr(Index))}),
               typeOf(Own));
  if (Joins)
    OfRegister[Whole] =
        cast(node("build_vector", Parts, Joined), typeOf(Whole));
  return true;
}

/// The node for a generic opcode in lower case, less its "g_".
static std::string nodeNameOf(std::string Name) {
  constexpr std::pair<StringLiteral, const char *> Rows[] = {
      {"lshr", "srl"},
      {"ashr", "sra"},
      {"anyext", "any_extend"},
      {"implicit_def", "undef"},
      {"[if]cmp", "setcc"},
      {"ptr_add", "add"},
      {"ptrtoint|inttoptr", "bitcast"},
      {"build_vector_trunc", "build_vector"},
      {"shuffle_vector", "vector_shuffle"},
      {"([su])mulh", "mulh\\1"},
      {"intrinsic_(trunc|round\\w*)", "f\\1"},
      {"sext_inreg", "sign_extend_inreg"},
      {"assert_(.ext)", "assert\\1"},
      {"trunc", "truncate"},
      {"constant_fold_barrier", "freeze"}};
  for (const auto &[Pattern, Rewrite] : Rows)
    if (matches(Name, compiled(Pattern)))
      return replaceAll(Name, compiled(Pattern), Rewrite);
  return Name;
}

void GenericTerms::translateOperation(const MachineInstr &I) {
  static const RE2 OnFloats(
      R"((strict_|vecreduce_(seq_)?)?f(?:[^rs].*|rem|rint|sub|sqrt|sin\w*)|intrinsic_(trunc|round\w*))");
  const StringRef Opcode =
      F.getSubtarget().getInstrInfo()->getName(I.getOpcode());
  const std::string Name = isPreISelGenericOpcode(I.getOpcode())
                               ? Opcode.drop_front(2).lower()
                               : "MIR::" + Opcode.str();
  const bool TakesFloats = matches(Name, OnFloats),
             GivesFloat =
                 Name.ends_with("itofp") ||
                 (TakesFloats && !occurs(Name, compiled("fcmp|fpto[su]i")));
  DagTrace::Term Term = {nodeNameOf(Name)};
  for (const MachineOperand &Each : I.explicit_operands())
    if (Each.isReg() && Each.isDef())
      Term.Types.push_back(typeOf(Each.getReg(), GivesFloat));
    else if (Each.isShuffleMask())
      append_range(Term.Numbers, Each.getShuffleMask());
    else if (Each.isImm() && Term.Name.find("ext") != std::string::npos &&
             !Term.Name.starts_with("extract"))
      Term.Operands.push_back(
          node("ValueType", "ch", {}, "i" + std::to_string(Each.getImm())));
    else
      Term.Operands.push_back(operandOf(Each, TakesFloats));
  if (Term.Name == "setcc")
    std::ranges::rotate(Term.Operands, Term.Operands.begin() + 1);
  for (const auto &[Flag, Trait] : {std::pair(MachineInstr::NoUWrap, "nuw"),
                                    {MachineInstr::NoSWrap, "nsw"},
                                    {MachineInstr::IsExact, "exact"},
                                    {MachineInstr::FmNoNans, "nnan"},
                                    {MachineInstr::FmNoInfs, "ninf"},
                                    {MachineInstr::FmNsz, "nsz"},
                                    {MachineInstr::FmReassoc, "inexact"},
                                    {MachineInstr::FmContract, "inexact"},
                                    {MachineInstr::FmArcp, "inexact"},
                                    {MachineInstr::NonNeg, "nneg"},
                                    {MachineInstr::Disjoint, "disjoint"}})
    if (I.getFlag(Flag))
      Term.Traits.emplace_back(Trait);
  // AArch64's lanes are all ones where a comparison holds.
  if (Term.Name == "setcc" && Term.Types[0].find('v') != std::string::npos)
    Term.Traits.emplace_back("true=-1");
  if (Term.Types.empty())
    return;
  // Two instructions may differ in just what has no term.
  if (is_contained(Term.Operands, Value()))
    Term.Numbers.push_back(I.getOperand(0).getReg().id());
  const unsigned Id = add(std::move(Term)).Term;
  for (const auto &[Index, Each] : enumerate(I.defs()))
    OfRegister[Each.getReg()] =
        cast({Id, static_cast<unsigned>(Index)}, typeOf(Each.getReg()));
}

void GenericTerms::translate(const MachineInstr &I) {
  if (I.isCall() || (I.mayStore() && I.getOpcode() != TargetOpcode::G_STORE))
    Chain = node(I.isCall() ? "MIR::call" : "MIR::store", "ch", {Chain});
  // In the middle of a rewrite, the old and the new instruction both define it.
  if (I.isDebugInstr() || I.getNumOperands() == 0 || !I.getOperand(0).isReg() ||
      any_of(I.defs(), [&](const MachineOperand &Each) {
        return Each.isReg() && Each.getReg().isVirtual() &&
               !F.getRegInfo().hasOneDef(Each.getReg());
      }))
    return;
  if (I.getNumOperands() < 2 || (!translateTransfer(I) && !translateParts(I)))
    translateOperation(I);
}

} // namespace lanefuzz
