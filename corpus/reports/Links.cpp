#include "corpus/reports/Links.h"

#include "absl/strings/escaping.h"
#include "support/Pattern.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace lanefuzz {

static std::string percentDecoded(StringRef Text) {
  std::string Result;
  for (size_t Index = 0; Index < Text.size(); ++Index) {
    uint8_t Byte = Text[Index];
    if (Byte == '%' && Index + 2 < Text.size() &&
        tryGetHexFromNibbles(Text[Index + 1], Text[Index + 2], Byte))
      Index += 2;
    Result += static_cast<char>(Byte);
  }
  return Result;
}

/// Undoes the base64 form of lz-string, which is LZW on UTF-16 with codes that
/// grow. Empty if it is damaged, or far larger than a link can be.
static std::string decompressed(StringRef Base64) {
  constexpr size_t MaxLength = 1 << 20;
  constexpr StringLiteral Digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  enum Code : uint8_t { NewByte, NewWord, End };
  size_t Position = 0;
  auto Read = [&](unsigned Width) {
    size_t Value = 0;
    for (unsigned Bit = 0; Bit < Width && Position < 6 * Base64.size();
         ++Bit, ++Position)
      Value |= (Digits.find(Base64[Position / 6]) >> (5 - Position % 6) & 1)
               << Bit;
    return Value;
  };
  std::vector<std::u16string> Known(End + 1);
  std::u16string Text, Last;
  while (Position < 6 * Base64.size() && Text.size() < MaxLength) {
    size_t Next = Read(Log2_64(Known.size()) + 1);
    if (Next == End) {
      std::string Result;
      convertUTF16ToUTF8String(
          ArrayRef(reinterpret_cast<const UTF16 *>(Text.data()), Text.size()),
          Result);
      return Result;
    }
    if (Next < End) {
      Known.emplace_back(1,
                         static_cast<char16_t>(Read(Next == NewByte ? 8 : 16)));
      Next = Known.size() - 1;
    }
    if (Next > Known.size() || (Next == Known.size() && Last.empty()))
      break;
    const std::u16string Piece =
        Next < Known.size() ? Known[Next] : Last + Last.front();
    if (!Last.empty())
      Known.push_back(Last + Piece.front());
    Text += Last = Piece;
  }
  return "";
}

/// The first value of \p Key in a state that is written as Rison.
static std::string risonField(StringRef State, StringRef Key) {
  static const RE2 Escape("!(.)", RE2::Latin1), Space(R"(\+)", RE2::Latin1);
  std::string Quoted, Bare;
  occurs(
      State,
      RE2("[(,]" + Key.str() + ":(?:'((?:[^'!]|!.)*)'|([^,)]*))", RE2::Latin1),
      Quoted, Bare);
  return replaceAll(percentDecoded(replaceAll(Quoted + Bare, Space, " ")),
                    Escape, R"(\1)");
}

namespace {
/// One compiler of a link, and the source that it is given.
struct Pane {
  std::string Source, Compiler, Options;
};
} // namespace

static std::vector<Pane> panesInRison(StringRef State) {
  static const RE2 Part(
      R"re(\(h:(\w+),i:(\((?:'(?:[^'!]|!.)*'|[^'])*?\)),l:)re", RE2::Latin1);
  std::map<std::string, std::string> Editors;
  std::vector<Pane> Panes;
  const StringRef Whole = State;
  for (std::string Kind, Fields; consumeNext(State, Part, Kind, Fields);)
    if (Kind == "codeEditor")
      Editors[risonField(Fields, "j")] = risonField(Fields, "source");
    else if (Kind == "compiler" || Kind == "executor")
      Panes.push_back({risonField(Fields, "source"),
                       risonField(Fields, "compiler"),
                       risonField(Fields, "options")});
  for (Pane &Each : Panes)
    Each.Source =
        Editors.size() == 1 ? Editors.begin()->second : Editors[Each.Source];
  if (Panes.empty())
    Panes = {{risonField(Whole, "source"), risonField(Whole, "compiler"),
              risonField(Whole, "options")}};
  return Panes;
}

