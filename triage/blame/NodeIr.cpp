#include "triage/blame/NodeIr.h"

#include "compat/Ir.h"
#include "ir/IntrinsicSignature.h"
#include "store/Fields.h"
#include "support/Pattern.h"

#include "llvm/IR/NoFolder.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace lanefuzz {

/// The name in IR of a node that has a counterpart there.
static std::string irNameOf(StringRef Node) {
  constexpr std::pair<StringLiteral, const char *> Rows[] = {
      {"sra", "ashr"},
      {"srl", "lshr"},
      {"truncate", "trunc"},
      {"(s|z)(?:ign|ero)_extend", "\\1ext"},
      {"fp_extend", "fpext"},
      {"fp_round", "fptrunc"},
      {"([su])int_to_fp", "\\1itofp"},
      {"fp_to_([su])int", "fpto\\1i"},
      {"([su](?:add|sub|shl))sat", "\\1.sat"},
      {"([su](?:add|sub|mul))o", "\\1.with.overflow"},
      {"(ct[lt]z)_zero_\\w+", "\\1"},
      {"rot([lr])", "fsh\\1"},
      {"f(sqrt|m(?:in|ax)\\w+|copysign|floor|ceil|trunc|rint|nearbyint|"
       "round\\w*|ldexp|frexp|a?(?:sin|cos|tan)h?|(?:exp|log)\\d*|pow)",
       "\\1"},
      {"vecreduce_(?:seq_)?(\\w+)", "vector.reduce.\\1"},

      {"vector_compress", "experimental.vector.compress"},
      {"get_active_lane_mask", "get.active.lane.mask"}};
  for (const auto &[Pattern, Rewrite] : Rows)
    if (matches(Node, compiled(Pattern)))
      return replaceAll(Node.str(), compiled(Pattern), Rewrite);
  return Node.str();
}

namespace {
class NodeWriter {
public:
  NodeWriter(const NodeForm &Node, BasicBlock &Body)
      : Node(Node), Name(Node.Name), Ty(Node.Ty), B(&Body),
        In(make_pointer_range(Body.getParent()->args())) {}

  /// Null if there is no IR for it.
  Value *write() {
    if (In.empty() || isIllTyped())
      return nullptr;
    if (Value *Choice = choose())
      return Choice;
    if (Value *Widened = Ty->isIntOrIntVectorTy() && In[0]->getType() == Ty
                             ? computeWide()
                             : nullptr)
      return Widened;
    if (Name.consume_back("_vector_inreg"))
      In[0] = B.CreateShuffleVector(
          In[0],
          to_vector(seq<int>(cast<FixedVectorType>(Ty)->getNumElements())));
    if (Value *Converted = convertSoftHalf())
      return Converted;
    if (Value *Narrowed = Node.NamedType ? computeNarrow() : nullptr)
      return Narrowed;
    if (is_contained({"shl", "sra", "srl", "rotl", "rotr", "fshl", "fshr"},
                     Name))
      In.back() = B.CreateZExtOrTrunc(In.back(), Ty);
    if (Name.ends_with("copysign") && In[1]->getType() != Ty &&
        In[1]->getType()->isFPOrFPVectorTy()) {
      Type *Bits = In[1]->getType()->getWithNewType(
          B.getIntNTy(In[1]->getType()->getScalarSizeInBits()));
      In[1] = B.CreateSelect(B.CreateIsNeg(B.CreateBitCast(In[1], Bits)),
                             ConstantFP::get(Ty, -1), ConstantFP::get(Ty, 1));
    }
    // A shift of all lanes by one number.
    if (Ty->isVectorTy() && In.size() == 2 && In[1]->getType()->isIntegerTy() &&
        is_contained({"shl", "lshr", "ashr"}, Name))
      In[1] =
          B.CreateVectorSplat(cast<VectorType>(Ty)->getElementCount(),
                              B.CreateZExtOrTrunc(In[1], Ty->getScalarType()));
    if (Name.starts_with("rot"))
      In.insert(In.begin(), +In.front());
    if (Name == "abs" || Name.starts_with("ctlz") || Name.starts_with("cttz"))
      In.push_back(B.getInt1(Name.contains("zero")));
    return asInstruction(irNameOf(Name));
  }

private:
  bool has(StringRef Trait) const { return is_contained(Node.Traits, Trait); }
  /// As IR, a backend's node may be, and so may that of a faulty step. The
  /// builder asserts on such operands.
  bool isIllTyped() const {
    auto Differ = [&](size_t First) {
      return In.size() < First + 2 ||
             In[First]->getType() != In[First + 1]->getType();
    };
    return ((Node.Condition.starts_with("set") ||
             matches(Name, compiled("(mulh|abd|avg).*"))) &&
            Differ(0)) ||
           (matches(Name, compiled("v?select(_cc)?")) &&
            Differ(Name == "select_cc" ? 2 : 1));
  }
  Value *asBoolean(Value *Bit) {
    return B.CreateIntCast(Bit, Ty, has("true=-1"));
  }

