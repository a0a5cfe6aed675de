#include "fuzzers/search/InputWriter.h"

#include "fuzzers/search/ParentChain.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz {

void InputWriter::keepToExecutable() {
  Configs.keepIf(runsOnAnyEmulator);
  Mutations.Accept = isExecutable;
}

Program InputWriter::blank(const Flags &Config) {
  // A context keeps every type and constant.
  constexpr unsigned UsesOfContext = 100;
  if (HolderUses++ % UsesOfContext == 0)
    Holder.emplace(Config);
  Holder->Config = Config;
  return Holder->emptySibling();
}

Program InputWriter::steadyBlank() {
  if (!Steady || Rng.percent(50))
    Steady = Configs.pick(Rng);
  return blank(*Steady);
}

std::optional<Program> InputWriter::read(StringRef Bytes) {
  const std::optional<Input> In = storedInput(Bytes);
  if (!In)
    return std::nullopt;
  const Program Sibling = blank(In->Config);
  absl::StatusOr<Program> Parsed = Program::parse(*In, &Sibling);
  return Parsed.ok() ? std::optional(std::move(*Parsed)) : std::nullopt;
}

InputWriter::Condition InputWriter::both(const Condition &Also) const {
  return [this, &Also](const Program &P) {
    return Wanted.isMetBy(P) && (!Also || Also(P));
  };
}

std::optional<Mutant> InputWriter::grow(const Program &Sibling, Purpose For,
                                        const Condition &Also) {
  const SaveAndRestore Kept(Mutations.Accept, both(Also));
  // A rare operation is found once, and then kept by its descendants.
  const SaveAndRestore Patience(Mutations.FirstAttempts,
                                Wanted.isSet() ? 100U : 12U);
  Mutant Made = Mutations.grow(Sibling, For, Rng.between(1, 3));
  return Made.Kind ? std::optional(std::move(Made)) : std::nullopt;
}

std::optional<Mutant> InputWriter::mutate(const Program &Parent, Purpose For,
                                          const Condition &Also) {
  const SaveAndRestore Kept(Mutations.Accept, both(Also));
  return Mutations.mutate(Parent, For);
}

std::optional<Mutant> InputWriter::apply(const MutationKind &Kind,
                                         const Program &Parent,
                                         const Condition &Also) {
  const SaveAndRestore Kept(Mutations.Accept, both(Also));
  std::optional<Program> Made = Mutations.apply(Kind, Parent);
  return Made ? std::optional(Mutant{std::move(*Made), &Kind}) : std::nullopt;
}

} // namespace lanefuzz
