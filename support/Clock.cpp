#include "support/Clock.h"

#include <absl/time/clock.h>

namespace lanefuzz {

std::string Clock::timestamp() const {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E6SZ", now(), absl::UTCTimeZone());
}

const Clock &systemClock() {
  static const struct : Clock {
    absl::Time now() const override { return absl::Now(); }
  } System;
  return System;
}

} // namespace lanefuzz