  /// Without registers for them, these floats are held in integers.
  Value *convertSoftHalf() {
    Type *Half = Name.contains("bf16") ? B.getBFloatTy() : B.getHalfTy();
    if (Ty->isVectorTy())
      return nullptr;
    if (Name == "fp_to_bf16" || Name == "fp_to_fp16")
      return B.CreateZExt(
          B.CreateBitCast(B.CreateFPTrunc(In[0], Half), B.getInt16Ty()), Ty);
    if (Name == "bf16_to_fp" || Name == "fp16_to_fp")
      return B.CreateFPExt(
          B.CreateBitCast(B.CreateTrunc(In[0], B.getInt16Ty()), Half), Ty);
    return nullptr;
  }

  Value *compare() {
    StringRef Code = Node.Condition.drop_front(3);
    const bool OnFloats = In[0]->getType()->isFPOrFPVectorTy();
    const bool IsShort = Code.size() == 2 && Code != "uo";
    const std::string Wanted =
        !OnFloats
            ? (IsShort && Code != "eq" && Code != "ne" ? "s" : "") + Code.str()
        : IsShort      ? "o" + Code.str()
        : Code == "o"  ? "ord"
        : Code == "uo" ? "uno"
                       : Code.str();
    for (const CmpInst::Predicate Each :
         OnFloats ? CmpInst::FCmpPredicates() : CmpInst::ICmpPredicates())
      if (CmpInst::getPredicateName(Each) == Wanted) {
        auto *Made = cast<Instruction>(B.CreateCmp(Each, In[0], In[1]));
        // The short codes leave the result for a NaN open.
        if (OnFloats)
          Made->setHasNoNaNs(IsShort || has("nnan"));
        return Made;
      }
    return nullptr;
  }

  Value *choose() {
    Value *Holds = Node.Condition.starts_with("set") ? compare() : nullptr;
    if (Holds && Name.contains("setcc") && In.size() == 2 &&
        Ty->isVectorTy() == Holds->getType()->isVectorTy())
      return asBoolean(Holds);
    if (Name == "select" || Name == "vselect")
      Holds = B.CreateTrunc(In[0], In[0]->getType()->getWithNewBitWidth(1));
    else if (Name != "select_cc")
      return nullptr;
    return Holds ? withFlags(B.CreateSelect(Holds, In.end()[-2], In.back()))
                 : nullptr;
  }

  /// The nodes that work at the width of the type that they name.
  Value *computeNarrow() {
    auto Narrow = [&] {
      return Ty->getWithNewBitWidth(Node.NamedType->getScalarSizeInBits());
    };
    if (Name == "sign_extend_inreg")
      return B.CreateSExt(B.CreateTrunc(In[0], Narrow()), Ty);
    std::string Sign;
    Value *Bounded = matches(Name, compiled("fp_to_([su])int_sat"), Sign)
                         ? call("fpto" + Sign + "i.sat", Narrow())
                         : nullptr;
    return Bounded ? B.CreateIntCast(Bounded, Ty, Sign == "s") : nullptr;
  }

  /// The nodes that stand for arithmetic at twice the width.
  Value *computeWide() {
    std::string Operation, Sign;
    if (!matches(Name, compiled("(mulh|abd|avgfloor|avgceil)([su])"), Operation,
                 Sign))
      return nullptr;
    const unsigned Width = Ty->getScalarSizeInBits();
    Type *Wide = Ty->getWithNewBitWidth(2 * Width + 2);
    Value *X = B.CreateIntCast(In[0], Wide, Sign == "s"),
          *Y = B.CreateIntCast(In[1], Wide, Sign == "s");
    return B.CreateTrunc(
        Operation == "mulh" ? B.CreateLShr(B.CreateMul(X, Y), Width)
        : Operation == "abd"
            ? B.CreateSelect(B.CreateICmpSLT(X, Y), B.CreateSub(Y, X),
                             B.CreateSub(X, Y))
            : B.CreateLShr(
                  B.CreateAdd(B.CreateAdd(X, Y),
                              ConstantInt::get(Wide, Operation == "avgceil")),
                  1),
        Ty);
  }

