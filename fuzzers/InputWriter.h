// A mutator together with all that it needs, including a way to try intrinsics.

#ifndef LANEFUZZ_FUZZERS_INPUTWRITER_H
#define LANEFUZZ_FUZZERS_INPUTWRITER_H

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

  Program generate() {
    const Flags Config = Configs.pick(Rng);
    return Mutations.generate(Config, Rng.between(2, 8));
  }
  /// The same flags for tens of calls, as new ones cost more than a compile.
  const Flags &steadyConfig();
  /// A few operations on ordinary types, mostly after one of \p Sketches if
  /// there are any.
  std::optional<Program> generateOrdinary(llvm::ArrayRef<Sketch> Sketches = {});
  /// \p Donor may be a stored input. Without \p Parent, it generates a program.
  Mutator::Mutant mutate(const Program *Parent, llvm::StringRef Donor);
  /// The same, but most mutants keep the shape of \p Parent.
  Mutator::Mutant vary(const Program *Parent, llvm::StringRef Donor);

  /// From now on, writes only programs that the reference can judge.
  void keepToExecutable();

  Configurations Configs;
  Random Rng;
  TargetIntrinsics Intrinsics;
  Mutator Mutations;
  /// What mutate() keeps to. It may still return a program that falls short.
  Aim Wanted;

private:
  std::optional<Program> LastInC;
  std::optional<Flags> Steady;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_INPUTWRITER_H
