#include "execution/reference/LengthCalls.h"

#include "ir/IntrinsicSignature.h"
#include "support/Pattern.h"
#include "targets/Backend.h"

using namespace llvm;

namespace lanefuzz {

static const Backend &ownerOf(const CallBase &Call) {
  return familyOfIntrinsic(Call.getCalledFunction()->getName())->backend();
}

/// The name of the intrinsic, less its prefix.
static StringRef shortNameOf(const CallBase &Call) {
  const StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  return Name.substr(familyOfIntrinsic(Name)->Intrinsics.Prefix.size());
}

static Lanes recast(ArrayRef<Lane> Value, Type *From, Type *To, const Step &S) {
  return From == To ? Value.vec()
                    : unpack(pack(Value, From, S.layout()), To, S.layout());
}

/// The operands are the length that is wanted, if there is one, and the codes
/// for the width of an element and for the size of a group of registers.
static MaybeLanes setLength(const Step &S) {
  const uint64_t Width = S.number(S.In.size() - 2),
                 Group = S.number(S.In.size() - 1);
  // No machine has to take an element that is wider than its share of 64 bits.
  if (Width > 3 || Group > 7 || Group == 4 || (Group > 4 && Width + 5 > Group))
    return std::nullopt;
  const uint64_t Bits = uint64_t{S.VScale} *
                        ownerOf(cast<CallBase>(S.I)).Scalable.GranuleBits,
                 Most = (Group < 4 ? Bits << Group : Bits >> (8 - Group)) >>
                        (3 + Width);
  if (S.In.size() == 2)
    return Lanes{S.integer(Most)};
  if (!S.In[0][0].Known)
    return S.unknown();
  return Lanes{S.integer(
      S.number(0) >= 2 * Most ? Most : S.Choice->grant(S.number(0), Most))};
}

static MaybeLanes extractField(const Step &S) {
  Type *Field = fieldsOf(S.type(0)).front();
  const size_t Size = countLanes(Field, S.VScale);
  if (S.number(1) >= S.In[0].size() / Size ||
      size_t{S.count()} * widthOf(S.type()) != 8 * Size)
    return std::nullopt;
  return recast(S.In[0].slice(S.number(1) * Size, Size), Field, S.type(), S);
}

static MaybeLanes insertField(const Step &S) {
  Type *Field = fieldsOf(S.type()).front();
  const Lanes Bytes = recast(S.In[1], S.type(1), Field, S);
  if (Bytes.size() != countLanes(Field, S.VScale) ||
      S.number(2) >= S.In[0].size() / Bytes.size())
    return std::nullopt;
  Lanes Result = S.In[0].vec();
  copy(Bytes, &Result[S.number(2) * Bytes.size()]);
  return Result;
}

/// The operands are the fields, the pointer, perhaps a stride or indices,
/// perhaps a mask, and the length. A masked load has a policy next, and a tuple
/// has the logarithm of its elements' width last.
static MaybeLanes access(const Step &S) {
  const auto &Call = cast<CallBase>(S.I);
  std::string Direction, Strided, Indexed, UntilFault, Masked;
  matches(shortNameOf(Call), compiled(ownerOf(Call).Segments.Accesses),
          Direction, Strided, Indexed, UntilFault, Masked);
  const bool Loads = !S.type()->isVoidTy(), IsTuple = hasFields(S.type(0));
  const unsigned Pointer = find_if(Call.args(),
                                   [](const Value *Each) {
                                     return Each->getType()->isPointerTy();
                                   }) -
                           Call.arg_begin(),
                 Mask = Pointer + 1 + !(Strided + Indexed).empty(),
                 LengthOperand = Mask + !Masked.empty();
  if (Pointer == 0 || LengthOperand >= S.In.size() ||
      (IsTuple && S.number(S.In.size() - 1) - 3 > 3))
    return std::nullopt;
  Type *Stored = IsTuple ? fieldsOf(S.type(0)).front() : S.type(0);
  Type *Element = IsTuple ? Type::getIntNTy(Call.getContext(),
                                            1U << S.number(S.In.size() - 1))
                          : Stored->getScalarType();
  std::vector<Lanes> Fields;
  for (const ArrayRef<Lane> Operand : ArrayRef(S.In).take_front(Pointer))
    for (size_t Start = 0, Size = countLanes(Stored, S.VScale);
         Start < Operand.size(); Start += Size)
      Fields.push_back(recast(Operand.slice(Start, Size),
                              Stored->getScalarType(), Element, S));

  const uint64_t Most = Fields[0].size(), Asked = S.number(LengthOperand),
                 Bytes = widthOf(Element) / 8;
  if (!S.In[LengthOperand][0].Known || !Bytes ||
      (Asked > Most && Asked < 2 * Most) ||
      any_of(seq(Pointer + 1, LengthOperand), [&](unsigned Each) {
        return !allKnown(S.In[Each].take_front(std::min(Asked, Most))) ||
               (S.type(Each)->isVectorTy() && S.In[Each].size() != Most);
      }))
    return std::nullopt;
  const uint64_t Length = std::min(Asked, Most),
                 Policy =
                     Loads && !Masked.empty() ? S.number(LengthOperand + 1) : 0;
  for (size_t Index = 0; Index < Most; ++Index) {
    const bool IsActive =
        Index < Length && (Masked.empty() || S.In[Mask][Index].Bits.isOne());
    Lane Address = S.In[Pointer][0];
    Address.Bits +=
        !Indexed.empty()   ? S.In[Pointer + 1][Index].Bits.zextOrTrunc(64)
        : !Strided.empty() ? S.In[Pointer + 1][0].Bits.sextOrTrunc(64) * Index
                           : APInt(64, Index * Fields.size() * Bytes);
    for (Lanes &Field : Fields) {
      if (!IsActive) {
        Field[Index].Known &= !(Policy & (Index < Length ? 2 : 1));
      } else if (!Loads) {
        if (!S.Heap.store(Address, Element, Field[Index], Align(Bytes)))
          return std::nullopt;
      } else if (const MaybeLanes Loaded =
                     S.Heap.load(Address, Element, 1, Align(Bytes))) {
        Field[Index] = Loaded->front();
      } else {
        return std::nullopt;
      }
      Address.Bits += Bytes;
    }
  }
  Lanes Result;
  for (const Lanes &Field : Loads ? ArrayRef(Fields) : ArrayRef<Lanes>())
    append_range(Result, recast(Field, Element, Stored->getScalarType(), S));
  // The emulator stops early only at a fault, and none has come.
  if (!UntilFault.empty())
    Result.push_back({APInt(widthOf(S.type(LengthOperand)), Length)});
  return Result;
}

MaybeLanes (*findLengthCall(const CallBase &Call))(const Step &) {
  static DenseMap<Intrinsic::ID, MaybeLanes (*)(const Step &)> Known;
  const auto [Entry, IsNew] = Known.try_emplace(Call.getIntrinsicID());
  if (IsNew && familyOfIntrinsic(Call.getCalledFunction()->getName())) {
    const SegmentAccesses &Rules = ownerOf(Call).Segments;
    const StringRef Name = shortNameOf(Call);
    Entry->second = Name == Rules.Insert                        ? insertField
                    : Name == Rules.Extract                     ? extractField
                    : matches(Name, compiled(Rules.SetsLength)) ? setLength
                    : matches(Name, compiled(Rules.Accesses))   ? access
                                                                : nullptr;
  }
  return Entry->second;
}

} // namespace lanefuzz
