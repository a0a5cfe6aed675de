// The parts of the sweep of one target, in the order in which they are walked.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_STAGES_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_STAGES_H

#include "mutators/generate/sweep/Space.h"
#include "targets/Configurations.h"

namespace lanefuzz {

class SweepStage {
public:
  /// So many programs are judged together, and are the unit of progress.
  static constexpr uint64_t BlockSize = 96;
  /// Users see these. A number is that of the operations.
  static constexpr std::array Names = {"1", "2", "corners", "twins", "3"};

  /// The stage with the name at \p Index.
  SweepStage(size_t Index, const TargetFamily &Target,
             const Configurations &Configs);

  uint64_t programs() const;
  uint64_t blocks() const { return Ends.empty() ? 0 : Ends.back(); }
  /// \p Blank gives an empty program with some flags.
  std::vector<Program>
  write(uint64_t Block, llvm::function_ref<Program(const Flags &)> Blank) const;

private:
  void addCorners(llvm::ArrayRef<Flags> Corners);
  void add(const Flags &Config, const std::shared_ptr<Space> &Programs);

  std::vector<std::pair<Flags, std::shared_ptr<Space>>> Parts;
  std::vector<uint64_t> Ends;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_STAGES_H
