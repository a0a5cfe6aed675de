#include "triage/blame/CallOrder.h"

#include "codegen/probe/Breakpoints.h"
#include "codegen/probe/Stacks.h"
#include "support/Pattern.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace lanefuzz {

bool editsCode(StringRef Code) {
  // Without arguments, getNode() only looks into a value.
  static const RE2 Edit(
      R"(\b(getMachineNode|SelectNodeTo|BuildMI|build[A-Z]\w*|setDesc|eraseFromParent|Create[A-Z]\w*)\(|\bgetNode\(([^)]|$)|return DAG\.get)",
      RE2::Latin1);
  return occurs(Code, Edit);
}

/// The edits of \p In, and those of its calls that the machine code still has.
/// A helper that only answers a question gives its own.
static void addCalls(const LlvmTree &Source, const Definition &In,
                     const StringSet<> &Kept, unsigned Depth,
                     std::vector<StringRef> &Calls) {
  for (const StringRef Name :
       calleesIn(In.Text.substr(In.Text.find('{')), /*WithMembers=*/true)) {
    if (Kept.contains(Name) || editsCode(Name.str() + "(")) {
      Calls.push_back(Name);
      continue;
    }
    for (const Definition &Helper : Source.named(Name))
      if (Depth > 0 && Helper.File == In.File && !editsCode(Helper.Text))
        addCalls(Source, Helper, Kept, Depth - 1, Calls);
  }
}

/// Their longest common subsequence, in which the first calls count most.
static double likeness(ArrayRef<StringRef> Left, ArrayRef<StringRef> Right) {
  std::vector<double> Row(Right.size() + 1), Above = Row;
  for (const auto &[Place, Each] : enumerate(Left)) {
    std::swap(Row, Above);
    for (const auto &[Index, Other] : enumerate(Right))
      Row[Index + 1] = std::max(
          {Row[Index], Above[Index + 1],
           Each == Other
               ? Above[Index] + 1 / (8.0 + static_cast<double>(Place + Index))
               : 0});
  }
  return Row.back();
}

/// How alike two sequences of calls are on both sides of one call in each.
static double likenessAround(ArrayRef<StringRef> Left, size_t InLeft,
                             ArrayRef<StringRef> Right, size_t InRight) {
  constexpr size_t Reach = 7;
  return likeness(to_vector(reverse(Left.take_front(InLeft).take_back(Reach))),
                  to_vector(reverse(Right.take_front(InRight)))) +
         likeness(Left.drop_front(InLeft).take_front(Reach),
                  Right.drop_front(InRight));
}

std::vector<const Definition *> familyOf(const LlvmTree &Source,
                                         const Definition &Host) {
  StringSet<> Called;
  for (const LinkedFunction &Each : functionsNamed(Host.lastName()))
    for (const DirectCall &Call : directCallsIn(Each.Start, Each.End))
      Called.insert(Call.Callee);
  SetVector<const Definition *, std::vector<const Definition *>> Family;
  Family.insert(&Host);
  for (size_t Next = 0; Next < Family.size(); ++Next)
    for (const StringRef Name : calleesIn(Family[Next]->Text))
      for (const Definition &Helper : Source.named(Name))
        if (Helper.File == Host.File && !Called.contains(Name))
          Family.insert(&Helper);
  return Family.takeVector();
}

const Definition *findByCalls(const LlvmTree &Source, const Definition &Host,
                              uintptr_t Site) {
  std::vector<StringRef> Made;
  size_t Own = 0;
  for (const LinkedFunction &Each : functionsNamed(Host.lastName()))
    if (Each.Start < Site && Site <= Each.End)
      for (const DirectCall &Call : directCallsIn(Each.Start, Each.End)) {
        Made.push_back(Call.Callee);
        Own += Call.ReturnAddress < Site;
      }
  StringSet<> Kept;
  Kept.insert(Made.begin(), Made.end());
  const std::vector<const Definition *> Family = familyOf(Source, Host);
  const Definition *Best = nullptr;
  double BestFit = 0;
  for (const Definition &Each : make_pointee_range(Family)) {
    std::vector<StringRef> Calls;
    addCalls(Source, Each, Kept, /*Depth=*/2, Calls);
    for (const auto &[Index, Name] : enumerate(Calls))
      if (Own < Made.size() && (Name == Made[Own] || !Kept.contains(Name)))
        if (const double Fit = likenessAround(Made, Own, Calls, Index);
            Fit > BestFit)
          std::tie(Best, BestFit) = std::pair(&Each, Fit);
  }
  return Best;
}

} // namespace lanefuzz
