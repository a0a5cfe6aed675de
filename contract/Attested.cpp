#include "contract/Attested.h"

#include "absl/strings/str_replace.h"
#include "compat/Version.h"
#include "ir/IntrinsicSignature.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <set>

using namespace llvm;

namespace lanefuzz {

asm(".pushsection .rodata\nlanefuzz_attested: .incbin \"" LANEFUZZ_ATTESTED
    "\"\n.byte 0\n.popsection");
extern const char AttestedText[] asm("lanefuzz_attested");

namespace {
/// A line `@<flags>` starts the calls of a machine. Each other has the
/// releases, an intrinsic, its immediates and its overloads. In an overload,
/// `#` stands for each of the lane counts that follow a colon.
struct Table {
  Table() {
    std::set<unsigned> Releases;
    for (const StringRef Line : split(AttestedText, '\n'))
      if (StringRef Rest = Line; Rest.consume_front("# Releases: "))
        for (const StringRef Each : split(Rest, ' '))
          Releases.insert(std::stoi(Each.str()));
    const auto Later =
        Releases.upper_bound(parseVersion(llvmVersion()).getMajor());
    const std::string Release =
        Later == Releases.begin() ? "" : std::to_string(*std::prev(Later));

    for (const StringRef Line : split(AttestedText, '\n')) {
      SmallVector<StringRef, 4> Fields;
      Line.split(Fields, '\t');
      if (Line.starts_with("@"))
        Machines.push_back(Flags::fromString(Line.drop_front()));
      else if (Fields.size() == 4)
        add(Fields[1], Fields[2], Fields[3],
            is_contained(split(Fields[0], ' '), Release));
    }
  }

  void add(StringRef Base, StringRef Values, StringRef Overloads, bool Counts) {
    AttestedCall Row = {"", &Machines.back()};
    for (const StringRef Place : split(Values, ' ')) {
      if (Place.empty())
        continue;
      Row.Immediates.emplace_back();
      for (const StringRef Number : split(Place, ','))
        to_integer(Number, Row.Immediates.back().emplace_back());
    }
    for (const StringRef Each : split(Overloads, ' ')) {
      const auto [Suffix, LaneCounts] = Each.split(':');
      for (const StringRef Lanes :
           split(LaneCounts.empty() ? StringRef("") : LaneCounts, ',')) {
        Row.Name = "llvm." + Base.str() +
                   absl::StrReplaceAll(Suffix.str(), {{"#", Lanes.str()}});
        std::vector<unsigned> &Places = ByName[Row.Name];
        if (Counts) {
          Places.push_back(Calls.size());
          Calls.push_back(Row);
        }
      }
    }
  }

  std::deque<Flags> Machines;
  std::vector<AttestedCall> Calls;
  StringMap<std::vector<unsigned>> ByName;
};
} // namespace

static const Table &table() {
  static const Table Read;
  return Read;
}

ArrayRef<AttestedCall> attestedCalls() { return table().Calls; }

bool hasAttestedTypes(const CallBase &Call) {
  return table().ByName.contains(Call.getCalledFunction()->getName());
}

bool isAttestedOnOtherTypes(const CallBase &Call) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  return !hasAttestedTypes(Call) &&
         any_of(table().ByName.keys(), [&](StringRef Name) {
           return Name.starts_with(Intrinsic::getBaseName(ID)) &&
                  compat::findIntrinsic(Name) == ID;
         });
}

bool isAttestedOn(const AttestedCall &Row, const Machine &Target) {
  static DenseMap<std::pair<const Flags *, const Machine *>, bool> Answers;
  const auto [Answer, IsNew] = Answers.try_emplace({Row.Machine, &Target});
  // A feature that this LLVM does not know may have another name here.
  if (IsNew && checkMachine(*Row.Machine).ok()) {
    const Machine &Least = Machine::of(*Row.Machine);
    Answer->second = &Least.backend() == &Target.backend() &&
                     Least.pointerBits() == Target.pointerBits() &&
                     Least.isStreaming() == Target.isStreaming() &&
                     all_of(Least.features().keys(), [&](StringRef Feature) {
                       return Target.has(Feature);
                     });
  }
  return Answer->second;
}

bool isAttested(const CallBase &Call, const Flags &Config) {
  const auto Found = table().ByName.find(Call.getCalledFunction()->getName());
  if (Found == table().ByName.end() ||
      mayRunInEitherMode(Config, *Call.getFunction()))
    return false;
  const SmallVector<std::optional<uint64_t>> Given = immediateValuesOf(Call);
  return any_of(Found->second, [&](unsigned Place) {
    const AttestedCall &Row = table().Calls[Place];
    return isAttestedOn(Row, Machine::of(Config, Call.getFunction())) &&
           std::ranges::equal(Given, Row.Immediates,
                              [](const auto &Value, const auto &Seen) {
                                return Value && is_contained(Seen, *Value);
                              });
  });
}

} // namespace lanefuzz
