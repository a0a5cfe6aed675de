// Calls of the target-independent intrinsics that LLVM's own table lists. The
// table leaves out rules that only the language reference states, so those are
// added here.

#include "compat/Ir.h"
#include "ir/IntrinsicSignature.h"
#include "mutators/Constants.h"
#include "mutators/generate/Operations.h"
#include "support/Pattern.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

#include "mutators/Conditions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

namespace {
using Slot = IntrinsicSignature::Slot;

struct Rule {
  const char *Names;
  Domain Elements;
  /// A letter for each overloaded type that is not a pointer; see typeFor().
  const char *Types;
};

struct Generic {
  IntrinsicSignature Signature;
  Domain Elements;
  StringRef Types;
  double Weight;
};
} // namespace

using enum Domain;

/// The first row that matches a name, less "llvm." and "experimental.", counts.
/// An intrinsic with no row gets the same vector type in every slot.
constexpr Rule Rules[] = {
    {R"(vp\.trunc)", Integer, "NV"},
    {R"(vp\.[sz]ext)", Integer, "WV"},
    {R"(.*fptrunc(\.round)?)", Float, "NV"},
    {R"(.*fpext)", Float, "WV"},
    {R"(.*fpto[su]i(\.sat)?)", Float, "iV"},
    {R"(.*[su]itofp)", Integer, "fV"},
    {R"(vp\.ptrtoint)", Integer, "VP"},
    {R"(vp\.inttoptr)", Integer, "PV"},
    {R"(ptrmask)", Any, "Pq"},
    {R"(constrained\.ll?(rint|round))", Float, "QE"},
    {R"((vp\.)?ll(rint|round))", Float, "qV"},
    {R"((vp\.)?l(rint|round))", Float, "rV"},
    {R"(.*powi)", Float, "V3"},
    {R"(.*(ldexp|frexp))", Float, "Vd"},
    {R"([su]cmp)", Integer, "iV"},
    {R"(.*cttz\.elts)", Any, "sM"},
    {R"(get\.active\.lane\.mask|loop\.dependence.*)", Any, "Ms"},
    {R"(vector\.histogram.*)", Integer, "Pe"},
    {R"(mask\.beforefirst)", Any, "M"},
    {R"(vector\.repeat)", Any, "Vx"},
    {R"(masked\.[su](div|rem))", Integer, "V"},
    {R"(vector\.match)", Integer, "Vn"},
    {R"(vector\.insert)", Any, "Vp"},
    {R"(vector\.extract)", Any, "pV"},
    {R"(vector\.partial\.reduce\.f.*)", Float, "VL"},
    {R"(vector\.partial\.reduce.*)", Integer, "VL"},
    {R"(vector\.(de)?interleave\d)", Any, "T"},
    {R"(vp\.strided.*)", Any, "Vs"},
    {R"(vp\.(select|merge|load.*|store|gather|scatter|splice|reverse|splat))",
     Any, "V"},
    {R"(vp\.fsh[lr])", Integer, "V"},
    {R"((vp|vector)\.reduce\.f.*|vp\.(f.*|sqrt|copysign|m.*um|ceil|r(ound|int).*|nearbyint|is.*))",
     Float, "V"},
    {R"(vp\..*|vector\.reduce.*|stepvector)", Integer, "V"},
    {R"(.*\.with\.overflow|[su]shl\.sat|[su]div\.fix.*|clmul)", Integer, "V"},
    {R"(constrained\..*|sincos.*|modf|arithmetic\.fence|m..imumnum|exp10|a?(sin|cos|tan)[h2]?)",
     Float, "V"},
};

static std::optional<Generic> describe(Intrinsic::ID ID) {
  static const auto Patterns = map_to_vector(
      Rules, [](const Rule &Row) { return std::make_unique<RE2>(Row.Names); });
  const IntrinsicSignature Signature(ID);
  StringRef Name = Signature.name().drop_front(strlen("llvm."));
  Name.consume_front("experimental.");
  // Those that backends lower themselves hold more code to test than those that
  // become library calls or plain instructions.
  // There are a dozen ways to interleave, and all are lowered alike.
  const double Weight =
      Name.contains("interleave") && !Name.ends_with("2") ? 0.4
      : Name.starts_with("vector.") || Name.starts_with("masked.") ||
              Name.contains("overflow")
          ? 2.5
      : Name.starts_with("vp.") ? 0.7
                                : 1;
  for (const auto &[Row, Pattern] : zip(Rules, Patterns))
    if (matches(Name, *Pattern))
      return Generic{Signature, Row.Elements, Row.Types, Weight};
  // A middle-end pass must lower the matrix intrinsics before llc sees them.
  if (Name.starts_with("matrix.") || Signature.slots().empty() ||
      !(Signature.alwaysHasVector() || isTriviallyVectorizable(ID)))
    return std::nullopt;
  const Slot First = Signature.slots().front();
  return Generic{Signature,
                 First == Slot::Integer ? Integer
                 : First == Slot::Float ? Float
                                        : Any,
                 "V", Weight};
}

