#include "fuzzers/aim/Ancestry.h"

#include "codegen/probe/Breakpoints.h"
#include "support/Pattern.h"
#include "support/Random.h"
#include "triage/blame/CallOrder.h"
#include "triage/blame/LlvmSource.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

std::vector<LinkedFunction> codeOf(StringRef Name) {
  const auto [Class, Last] =
      Name.contains("::") ? Name.rsplit("::") : std::pair(StringRef(), Name);
  std::vector<LinkedFunction> Found;
  copy_if(functionsNamed(Last), std::back_inserter(Found),
          [&](const LinkedFunction &Each) {
            return !StringRef(Each.Mangled).contains("lanefuzz") &&
                   StringRef(Each.Mangled)
                       .contains(Class.substr(Class.rfind(':') + 1));
          });
  return Found;
}

/// Whether \p Caller calls \p Callee in a statement of its outermost block,
/// before it edits anything.
static bool alwaysAsks(const Definition &Caller, const Definition &Callee) {
  const size_t Place = Caller.Text.find(Callee.lastName().str() + "(");
  const StringRef Before = Caller.Text.take_front(Place);
  const size_t End = Before.find_last_of(";{}");
  return !editsCode(Before) && occurs(Caller.Text.substr(End),
                                      compiled(R"(\A.(\s*//.*)*\s*\n  [^ ])"));
}

Ancestry::Ancestry(const Definition &Inlined, const LlvmTree &Source)
    : Inlined(Inlined), Source(Source) {
  constexpr size_t MaxFunctions = 40;
  SmallSetVector<const Definition *, 8> Left;
  Left.insert(&Inlined);
  SmallPtrSet<const Definition *, 8> Dependent = {&Inlined};
  for (size_t Next = 0; Next < std::min(Left.size(), MaxFunctions); ++Next) {
    const Definition &Each = *Left[Next];
    const bool Acts = editsCode(Each.Text);
    if (Acts && Dependent.contains(&Each))
      Actors.push_back(&Each);
    if (!codeOf(Each.Name).empty()) {
      Hosts.push_back(&Each);
      continue;
    }
    for (const Definition *Caller : Source.callersOf(Each))
      if (Left.insert(Caller) && !Acts && Dependent.contains(&Each) &&
          alwaysAsks(*Caller, Each))
        Dependent.insert(Caller);
  }
  for (const StringRef Name : calleesIn(Inlined.Text))
    for (const Definition &Helper : Source.named(Name))
      if (editsCode(Helper.Text) &&
          Source.callersOf(Helper) == std::vector{&Inlined})
        Actors.push_back(&Helper);
}

bool Ancestry::claims(const SeenStep &Step) const {
  enum : uint8_t { Unknown, Yes, No };
  const uint64_t Key = stableHash(
      Step.Site, Step.Matched.empty() ? 0 : xxh3_64bits(Step.Matched.front()));
  std::atomic<uint8_t> &Answer = (*Answers)[Key % Answers->size()];
  auto HasItsActor = [&](const Definition *Host) {
    return any_of(codeOf(Host->Name),
                  [&](const LinkedFunction &Code) {
                    return Code.Start < Step.Site && Step.Site <= Code.End;
                  }) &&
           is_contained(Actors, helperBehind(Step, *Host, Source));
  };
  if (Answer == Unknown)
    Answer = any_of(Hosts, HasItsActor) ? Yes : No;
  return Answer == Yes;
}

std::vector<uintptr_t> Ancestry::ownCalls() const {
  std::vector<uintptr_t> Addresses;
  const std::vector<StringRef> Own =
      calleesIn(Inlined.Text, /*WithMembers=*/true);
  for (const Definition *Host : Hosts) {
    StringSet<> OfOthers;
    for (const Definition *Each : familyOf(Source, *Host))
      for (const StringRef Name :
           Each == &Inlined ? std::vector<StringRef>()
                            : calleesIn(Each->Text, /*WithMembers=*/true))
        OfOthers.insert(Name);
    for (const LinkedFunction &Code : codeOf(Host->Name))
      for (const DirectCall &Call : directCallsIn(Code.Start, Code.End))
        if (is_contained(Own, Call.Callee) && !OfOthers.contains(Call.Callee))
          Addresses.push_back(Call.Address);
  }
  return Addresses;
}

} // namespace lanefuzz
