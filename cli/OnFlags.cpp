#include "cli/OnFlags.h"

#include "cli/InOrder.h"
#include "triage/Failure.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace lanefuzz {

static bool failsWith(const Flags &Given, const Finding &Record,
                      const std::string &Path, const Toolchain &Tools) {
  absl::StatusOr<Input> In = loadInput(Path);
  if (!In.ok() || !checkTriple(In->Config.triple()).ok())
    return false;
  const Backend &Owner = backendOf(In->Config);
  // A chip has its own features, and no others.
  if (Given.has("mcpu"))
    In->Config.erase("mattr");
  In->Config = In->Config.overriddenBy(Given);
  if (findBackend(In->Config.triple()) != &Owner ||
      !checkMachine(In->Config).ok())
    return false;
  const absl::StatusOr<Failure> Again =
      Failure::recall(*In, Record.Signature, Tools);
  return Again.ok() && Again->Found.Kind == Record.Kind &&
         (Record.Kind == Verdict::Miscompile ||
          Again->Found.Signature == Record.Signature ||
          Again->Found.isNamedByInput());
}

absl::StatusOr<std::vector<Entry>> failingWithFlags(std::vector<Entry> Entries,
                                                    const Command &C) {
  if (C.Overrides.options().empty())
    return Entries;
  RETURN_IF_ERROR(checkMachine(C.Overrides));
  std::vector<Entry> Kept;
  RETURN_IF_ERROR((InOrder{
      Entries.size(), hardware_concurrency().compute_thread_count(), "bugs",
      [&] {
        return [&, Tools = std::make_shared<LinkedToolchain>(C.Judging)](
                   size_t Index) -> json::Value {
          return any_of(zip(Entries[Index].Members, Entries[Index].Variants),
                        [&](const auto &Each) {
                          return failsWith(C.Overrides, std::get<0>(Each),
                                           std::get<1>(Each), *Tools);
                        });
        };
      },
      // A bug that could not be tried must not be hidden.
      [&](size_t Index, const json::Value &Fails) {
        if (Fails != false)
          Kept.push_back(Entries[Index]);
      }}.run()));
  return Kept;
}

} // namespace lanefuzz