static std::vector<Pane> panesInClientState(StringRef Base64) {
  constexpr size_t MaxLength = 1 << 20;
  std::string State;
  absl::WebSafeBase64Unescape(
      replaceAll(replaceAll(Base64.str(), R"(\+)", "-"), "/", "_"), &State);
  if (SmallVector<uint8_t> Plain;
      compression::zlib::isAvailable() &&
      !errorToBool(compression::zlib::decompress(arrayRefFromStringRef(State),
                                                 Plain, MaxLength)))
    State = toStringRef(Plain);
  const json::Value Json =
      expectedToOptional(json::parse(isNestedTooDeeply(State) ? "" : State))
          .value_or(nullptr);
  auto ListOf = [](const json::Value &Owner, StringRef Key) {
    const json::Array *List =
        Owner.getAsObject() ? Owner.getAsObject()->getArray(Key) : nullptr;
    return List ? ArrayRef(List->data(), List->size())
                : ArrayRef<json::Value>();
  };
  auto TextOf = [](const json::Value &Owner, StringRef Key) {
    return Owner.getAsObject()
               ? Owner.getAsObject()->getString(Key).value_or("").str()
               : "";
  };
  std::vector<Pane> Panes;
  for (const json::Value &Session : ListOf(Json, "sessions")) {
    for (const json::Value &Each : ListOf(Session, "compilers"))
      Panes.push_back({TextOf(Session, "source"), TextOf(Each, "id"),
                       TextOf(Each, "options")});
    if (ListOf(Session, "compilers").empty())
      Panes.push_back({TextOf(Session, "source")});
  }
  return Panes;
}

/// Empty for a compiler that is not LLVM's, or is for another machine.
static std::string commandOf(const Pane &Each) {
  if (StringRef(Each.Compiler).contains("llc"))
    return "llc " + Each.Options;
  if (matches(Each.Compiler, compiled("armv[4-7].*clang.*")))
    return "clang --target=armv7-linux-gnueabihf " + Each.Options;
  // The name of a cross compiler starts with its architecture.
  for (const Backend *Owner : allBackends())
    if (const std::string Arch = Owner->Spelling.ArchitectureOf(Each.Compiler);
        !Arch.empty() && StringRef(Each.Compiler).contains("clang"))
      return "clang --target=" + Arch + "-linux-gnu " +
             (StringRef(Each.Compiler).contains("full")
                  ? Owner->Spelling.UsualMarch(Triple(Arch), "SVE") + " "
                  : "") +
             Each.Options;
  return occurs(Each.Options, compiled("-target|-march|-mtriple")) &&
                 !occurs(Each.Compiler, compiled(R"(gcc|g(\d|snapshot|trunk))"))
             ? "clang " + Each.Options
             : "";
}

std::vector<ReportLine> expandLinks(ArrayRef<ReportLine> Lines) {
  static const RE2 Link(
      R"((?:godbolt\.org|compiler-explorer\.com)/(clientstate/|#z:|#g:)([^\s"<>]+))",
      RE2::Latin1),
      Base64(R"(^([\w+/-]*))", RE2::Latin1);
  constexpr size_t MaxPanes = 16;
  std::vector<ReportLine> Result;
  for (const ReportLine &Line : Lines) {
    StringRef Rest = Line.Text;
    for (std::string Kind, State, Code; consumeNext(Rest, Link, Kind, State);) {
      occurs(percentDecoded(State), Base64, Code);
      std::vector<Pane> Panes =
          Kind == "clientstate/"
              ? panesInClientState(Code)
              : panesInRison(Kind == "#z:" ? decompressed(Code) : State);
      if (any_of(Panes,
                 [](const Pane &Each) { return !commandOf(Each).empty(); }))
        erase_if(Panes,
                 [](const Pane &Each) { return commandOf(Each).empty(); });
      for (const Pane &One : ArrayRef(Panes).take_front(MaxPanes))
        for (ReportLine &Each : splitLines("```\n" + One.Source + "\n```\n" +
                                           commandOf(One) + "\n\nThen:"))
          Result.push_back({Line.Number, std::move(Each.Text)});
    }
  }
  return Result;
}

} // namespace lanefuzz
