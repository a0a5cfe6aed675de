#include "mutators/generate/sweep/Gathering.h"

using namespace llvm;

namespace lanefuzz {

Gathering::Gathering(const Grammar &Rules, Form Of, Form Earlier)
    : Rules(Rules), Of(Of), Earlier(Earlier), Width(Of.Width) {
  if (Of.Is == Form::Pointer)
    Rules.Calls.empty() ? addAccesses() : addCopies();
  if (Of.Is <= Form::Pointer)
    return;
  for (const CallShape &Shape : Rules.Calls)
    addCall(Shape);
  if (!Rules.Calls.empty())
    return;
  Of.isMask()    ? addForMasks()
  : Of.isFloat() ? addForFloats()
                 : addForIntegers();
  addCasts();
  addChoices();
  Of.Lanes ? addForVectors() : addForScalars();
  addEndings();
}

void Gathering::add(Form Result, std::function<Value *(Pen &)> Write,
                    bool Applies) {
  if (Applies && has(Result))
    Moves.push_back({Result, std::move(Write)});
}

void Gathering::addJoin(Form Result, const Binary &Write, unsigned Own) {
  if (!has(Result) || (Own & Rare && !Rules.IsFull))
    return;
  Joins.push_back({Result, Write});
  add(Result,
      [=](Pen &B) { return Write(B, B.Last, B.argument(B.Last->getType())); });
  add(
      Result,
      [=](Pen &B) { return Write(B, B.argument(B.Last->getType()), B.Last); },
      Own & Ordered && Earlier.Is != Form::Void);
  add(
      Result, [=](Pen &B) { return Write(B, B.Last, B.Earlier); },
      Earlier == Of && !(Own & (Amount | Divisor)));
  add(Result, [=](Pen &B) { return Write(B, B.Last, B.Last); }, Rules.IsFull);
}

} // namespace lanefuzz
