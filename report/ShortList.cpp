#include "report/ShortList.h"

#include "support/Pattern.h"
#include "targets/Backend.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

ShortList::ShortList(ArrayRef<Entry> Entries, size_t Top) {
  const bool AreAllGaps = all_of(Entries, std::mem_fn(&Entry::isGap));
  StringSet<> Shown;
  for (const Entry &Each : Entries) {
    const TargetFamily *Family = findFamily(Each.Record.Target);
    const auto Leader = find_if(Each.Related, [&](const std::string &Id) {
      return Shown.contains(Id);
    });
    const bool IsApart = Each.isGap() && Each.isOpen() && Family && !AreAllGaps;
    if (Leader != Each.Related.end())
      Beside[*Leader].push_back(&Each);
    else if (IsApart)
      Gaps[Family->backend().Name].push_back(&Each);
    else
      (Leading.size() < Top ? Leading : Rest).push_back(&Each);
    if (Leader == Each.Related.end() && (Rest.empty() || Rest.back() != &Each))
      Shown.insert(Each.Record.Id);
  }
}

std::string ShortList::describeRest() const {
  MapVector<StringRef, unsigned> Counts;
  for (const Entry *Each : Rest)
    ++Counts[Each->isOpen()               ? nameOf(Each->Record.Priority)
             : Each->Record.isConfirmed() ? nameOf(Each->Status)
                                          : "unconfirmed"];
  return formatv(
      "And {0} more: {1}.", Rest.size(),
      join(map_range(Counts,
                     [](const auto &Each) {
                       return formatv("{0} {1}", Each.second, Each.first).str();
                     }),
           ", "));
}

std::string ShortList::describeGap(const Entry &Gap) {
  constexpr size_t MaxNamed = 4;
  static const RE2 Subject(
      R"(.*: (?:llvm\.(?:experimental\.)?)?((?:atomic )?\S+) on <.*)");
  std::set<std::string> Names;
  for (const Finding &Member : Gap.Members)
    if (std::string Name; Member.Reach.Kind == ReachKind::Gap &&
                          matches(Member.Title, Subject, Name))
      Names.insert(Name);
  if (Names.empty() || Gap.Record.Like.Cause.empty())
    return Gap.Record.Title;
  return join(ArrayRef(to_vector(Names)).take_front(MaxNamed), ", ") +
         (Names.size() > MaxNamed ? " and more" : "") + " on " +
         StringRef(Gap.Record.Like.Cause).rsplit(" on ").second.str();
}

} // namespace lanefuzz
