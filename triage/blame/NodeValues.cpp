#include "triage/blame/NodeValues.h"

#include "support/Pattern.h"
#include "triage/blame/NodeIr.h"

#include "targets/Backend.h"
#include "triage/blame/NodeRequest.h"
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

MaybeLanes NodeValues::moveLanes(const NodeRequest &R) const {
  const StringRef Name = R.Name;
  Lanes All;
  for (const Operand &Each : R.In)
    append_range(All, Each.Value);
  const unsigned Width = widthOf(R.Ty);
  // An operand of a type that the IR lacks has no value.
  if (any_of(R.In, [](const Operand &Each) {
        return !Each.Ty && Each.From.Types.front() != "ch";
      }))
    return std::nullopt;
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
  if (Name.starts_with("vector_splice")) {
    const int64_t Offset = R.In[2].Value[0].Bits.getSExtValue() *
                           (Name.ends_with("right") ? -1 : 1);
    return Strided(ArrayRef(All).drop_back(),
                   Offset +
                       (Offset < 0 || Name.ends_with("right")) * R.count());
  }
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
                 : R.pick(R.In[0].Value, I);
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

MaybeLanes NodeValues::runAsIr(const NodeRequest &R) {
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
  World.Rounding = Rounding;
  const auto &[P, Reference] = *Known->second;
  Lanes Value = Reference.run(*P.module().begin(), Arguments, World)
                    .value_or(unknownValue(R.Ty, 1));
  // A reduction may give a wider type than its lanes have.
  for (Lane &Each : Value)
    Each = R.fitted(Each);
  return Value;
}

/// The generic name of \p Name, and the roles of its \p Count operands.
static std::pair<std::string, std::string>
meaningOf(const std::string &Name, size_t Count, const Backend &Owner) {
  for (const DagNodes::Meaning &Row : Owner.Nodes.Meanings)
    if (Row.Roles.size() == Count && matches(Name, compiled(Row.Name)))
      return {replaceAll(Name, compiled(Row.Name), Row.Generic.str().c_str()),
              Row.Roles.str()};
  if (Name == "masked_load" || Name == "masked_store" || Name == "vp_load" ||
      Name == "vp_store")
    return {StringRef(Name).rsplit('_').second.str(),
            Name == "masked_load"    ? "d-mp"
            : Name == "masked_store" ? "dd-m"
            : Name == "vp_load"      ? "d-ml"
                                     : "dd-ml"};
  if (Name == "masked_gather" || Name == "masked_scatter")
    return {Name.substr(7), Name == "masked_gather" ? "pmddd" : "dmddd"};
  if (Name.starts_with("vp_") && Count > 2 &&
      !occurs(Name, compiled("reduce|select|merge|gather|scatter")))
    return {Name.substr(3), std::string(Count - 2, 'd') + "ml"};
  return {replaceAll(Name, compiled("^(strict_|Target|Opaque)+"), ""),
          std::string(Count, 'd')};
}

std::optional<NodeValues::Plain>
NodeValues::plainFormOf(const DagTrace::Term &Node,
                        std::vector<Operand> In) const {
  const auto [Name, Roles] =
      meaningOf(Node.Name, In.size(), backendOf(Scratch.Config));
  Plain Form = {.Name = StringRef(Name).lower(),
                .IsOfTarget = Name != Node.Name &&
                              Node.Name.find("::") != std::string::npos};
  // A faulty step may have given a node a value of another type.
  if (Roles.size() != In.size() || any_of(In, [](const Operand &Each) {
        return Each.Ty && Each.Value.size() != countLanes(Each.Ty, 1);
      }))
    return std::nullopt;
  size_t Count = 0, Length = SIZE_MAX;
  for (Type *Ty : {typeOf(Node.Types.front()),
                   In.empty() ? nullptr : In[Roles.find('d') % In.size()].Ty})
    Count = Count || !Ty ? Count : countLanes(Ty, 1);
  for (auto [Role, Each] : zip(Roles, In)) {
    if (Role == 'd') {
      Form.Data.push_back(std::move(Each));
    } else if (Role == 'p') {
      Form.Inactive = Each.Value;
    } else if (Role == 'l' && Each.Ty) {
      if (!Each.Value[0].Known)
        return std::nullopt;
      Length = Each.Value[0].Bits.getLimitedValue();
    } else if (Role == 'm' || Role == 'z') {
      if (Each.Value.size() != Count)
        return std::nullopt;
      for (const Lane &One : Each.Value)
        Form.IsActive.push_back(One.Known && One.Bits[0]);
      if (Role == 'z')
        Form.Inactive.assign(Count, {APInt(1, 0)});
    }
  }
  if (Length < Count)
    Form.IsActive.resize(Count, true);
  for (size_t Index = Length; Index < Form.IsActive.size(); ++Index)
    Form.IsActive[Index] = false;
  return Form;
}

MaybeLanes NodeValues::compute(const DagTrace::Term &Node, unsigned Result,
                               const Plain &Form, Filler Fill) {
  Type *Ty = typeOf(Node.Types[Result]);
  if (!Ty)
    return std::nullopt;
  const NodeRequest R = {Node, Form.Name, Result, Ty, Form.Data, Fill};
  MaybeLanes Value = moveLanes(R);
  if (!Value && Node.Name != Form.Name)
    Value = moveAsTargetsDo(R, layout());
  if (Value)
    return Value->size() == R.count() ? Value : std::nullopt;
  Value = runAsIr(R);
  if (!Value || Value->size() != R.count())
    return std::nullopt;
  // An instruction has a result where the IR has none, as for a long shift.
  for (const auto &[Index, Each] : enumerate(*Value))
    if (Form.IsOfTarget && !Each.Known &&
        (Form.IsActive.empty() || Form.IsActive[Index]) &&
        all_of(Form.Data, [Index](const Operand &One) {
          return Index >= One.Value.size() || One.Value[Index].Known;
        }))
      return std::nullopt;
  return Value;
}

} // namespace lanefuzz
