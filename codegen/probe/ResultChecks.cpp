#include "codegen/probe/ResultChecks.h"

#include "codegen/Notes.h"
#include "compat/Backend.h"

#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

namespace lanefuzz {

static bool isData(EVT Type) { return Type != MVT::Other && Type != MVT::Glue; }

static bool haveSameLanes(EVT A, EVT B) {
  return A.isVector() == B.isVector() &&
         (!A.isVector() ||
          A.getVectorElementCount() == B.getVectorElementCount());
}

/// Whether operand \p Index of \p User may have the type \p Given. Opcodes that
/// are not listed accept anything.
static bool accepts(const SDNode &User, unsigned Index, EVT Given) {
  const EVT Result = User.getValueType(0);
  switch (User.getOpcode()) {
  case ISD::ADD:
  case ISD::SUB:
  case ISD::MUL:
  case ISD::AND:
  case ISD::OR:
  case ISD::XOR:
  case ISD::SDIV:
  case ISD::UDIV:
  case ISD::SREM:
  case ISD::UREM:
  case ISD::MULHS:
  case ISD::MULHU:
  case ISD::SMIN:
  case ISD::SMAX:
  case ISD::UMIN:
  case ISD::UMAX:
  case ISD::ABS:
  case ISD::SADDO:
  case ISD::UADDO:
  case ISD::SSUBO:
  case ISD::USUBO:
  case ISD::SMULO:
  case ISD::UMULO:
  case ISD::FADD:
  case ISD::FSUB:
  case ISD::FMUL:
  case ISD::FDIV:
  case ISD::FMA:
  case ISD::FNEG:
  case ISD::FABS:
  case ISD::FREEZE:
  case ISD::VECTOR_SHUFFLE:
    return Given == Result;
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
  case ISD::INSERT_VECTOR_ELT:
  case ISD::INSERT_SUBVECTOR:
    return Index == 0 ? Given == Result : isData(Given);
  case ISD::SELECT:
    return Index == 0 ? Given.isInteger() : Given == Result;
  case ISD::VSELECT:
    return Index == 0 ? Given.isInteger() && haveSameLanes(Given, Result)
                      : Given == Result;
  case ISD::SIGN_EXTEND:
  case ISD::ZERO_EXTEND:
  case ISD::ANY_EXTEND:
    return Given.isInteger() && haveSameLanes(Given, Result) &&
           Given.getScalarSizeInBits() <= Result.getScalarSizeInBits();
  case ISD::TRUNCATE:
    return Given.isInteger() && haveSameLanes(Given, Result) &&
           Given.getScalarSizeInBits() >= Result.getScalarSizeInBits();
  case ISD::BITCAST:
    return isData(Given) && (Given == MVT::Untyped ||
                             Given.getSizeInBits() == Result.getSizeInBits());
  case ISD::EXTRACT_VECTOR_ELT:
    return Index == 0 ? Given.isVector() : Given.isScalarInteger();
  case ISD::EXTRACT_SUBVECTOR:
  case ISD::CONCAT_VECTORS:
    return Given.isVector() && Given.getScalarType() == Result.getScalarType();
  case ISD::LOAD:
  case ISD::STORE:
    return (Index == 0) == (Given == MVT::Other);
  case ISD::TokenFactor:
    return Given == MVT::Other;
  default:
    return true;
  }
}

static std::string describeUse(const SDNode &User, SDValue Operand,
                               const SelectionDAG &Dag) {
  return User.getOperationName(&Dag) + " " + Operand->getOperationName(&Dag) +
         " " + std::to_string(Operand.getResNo());
}

std::string findWrongResult(const SDNode &User, const SelectionDAG &Dag) {
  for (unsigned Index = 0; Index < User.getNumOperands(); ++Index) {
    const SDValue Operand = User.getOperand(Index);
    if (!Operand)
      continue;
    auto Fits = [&](EVT Type) { return accepts(User, Index, Type); };
    if (Operand.getResNo() >= Operand->getNumValues() ||
        (Operand->getNumValues() > 1 && !Fits(Operand.getValueType()) &&
         any_of(Operand->values(), Fits)))
      return note::line(note::WrongResult, describeUse(User, Operand, Dag));
  }
  return "";
}

std::string findLaterResults(const SelectionDAG &Dag) {
  std::string Notes;
  for (const SDNode &User : Dag.allnodes()) {
    const std::optional<unsigned> Number = compat::debugNumber(User);
    if (!Number)
      break;
    for (const SDValue Operand : User.op_values()) {
      if (!Operand || Operand.getResNo() >= Operand->getNumValues())
        continue;
      const EVT First = Operand->getValueType(0), Used = Operand.getValueType();
      if (isData(Used) && Used != First)
        Notes += note::line(
            note::LaterResult,
            "t" + Twine(*Number) + " " + describeUse(User, Operand, Dag) + " " +
                First.getEVTString() + " " + Used.getEVTString());
    }
  }
  return Notes;
}

} // namespace lanefuzz
