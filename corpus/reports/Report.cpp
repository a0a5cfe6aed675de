#include "corpus/reports/Report.h"

#include "support/Files.h"
#include "support/Pattern.h"
#include "support/Status.h"

#include "absl/strings/str_replace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace lanefuzz {

std::string plainCharacters(std::string Text) {
  if (isASCII(Text))
    return Text;
  static const RE2 WideSpace(R"(\p{Zs})");
  return absl::StrReplaceAll(replaceAll(asUtf8(Text), WideSpace, " "),
                             {{"\u200B", ""},
                              {"\uFEFF", ""},
                              {"\u201C", "\""},
                              {"\u201D", "\""},
                              {"\u2018", "'"},
                              {"\u2019", "'"},
                              {"\u2013", "-"},
                              {"\u2014", "--"},
                              {"\u2011", "-"}});
}

std::vector<ReportLine> splitLines(StringRef Text, unsigned FirstNumber) {
  std::vector<ReportLine> Lines;
  // Blank lines are many in a file that is not text, and say nothing.
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.rtrim();
    if (!Line.empty() || Lines.empty() || !Lines.back().Text.empty())
      Lines.push_back({FirstNumber, Line.str()});
    ++FirstNumber;
  }
  return Lines;
}

bool isNestedTooDeeply(StringRef Text) {
  unsigned Depth = 0;
  for (const char C : Text) {
    if (C == '(' || C == '[' || C == '{' || C == '<')
      ++Depth;
    else if (C == ')' || C == ']' || C == '}' || C == '>')
      Depth -= Depth > 0;
    if (Depth > MaxNesting)
      return true;
  }
  return false;
}

static Report readIssue(const json::Object &Issue) {
  // In the answers of GitHub's API, "url" is the API's own.
  Report Result = {Issue.getString(Issue.get("html_url") ? "html_url" : "url")
                       .value_or("")
                       .str(),
                   Issue.getString("title").value_or("").str()};
  Result.Url = Result.Name;
  if (const std::string State = Issue.getString("state").value_or("").lower();
      !State.empty())
    Result.State = State == "open" ? "open" : "closed";
  if (const auto Number = Issue.getInteger("number");
      Number && Result.Name.empty())
    Result.Name = "#" + std::to_string(*Number);
  auto Add = [&](const json::Object *Post) {
    if (!Post)
      return;
    append_range(Result.Lines,
                 splitLines(decodeText(Post->getString("body").value_or(""))));
    Result.Lines.push_back({0, "```"});
  };
  Add(&Issue);
  if (const json::Array *Comments = Issue.getArray("comments"))
    for (const json::Value &Comment : *Comments)
      Add(Comment.getAsObject());
  return Result;
}

/// \p Json is an issue, the answer to a search, or a list of any of these.
static void addIssues(const json::Value &Json, std::vector<Report> &Reports) {
  if (const json::Array *List = Json.getAsArray())
    for (const json::Value &Each : *List)
      addIssues(Each, Reports);
  else if (const json::Object *Issue = Json.getAsObject();
           Issue && Issue->getArray("items"))
    addIssues(*Issue->get("items"), Reports);
  else if (Issue)
    Reports.push_back(readIssue(*Issue));
}

/// Pages of an answer simply follow each other.
static absl::StatusOr<std::vector<Report>> readIssues(StringRef Text) {
  static const RE2 String(R"("(?:[^"\\]|\\.)*")"),
      StringOrSeam(R"(("(?:[^"\\]|\\.)*")|([}\]])\s*([{\[]))");
  if (isNestedTooDeeply(replaceAll(Text.str(), String, "")))
    return failure("is JSON that nests deeper than " + Twine(MaxNesting));
  std::string Joined = "[";
  StringRef Rest = Text;
  for (std::string Quoted, Closing, Opening;;) {
    const StringRef Before = Rest;
    if (!consumeNext(Rest, StringOrSeam, Quoted, Closing, Opening))
      break;
    Joined += Before.drop_back(Rest.size() + Opening.size()).str() +
              (Opening.empty() ? "" : "," + Opening);
  }
  Expected<json::Value> Parsed = json::parse(Joined + Rest.str() + "]");
  if (!Parsed)
    return failure("is broken JSON: " + toString(Parsed.takeError()));
  std::vector<Report> Reports;
  addIssues(*Parsed, Reports);
  return Reports;
}

absl::StatusOr<std::vector<Report>> readReports(StringRef Bytes) {
  static const RE2 Json(R"(^\s*(\[\s*)*(\{\s*"|\][\s\[\]]*(\{\s*"|$)))");
  // Read as prose, this would seem to hold no IR.
  static const RE2 WrappedJson(
      R"((?s)^\s*(```|//)[^\n]*\n\s*(\[\s*)?\{.*"body"\s*:)");
  const std::string Text = decodeText(Bytes);
  if (occurs(Text, WrappedJson))
    return failure("is JSON with a fence or a comment before it; remove that");
  std::vector<Report> Reports;
  if (const bool IsJson = occurs(Text, Json); IsJson || isMail(Text)) {
    LET_OR_RETURN(Read, IsJson ? readIssues(Text) : readMail(Text));
    Reports = std::move(Read);
  } else {
    Reports.push_back({.Lines = splitLines(Text)});
    if (isHtml(Text))
      Reports.back().Lines = stripHtml(Reports.back().Lines);
  }

  for (Report &Each : Reports) {
    for (ReportLine &Line : Each.Lines) {
      const std::string Plain = plainCharacters(std::move(Line.Text));
      // Replies and Markdown quote with '>'.
      Line.Text = StringRef(Plain).ltrim("> \t").rtrim();
      const StringRef Margin =
          StringRef(Plain).take_front(Plain.find_first_not_of("> \t"));
      Line.Indent = Margin.size() -
                    std::min(Margin.size(),
                             Margin.contains('>') ? Margin.rfind('>') + 2 : 0);
    }
    // Elsewhere the title is one of the first lines.
    constexpr unsigned TitleLines = 12;
    unsigned Seen = 0;
    for (const ReportLine &Line :
         Each.Title.empty() ? ArrayRef(Each.Lines) : ArrayRef<ReportLine>())
      if (!Line.Text.empty() && Seen++ < TitleLines)
        Each.Title += Line.Text.substr(0, 300) + " ";
  }
  return Reports;
}

std::string joinContinued(ArrayRef<ReportLine> Lines, size_t &Index) {
  std::string Text = Lines[Index].Text;
  while (Text.ends_with("\\") && Index + 1 < Lines.size()) {
    Text.back() = ' ';
    Text += Lines[++Index].Text;
  }
  return Text;
}

} // namespace lanefuzz
