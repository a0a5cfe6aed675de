#include "triage/blame/NodeValues.h"

#include "support/Pattern.h"
#include "triage/blame/NodeIr.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz {

Type *NodeValues::typeOf(StringRef Name) const {
  static const RE2 Form(R"((nx)?(?:v(\d+))?(i|f|bf)(\d+))");
  std::string Scalable, Count, Kind;
  unsigned Bits = 0;
  if (!matches(Name, Form, Scalable, Count, Kind, Bits))
    return nullptr;
  LLVMContext &Context = Scratch.context();
  Type *Element = Kind == "i"    ? Type::getIntNTy(Context, Bits)
                  : Kind == "bf" ? Type::getBFloatTy(Context)
                  : Bits == 16   ? Type::getHalfTy(Context)
                  : Bits == 32   ? Type::getFloatTy(Context)
                  : Bits == 64   ? Type::getDoubleTy(Context)
                                 : Type::getFP128Ty(Context);
  return Count.empty() ? Element
                       : FixedVectorType::get(
                             Element, std::stoul(Count) *
                                          (Scalable.empty() ? 1 : VScale));
}

struct NodeValues::Request {
  const DagTrace::Term &Node;
  std::string Name;
  unsigned Result;
  Type *Ty;
  ArrayRef<Operand> In;
  Filler Fill;

  size_t count() const { return countLanes(Ty, 1); }
  /// \p Each as a lane of the result. Operands may be wider than lanes.
  Lane fitted(Lane Each) const {
    if (Each.Bits.getBitWidth() < widthOf(Ty))
      return Fill(Each, widthOf(Ty));
    Each.Bits = Each.Bits.trunc(widthOf(Ty));
    return Each;
  }
  uint64_t number(unsigned Index) const {
    const Lane &Each = In[Index].Value.front();
    return Each.Known ? Each.Bits.getLimitedValue(UINT32_MAX) : UINT32_MAX;
  }
  /// Lane \p Index of \p From, or an unknown one.
  Lane pick(ArrayRef<Lane> From, uint64_t Index) const {
    return Index < From.size() ? fitted(From[Index]) : unknownLane(Ty);
  }
  Lanes generate(function_ref<Lane(size_t)> Make) const {
    Lanes Made;
    for (const size_t Index : seq(count()))
      Made.push_back(Make(Index));
    return Made;
  }
};

MaybeLanes NodeValues::moveLanes(const Request &R) const {
  const StringRef Name = R.Name;
  Lanes All;
  for (const Operand &Each : R.In)
    append_range(All, Each.Value);
  const unsigned Width = widthOf(R.Ty);
  auto Strided = [&](ArrayRef<Lane> From, uint64_t First, int64_t Stride = 1) {
    return R.generate(
        [&](size_t I) { return R.pick(From, First + I * Stride); });
  };
  // An index into a scalable vector counts in scalable parts.
  auto Scale = [&](const std::string &Type) {
    return Type.starts_with("nx") ? VScale : 1;
  };
  if (Name == "undef" || Name == "poison")
    return Strided({}, 0);
  if (Name.ends_with("constant") || Name.ends_with("constantfp"))
    return Lanes{{APInt(Width, R.Node.Detail, 16)}};
  if (is_contained({"build_vector", "concat_vectors", "scalar_to_vector",
                    "any_extend", "any_extend_vector_inreg", "assertzext",
                    "assertsext", "assertalign", "assertnofpclass", "freeze"},
                   Name))
    return Strided(All, 0);
  if (Name == "merge_values")
    return R.In[R.Result].Value;
  if (Name == "splat_vector")
    return Strided(All, 0, 0);
  if (Name == "vector_reverse")
    return Strided(All, All.size() - 1, -1);
  if (Name == "vector_deinterleave")
    return Strided(All, R.Result, static_cast<int64_t>(R.In.size()));
  if (Name == "vector_interleave")
    return R.generate([&](size_t I) {
      const size_t Place = R.Result * R.count() + I;
      return R.pick(R.In[Place % R.In.size()].Value, Place / R.In.size());
    });
  if (Name == "vector_shuffle")
    return R.generate([&](size_t I) { return R.pick(All, R.Node.Numbers[I]); });
  if (Name == "extract_vector_elt" || Name == "extract_subvector")
    return Strided(R.In[0].Value, R.number(1) * Scale(R.Node.Types[0]));
  if (Name == "insert_vector_elt" || Name == "insert_subvector") {
    const uint64_t First = R.number(2) * Scale(R.In[1].From.Types[0]);
    return R.generate([&](size_t I) {
      return First >= R.count() ? unknownLane(R.Ty)
             : I - First < R.In[1].Value.size()
                 ? R.pick(R.In[1].Value, I - First)
                 : R.In[0].Value[I];
    });
  }
  if (Name == "vscale" || Name == "step_vector")
    return R.generate([&](size_t I) {
      return Lane{All[0].Bits.sextOrTrunc(Width) *
                  (Name == "vscale" ? VScale : I)};
    });
  if (Name == "build_pair" && R.Ty->isIntegerTy())
    return Lanes{{All[1].Bits.concat(All[0].Bits), allKnown(All)}};
  if (Name == "extract_element" && R.Ty->isIntegerTy())
    return Lanes{
        {All[0].Bits.extractBits(Width, Width * R.number(1)), All[0].Known}};
  return std::nullopt;
}

