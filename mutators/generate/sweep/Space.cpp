#include "mutators/generate/sweep/Space.h"

using namespace llvm;

namespace lanefuzz {

/// The same move on other arguments, and the next one on other or on the same.
constexpr uint64_t TwinWays = 3;

Space::Space(const Grammar &Rules, std::vector<Form> Starts,
             std::vector<Step> Plan)
    : Rules(Rules), Roots(std::move(Starts)), Steps(std::move(Plan)) {
  for (const Form &Root : Roots)
    Ends.push_back(size() + countFrom(0, Root, {}));
}

uint64_t Space::countFrom(size_t Place, Form Of, Form Earlier) {
  if (Place == Steps.size() || Steps[Place] == Step::Store)
    return 1;
  const Fork &Next = forkAt(Place, Of, Earlier);
  return Next.Ends.empty() ? 0 : Next.Ends.back();
}

const Space::Fork &Space::forkAt(size_t Place, Form Of, Form Earlier) {
  Earlier = Of.relevantPartOf(Earlier);
  const auto [Found, IsNew] = Forks.try_emplace({Place, Of, Earlier});
  Fork &Made = Found->second;
  if (!IsNew)
    return Made;
  uint64_t Count = 0;
  if (Steps[Place] == Step::Move) {
    Made.Moves = Rules.movesOf(Of, Earlier);
  } else if (Steps[Place] == Step::Branch) {
    Made.Moves = Made.Branches = Rules.branchesOf(Of);
  } else {
    Made.Joins = Rules.joinsOf(Of);
    Made.Partners =
        Steps[Place] == Step::Twin ? TwinWays : Rules.producersOf(Of).size();
  }
  for (const Move &Each : Made.Moves)
    Made.Ends.push_back(Count += countFrom(Place + 1, Each.Result, Of));
  for (const Join &Each : Made.Joins)
    Made.Ends.push_back(Count +=
                        Made.Partners * countFrom(Place + 1, Each.Result, Of));
  return Made;
}

/// The choice that \p Number falls in. Leaves its number within that.
static size_t choose(ArrayRef<uint64_t> Ends, uint64_t &Number) {
  const size_t Choice = upper_bound(Ends, Number) - Ends.begin();
  Number -= Choice ? Ends[Choice - 1] : 0;
  return Choice;
}

Program Space::write(uint64_t Number, const Program &Sibling) {
  Program P = Sibling.emptySibling();
  FunctionEditor Editor(FunctionEditor::createEmpty(P.module()));
  Pen B(Editor);
  Form Of = Roots[choose(Ends, Number)], Earlier;
  B.Last = B.argument(Of);
  ArrayRef<Move> LastMoves;
  auto Apply = [&](const Move &Chosen, Value *To) {
    Pen Other(Editor);
    Other.SetInsertPoint(B.GetInsertPoint());
    Other.Last = To;
    return Chosen.Write(Other);
  };
  for (size_t Place = 0; Place < Steps.size(); ++Place) {
    if (Steps[Place] == Step::Store) {
      if (Of.Is != Form::Void && !(Of.isMask() && Of.Lanes)) {
        B.CreateAlignedStore(B.Last, B.argument(B.getPtrTy()), Align(1));
        Of = {};
      }
      break;
    }
    const Fork &Next = forkAt(Place, Of, Earlier);
    const size_t Choice = choose(Next.Ends, Number);
    Value *Made = nullptr;
    if (!Next.Moves.empty()) {
      LastMoves = Next.Moves.drop_front(Choice);
      Made = LastMoves.front().Write(B);
      Earlier = std::exchange(Of, LastMoves.front().Result);
    } else {
      const uint64_t Way = Number % Next.Partners;
      Number /= Next.Partners;
      Value *Partner = nullptr;
      if (Steps[Place] == Step::Join) {
        const auto &[Root, First] = Rules.producersOf(Of)[Way];
        Partner = Apply(*First, B.argument(Root));
      } else {
        const Move *Like =
            find_if(LastMoves.drop_front(Way > 0),
                    [&](const Move &Each) { return Each.Result == Of; });
        Partner = Apply(Like == LastMoves.end() ? LastMoves.front() : *Like,
                        Way == 2 ? B.Earlier : B.argument(Earlier));
      }
      Made = Next.Joins[Choice].Write(B, B.Last, Partner);
      Earlier = std::exchange(Of, Next.Joins[Choice].Result);
    }
    B.Earlier = std::exchange(B.Last, Made);
  }
  if (Of.Is != Form::Void)
    Editor.setResult(B.Last);
  Editor.finish(/*KeepUnusedArguments=*/false);
  return P;
}

} // namespace lanefuzz
