#include "corpus/reports/Prose.h"

#include "support/Pattern.h"
#include "targets/Backend.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

/// Empty unless \p Text points to just one backend.
static std::string architectureOfWords(StringRef Text) {
  std::vector<std::string> Named;
  for (const Backend *Each : allBackends())
    if (occurs(Text, RE2("(?i)" + Each->Spelling.Words.str(), RE2::Latin1)))
      Named.push_back(
          Triple::getArchTypeName(Each->Architectures.front()).str());
  return Named.size() == 1 ? Named.front() : "";
}

static std::string architectureInProse(StringRef Prose) {
  // People also call an architecture what clang's -march does.
  std::string Text = Prose.str();
  static const RE2 Word(R"(\b([A-Za-z]+\d\w*))", RE2::Latin1);
  for (std::string Each; consumeNext(Prose, Word, Each);)
    for (const Backend *Owner : allBackends())
      if (const std::string Name =
              Owner->Spelling.ArchitectureOf(StringRef(Each).lower());
          !Name.empty())
        Text += " " + Name;
  std::set<StringRef> Usual, Special;
  for (const Backend *Each : allBackends())
    for (const Triple::ArchType Arch : Each->Architectures)
      if (const StringRef Name = Triple::getArchTypeName(Arch);
          occurs(Text, RE2("(?i)\\b" + Name.str() + "\\b", RE2::Latin1)))
        (Arch == Each->Architectures.front() ? Usual : Special).insert(Name);
  const std::set<StringRef> &Named = Special.empty() ? Usual : Special;
  return Named.size() == 1 ? Named.begin()->str() : "";
}

std::string architectureOfReport(StringRef Title, StringRef Text) {
  const std::string Named = architectureInProse(Text),
                    Tagged = architectureOfWords(Title);
  if (Named.empty())
    return Tagged.empty() ? architectureOfWords(Text) : Tagged;
  return Tagged.empty() ||
                 findBackend(Triple(Tagged)) == findBackend(Triple(Named))
             ? Named
             : Tagged;
}

std::vector<std::string> optionsInProse(StringRef Text) {
  static const RE2 Tag(R"((?i)\[(globalisel|gisel)\])", RE2::Latin1),
      Option(R"((?:^|[\s`'"(])--?((\w+)-[\w-]*\w(?:=[\w.+-]*\w)?))",
             RE2::Latin1);
  std::vector<std::string> Words(occurs(Text, Tag), "-global-isel");
  StringRef Rest = Text;
  for (std::string Whole, First; consumeNext(Rest, Option, Whole, First);)
    if (is_contained({"global", "fast", "force"}, First) ||
        any_of(allBackends(),
               [&](const Backend *Each) { return Each->Prefix == First; })) {
      // One that lacks its value must not take the next.
      if (const absl::StatusOr<Flags> One = Flags::parse({"-" + Whole});
          One.ok())
        append_range(Words, One->arguments());
    }
  return Words;
}

} // namespace lanefuzz