static ArrayRef<Generic> generics() {
  static const std::vector<Generic> All = [] {
    std::vector<Generic> Found;
    // LLVM numbers the target-independent intrinsics first.
    for (Intrinsic::ID ID = 1; !compat::isTargetIntrinsic(ID); ++ID)
      if (std::optional<Generic> Each = describe(ID))
        Found.push_back(std::move(*Each));
    return Found;
  }();
  return All;
}

static Type *typeFor(char Letter, StringRef Name, Builder &B, VectorType *Ty) {
  const unsigned Lanes = lanesOf(Ty), Bits = bitsOf(Ty);
  switch (Letter) {
  case 'N':
    return withBits(Ty, Bits / B.Rng.pick({2, 2, 4}));
  case 'W':
    return withBits(Ty, Bits == 1 ? 8 : Bits * B.Rng.pick({2, 2, 4}));
  case 'i':
    return withElement(Ty, randomElement(B.getContext(), Integer, B.Rng));
  case 'f':
    return withElement(Ty, randomElement(B.getContext(), Float, B.Rng));
  case 'd':
    return withIntegers(Ty, 32);
  case 'q':
    return withIntegers(Ty, 64);
  case 'r':
    return withIntegers(Ty, B.Rng.pick({32, 64}));
  case 'M':
    return withIntegers(Ty, 1);
  case 'P':
    return withElement(Ty, B.getPtrTy());
  case '3':
    return B.getInt32Ty();
  case 's':
    return B.getIntNTy(B.Rng.pick({32, 64}));
  case 'Q':
    return B.getInt64Ty();
  case 'E':
    return Ty->getElementType();
  case 'e':
    return Bits >= 8 ? Ty->getElementType() : nullptr;
  case 'n':
    return FixedVectorType::get(Ty->getElementType(),
                                B.Rng.pick({1, 2, 8, 16}));
  case 'p': // A part of the vector, which may be fixed in a scalable one.
    return VectorType::get(Ty->getElementType(),
                           std::max(1U, Lanes / B.Rng.pick({1, 2, 2, 4})),
                           Ty->isScalableTy() && B.Rng.percent(60));
  case 'x':
    return Ty->isScalableTy()
               ? FixedVectorType::get(Ty->getElementType(), Lanes)
               : nullptr;
  case 'L':
    return withLanes(Ty, Lanes * B.Rng.pick({1, 2, 4}));
  case 'T': // As many times the lanes as the name's last digit says.
    return withLanes(Ty, Lanes * (Name.back() - '0'));
  default:
    return Ty;
  }
}

static Value *immediateFor(const Function &Callee, Type *Ty, Builder &B,
                           VectorType *Vector) {
  const StringRef Name = Callee.getName();
  const unsigned Lanes = lanesOf(Vector);
  uint64_t Number = B.Rng.pick({1, 2, 4, 8});
  if (Ty->isIntegerTy(1)) {
    Number = B.Rng.below(2);
  } else if (Name.contains(".fix")) {
    Number = B.Rng.below(bitsOf(Vector));
  } else if (Name.contains("fpclass")) {
    Number = B.Rng.pick<unsigned>({fcNan, fcInf, fcZero, fcFinite, fcNegative,
                                   B.Rng.below(fcAllFlags + 1)});
  } else if (Name.contains("splice")) {
    Number = B.Rng.below(Lanes);
  } else if (Name.contains("vector.insert") ||
             Name.contains("vector.extract")) {
    const unsigned Part =
        lanesOf(Name.contains("insert") ? Callee.getArg(1)->getType()
                                        : Callee.getReturnType());
    Number = uint64_t{Part} * B.Rng.below(Lanes / Part);
  }
  return B.number(Ty, Number);
}

static Value *metadataFor(const Argument &Parameter, Builder &B,
                          VectorType *Ty) {
  const Function &Callee = *Parameter.getParent();
  StringRef Text =
      B.Rng.pick({"round.dynamic", "round.dynamic", "round.tonearest",
                  "round.towardzero", "round.upward", "round.downward"});
  // A function that names two modes is undefined in either.
  for (const Instruction &I : instructions(B.Editor.function()))
    if (const auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&I))
      if (const RoundingMode Mode =
              Strict->getRoundingMode().value_or(RoundingMode::Dynamic);
          Mode != RoundingMode::Dynamic)
        Text = *convertRoundingModeToStr(Mode);
  if (Callee.getName().contains("constrained") &&
      Parameter.getArgNo() + 1 == Callee.arg_size())
    Text = B.Rng.pick({"fpexcept.strict", "fpexcept.strict", "fpexcept.ignore",
                       "fpexcept.maytrap"});
  else if (Callee.getName().contains("cmp"))
    Text = CmpInst::getPredicateName(randomPredicate(Ty, B.Rng));
  return MetadataAsValue::get(B.getContext(),
                              MDString::get(B.getContext(), Text));
}

