#include "triage/versions/Condition.h"

#include "ir/MainOperations.h"
#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "triage/reach/OtherTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// The values of one property with which it is wrong.
struct Tally {
  void note(std::optional<bool> IsWrong, const std::string &Value) {
    if (IsWrong == true)
      Wrong.push_back(Value);
    AnyIsRight |= IsWrong == false;
  }
  std::string list() const {
    return Wrong.size() == 1
               ? Wrong.front()
               : join(drop_end(Wrong), ", ") + " or " + Wrong.back();
  }

  std::vector<std::string> Wrong;
  bool AnyIsRight = false;
};
} // namespace

static std::string describeTypes(const Failure &Small, const Toolchain &Tools) {
  Type *Main = mainTypeOf(Small.P), *Own = Main->getScalarType();
  const ElementCount Count = Main->isVectorTy()
                                 ? cast<VectorType>(Main)->getElementCount()
                                 : ElementCount::getFixed(1);
  auto IsWrongOn = [&](Type *Element,
                       ElementCount Lanes) -> std::optional<bool> {
    if (Element == Own && Lanes == Count)
      return true;
    const std::optional<Program> Other = retyped(Small.P, Element, Lanes);
    const Outcome Got =
        Other && mainTypeOf(*Other) == (Main->isVectorTy()
                                            ? VectorType::get(Element, Lanes)
                                            : Element)
            ? judgeExecution(Tools, *Other, {}, /*RunsMain=*/false).outcome()
            : Outcome::NotJudged;
    return Got == Outcome::Wrong || Got == Outcome::Right
               ? std::optional(Got == Outcome::Wrong)
               : std::nullopt;
  };
  Tally Lanes, Elements;
  for (const unsigned Each :
       std::set{2U, 4U, 8U, 16U, Count.getKnownMinValue()})
    if (Main->isVectorTy())
      Lanes.note(IsWrongOn(Own, ElementCount::get(Each, Count.isScalable())),
                 std::to_string(Each));
  SmallVector<Type *> Kin = Own->isPointerTy() || Own->isVoidTy()
                                ? SmallVector<Type *>()
                                : kinOf(Own);
  if (!is_contained(Kin, Own))
    Kin.insert(Kin.begin(), Own);
  for (Type *Each : Kin)
    Elements.note(IsWrongOn(Each, Count), "`" + nameOf(Each) + "`");
  const std::string OfElements =
      (Elements.AnyIsRight && !Lanes.AnyIsRight ? "only " : "") +
      Elements.list();
  if (!Main->isVectorTy())
    return (Elements.AnyIsRight ? "" : "on ") + OfElements;
  return (Lanes.AnyIsRight ? "only " : "") + Lanes.list() +
         (Count.isScalable() ? " times vscale" : "") + " lanes of " +
         OfElements;
}

std::string findCondition(const Failure &Small, const Toolchain &Tools) {
  const Program &P = Small.P;
  const Function *Body = firstBodyOf(P);
  if (!Body || Small.Found.IsOfWholeProgram)
    return "";
  // The reduction has tried each of these without.
  std::vector<std::string> Parts = {describeTypes(Small, Tools)};
  for (const auto &[Holds, Words] :
       {std::pair(!P.Config.triple().isLittleEndian(), "only big-endian"),
        {usesGlobalIsel(P.Config), "only with GlobalISel"},
        {Machine::of(P.Config, Body).isStreaming() ||
             mayRunInEitherMode(P.Config, *Body),
         "only in streaming or streaming-compatible code"}})
    if (Holds)
      Parts.emplace_back(Words);
  return join(Parts, ", and ");
}

} // namespace lanefuzz
