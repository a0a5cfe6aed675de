#include "corpus/reports/Commands.h"

#include "ir/RunLine.h"
#include "support/Pattern.h"

#include "corpus/reports/Prose.h"
#include "targets/Backend.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

Flags codegenFlags(ArrayRef<std::string> Arguments) {
  static const RE2 AboutOutput(
      "x|run-pass|filetype|asm-verbose|show-mc-.*|debug.*|stats.*|time-passes|("
      "stop|start)"
      "-(after|before)|pass-remarks.*|simplify-mir|disable-verify|.*"
      "symbolication|enable-new-pm|.*-print.*|.*-dump.*|" +
      patternOfAll(&Backend::PrintingOptions));
  std::vector<std::string> Dropped;
  const Flags All = Flags::parse(Arguments, &Dropped).value_or(Flags());
  Flags Kept = All;
  // It may be a value that clang takes, or a slip.
  if (All.has("march") &&
      Triple::getArchTypeForLLVMName(All.get("march")) == Triple::UnknownArch)
    Kept.erase("march");
  for (const Flags::Option &Option : All.options())
    if (matches(Option.Name, AboutOutput))
      Kept.erase(Option.Name);
  return Kept;
}

/// The architecture that a value of clang's -march stands for, or nothing.
static std::string architectureOf(StringRef March) {
  for (const Backend *Each : allBackends())
    if (std::string Name = Each->Spelling.ArchitectureOf(March); !Name.empty())
      return Name;
  return "";
}

/// The features that a value of -march or -mcpu adds.
static std::vector<std::string> featuresOf(StringRef Value) {
  std::vector<std::string> Features;
  for (const Backend *Each : allBackends())
    append_range(Features, Each->Spelling.FeaturesOf(Value));
  return Features;
}

Flags translateClang(ArrayRef<std::string> Given) {
  std::vector<std::string> Arguments = Given, Words, Implied;
  erase(Arguments, "-Xclang");
  for (size_t Index = 0; Index < Arguments.size(); ++Index) {
    auto [Name, Value] = StringRef(Arguments[Index]).ltrim('-').split('=');
    const bool TakesNext =
        is_contained({"target", "triple", "target-cpu", "target-feature",
                      "target-abi", "mllvm"},
                     Name);
    if (!Arguments[Index].starts_with("-"))
      continue;
    if (TakesNext && Value.empty() && Index + 1 < Arguments.size())
      Value = Arguments[++Index];

    if (Name == "target" || Name == "triple")
      Words.push_back("-mtriple=" + Value.str());
    else if (Name == "mcpu" || Name == "target-cpu")
      Words.push_back("-mcpu=" + Value.split('+').first.str());
    else if (Name == "target-feature")
      Words.push_back("-mattr=" + Value.str());
    else if (Name == "mabi" || Name == "target-abi")
      Words.push_back("-target-abi=" + Value.str());
    else if (Name == "mllvm")
      Words.push_back(Value.str());
    else if (Name == "fglobal-isel")
      Words.insert(Words.end(), {"-global-isel", "-global-isel-abort=0"});
    else if (Name == "fno-global-isel")
      Words.emplace_back("-global-isel=0");
    // A command for llc may come here too, if it has the -march of clang.
    else if (is_contained({"O0", "O1", "O2", "O3", "mtriple", "mattr"}, Name))
      Words.push_back(Arguments[Index]);
    else if (is_contained({"O", "Os", "Oz", "Og", "Ofast"}, Name))
      Words.emplace_back("-O2");

    if (Name == "march" || Name == "mcpu")
      Words.push_back("-mattr=" + join(featuresOf(Value), ","));
    if (Name == "march" && !architectureOf(Value).empty())
      Implied = {"-mtriple=" + architectureOf(Value)};
    for (const Backend *Each : allBackends())
      if (Name == Each->Spelling.ClangLengthOption &&
          isDigit(Value.empty() ? ' ' : Value.front()))
        Words.push_back(
            ("-" + Each->Scalable.LengthOption + "min=" + Value.rtrim('+'))
                .str());
  }
  append_range(Implied, Words);
  return codegenFlags(Implied);
}

std::vector<Flags> flagsOfTest(StringRef Text) {
  static const RE2 ExpectsFailure(R"((?m)^;+\s*RUN:\s*not\s)");
  std::vector<Flags> Found;
  for (const auto &Arguments :
       findRunLines(replaceAll(Text.str(), ExpectsFailure, "; RUN: #")))
    if (Flags Config = codegenFlags(Arguments); !is_contained(Found, Config))
      Found.push_back(std::move(Config));
  return Found;
}

namespace {

struct Mention {
  size_t Line;
  Flags Config;
};

} // namespace

