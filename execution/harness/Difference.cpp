#include "execution/harness/Difference.h"

#include "execution/harness/Slots.h"
#include "llvm/ADT/StringExtras.h"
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
        (Data->isIntOrIntVectorTy() || Data->isFPOrFPVectorTy() ||
         Data->isPtrOrPtrVectorTy()) &&
        storedAs(Data) == Data)
      return Data->getScalarType();
  return Type::getInt8Ty(Pointer.getContext());
}

/// For a lane of which only the bits of \p Mask are defined.
static std::string inBits(const APInt &Bits, const APInt &Mask) {
  std::string Text = "0b";
  for (const unsigned Bit : reverse(seq(Bits.getBitWidth())))
    Text += !Mask[Bit] ? '?' : Bits[Bit] ? '1' : '0';
  return Text;
}

static std::optional<Difference> findWrongSum(const Trial &Expected,
                                              StringRef Actual) {
  for (const auto &[Offset, Element, Count, Width, Total] :
       Expected.Heap.sums()) {
    const size_t Size = size_t{Count} * widthOf(Element) / 8;
    const Lanes Value = Expected.Heap.decode(
        Actual.substr(Offset, Size), std::string(Size, '\xFF'), Element);
    if (const APInt Sum = sumOf(Value)->trunc(Width); Sum != Total.trunc(Width))
      return Difference{
          Offset,
          Size,
          "the sum of a partial reduction",
          "Expected: " + toString(Total.trunc(Width), 10, true) + "\n",
          formatv("Actual:   {0}, of {1}\n", toString(Sum, 10, true),
                  describe(Value, FixedVectorType::get(Element, Count))),
          widthOf(Element) / 8,
          /*IsOfNaNs=*/false,
          /*Twin=*/std::nullopt,
          Total.trunc(Width)};
  }
  return std::nullopt;
}

/// Two copies of one frozen value that differ.
static std::optional<Difference> findSplitValue(const Trial &Expected,
                                                StringRef Actual) {
  for (const auto &[First, Second, Size] : Expected.Heap.twins())
    if (Actual.substr(First, Size) != Actual.substr(Second, Size))
      return Difference{
          Second,
          Size,
          "a frozen value, of which two copies differ",
          "Expected: the bytes " + toHex(Actual.substr(First, Size)) + "\n",
          "Actual:   the bytes " + toHex(Actual.substr(Second, Size)) + "\n",
          /*LaneSize=*/1,
          /*IsOfNaNs=*/false,
          First};
  return std::nullopt;
}

static size_t firstWrongByte(const Memory &Expected, StringRef Actual) {
  const StringRef Bytes = Expected.bytes(), Known = Expected.known();
  size_t Wrong = Bytes == Actual ? Bytes.size() : 0;
  while (Wrong < Bytes.size() &&
         ((Bytes[Wrong] ^ Actual[Wrong]) & Known[Wrong]) == 0)
    ++Wrong;
  return Wrong;
}

