// A mutator together with all that it needs, including a way to try intrinsics.

#ifndef LANEFUZZ_FUZZERS_SEARCH_INPUTWRITER_H
#define LANEFUZZ_FUZZERS_SEARCH_INPUTWRITER_H

#include "mutators/Aim.h"
#include "mutators/Mutator.h"
#include "oracles/IntrinsicUse.h"

namespace lanefuzz {

class InputWriter {
public:
  InputWriter(Configurations Allowed, const Toolchain &Tools, uint64_t Seed)
      : Configs(std::move(Allowed)), Rng(Seed),
        Intrinsics([Tools](const Program &Lone) {
          return compilesAlone(Tools, Lone);
        }),
        Mutations(Configs, Intrinsics, Rng) {}

  /// A new program of any kind, in a context of its own.
  Program generate() {
    const Program Blank(Configs.pick(Rng));
    return Mutations.grow(Blank, Purpose::Growth, Rng.between(2, 8)).P;
  }
  /// An empty program. Those of many calls share their context, as a new one
  /// costs more than a mutant does.
  Program blank(const Flags &Config);
  /// The same, with flags that stay for several calls, as new ones cost more
  /// than a compile.
  Program steadyBlank();
  /// A stored input in that context.
  std::optional<Program> read(llvm::StringRef Bytes);

  using Condition = std::function<bool(const Program &)>;
  /// These keep to Wanted, and to \p Also if there is one.
  std::optional<Mutant> grow(const Program &Sibling, Purpose For,
                             const Condition &Also = nullptr);
  std::optional<Mutant> mutate(const Program &Parent, Purpose For,
                               const Condition &Also = nullptr);
  std::optional<Mutant> apply(const MutationKind &Kind, const Program &Parent,
                              const Condition &Also);
  /// From now on, writes only programs that the reference can judge.
  void keepToExecutable();

  Configurations Configs;
  Random Rng;
  TargetIntrinsics Intrinsics;
  Mutator Mutations;
  Aim Wanted;

private:
  Condition both(const Condition &Also) const;

  std::optional<Program> Holder;
  unsigned HolderUses = 0;
  std::optional<Flags> Steady;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_INPUTWRITER_H
