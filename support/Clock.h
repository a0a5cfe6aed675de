// The one source of the time, which tests replace.

#ifndef LANEFUZZ_SUPPORT_CLOCK_H
#define LANEFUZZ_SUPPORT_CLOCK_H

#include <absl/time/time.h>

namespace lanefuzz {

class Clock {
public:
  virtual ~Clock() = default;
  virtual absl::Time now() const = 0;

  /// The time in a form that sorts as text.
  std::string timestamp() const;
};

const Clock &systemClock();

/// A moment on some clock. The default one never comes.
class Deadline {
public:
  Deadline() = default;
  Deadline(const Clock &Source, absl::Duration FromNow)
      : Source(&Source), At(Source.now() + FromNow) {}

  /// Negative once it has passed.
  absl::Duration left() const { return At - Source->now(); }
  bool hasPassed() const { return left() <= absl::ZeroDuration(); }

private:
  const Clock *Source = &systemClock();
  absl::Time At = absl::InfiniteFuture();
};

} // namespace lanefuzz

#endif