std::optional<Difference>
findDifference(const Harness &Calls, const Trial &Expected, StringRef Actual) {
  const StringRef Bytes = Expected.Heap.bytes(), Known = Expected.Heap.known();
  const size_t Wrong = firstWrongByte(Expected.Heap, Actual);
  if (Wrong == Bytes.size()) {
    std::optional<Difference> Found = findWrongSum(Expected, Actual);
    return Found ? Found : findSplitValue(Expected, Actual);
  }
  if (any_of(Expected.Alternatives, [&](const Memory &Other) {
        return firstWrongByte(Other, Actual) == Bytes.size();
      }))
    return std::nullopt;

  constexpr size_t Shown = 16;
  Type *Element = Type::getInt8Ty(Calls.function().getContext());
  auto Width = [&]() -> size_t { return Expected.Heap.bitsFor(Element) / 8; };
  std::string What = "memory that it has no pointer to";
  size_t First = 0, Start = Wrong, End = Bytes.size();
  if (const size_t State = Calls.stateOffset();
      State && Wrong >= State &&
      none_of(Calls.objects(), [&](const Harness::Object &Each) {
        return Wrong >= Each.Offset;
      }))
    What = Wrong < State + TilesOffset
               ? formatv("ZT0, from byte {0} on", Wrong - State - TableOffset)
                     .str()
               : formatv("ZA, from byte {0} on", Wrong - State - TilesOffset)
                     .str();
  for (const Harness::Slot &Place : Calls.slots()) {
    const size_t SlotEnd =
        Place.Offset + countLanes(Place.Ty, Expected.VScale) *
                           Expected.Heap.bitsFor(Place.Stored) / 8;
    if (Place.Parameter || Wrong < Place.Offset || Wrong >= SlotEnd)
      continue;
    Element = Place.Stored->getScalarType();
    Start = Place.Offset + alignDown(Wrong - Place.Offset, Shown * Width());
    End = SlotEnd;
    What = "the result";
    if (Calls.slots().size() > 1 && !Calls.slots()[1].Parameter)
      What = formatv("part {0} of the result", &Place - Calls.slots().data());
    First = (Start - Place.Offset) / Width();
  }
  for (const auto &[Owner, Offset, Size] : Expected.Objects) {
    if (!Owner || Wrong < Offset || Wrong >= Offset + Size)
      continue;
    Element = elementBehind(*Owner);
    Start = Offset + alignDown(Wrong - Offset, 32);
    End = std::min(End, Offset + alignTo(Size, Width()));
    What = formatv("memory at {0:x}, behind {1}", Calls.base() + Start,
                   spell(*Owner));
  }

  const size_t Length = alignDown(
      std::min(End - Start, std::max<size_t>(32, Shown * Width())), Width());
  Lanes Wanted = Expected.Heap.decode(Bytes.substr(Start, Length),
                                      Known.substr(Start, Length), Element);
  const Lanes Got = Expected.Heap.decode(Actual.substr(Start, Length),
                                         std::string(Length, '\xFF'), Element);
  const Lanes Masks = Expected.Heap.decode(
      Known.substr(Start, Length), std::string(Length, '\xFF'), Element);
  std::vector<std::string> Numbers;
  bool IsOfNaNs = true;
  std::array<std::vector<std::string>, 2> Rows;
  for (const auto &[Index, Right, Real] : enumerate(Wanted, Got)) {
    const bool IsWrong =
        any_of(seq(Start + Index * Width(), Start + (Index + 1) * Width()),
               [&](size_t At) { return (Bytes[At] ^ Actual[At]) & Known[At]; });
    // Of a computed NaN some bits are known, which is enough to call it one.
    const bool IsNaN =
        Element->isFloatingPointTy() && floatOf(Right.Bits, Element).isNaN();
    const bool InHex =
        IsWrong && IsNaN && Right.Known && floatOf(Real.Bits, Element).isNaN();
    Right.IsOpenNaN = IsNaN && !Right.Known;
    Right.Known |= IsNaN;
    const bool InBits = IsWrong && !Right.Known;
    Rows[0].push_back(InBits ? inBits(Right.Bits, Masks[Index].Bits)
                             : describe(Right, Element, InHex));
    Rows[1].push_back(InBits ? inBits(Real.Bits, Masks[Index].Bits)
                             : describe(Real, Element, InHex));
    if (!IsWrong)
      continue;
    Numbers.push_back(std::to_string(First + Index));
    IsOfNaNs &= IsNaN && floatOf(Real.Bits, Element).isNaN();
    for (std::vector<std::string> &Row : Rows)
      Row.back() = "[" + Row.back() + "]";
  }
  const std::string From =
      First ? formatv(" (from lane {0} on)", First).str() : "";
  return Difference{Start,
                    Length,
                    What +
                        (Wanted.size() == 1
                             ? ""
                             : (Numbers.size() == 1 ? ", lane " : ", lanes ") +
                                   join(Numbers, ", ")),
                    "Expected: <" + join(Rows[0], ", ") + ">" + From + "\n",
                    "Actual:   <" + join(Rows[1], ", ") + ">\n",
                    Width(),
                    IsOfNaNs};
}

/// What the call found behind each pointer that it read through.
static std::string describeMemory(const Harness &Calls, const Trial &Call) {
  constexpr size_t Shown = 32;
  std::string Text;
  for (const auto &[Owner, Offset, Size] : Call.Objects) {
    const StringRef Bytes = Call.Heap.initial().substr(Offset, Size);
    if (!Owner || Bytes.find_first_not_of(Memory::Filler) == StringRef::npos)
      continue;
    Type *Element = Type::getInt8Ty(Owner->getContext());
    for (const User *Each : Owner->users())
      if (Type *Data = Each->getType();
          isa<Instruction>(Each) &&
          cast<Instruction>(Each)->mayReadFromMemory() &&
          (Data->isIntOrIntVectorTy() || Data->isFPOrFPVectorTy()) &&
          storedAs(Data) == Data)
        Element = Data->getScalarType();
    const size_t Width = widthOf(Element) / 8,
                 Start =
                     alignDown(Bytes.find_first_not_of(Memory::Filler), Width),
                 Count = divideCeil(
                     Bytes.find_last_not_of(Memory::Filler) + 1 - Start, Width),
                 Length = alignDown(std::min(std::min(Count, Shown) * Width,
                                             Bytes.size() - Start),
                                    Width);
    if (Length == 0)
      continue;
    const Lanes Value = Call.Heap.decode(Bytes.substr(Start, Length),
                                         std::string(Length, '\xFF'), Element);
    Text +=
        formatv("Memory at {0:x}, behind {1}: {2}{3}\n",
                Calls.base() + Offset + Start, spell(*Owner),
                describe(Value, FixedVectorType::get(Element, Value.size())),
                Count > Shown ? " and more" : "");
  }
  return Text;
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
  return Text + describeMemory(Calls, Call);
}

} // namespace lanefuzz
