#include "mutators/generate/sweep/Grammar.h"

#include "mutators/generate/sweep/Gathering.h"

using namespace llvm;

namespace lanefuzz {

std::set<Form> formsOf(const Machine &Target, ArrayRef<Form> Elements,
                       ArrayRef<unsigned> Lanes, unsigned MaxBits) {
  LLVMContext Context;
  std::set<Form> Forms(Elements.begin(), Elements.end());
  for (const Form &Element : Elements)
    for (const unsigned Count : Lanes)
      for (const bool IsScalable : {false, true})
        if (const Form Each = {Element.Is, Element.Width, Count, IsScalable};
            Each.bits() <= MaxBits && Each.Width <= 64 &&
            (!IsScalable ||
             (Target.hasScalableVectors() && isPowerOf2_32(Count) &&
              Count <= 64 && Count >= Target.backend().Scalable.FewestLanes &&
              Target.supports(Each.in(Context)))))
          Forms.insert(Each);
  return Forms;
}

std::vector<Form> everydayElements() {
  return {Form::integer(1),  Form::integer(8),  Form::integer(16),
          Form::integer(32), Form::integer(64), {Form::Float, 32},
          {Form::Float, 64}};
}

const Grammar &Grammar::of(std::set<Form> Forms, bool IsFull,
                           std::vector<CallShape> Calls) {
  static std::map<std::tuple<std::set<Form>, bool, std::vector<CallShape>>,
                  Grammar>
      Made;
  const auto [Entry, IsNew] =
      Made.try_emplace({std::move(Forms), IsFull, std::move(Calls)});
  Grammar &Rules = Entry->second;
  if (IsNew)
    std::tie(Rules.Forms, Rules.IsFull, Rules.Calls) = Entry->first;
  return Rules;
}

const Grammar &Grammar::everyday(const Machine &Target) {
  static std::map<const Machine *, const Grammar *> Known;
  const Grammar *&Rules = Known[&Target];
  if (!Rules)
    Rules = &of(formsOf(Target, everydayElements(), {2, 4, 8, 16, 32}, 512));
  return *Rules;
}

ArrayRef<Move> Grammar::movesOf(Form Of, Form Earlier) const {
  Earlier = Of.relevantPartOf(Earlier);
  const auto [Entry, IsNew] = Moves.try_emplace({Of, Earlier});
  if (IsNew)
    Entry->second = Gathering(*this, Of, Earlier).Moves;
  return Entry->second;
}

std::vector<Join> Grammar::joinsOf(Form Of) const {
  return Gathering(*this, Of, {}).Joins;
}

std::vector<Move> Grammar::branchesOf(Form Of) const {
  return Gathering(*this, Of, {}).Branches;
}

ArrayRef<std::pair<Form, const Move *>>
Grammar::producersOf(Form Result) const {
  auto AddFrom = [&](Form Root) {
    for (const Move &Each : movesOf(Root))
      Producers[Each.Result].emplace_back(Root, &Each);
  };
  if (Producers.empty()) {
    AddFrom({Form::Pointer});
    for_each(Forms, AddFrom);
  }
  return Producers[Result];
}

} // namespace lanefuzz
