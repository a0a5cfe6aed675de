// Mailboxes and single messages, which GMime takes apart.

#include "corpus/reports/Report.h"

#include "support/Files.h"
#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"

#include <gmime/gmime.h>

using namespace llvm;

namespace lanefuzz {

template <typename T> static auto owned(T *Object) {
  return std::unique_ptr<T, void (*)(void *)>(Object, g_object_unref);
}

static void startGmime() {
  [[maybe_unused]] static const bool IsStarted = (g_mime_init(), true);
}

std::string asUtf8(StringRef Bytes) {
  startGmime();
  return std::unique_ptr<char, void (*)(void *)>(
             g_mime_utils_decode_8bit(nullptr, Bytes.data(), Bytes.size()),
             g_free)
      .get();
}

static bool isMailbox(StringRef Text) {
  static const RE2 Separator(R"(^\s*From \S+ .*\d\d:\d\d)", RE2::Latin1);
  return occurs(Text, Separator);
}

bool isMail(StringRef Text) {
  static const RE2 Headers(
      R"((?i)^(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:content-transfer-encoding|mime-version|message-id):)",
      RE2::Latin1);
  return isMailbox(Text) || occurs(Text, Headers);
}

/// \p Raw is the part as the file has it, from the line \p FirstNumber on.
static std::vector<ReportLine> linesOf(GMimeDataWrapper *Content, StringRef Raw,
                                       unsigned FirstNumber) {
  const auto Decoded = owned(g_mime_stream_mem_new());
  g_mime_data_wrapper_write_to_stream(Content, Decoded.get());
  const GByteArray &Bytes =
      *g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(Decoded.get()));
  const std::string Text =
      decodeText(toStringRef(ArrayRef(Bytes.data, Bytes.len)));
  std::vector<ReportLine> Lines = splitLines(Text, FirstNumber);
  // A line that was wrapped has the number of its start.
  if (Content->encoding == GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE) {
    std::vector<unsigned> Starts = {FirstNumber};
    unsigned Next = FirstNumber;
    for (const StringRef Line : split(Raw, '\n'))
      if (++Next; !Line.rtrim().ends_with("="))
        Starts.push_back(Next);
    for (ReportLine &Line : Lines)
      Line.Number = Starts[std::min<size_t>(Line.Number - FirstNumber,
                                            Starts.size() - 1)];
  }
  return isHtml(Text) ? stripHtml(Lines) : Lines;
}

absl::StatusOr<std::vector<Report>> readMail(StringRef Saved) {
  startGmime();
  // An editor may leave spaces on the empty line that ends the headers.
  static const RE2 Trailing(R"((?m)[ \t]+$)", RE2::Latin1);
  const std::string Trimmed = replaceAll(Saved.str(), Trailing, "");
  const StringRef Text = Trimmed;
  const auto Stream =
      owned(g_mime_stream_mem_new_with_buffer(Text.data(), Text.size()));
  const auto Parser = owned(g_mime_parser_new_with_stream(Stream.get()));
  if (isMailbox(Text))
    g_mime_parser_set_format(Parser.get(), GMIME_FORMAT_MBOX);
  size_t Counted = 0;
  unsigned Number = 1;
  auto NumberAt = [&](size_t Offset) {
    return Number +=
           Text.slice(std::exchange(Counted, Offset), Offset).count('\n');
  };
  std::vector<Report> Reports;
  do {
    const auto Message =
        owned(g_mime_parser_construct_message(Parser.get(), nullptr));
    if (!Message)
      return failure("is a mail that lacks its headers near line " +
                     Twine(NumberAt(g_mime_parser_tell(Parser.get()))));
    const std::string Subject =
        StringRef(g_mime_message_get_subject(Message.get())).str();
    Report &Read = Reports.emplace_back(Subject, Subject);
    const std::unique_ptr<GMimePartIter, void (*)(GMimePartIter *)> Parts(
        g_mime_part_iter_new(GMIME_OBJECT(Message.get())),
        g_mime_part_iter_free);
    for (bool HasPart = g_mime_part_iter_is_valid(Parts.get()); HasPart;
         HasPart = g_mime_part_iter_next(Parts.get())) {
      GMimeObject *Part = g_mime_part_iter_get_current(Parts.get());
      GMimeDataWrapper *Content =
          GMIME_IS_PART(Part) ? g_mime_part_get_content(GMIME_PART(Part))
                              : nullptr;
      if (!Content)
        continue;
      const GMimeStream &Place = *Content->stream;
      append_range(Read.Lines,
                   linesOf(Content,
                           Text.slice(Place.bound_start, Place.bound_end),
                           NumberAt(Place.bound_start)));
      Read.Lines.push_back({0, "```"});
    }
  } while (isMailbox(Text) && !g_mime_parser_eos(Parser.get()));
  return Reports;
}

} // namespace lanefuzz
