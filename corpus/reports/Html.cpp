// Archives leave `<4 x i32>` unescaped, where an HTML parser would take it for
// a tag. So only the tags that HTML has are removed.

#include "corpus/reports/Report.h"

#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace lanefuzz {

bool isHtml(StringRef Text) {
  static const RE2 Page(
      R"((?i)<(!doctype html|html|body|pre|code|table|div|br ?/?)[\s>]|&lt;(vscale x )?\d+ x )",
      RE2::Latin1);
  return occurs(Text, Page);
}

static std::string decodeEntity(StringRef Name) {
  unsigned Code = StringSwitch<unsigned>(Name)
                      .Case("lt", '<')
                      .Case("gt", '>')
                      .Case("amp", '&')
                      .Case("quot", '"')
                      .Case("apos", '\'')
                      .Case("nbsp", ' ')
                      .Case("percnt", '%')
                      .Case("commat", '@')
                      .Default(0);
  if (StringRef Digits = Name; Digits.consume_front("#")) {
    const unsigned Radix = Digits.consume_front_insensitive("x") ? 16 : 10;
    to_integer(Digits, Code, Radix);
  }
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> Bytes;
  char *End = Bytes.data();
  return Code && ConvertCodePointToUTF8(Code, End)
             ? std::string(Bytes.data(), End)
             : ("&" + Name + ";").str();
}

std::vector<ReportLine> stripHtml(ArrayRef<ReportLine> Lines) {
  // Bounded, so that a tag which never closes is not searched to the end each
  // time.
  static const RE2 Markup(
      R"((?is)^(?:&(#?\w{1,8});|<(/?)(a|b|i|u|s|p|em|tt|br|hr|h[1-6]|ul|ol|li|t[dhr]|pre|code|)"
      R"(span|div|font|img|table|t(?:head|body)|strong|html|head|title|body|meta|link|script|style|)"
      R"(details|summary|blockquote|section|article|button|svg|path|wbr|o:p|!doctype|[a-z]+-[a-z-]+))"
      R"((?:\s(?:[^<>"']|"[^"]*"|'[^']*')*)?/?>))",
      RE2::Latin1);
  static const RE2 Inline("a|b|i|u|s|em|tt|span|font|strong|wbr|img|code");
  constexpr size_t MaxTag = 1 << 20;

  std::string Text;
  for (const ReportLine &Line : Lines)
    Text += Line.Text + "\n";
  std::vector<ReportLine> Result = {
      {Lines.empty() ? 1 : Lines.front().Number, ""}};
  size_t Line = 0;
  auto Break = [&](std::string Start = "") {
    Result.push_back(
        {Lines[std::min(Line, Lines.size() - 1)].Number, std::move(Start)});
  };
  bool IsHidden = false;
  for (StringRef Rest = Text; !Rest.empty();) {
    std::string Entity, Slash, Tag;
    const StringRef Window = Rest.take_front(MaxTag);
    StringRef After = Window;
    if ((Rest.front() != '<' && Rest.front() != '&') ||
        !consumeNext(After, Markup, Entity, Slash, Tag)) {
      Line += Rest.front() == '\n';
      if (Rest.front() == '\n')
        Break();
      else if (!IsHidden)
        Result.back().Text += Rest.front();
      Rest = Rest.drop_front();
      continue;
    }
    const size_t Length = Window.size() - After.size();
    Line += Rest.take_front(Length).count('\n');
    Rest = Rest.drop_front(Length);
    Tag = StringRef(Tag).lower();
    if (Tag == "script" || Tag == "style") {
      IsHidden = Slash.empty();
    } else if (Tag == "pre" && !Slash.empty()) {
      // What follows is another piece of code, if it is code.
      Break("```");
      Break();
    } else if (const std::string Character =
                   Tag.empty() ? decodeEntity(Entity) : "";
               Character == "\n" || (!Tag.empty() && !matches(Tag, Inline))) {
      Break();
    } else if (!IsHidden) {
      Result.back().Text += Character;
    }
  }
  return Result;
}

} // namespace lanefuzz
