#include "cli/Output.h"

#include "absl/time/time.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

void printError(const absl::Status &Error) {
  outs().flush();
  WithColor::error(errs(), "lanefuzz") << messageOf(Error) << "\n";
}

void printWarning(const Twine &Message) {
  outs().flush();
  WithColor::warning(errs(), "lanefuzz") << Message << "\n";
}

void printJson(const json::Value &Line) {
  outs() << Line << "\n";
  outs().flush();
}

std::string counted(uint64_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void StatusLine::update(function_ref<std::string()> Text) {
  static const bool IsTerminal =
      errs().is_displayed() && StringRef(getenv("TERM")) != "dumb";
  const absl::Time Now = systemClock().now();
  if (!IsTerminal && Last == absl::InfinitePast())
    Last = Now;
  if (Now - Last < (IsTerminal ? absl::Milliseconds(200) : absl::Seconds(30)))
    return;
  Last = Now;
  if (!IsTerminal) {
    errs() << Text() << "\n";
    return;
  }
  // A line that wraps could not be redrawn.
  winsize Size = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &Size);
  errs() << "\r" + Text().substr(0, Size.ws_col > 0 ? Size.ws_col - 1 : 79) +
                "\033[K";
  IsShown = true;
}

void StatusLine::showProgress(size_t Done, size_t Total, StringRef What) {
  constexpr size_t Width = 24;
  update([&] {
    const size_t Filled = Width * Done / std::max<size_t>(Total, 1);
    return formatv("[{0}{1}] {2}/{3} {4}", std::string(Filled, '#'),
                   std::string(Width - Filled, '.'), Done, Total, What)
        .str();
  });
}

void StatusLine::clear() {
  if (std::exchange(IsShown, false))
    errs() << "\r\033[K";
}

} // namespace lanefuzz