MaybeLanes NodeValues::runAsIr(const Request &R) {
  const auto [Known, IsNew] = Forms.try_emplace({&R.Node, R.Result});
  if (IsNew) {
    NodeForm Form = {R.Name, R.Result, R.Ty, R.Node.Traits};
    for (const Operand &Each : R.In)
      if (Each.Ty)
        Form.Operands.push_back(Each.Ty);
      else if (Each.From.Detail.empty())
        Form.Condition = Each.From.Name;
      else
        Form.NamedType = typeOf(Each.From.Detail);
    Form.FirstResult = typeOf(R.Node.Types.front());
    Program P = Scratch.emptySibling();
    const absl::StatusOr<Evaluator> Reference = writeAsIr(Form, P.module())
                                                    ? Evaluator::of(P.module())
                                                    : failure("no IR");
    if (Reference.ok())
      Known->second = std::make_unique<std::pair<Program, Evaluator>>(
          std::move(P), *Reference);
  }
  if (!Known->second)
    return std::nullopt;
  std::vector<Lanes> Arguments;
  for (const Operand &Each : R.In)
    if (Each.Ty) {
      // A faulty step may have given a node a value of another type.
      if (Each.Value.size() != countLanes(Each.Ty, 1) ||
          any_of(Each.Value, [&](const Lane &One) {
            return One.Bits.getBitWidth() != widthOf(Each.Ty);
          }))
        return std::nullopt;
      Arguments.push_back(Each.Value);
    }
  Memory Heap(layout(), 0, nullptr);
  Environment World(1, Heap);
  const auto &[P, Reference] = *Known->second;
  Lanes Value = Reference.run(*P.module().begin(), Arguments, World)
                    .value_or(unknownValue(R.Ty, 1));
  // A reduction may give a wider type than its lanes have.
  for (Lane &Each : Value)
    Each = R.fitted(Each);
  return Value;
}

MaybeLanes NodeValues::compute(const DagTrace::Term &Node, unsigned Result,
                               ArrayRef<Operand> In, Filler Fill) {
  Type *Ty = typeOf(Node.Types[Result]);
  if (!Ty)
    return std::nullopt;
  Request R = {Node, StringRef(Node.Name).lower(), Result, Ty, In, Fill};
  R.Name = replaceAll(R.Name, compiled("^(strict_|target|opaque)+"), "");
  const bool IsPredicated = R.Name.starts_with("vp_") && In.size() > 2 &&
                            Ty->isVectorTy() && In.end()[-2].Ty &&
                            In.end()[-2].Ty->isIntOrIntVectorTy(1);
  if (IsPredicated)
    std::tie(R.Name, R.In) = std::pair(R.Name.substr(3), In.drop_back(2));
  MaybeLanes Value = moveLanes(R);
  if (!Value)
    Value = runAsIr(R);
  if (Value && Value->size() != R.count())
    return std::nullopt;
  for (size_t Index = 0; IsPredicated && Value && Index < R.count(); ++Index)
    (*Value)[Index].Known &= In.back().Value[0].Bits.ugt(Index) &&
                             In.end()[-2].Value[Index].Bits.isOne();
  return Value;
}

} // namespace lanefuzz
