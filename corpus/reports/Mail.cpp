// Mailboxes and single messages.

#include "corpus/reports/Report.h"

#include "support/Files.h"
#include "support/Pattern.h"

#include "absl/strings/escaping.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static bool startsMessage(StringRef Line) {
  static const RE2 Separator(R"(^From \S+ .*\d\d:\d\d)", RE2::Latin1);
  return Line.starts_with("From ") && occurs(Line, Separator);
}

bool isMail(StringRef Text) {
  static const RE2 Headers(
      R"((?i)^(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:content-transfer-encoding|mime-version|message-id):)",
      RE2::Latin1);
  return startsMessage(Text.ltrim().split('\n').first) || occurs(Text, Headers);
}

static std::vector<ReportLine>
decodeQuotedPrintable(ArrayRef<ReportLine> Lines) {
  std::vector<ReportLine> Result;
  bool Continues = false;
  for (const ReportLine &Line : Lines) {
    if (!Continues)
      Result.push_back({Line.Number, ""});
    StringRef Rest = StringRef(Line.Text).rtrim();
    Continues = Rest.consume_back("=");
    while (!Rest.empty()) {
      const bool IsEscape = Rest.size() > 2 && Rest[0] == '=' &&
                            isHexDigit(Rest[1]) && isHexDigit(Rest[2]);
      Result.back().Text +=
          IsEscape ? static_cast<char>(hexFromNibbles(Rest[1], Rest[2]))
                   : Rest[0];
      Rest = Rest.drop_front(IsEscape ? 3 : 1);
    }
  }
  return Result;
}

/// Adds one part of a message, which starts with its headers.
static void addPart(ArrayRef<ReportLine> Part, Report &Message) {
  static const RE2 Subject(R"((?im)^subject: *(.*))", RE2::Latin1);
  static const RE2 Encoding(R"((?im)^content-transfer-encoding: *([\w-]+))",
                            RE2::Latin1);
  std::string Headers, Encoded, Title;
  for (; !Part.empty() && !Part.front().Text.empty();
       Part = Part.drop_front()) {
    const StringRef Line = Part.front().Text;
    Headers += (isSpace(Line.front()) ? " " : "\n") + Line.trim().str();
  }
  if (Message.Title.empty() && occurs(Headers, Subject, Title))
    Message.Name = Message.Title = Title;
  occurs(Headers, Encoding, Encoded);

  std::vector<ReportLine> Body = Part.vec();
  auto Whole = [&](const char *Separator) {
    return join(map_range(Body, std::mem_fn(&ReportLine::Text)), Separator);
  };
  if (StringRef(Encoded).equals_insensitive("quoted-printable"))
    Body = decodeQuotedPrintable(Part);
  else if (std::string Plain; StringRef(Encoded).equals_insensitive("base64") &&
                              !Part.empty() &&
                              absl::Base64Unescape(Whole(""), &Plain))
    Body = splitLines(decodeText(Plain), Part.front().Number);
  append_range(Message.Lines, isHtml(Whole("\n")) ? stripHtml(Body) : Body);
  Message.Lines.push_back({0, "```"});
}

std::vector<Report> readMail(StringRef Text) {
  const std::vector<ReportLine> Lines = splitLines(Text);
  std::vector<Report> Messages(1);
  size_t Start = 0;
  for (size_t Index = 0; Index <= Lines.size(); ++Index) {
    const bool IsEnd = Index == Lines.size();
    const bool IsNext = !IsEnd && startsMessage(Lines[Index].Text);
    // A boundary between parts has headers after it, or ends in dashes too.
    const StringRef Line = IsEnd ? "" : StringRef(Lines[Index].Text);
    const bool IsBoundary = Line.starts_with("--") && Line.size() > 4 &&
                            ((Line.ends_with("--") &&
                              Line.find_first_not_of('-') != StringRef::npos &&
                              !Line.contains(' ')) ||
                             (Index + 1 < Lines.size() &&
                              StringRef(Lines[Index + 1].Text)
                                  .starts_with_insensitive("content-")));
    if (!IsEnd && !IsNext && !IsBoundary)
      continue;
    if (Index > Start + 1)
      addPart(ArrayRef(Lines).slice(Start, Index - Start), Messages.back());
    if (IsNext && !Messages.back().Lines.empty())
      Messages.emplace_back();
    Start = Index;
  }
  return Messages;
}

} // namespace lanefuzz
