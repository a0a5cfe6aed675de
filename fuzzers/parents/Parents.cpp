#include "fuzzers/parents/Parents.h"

#include "ir/FastMath.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

/// Whether \p I leaves much of what follows it with no result to compare.
static bool isVague(const Instruction &I) {
  return hasFastMathFlags(I) ||
         (isa<BinaryOperator, CastInst, ExtractElementInst>(I) &&
          any_of(I.operand_values(), IsaPred<UndefValue>));
}

uint32_t priceOf(const Program &P) {
  constexpr unsigned OfAnyCompile = 15;
  const bool IsVague = any_of(P.module(), [](const Function &F) {
    return any_of(instructions(F), isVague);
  });
  return (OfAnyCompile + costOf(P.module())) * (IsVague ? 2 : 1) *
         (P.Config.has("global-isel") || P.Config.get("O") == "0" ? 4 : 1);
}

Parents::Parents(const JobContext &Context, Random &Rng)
    : Aimed(Context.Options.focus(), Context.State.Reached,
            Context.State.Shelf),
      Options(Context.Options), State(Context.State), Rng(Rng),
      HasFocus(!Context.Options.focus().Edges.empty()) {}

void Parents::startLine(StringRef Suggested) {
  constexpr unsigned PercentAimed = 80, PercentRare = 65;
  IsCentred = !Options.Centres.empty() && Rng.percent(HasFocus ? 25 : 60);
  if (IsCentred) {
    Input Centre = Rng.pick(Options.Centres);
    Centre.Config = Options.Configs.adopt(Centre.Config)
                        .value_or(Options.Configs.pick(Rng));
    Goal.reset();
    StaysNear = true;
    return Line.restart(Centre.encode());
  }
  Goal = HasFocus && Rng.percent(PercentAimed) ? Aimed.pick(Rng) : std::nullopt;
  // On the way to a patch, a shape has yet to be built.
  StaysNear = Goal && Rng.percent(50);
  if (!Goal && Rng.percent(PercentRare)) {
    Goal = State.Rare.pick(State.Shelf, Rng);
    StaysNear = Goal && !HasFocus && Rng.percent(70);
  }
  Line.restart(Goal ? Goal->Bytes : Suggested);
}

bool Parents::needsLatePasses() const {
  return HasFocus ? Aimed.isAfterSelection() && Rng.percent(80)
                  : Goal && Goal->IsLate;
}

std::string Parents::pickDonor() {
  return State.Rare.pick(State.Shelf, Rng).value_or(Lead()).Bytes;
}

void Parents::add(const Sample &Compiled, const Program &P) {
  State.Rare.note(Compiled, State.Shelf);
  if (HasFocus)
    Aimed.keep(P, Compiled, Rng);
}

void Parents::addStored(ArrayRef<uint32_t> Features, StringRef Bytes) {
  Goal.reset();
  StaysNear = IsCentred = false;
  Line.restart(Bytes);
  if (const Program *P = pick())
    add({Bytes, Features, priceOf(*P), /*StoppedEarly=*/false}, *P);
}

void Parents::addMutant(const Sample &Compiled, Program Mutant, bool IsNew) {
  add(Compiled, Mutant);
  if (Goal && !is_contained(Compiled.Features, Goal->Feature))
    return noteMiss();
  // A smaller input with the same feature is the better lead.
  const bool IsCheapest =
      Goal && State.Shelf.costOf(Goal->Feature) == Compiled.Cost;
  Line.extend(std::move(Mutant), Goal ? IsCheapest : IsNew && !IsCentred);
}

void Parents::noteMiss() {
  if (!Goal)
    return;
  State.Rare.noteMiss(Goal->Feature);
  Aimed.noteMiss(Goal->Feature);
}

} // namespace lanefuzz
