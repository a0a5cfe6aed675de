#include "mutators/TargetIntrinsics.h"

#include "compat/Ir.h"
#include "ir/LoneOperation.h"
#include "mutators/generate/Operations.h"

#include "mutators/AttestedDraw.h"
#include "store/Fields.h"
#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace lanefuzz {

TargetIntrinsics::TargetIntrinsics(Prober CompilesAlone)
    : CompilesAlone(std::move(CompilesAlone)) {}

/// The target, the intrinsic, the overloaded types, the type of the last vector
/// operand, and the immediates.
static std::string describe(const TargetFamily &Target, const CallBase &Call) {
  const SmallVector<Type *> Overloads =
      compat::overloadsOf(*Call.getCalledFunction());
  std::string Operand;
  for (const Value *Argument : Call.args())
    if (Argument->getType()->isVectorTy() &&
        (Operand.empty() || bitsOf(Argument->getType()) > 1))
      Operand = nameOf(Argument->getType());
  return join_items(
      '\t', std::to_string(Target.Number),
      Intrinsic::getBaseName(Call.getIntrinsicID()),
      join(map_range(Overloads, [](Type *Ty) { return nameOf(Ty); }), ";"),
      Operand, immediatesOf(Call));
}

void TargetIntrinsics::remember(StringRef Key, StringRef Description) {
  SmallVector<StringRef> Fields, Types, Immediates;
  Description.split(Fields, '\t');
  unsigned Target = 0;
  if (Fields.size() != 5 || !to_integer(Fields[0], Target) ||
      Target >= Families.size())
    return;
  if (!Key.empty()) {
    Answers[Key] = true;
    Saved += join_items('\t', Key, Description) + "\n";
  }
  Family &Known = Families[Target];
  Overload Added = {compat::findIntrinsic(Fields[1])};
  if (!Added.ID || !Known.Descriptions.insert(Description).second)
    return;
  SplitString(Fields[2], Types, ";");
  SplitString(Fields[4], Immediates, ",");
  Added.Types = {Types.begin(), Types.end()};
  for (const StringRef Number : Immediates)
    to_integer(Number, Added.Immediates.emplace_back());
  std::vector<unsigned> &Siblings = Known.ByIntrinsic[Added.ID];
  if (Siblings.empty())
    Known.Intrinsics.push_back(Added.ID);
  Siblings.push_back(Known.Overloads.size());
  Known.ByType[Fields[3]].push_back(Known.Overloads.size());
  Known.Overloads.push_back(std::move(Added));
}

/// Whether reading \p Call back would turn it into another, as LLVM does with
/// addp on floats.
static bool isObsolete(const CallBase &Call) {
  Module Scratch("", Call.getContext());
  Function *Replacement = nullptr;
  return UpgradeIntrinsicFunction(
      Function::Create(Call.getFunctionType(), Function::ExternalLinkage,
                       Call.getCalledFunction()->getName(), Scratch),
      Replacement);
}

bool TargetIntrinsics::isUsable(const Program &Source, const CallBase &Call) {
  const std::string Key = callKeyOf(Source.Config, Call);
  if (const auto Known = Answers.find(Key); Known != Answers.end())
    return Known->second;
  const std::optional<Program> Lone =
      isObsolete(Call) ? std::nullopt
                       : isolate(Source, Call, KeptConstants::Immediates);
  const bool Usable = CompilesAlone && Lone && CompilesAlone(*Lone);
  Answers[Key] = Usable;
  const Machine &Target = Machine::of(Source.Config, Call.getFunction());
  const std::string Description = describe(Target.family(), Call);
  // A call that has worked elsewhere fails for want of a feature.
  if (Families[Target.family().Number].Descriptions.contains(Description)) {
    Tally &Counts = Transfers[Call.getIntrinsicID()];
    ++(Usable ? Counts.Usable : Counts.Unusable);
  }
  if (Usable) {
    Guesser.noteUsable(Call.getIntrinsicID());
    Offered.insert({&Target, Call.getIntrinsicID()});
    remember(Key, Description);
  } else if (Lone && OnUnusable) {
    OnUnusable(*Lone, Key);
  }
  return Usable;
}

std::string TargetIntrinsics::save() const { return Saved; }

void TargetIntrinsics::load(StringRef Text, bool FromThisBuild) {
  for (const StringRef Line : split(Text, '\n')) {
    const auto [Key, Description] = Line.split('\t');
    if (!Answers.contains(Key))
      remember(FromThisBuild ? Key : "", Description);
  }
}

