#include "fuzzers/search/ParentChain.h"

using namespace llvm;

namespace lanefuzz {

std::optional<Input> storedInput(StringRef Bytes) {
  absl::StatusOr<Input> In = Input::decode(Bytes);
  return In.ok() && In->Config.has("mtriple") ? std::optional(std::move(*In))
                                              : std::nullopt;
}

void ParentChain::extend(Program Mutant, bool IsNew) {
  Descendant.reset();
  (IsNew ? Ancestor : Descendant) = std::move(Mutant);
}

const Program *ParentChain::pickParent(Random &Rng) {
  if (const std::optional<std::string> Bytes = std::exchange(Unread, {})) {
    // A context costs as much to make as a parent does to parse, but it keeps
    // every type and constant.
    constexpr unsigned LinesPerContext = 60;
    Descendant.reset();
    const std::optional<Program> Previous = std::exchange(Ancestor, {});
    const bool Shares = Previous && ++Lines % LinesPerContext != 0;
    if (const std::optional<Input> In = storedInput(*Bytes))
      if (absl::StatusOr<Program> Parsed =
              Program::parse(*In, Shares ? &*Previous : nullptr);
          Parsed.ok())
        Ancestor = std::move(*Parsed);
  }
  if (Rng.percent(35))
    Descendant.reset();
  if (Descendant)
    return &*Descendant;
  return Ancestor ? &*Ancestor : nullptr;
}

} // namespace lanefuzz
