// A mutator together with all that it needs, including a way to try intrinsics.

#ifndef LANEFUZZ_FUZZERS_INPUTWRITER_H
#define LANEFUZZ_FUZZERS_INPUTWRITER_H

#include "corpus/WorkDirectory.h"
#include "mutators/Mutator.h"
#include "oracles/Judge.h"

namespace lanefuzz {

class InputWriter {
public:
  InputWriter(Configurations Allowed, Judge &Court, uint64_t Seed)
      : Configs(std::move(Allowed)), Rng(Seed),
        Intrinsics([&Court](const Program &Lone) {
          return Court.compilesAlone(Lone);
        }),
        Mutations(Configs, Intrinsics, Rng) {}

  Program generate() {
    const Flags Config = Configs.pick(Rng);
    return Mutations.generate(Config, Rng.between(2, 8));
  }
  /// \p Donor may be a stored input. Without \p Parent, it generates a program.
  Mutator::Mutant mutate(const Program *Parent, llvm::StringRef Donor);

  /// From now on, writes only programs that the reference can judge.
  void keepToExecutable();

  Configurations Configs;
  Random Rng;
  TargetIntrinsics Intrinsics;
  Mutator Mutations;
};

/// Reads what has been learnt of target intrinsics in \p Directory. What
/// another build of LLVM could compile is tried again, and \p Court holds it to
/// that.
void loadIntrinsics(const WorkDirectory &Directory,
                    TargetIntrinsics &Intrinsics, Judge &Court);

/// Adds to the directory's cache for this build of LLVM, and drops the caches
/// of all other builds but the latest.
absl::Status saveIntrinsics(const WorkDirectory &Directory,
                            const TargetIntrinsics &Intrinsics);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_INPUTWRITER_H
