#include "report/Markup.h"

#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

std::string escapeMarkup(StringRef Text) {
  // XML has no way to write these.
  static const RE2 Control(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
  std::string Escaped;
  raw_string_ostream Stream(Escaped);
  printHTMLEscaped(replaceAll(jsonText(Text), Control, "?"), Stream);
  return Escaped;
}

std::string page(StringRef Title, StringRef Body) {
  return ("<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, "
          "initial-scale=1\">\n"
          "<title>" +
          escapeMarkup(Title) +
          "</title><link rel=\"stylesheet\" href=\"site.css\">\n"
          "</head><body>\n" +
          Body + "<script src=\"site.js\"></script></body></html>\n")
      .str();
}

StringRef labelOf(const Entry &Each) {
  if (Each.Status == FindingStatus::Fixed)
    return Each.FixedInLatest ? "fixed" : "fixed earlier";
  return Each.isOpen() && Each.RegressedInLatest ? "regressed"
                                                 : nameOf(Each.Status);
}

std::string badge(const Entry &Each) {
  return formatv("<span class=\"badge\" data-label=\"{0}\">{0}</span>",
                 labelOf(Each))
             .str() +
         (Each.isOpen() && Each.Record.isRegression() && !Each.RegressedInLatest
              ? " <span class=\"badge\" "
                "data-label=\"regressed\">regression</span>"
              : "");
}

std::string day(StringRef Timestamp) {
  return escapeMarkup(Timestamp.split('T').first);
}

} // namespace lanefuzz
