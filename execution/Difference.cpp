#include "execution/Difference.h"

#include "execution/Slots.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string spell(const Value &Parameter) {
  std::string Text;
  raw_string_ostream Stream(Text);
  Parameter.printAsOperand(Stream, /*PrintType=*/false);
  return Text;
}

/// The type of the last value that is stored through \p Pointer itself.
static Type *elementBehind(const Value &Pointer) {
  for (const User *Each : Pointer.users())
    if (Type *Data = Each->getOperand(0)->getType();
        Each->getType()->isVoidTy() && Each->getOperand(0) != &Pointer &&
        !Data->isAggregateType() && storedAs(Data) == Data)
      return Data->getScalarType();
  return Type::getInt8Ty(Pointer.getContext());
}

std::optional<Difference>
findDifference(const Harness &Calls, const Trial &Expected, StringRef Actual) {
  const StringRef Bytes = Expected.Heap.bytes(), Known = Expected.Heap.known();
  size_t Wrong = 0;
  while (Wrong < Bytes.size() &&
         ((Bytes[Wrong] ^ Actual[Wrong]) & Known[Wrong]) == 0)
    ++Wrong;
  if (Wrong == Bytes.size())
    return std::nullopt;

  constexpr size_t Shown = 16;
  Type *Element = Type::getInt8Ty(Calls.function().getContext());
  auto Width = [&]() -> size_t { return Expected.Heap.bitsFor(Element) / 8; };
  std::string What = "memory that it has no pointer to";
  size_t Start = Wrong, End = Bytes.size();
  for (const Harness::Slot &Place : Calls.slots()) {
    const size_t SlotEnd =
        Place.Offset + countLanes(Place.Ty, Expected.VScale) *
                           Expected.Heap.bitsFor(storedAs(Place.Ty)) / 8;
    if (Place.Parameter || Wrong < Place.Offset || Wrong >= SlotEnd)
      continue;
    Element = storedAs(Place.Ty)->getScalarType();
    Start = Place.Offset + alignDown(Wrong - Place.Offset, Shown * Width());
    End = SlotEnd;
    What =
        formatv("the result, from lane {0}", (Start - Place.Offset) / Width());
  }
  for (const auto &[Owner, Offset, Size] : Calls.objects()) {
    if (!Owner || Wrong < Offset || Wrong >= Offset + Size)
      continue;
    Element = elementBehind(*Owner);
    Start = Offset + alignDown(Wrong - Offset, 32);
    End = std::min(End, Offset + alignTo(Size, Width()));
    What = formatv("memory at {0:x}, behind {1}", Memory::Base + Start,
                   spell(*Owner));
  }

  const size_t Length = alignDown(
      std::min(End - Start, std::max<size_t>(32, Shown * Width())), Width());
  auto Show = [&](StringRef Label, StringRef From, StringRef Mask) {
    Lanes Value =
        Expected.Heap.decode(From.substr(Start, Length), Mask, Element);
    Type *Shape = FixedVectorType::get(Element, Value.size());
    const std::string Hex = describe(Value, Shape, /*InHex=*/true);
    // Of a NaN some bits are known, which is enough to call it one.
    for (Lane &Each : Value)
      Each.Known |=
          Element->isFloatingPointTy() && floatOf(Each.Bits, Element).isNaN();
    return formatv("{0,-9} {1}\n  in hex: {2}\n", Label, describe(Value, Shape),
                   Hex)
        .str();
  };
  return Difference{Start, Length, What,
                    Show("Expected:", Bytes, Known.substr(Start, Length)),
                    Show("Actual:", Actual, std::string(Length, '\xFF'))};
}

std::string describeArguments(const Harness &Calls, const Trial &Call) {
  std::string Text;
  for (const auto &[Parameter, Value] :
       zip(Calls.function().args(), Call.Arguments)) {
    Text += spell(Parameter) + " =";
    ArrayRef<Lane> Rest = Value;
    for (Type *Leaf : leavesOf(Parameter.getType())) {
      Text +=
          " " + describe(Rest.take_front(countLanes(Leaf, Call.VScale)), Leaf);
      Rest = Rest.drop_front(countLanes(Leaf, Call.VScale));
    }
    Text += "\n";
  }
  return Text;
}

} // namespace lanefuzz
