#include "corpus/reports/Links.h"

#include "absl/strings/escaping.h"
#include "support/Pattern.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"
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

static std::string jsonField(StringRef State, StringRef Key) {
  std::string Quoted, Value;
  occurs(State, RE2("\"" + Key.str() + R"re("\s*:\s*("(?:[^"\\]|\\.)*"))re"),
         Quoted);
  consumeError(json::parse<std::string>(Quoted).moveInto(Value));
  return Value;
}

std::vector<ReportLine> expandLinks(ArrayRef<ReportLine> Lines) {
  static const RE2 Link(
      R"((?:godbolt\.org|compiler-explorer\.com)/(clientstate/|#z:|#g:)([^\s"<>]+))",
      RE2::Latin1),
      Base64(R"(^([\w+/-]*))", RE2::Latin1);
  std::vector<ReportLine> Result;
  for (const ReportLine &Line : Lines) {
    StringRef Rest = Line.Text;
    for (std::string Kind, State, Code; consumeNext(Rest, Link, Kind, State);) {
      const bool IsJson = Kind == "clientstate/";
      occurs(percentDecoded(State), Base64, Code);
      if (Kind == "#z:")
        State = decompressed(Code);
      else if (IsJson)
        absl::WebSafeBase64Unescape(
            replaceAll(replaceAll(Code, R"(\+)", "-"), "/", "_"), &State);
      auto Field = [&](StringRef Key) {
        return (IsJson ? jsonField : risonField)(State, Key);
      };
      const std::string Source = Field("source"),
                        Compiler = Field(IsJson ? "id" : "compiler");
      // The name of a cross compiler starts with its architecture.
      std::string Command =
          StringRef(Compiler).contains("llc") ? "llc " : "clang ";
      for (const Backend *Each : allBackends())
        if (const std::string Arch = Each->Spelling.ArchitectureOf(Compiler);
            !Arch.empty())
          Command += "--target=" + Arch + "-linux-gnu ";
      for (ReportLine &Each : splitLines("```\n" + Source + "\n```\n" +
                                         Command + Field("options")))
        Result.push_back({Line.Number, std::move(Each.Text)});
    }
  }
  return Result;
}

} // namespace lanefuzz