static Value *writeCall(Builder &B, Intrinsic::ID ID,
                        ArrayRef<Type *> Overloads,
                        ArrayRef<uint64_t> Immediates) {
  if (!IntrinsicSignature(ID).instantiate(B.getContext(), Overloads))
    return nullptr;
  Function *Callee = compat::declareIntrinsic(B.module(), ID, Overloads);
  SmallVector<Value *> Arguments;
  for (const Argument &Parameter : Callee->args()) {
    Type *Ty = Parameter.getType();
    // An overloaded immediate can be guessed as any type.
    if (!isDataType(Ty) || (isImmediate(Parameter) && !Ty->isIntegerTy()))
      return nullptr;
    if (isImmediate(Parameter)) {
      Arguments.push_back(
          B.number(Ty, Immediates.empty() ? 0 : Immediates.front()));
      Immediates = Immediates.drop_front(!Immediates.empty());
    } else if (Ty->isVectorTy() && bitsOf(Ty) == 1) {
      Arguments.push_back(B.mask(cast<VectorType>(Ty)));
    } else if (B.Target.family().Intrinsics.TakesPassthruAndLength &&
               Arguments.empty() && Ty->isVectorTy() &&
               Ty == Callee->getReturnType() &&
               B.Rng.percent(
                   matches(Callee->getName().substr(
                               B.Target.family().Intrinsics.Prefix.size()),
                           compiled(B.Target.family().Intrinsics.ReadsPassthru))
                       ? 5
                       : 50)) {
      // An undefined passthru selects the tail-agnostic form.
      Arguments.push_back(PoisonValue::get(Ty));
    } else if (Ty->isIntegerTy(32) && B.Rng.percent(20)) {
      // The number of a slice has room for an offset.
      Arguments.push_back(
          B.CreateAdd(B.variable(Ty), B.getInt32(B.Rng.pick({1, 2, 4}))));
    } else {
      Arguments.push_back(Ty->isVectorTy() || B.Rng.percent(40)
                              ? B.operand(Ty)
                              : B.variable(Ty));
    }
  }
  return B.CreateCall(Callee, Arguments);
}

Value *TargetIntrinsics::write(Builder &B, const Overload &Known) {
  SmallVector<Type *> Overloads;
  SMDiagnostic Error;
  for (const std::string &Name : Known.Types)
    Overloads.push_back(parseType(Name, Error, B.module()));
  return writeCall(B, Known.ID, Overloads, Known.Immediates);
}

Value *TargetIntrinsics::guess(Builder &B, Intrinsic::ID Wanted) {
  const std::optional<Guess> Tried =
      CompilesAlone ? Guesser.guess(B, Wanted) : std::nullopt;
  return Tried ? writeCall(B, Tried->ID, Tried->Overloads, Tried->Immediates)
               : nullptr;
}

Value *TargetIntrinsics::write(Builder &B, Intrinsic::ID ID) {
  if (!CompilesAlone)
    return nullptr;
  const Family &Known = Families[B.Target.family().Number];
  const auto Usable = Known.ByIntrinsic.find(ID);
  if (Usable == Known.ByIntrinsic.end() ||
      B.Rng.below(Usable->second.size() + 2) < 2)
    return guess(B, ID);
  return write(B, Known.Overloads[B.Rng.pick(Usable->second)]);
}

Value *TargetIntrinsics::writeAttested(Builder &B, Type *Ty, Intrinsic::ID ID) {
  const std::optional<Guess> Sure =
      !CompilesAlone ? std::nullopt
      : Ty           ? drawAttestedOn(Ty, B.Target, B.Rng, ID)
                     : drawAttested(B);
  return Sure ? writeCall(B, Sure->ID, Sure->Overloads, Sure->Immediates)
              : nullptr;
}

Value *TargetIntrinsics::write(Builder &B, VectorType *Ty) {
  if (!CompilesAlone)
    return nullptr;
  Family &Known = Families[B.Target.family().Number];
  if (Value *Sure = B.Rng.percent(Known.Intrinsics.size() < 50 ? 85 : 45)
                        ? writeAttested(B, nullptr)
                        : nullptr)
    return Sure;
  // Most guesses cost a crash, and most of those on a plain machine.
  if (Known.Intrinsics.size() < B.Rng.below(50) + 1 || B.Rng.percent(4))
    return guess(B, Intrinsic::not_intrinsic);
  const auto OnType = Known.ByType.find(nameOf(Ty));
  const bool UseType = OnType != Known.ByType.end() && B.Rng.percent(60);
  for (unsigned Draw = 0; Draw < 4; ++Draw) {
    const Overload &Picked = Known.Overloads[B.Rng.pick(
        UseType ? OnType->second
                : Known.ByIntrinsic[B.Rng.pick(Known.Intrinsics)])];
    const Tally Counts = Transfers.lookup(Picked.ID);
    if (Offered.contains({&B.Target, Picked.ID}) ||
        B.Rng.below(Counts.Usable + 1 + 3 * Counts.Unusable) <= Counts.Usable)
      return write(B, Picked);
  }
  return nullptr;
}

ArrayRef<Operation> targetIntrinsicOperations() {
  static constexpr Operation Rows[] = {
      {"target-intrinsic", 1, Domain::Any,
       [](Builder &B, VectorType *Ty) { return B.Intrinsics.write(B, Ty); }}};
  return Rows;
}

} // namespace lanefuzz