  /// With the first overloads, of the types at hand, that take the operands.
  Value *call(const std::string &Base, Type *Returned) {
    const Intrinsic::ID ID = compat::findIntrinsic("llvm." + Base);
    if (!ID || Intrinsic::getBaseName(ID) != "llvm." + Base)
      return nullptr;
    const IntrinsicSignature Signature(ID);
    const auto Types = map_to_vector(In, std::mem_fn(&Value::getType));
    for (const SmallVector<Type *, 2> &Overloads :
         {SmallVector<Type *, 2>{Types.front()},
          {Types.back()},
          {Returned, Types.front()},
          {Returned, Types.back()},
          {Types.front(), Returned}})
      if (FunctionType *Fitting =
              Overloads.size() == Signature.slots().size()
                  ? Signature.instantiate(B.getContext(), Overloads)
                  : nullptr;
          Fitting && equal(Fitting->params(), Types) &&
          (Overloads.size() == 1 || Fitting->getReturnType() == Returned))
        return withFlags(
            B.CreateCall(compat::declareIntrinsic(
                             *B.GetInsertBlock()->getModule(), ID, Overloads),
                         In));
    return nullptr;
  }

  Value *asInstruction(const std::string &IrName) {
    for (const unsigned Opcode :
         seq<unsigned>(Instruction::UnaryOpsBegin, Instruction::CastOpsEnd)) {
      if (Instruction::getOpcodeName(Opcode) != IrName)
        continue;
      if (const auto Cast = static_cast<Instruction::CastOps>(Opcode);
          Instruction::isCast(Opcode))
        return CastInst::castIsValid(Cast, In[0], Ty)
                   ? withFlags(B.CreateCast(Cast, In[0], Ty))
                   : nullptr;
      const bool Fits =
          Instruction::isBinaryOp(Opcode)
              ? In.size() == 2 && In[0]->getType() == In[1]->getType()
              : Instruction::isUnaryOp(Opcode);
      return Fits ? withFlags(B.CreateNAryOp(Opcode, In)) : nullptr;
    }
    Value *Made = call(IrName, Ty);
    if (!Made || !Made->getType()->isStructTy())
      return Made;
    Made = B.CreateExtractValue(Made, Node.Result);
    return Node.Result && IrName.ends_with("overflow") ? asBoolean(Made) : Made;
  }

  Value *withFlags(Value *V) const {
    auto *I = dyn_cast<Instruction>(V);
    if (I && isa<FPMathOperator>(I)) {
      I->setHasNoNaNs(has("nnan"));
      I->setHasNoInfs(has("ninf"));
      I->setHasNoSignedZeros(has("nsz"));
      I->setHasAllowReassoc(has("inexact"));
    } else if (I && isa<OverflowingBinaryOperator, TruncInst>(I)) {
      I->setHasNoUnsignedWrap(has("nuw"));
      I->setHasNoSignedWrap(has("nsw"));
    } else if (I && isa<PossiblyExactOperator>(I)) {
      I->setIsExact(has("exact"));
    } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(V)) {
      Or->setIsDisjoint(has("disjoint"));
    } else if (I && isa<PossiblyNonNegInst>(I)) {
      I->setNonNeg(has("nneg"));
    }
    return V;
  }

  const NodeForm &Node;
  StringRef Name;
  Type *Ty;
  IRBuilder<NoFolder> B;
  SmallVector<Value *> In;
};
} // namespace

bool writeAsIr(const NodeForm &Node, Module &M) {
  // A reduction gives the type of its lanes.
  Type *Returned = Node.Name.starts_with("vecreduce")
                       ? Node.Operands.back()->getScalarType()
                       : Node.Ty;
  Function *F =
      Function::Create(FunctionType::get(Returned, Node.Operands, false),
                       Function::ExternalLinkage, "f", M);
  BasicBlock *Body = BasicBlock::Create(M.getContext(), "", F);
  Value *Result = NodeWriter(Node, *Body).write();
  if (!Result || Result->getType() != Returned)
    return false;
  IRBuilder<>(Body).CreateRet(Result);
  return !verifyFunction(*F);
}

} // namespace lanefuzz
