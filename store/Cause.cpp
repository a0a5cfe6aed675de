#include "store/Cause.h"

using namespace llvm;

namespace lanefuzz {

constexpr const char *PayloadKey = "lanefuzz/cause";

absl::Status declined(Cause Why, const Twine &Detail) {
  const std::string Text = Detail.str();
  const char Code = static_cast<char>(Why);
  absl::Status Result =
      failure(nameOf(Why) + (Text.empty() ? "" : ": ") + Text);
  Result.SetPayload(PayloadKey, absl::Cord(absl::string_view(&Code, 1)));
  return Result;
}

Cause causeOf(const absl::Status &Declined) {
  return static_cast<Cause>(Declined.GetPayload(PayloadKey).value()[0]);
}

Unjudged Unjudged::of(StringRef Function, const absl::Status &Declined) {
  return {Function.str(), causeOf(Declined), messageOf(Declined)};
}

} // namespace lanefuzz
