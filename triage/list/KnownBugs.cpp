#include "triage/list/KnownBugs.h"

#include "execution/harness/Subject.h"
#include "support/Files.h"
#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<KnownBugs> KnownBugs::parse(StringRef Text) {
  static const RE2 Spaces(R"([\t\p{Zs}]+)");
  static const RE2 Id("[0-9a-f]{6,10}");
  static const RE2 Quoted(R"(["'`](.*)["'`])");
  KnownBugs Result;
  const std::string Plain = replaceAll(decodeText(Text), Spaces, " ");
  unsigned Number = 0;
  for (const StringRef Whole : split(Plain, '\n')) {
    ++Number;
    const auto [Before, Note] = Whole.split(" #");
    std::string Subject = Before.trim().str();
    matches(Before.trim(), Quoted, Subject);
    if (Subject.empty() || Subject.front() == '#')
      continue;
    Mute &Added =
        Result.Mutes.emplace_back(Mute{Subject, nullptr, Note.trim().str()});
    if (Subject.size() > 2 && Subject.front() == '/' && Subject.back() == '/') {
      Added.Pattern = std::make_shared<RE2>(
          Subject.substr(1, Subject.size() - 2), RE2::Quiet);
      if (!Added.Pattern->ok())
        return failure("line " + Twine(Number) +
                       ": bad pattern: " + Added.Pattern->error());
    } else if (!matches(Subject, Id) &&
               !parseName<Verdict>(StringRef(Subject).split(": ").first)) {
      // A line that can never match would leave its bug unmuted without a word.
      return failure("line " + Twine(Number) +
                     ": expected an id or at least its first 6 digits, a "
                     "signature or a /pattern/, then "
                     "perhaps ' # note'");
    }
  }
  return Result;
}

absl::StatusOr<KnownBugs> KnownBugs::load(const std::string &Path) {
  if (Path.empty())
    return KnownBugs();
  LET_OR_RETURN(Text, readFile(Path, DefaultMaxInputMegabytes));
  return about(Path, parse(Text));
}

KnownBugs KnownBugs::amongIds(function_ref<bool(StringRef)> Has) const {
  KnownBugs Result = *this;
  for (Mute &Each : Result.Mutes)
    Each.MayBeOfSignature = !Has(Each.Exact);
  return Result;
}

std::optional<std::string> KnownBugs::noteFor(const Finding &Record) const {
  const std::string OfSignature = idOf(Record.Signature);
  std::vector<std::string> Ids = Record.FormerIds;
  Ids.push_back(Record.Id);
  transform(Record.proofs(), std::back_inserter(Ids), idOf);
  for (const auto &[Exact, Pattern, Note, MayBeOfSignature] : Mutes)
    if (auto Names = [&](StringRef Id) { return Id.starts_with(Exact); };
        Pattern
            ? occurs(Record.Signature, *Pattern) ||
                  occurs(Record.Title, *Pattern) ||
                  (!Record.Headline.empty() &&
                   occurs(Record.Headline, *Pattern))
            : any_of(Ids, Names) ||
                  (MayBeOfSignature && (Exact == OfSignature ||
                                        Exact == idOf(Record.Like.BroadKey))) ||
                  Exact == Record.Signature)
      return Note;
  return std::nullopt;
}

} // namespace lanefuzz