static Value *argumentFor(const Argument &Parameter, Builder &B,
                          VectorType *Vector) {
  const Function &Callee = *Parameter.getParent();
  const Intrinsic::ID ID = Callee.getIntrinsicID();
  const unsigned Index = Parameter.getArgNo();
  Type *Ty = Parameter.getType();
  if (Ty->isMetadataTy())
    return metadataFor(Parameter, B, Vector);
  if (Parameter.hasAttribute(Attribute::ImmArg) ||
      isFlagOfVpCall(Callee, Index))
    return immediateFor(Callee, Ty, B, Vector);
  if (Ty->isPointerTy())
    return B.pointer();
  // A length above the number of lanes is undefined.
  if (VPIntrinsic::getVectorLengthParamPos(ID) == Index ||
      (Callee.getName().contains("vp.splice") && Ty->isIntegerTy(32)))
    return B.Rng.percent(30) ? B.getInt32(B.Rng.between(1, lanesOf(Vector)))
                             : B.variable(Ty);
  if (Index > 0 && Ty == withIntegers(Vector, 1))
    return B.mask(Vector);
  if (Index == 1 && Callee.getName().contains("sh") &&
      !Callee.getName().contains("fsh") && Ty->isIntOrIntVectorTy())
    return B.Rng.percent(40) ? interestingShift(Ty, B.Rng) : B.variable(Ty);
  const bool Divides = Index == 1 && (Callee.getName().contains("div") ||
                                      Callee.getName().contains("rem"));
  if (Divides && Ty->isIntOrIntVectorTy())
    return B.Rng.percent(40) ? interestingDivisor(Ty, B.Rng) : B.variable(Ty);
  return Index == 0 && B.Rng.percent(90) ? B.variable(Ty) : B.operand(Ty);
}

static bool isConstrained(const Generic &Row) {
  return Row.Signature.name().contains("constrained");
}

static Value *call(Builder &B, const Generic &Picked, VectorType *Ty) {
  const IntrinsicSignature &Signature = Picked.Signature;
  SmallVector<Type *> Overloads;
  StringRef Letters = Picked.Types;
  for (const Slot Kind : Signature.slots()) {
    if (Kind == Slot::Pointer || Kind == Slot::PointerVector) {
      Overloads.push_back(Kind == Slot::Pointer
                              ? static_cast<Type *>(B.getPtrTy())
                              : withElement(Ty, B.getPtrTy()));
      continue;
    }
    Overloads.push_back(typeFor(Letters.empty() ? 'V' : Letters.front(),
                                Signature.name(), B, Ty));
    Letters = Letters.substr(1);
  }
  if (!Signature.instantiate(B.getContext(), Overloads) ||
      (Signature.name().ends_with("bswap") && bitsOf(Ty) % 16 != 0))
    return nullptr;
  if (isConstrained(Picked)) {
    B.Editor.function().addFnAttr(Attribute::StrictFP);
    B.setIsFPConstrained(true);
  }
  Function *Callee =
      compat::declareIntrinsic(B.module(), Signature.id(), Overloads);
  SmallVector<Value *> Arguments;
  for (const Argument &Parameter : Callee->args())
    Arguments.push_back(argumentFor(Parameter, B, Ty));
  Value *Call = B.CreateCall(Callee, Arguments);
  // Only the sum of its lanes is defined.
  return Signature.name().ends_with("partial.reduce.add") && B.Rng.percent(70)
             ? B.CreateAddReduce(Call)
             : Call;
}

static Value *callGeneric(Builder &B, VectorType *Ty, bool Constrained) {
  const ArrayRef<Generic> All = generics();
  const Generic *Picked = nullptr;
  do
    Picked = &B.Rng.pickWeighted(All);
  while (!isIn(Picked->Elements, Ty) || isConstrained(*Picked) != Constrained);
  return call(B, *Picked, Ty);
}

static const Generic *findGeneric(Intrinsic::ID ID) {
  const Generic *Found = find_if(generics(), [&](const Generic &Each) {
    return Each.Signature.id() == ID;
  });
  return Found == generics().end() ? nullptr : Found;
}

Value *buildGeneric(Builder &B, Intrinsic::ID ID, VectorType *Ty) {
  const Generic *Found = findGeneric(ID);
  return Found ? call(B, *Found, movedInto(Found->Elements, Ty, B.Rng))
               : nullptr;
}

std::vector<Intrinsic::ID> genericSiblingsOf(Intrinsic::ID ID) {
  std::vector<Intrinsic::ID> Siblings;
  if (const Generic *Own = findGeneric(ID))
    for (const Generic &Each : generics())
      if (Each.Signature.shape() == Own->Signature.shape() &&
          Each.Elements == Own->Elements && Each.Types == Own->Types)
        Siblings.push_back(Each.Signature.id());
  return Siblings;
}

ArrayRef<Operation> genericIntrinsicOperations() {
  static constexpr Operation Rows[] = {
      {"intrinsic", 10, Any,
       [](Builder &B, VectorType *Ty) { return callGeneric(B, Ty, false); }},
      {"constrained-intrinsic", 1.3, Any,
       [](Builder &B, VectorType *Ty) {
         return Ty->isPtrOrPtrVectorTy() ? nullptr : callGeneric(B, Ty, true);
       }},
  };
  return Rows;
}

} // namespace lanefuzz
