// Writes the IR that a pattern of TableGen matches.

#include "mutators/AttestedDraw.h"
#include "mutators/Constants.h"
#include "mutators/generate/Operations.h"
#include "mutators/generate/Sketch.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class TermWriter {
public:
  explicit TermWriter(Builder &B) : B(B) {}

  /// \p Ty is the type that the user of \p Part would like.
  Value *write(const Sketch::Term &Part, Type *Ty) {
    Ty = typeOf(Part, Ty);
    if (Part.IsConstant)
      return Ty->isIntOrIntVectorTy() && (Part.Number || B.Rng.percent(70))
                 ? B.number(Ty, Part.Number.value_or(B.Rng.below(bitsOf(Ty))))
             : Part.Number == 0 || B.Rng.percent(50)
                 ? Constant::getNullValue(Ty)
                 : interestingConstant(Ty, B.Rng);
    if (Part.Operands.empty()) {
      Value *&Own = Arguments[{Part.Argument, Ty}];
      return Own =
                 Own && !Part.Argument.empty() ? Own : B.Editor.addArgument(Ty);
    }
    if (Part.Names.empty())
      return write(Part.Operands.front(), Ty);
    const StringRef Name = B.Rng.pick(Part.Names);
    if (Name == "splat" && Ty->isVectorTy())
      return Part.Operands.front().IsConstant
                 ? write(Part.Operands.front(), Ty)
                 : B.splatOf(B.Editor.addArgument(Ty->getScalarType()),
                             cast<VectorType>(Ty));
    if (Value *Plain = writeInstruction(Name, Part, Ty))
      return Plain;
    auto *Vector = dyn_cast<VectorType>(Ty);
    SmallVector<Value *> Operands;
    for (const Sketch::Term &Each : Part.Operands)
      Operands.push_back(write(Each, Ty));
    auto *Made = dyn_cast_or_null<Instruction>(
        buildNamed(B, Name, Vector ? Vector : FixedVectorType::get(Ty, 4)));
    if (!Made)
      return Operands.front();
    for (const auto &[Own, Given] : zip(Made->operands(), Operands))
      if (Own->getType() == Given->getType() && acceptsAnyValue(Own))
        Own = Given;
    return Made;
  }

private:
  Type *typeOf(const Sketch::Term &Part, Type *Wanted) {
    Type *Spelt = typeOfSuffix(Part.Type, B.getContext());
    // An immediate of a vector instruction is a splat in the IR.
    return !Spelt || (Part.IsConstant && Wanted->isVectorTy() &&
                      !Spelt->isVectorTy())
               ? Wanted
               : Spelt;
  }

  /// Null unless it is a binary operator or a cast.
  Value *writeInstruction(StringRef Name, const Sketch::Term &Part, Type *Ty) {
    for (const unsigned Opcode :
         seq<unsigned>(Instruction::BinaryOpsBegin, Instruction::CastOpsEnd)) {
      if (Name != Instruction::getOpcodeName(Opcode))
        continue;
      if (Instruction::isBinaryOp(Opcode) && Part.Operands.size() > 1 &&
          Ty->isFPOrFPVectorTy() == Name.starts_with("f")) {
        // A predicate or a passthru comes first.
        const auto Last = ArrayRef(Part.Operands).take_back(2);
        Value *Left = write(Last[0], Ty),
              *Right = write(Last[1], Left->getType());
        if (Right->getType() != Left->getType())
          Right = B.convert(Right, Left->getType());
        return Right && Left->getType()->isFPOrFPVectorTy() ==
                            Ty->isFPOrFPVectorTy()
                   ? B.CreateBinOp(static_cast<Instruction::BinaryOps>(Opcode),
                                   Left, Right)
                   : Left;
      }
      const auto Cast = static_cast<Instruction::CastOps>(Opcode);
      for (unsigned Try = 0; Instruction::isCast(Opcode) && Try < 20; ++Try) {
        Type *From = typeOf(Part.Operands.front(),
                            Ty->getWithNewType(randomElement(
                                B.getContext(), Domain::Any, B.Rng)));
        if (!CastInst::castIsValid(Cast, From, Ty))
          continue;
        Value *Source = write(Part.Operands.front(), From);
        return Source->getType() == From ? B.CreateCast(Cast, Source, Ty)
                                         : Source;
      }
    }
    return nullptr;
  }

  Builder &B;
  std::map<std::pair<std::string, Type *>, Value *> Arguments;
};

} // namespace

Value *writeTerm(Builder &B, const Sketch::Term &Whole, Type *Ty) {
  return TermWriter(B).write(Whole, Ty);
}

} // namespace lanefuzz
