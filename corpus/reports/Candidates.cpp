#include "corpus/reports/Candidates.h"

#include "corpus/reports/Commands.h"
#include "support/Pattern.h"
#include "support/Status.h"

#include "corpus/LlvmTests.h"
#include "corpus/reports/Links.h"
#include "corpus/reports/SourceSnippets.h"
#include "corpus/source/Lowering.h"
#include "corpus/source/SourceFile.h"
#include "ir/Mir.h"
#include "ir/RunLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"

using namespace llvm;

namespace lanefuzz {

/// Puts the line of the user's file in place of the line of the snippet.
static absl::Status locate(const absl::Status &Error,
                           ArrayRef<ReportLine> Lines) {
  static const RE2 Place(R"((?s)line (\d+): (.*))");
  size_t Number = 1;
  std::string Message = messageOf(Error);
  matches(messageOf(Error), Place, Number, Message);
  return failure(
      "line " +
      Twine(Lines[std::clamp<size_t>(Number, 1, Lines.size()) - 1].Number) +
      ": " + Message);
}

static Candidate readC(const SourceCode &Code, const ReadingOptions &Options) {
  const absl::StatusOr<Lowered> Made =
      lower(Code, Options.Trailing, Options.Frontend);
  if (!Made.ok())
    return {.Module = Made.status()};
  Candidate Found = readModule(Made->In.Ir, {Made->In.Config}, {});
  Found.Source = Made->Source;
  return Found;
}

/// Leaves out the lines that clang takes for no code, such as a sentence or a
/// command that touches it.
static Candidate readAmidProse(SourceCode &Code,
                               const ReadingOptions &Options) {
  constexpr unsigned MaxStrayLines = 12;
  for (unsigned Dropped = 0;; ++Dropped) {
    Candidate Found = readC(Code, Options);
    size_t Line = 0;
    const std::optional<std::string> Less =
        !Found.Module.ok() && Dropped < MaxStrayLines &&
                occurs(messageOf(Found.Module.status()),
                       compiled(R"(^line (\d+):)"), Line)
            ? withoutStrayLine(Code.Text, Line)
            : std::nullopt;
    if (!Less)
      return Found;
    Code.Text = *Less;
  }
}

/// Returns whether \p Source has C that is meant to be compiled.
static bool readSources(const Report &Source, const ReadingOptions &Options,
                        const CandidateVisitor &Visit) {
  bool HasAny = false;
  for (auto &[Ways, HasOptions] : findSources(Source))
    for (SourceCode &Code : Ways) {
      Code.Text = Ways.front().Text;
      Candidate Found = readAmidProse(Code, Options);
      // Reports quote other programs too, and LLVM's own source.
      if (!Found.Module.ok() && !HasOptions &&
          messageOf(Found.Module.status()).starts_with("line "))
        continue;
      HasAny = true;
      std::tie(Found.Report, Found.Url, Found.State) =
          std::tie(Source.Name, Source.Url, Source.State);
      Visit.OnModule(std::move(Found));
    }
  return HasAny;
}

constexpr const char
    *IsMir = "is MIR, with no command of llc that says which passes to run",
    *HasNothing = "defines no function in LLVM IR";

static bool holdsMir(StringRef Text) {
  static const RE2 Body(R"((?m)^[\s>]*body:\s+\|)", RE2::Latin1);
  return occurs(Text, Body);
}

/// Why a report with \p Text gave nothing.
static const char *describeEmpty(StringRef Text) {
  if (Text.contains("godbolt.org/") || Text.contains("compiler-explorer.com/"))
    return "has only a link to Compiler Explorer, which is not followed; a "
           "full link holds its source";
  return HasNothing;
}

/// Nothing unless \p Text holds MIR and a command for it.
static std::optional<Candidate> readMir(StringRef Text,
                                        const Flags &Overrides) {
  static const RE2 Documents(
      R"((?m)^(---(?: \|)?[ \t]*\n(?:(?:[ \t#].*|\w+:.*|---.*|\.\.\.)?\n)*))",
      RE2::Latin1),
      Command(
          R"(\bllc(?:-\d+)? ([^\n`]*-(?:run-pass|start-before|start-after)[^\n`]*))",
          RE2::Latin1);
  std::string Mir, Arguments;
  const std::string Whole =
      replaceAll(Text.str() + "\n", compiled(R"(\\\n#\s*RUN:)"), "");
  for (StringRef Rest = Whole;
       consumeNext(Rest, Documents, Mir) && !looksLikeMir(Mir);)
    ;
  if (!looksLikeMir(Mir) ||
      !(occurs(Whole, Command, Arguments) || Overrides.has("run-pass")))
    return std::nullopt;
  Words Dropped;
  Flags Config = Flags::parse(splitCommand(Arguments), &Dropped)
                     .value_or(Flags())
                     .overriddenBy(Overrides);
  Config.set("x", "mir");
  Candidate Found = {.Module = Program::parse({Config, Mir})};
  if (Found.Module.ok())
    Found.Configs = {Found.Module->Config};
  return Found;
}

static std::string indented(ArrayRef<ReportLine> Lines) {
  std::string Text;
  for (const ReportLine &Each : Lines)
    Text += std::string(Each.Indent, ' ') + Each.Text + "\n";
  return Text;
}

static void readSnippets(Report Source, const ReadingOptions &Options,
                         const CandidateVisitor &Visit) {
  const std::string Text =
      join(map_range(Source.Lines, std::mem_fn(&ReportLine::Text)), "\n");
  if (std::optional<Candidate> Found =
          holdsMir(Text) ? readMir(indented(Source.Lines), Options.Overrides)
                         : std::nullopt) {
    std::tie(Found->Report, Found->Url, Found->State) =
        std::tie(Source.Name, Source.Url, Source.State);
    Visit.OnModule(std::move(*Found));
    if (!StringRef(indented(Source.Lines)).contains("\ndefine "))
      return;
  }
  std::vector<Snippet> Snippets = findSnippets(Source.Lines);
  if (Snippets.empty()) {
    append_range(Source.Lines, expandLinks(Source.Lines));
    Snippets = findSnippets(Source.Lines);
  }
  // The IR at the head of MIR is only a stub.
  erase_if(Snippets, [&](const Snippet &Piece) {
    return Piece.Begin > 0 &&
           StringRef(Source.Lines[Piece.Begin - 1].Text).starts_with("--- |");
  });
  if (Snippets.empty()) {
    if (!readSources(Source, Options, Visit))
      Visit.OnNoIr(Source.Name, holdsMir(Text) ? IsMir : describeEmpty(Text));
    return;
  }
  for (const auto &[Piece, Given] :
       zip(Snippets, findFlags(Source, Snippets))) {
    const ArrayRef<ReportLine> Lines =
        ArrayRef(Source.Lines).slice(Piece.Begin, Piece.End - Piece.Begin);
    Candidate Found =
        readModule(join(map_range(Lines, std::mem_fn(&ReportLine::Text)), "\n"),
                   Given, Options.Overrides);
    std::tie(Found.Report, Found.Url, Found.State) =
        std::tie(Source.Name, Source.Url, Source.State);
    if (!Found.Module.ok())
      Found.Module = locate(Found.Module.status(), Lines);
    Visit.OnModule(std::move(Found));
  }
}

static bool hasRunLine(StringRef Text) {
  static const RE2 RunLine(R"((?m)^[ \t]*;+[ \t]*RUN:)");
  return occurs(Text, RunLine);
}

bool isTest(StringRef Text) {
  static const RE2 TwoFunctions(R"((?ms)^\s*define\b.*^\s*define\b)",
                                RE2::Latin1);
  return hasRunLine(Text) &&
         (Text.contains("FileCheck") || occurs(Text, TwoFunctions));
}

absl::Status forEachCandidate(const std::string &Path, StringRef Bytes,
                              const ReadingOptions &Options,
                              const CandidateVisitor &Visit) {
  const Flags &Overrides = Options.Overrides;
  if (holdsSource(Path)) {
    const absl::StatusOr<SourceCode> Code =
        readSource(Path, std::max<uint64_t>(DefaultMaxInputMegabytes,
                                            Bytes.size() / Megabyte + 1));
    Visit.OnModule(Code.ok() ? readC(*Code, Options)
                             : Candidate{.Module = Code.status()});
    return absl::OkStatus();
  }
  if (Bytes.size() >= 4 && isBitcode(Bytes.bytes_begin(), Bytes.bytes_end())) {
    LET_OR_RETURN(Stored, Input::decode(Bytes));
    Visit.OnModule(readModule(Stored.Ir, {Stored.Config}, Overrides));
    return absl::OkStatus();
  }
  const std::string Text = decodeText(Bytes);
  if (StringRef(Text).contains('\0')) {
    Visit.OnNoIr("", HasNothing);
    return absl::OkStatus();
  }
  if (looksLikeMir(Text)) {
    if (std::optional<Candidate> Found = readMir(Text, Overrides))
      Visit.OnModule(std::move(*Found));
    else
      Visit.OnNoIr("", IsMir);
    return absl::OkStatus();
  }
  if (Path.ends_with(".ll") && hasRunLine(Text)) {
    Candidate Found = readTest(Text, Overrides);
    Found.IsTest = isTest(Text);
    Visit.OnModule(std::move(Found));
    return absl::OkStatus();
  }
  LET_OR_RETURN(Reports, readReports(Text));
  if (Reports.empty())
    Visit.OnNoIr("", HasNothing);
  for (const Report &Each : Reports)
    readSnippets(Each, Options, Visit);
  return absl::OkStatus();
}

} // namespace lanefuzz