/// The flags of the command in \p Line, which may stand in prose.
static Flags readCommand(StringRef Line) {
  static const RE2 Program(
      R"((?:^|[\s`'"(/\\$%])(llc|clang(?:\+\+)?)(?:-[\d.]+|\.exe)?"?\s+([^`]*))",
      RE2::Latin1);
  static const RE2 Options(
      R"((?:^|[\s`(])(--?(?:mtriple|mattr|march|mcpu|target)[= ].*))",
      RE2::Latin1);
  // Punctuation that ends a sentence or a quotation is not part of an option.
  static const RE2 Punctuation(R"([.,:'")]+(\s|$)|[`*])", RE2::Latin1);
  static const RE2 Target(R"((^|\s)--?target[= ])", RE2::Latin1);
  static const RE2 March(R"((?:^|\s)-march=(\S+))", RE2::Latin1);
  static const RE2 Quote(R"(["'])", RE2::Latin1);
  std::string Name, Rest;
  if (!Line.contains('-'))
    return {};
  // In "llc fails with `llc -O0`", the last mention has the options.
  for (std::string Next, Tail;
       consumeNext(Line, Program, Next, Tail) &&
       (Rest.find('-') == std::string::npos || Rest.empty());) {
    std::tie(Name, Rest) = std::tie(Next, Tail);
    if (Rest.find('-') == std::string::npos)
      Rest.clear();
  }
  if (Rest.empty() && !occurs(Line, Options, Rest))
    return {};
  const std::vector<std::string> Words =
      splitCommand(replaceAll(replaceAll(Rest, Punctuation, " "), Quote, ""));
  std::string Architecture;
  return Name.starts_with("clang") || occurs(Rest, Target) ||
                 (occurs(Rest, March, Architecture) &&
                  !architectureOf(Architecture).empty())
             ? translateClang(Words)
             : codegenFlags(Words);
}

static std::vector<Mention> findMentions(ArrayRef<ReportLine> Lines) {
  std::vector<Mention> Found;
  for (size_t Index = 0; Index < Lines.size(); ++Index) {
    const size_t Start = Index;
    const std::string Command = joinContinued(Lines, Index);
    if (Flags Config = readCommand(Command); !Config.options().empty())
      Found.push_back({Start, std::move(Config)});
  }
  return Found;
}

/// What \p Source says outside its commands and its modules.
static std::string proseOf(const Report &Source, ArrayRef<Snippet> Snippets,
                           ArrayRef<Mention> Mentions) {
  std::string Text = Source.Title;
  BitVector IsCode(Source.Lines.size());
  for (const Snippet &Each : Snippets)
    IsCode.set(Each.Begin, Each.End);
  for (const Mention &Each : Mentions)
    IsCode.set(Each.Line);
  for (const auto &[Index, Line] : enumerate(Source.Lines))
    if (!IsCode[Index])
      Text += "\n" + Line.Text;
  return Text;
}

static bool namesTarget(const Flags &Config) {
  return Config.has("mtriple") || Config.has("march");
}

std::vector<std::vector<Flags>> findFlags(const Report &Source,
                                          ArrayRef<Snippet> Snippets) {
  const std::vector<Mention> Mentions = findMentions(Source.Lines);
  auto Between = [&](size_t Begin, size_t End) {
    auto From = [&](size_t Line) {
      return partition_point(
          Mentions, [&](const Mention &Each) { return Each.Line < Line; });
    };
    return ArrayRef(Mentions).slice(From(Begin) - Mentions.begin(),
                                    From(End) - From(Begin));
  };
  // A report puts each command either before its module, or after it.
  const bool CommandsLead = Snippets.size() > 1 &&
                            !Between(0, Snippets.front().Begin).empty() &&
                            Between(Snippets.back().End, SIZE_MAX).empty();
  const auto Targeted = find_if(
      Mentions, [](const Mention &Each) { return namesTarget(Each.Config); });
  const std::string Said = proseOf(Source, Snippets, Mentions);
  const Flags InProse = codegenFlags(optionsInProse(Said));
  const std::string Titled = architectureOfReport(Source.Title, Said);

  std::vector<std::vector<Flags>> Result;
  for (const auto &[Index, Piece] : enumerate(Snippets)) {
    std::string Text;
    for (size_t Line = Piece.Begin; Line < Piece.End; ++Line)
      Text += Source.Lines[Line].Text + "\n";
    std::vector<Flags> &Choices = Result.emplace_back();
    for (const auto &Arguments : findRunLines(Text))
      Choices.push_back(codegenFlags(Arguments));
    const ArrayRef<Mention> Before =
        Between(Index ? Snippets[Index - 1].End : 0, Piece.Begin);
    const ArrayRef<Mention> After = Between(
        Piece.End,
        Index + 1 < Snippets.size() ? Snippets[Index + 1].Begin : SIZE_MAX);
    for (const ArrayRef<Mention> Near :
         {Between(Piece.Begin, Piece.End), CommandsLead ? Before : After,
          Before, ArrayRef(Mentions).take_front(8)}) {
      if (!Choices.empty() || Near.empty())
        continue;
      // A report may show a command that passes, and then the one that fails.
      constexpr size_t MaxCommands = 4;
      const bool AnyNamesTarget = any_of(
          Near, [](const Mention &Each) { return namesTarget(Each.Config); });
      for (const Mention &Each : Near)
        if (namesTarget(Each.Config) == AnyNamesTarget &&
            Choices.size() < MaxCommands && !is_contained(Choices, Each.Config))
          Choices.push_back(Each.Config);
    }
    Choices.resize(std::max<size_t>(Choices.size(), 1));

    // The prose may as well speak of a way round the bug, so both are tried.
    if (const Flags With = InProse.overriddenBy(Choices.front());
        none_of(Choices, [&](const Flags &Each) {
          return InProse.overriddenBy(Each).options().size() ==
                 Each.options().size();
        }))
      Choices.insert(Choices.begin(), With);

    static const RE2 OwnTriple(R"((?m)^target triple\s*=\s*"\w)");
    for (Flags &Config : Choices) {
      if (namesTarget(Config) || occurs(Text, OwnTriple))
        continue;
      if (Targeted != Mentions.end())
        Config = Targeted->Config.overriddenBy(Config);
      else if (!Titled.empty())
        Config.set("mtriple", Titled);
    }
  }
  return Result;
}

} // namespace lanefuzz
