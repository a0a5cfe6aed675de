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
  enum Kind : uint8_t {
    Singles,
    Pairs,
    Limits,
    Corners,
    Intrinsics,
    Branches,
    Twins,
    Triples
  };
  /// Users see these. A number is that of the operations.
  static constexpr std::array Names = {
      "1", "2", "limits", "corners", "intrinsics", "branches", "twins", "3"};

  SweepStage(Kind Which, const TargetFamily &Target,
             const Configurations &Configs,
             const Configurations::Corners &Machines);

  /// Whether it varies the machine, where the others vary the program.
  bool isOfMachines() const { return Which >= Limits && Which <= Branches; }
  uint64_t programs() const;
  uint64_t blocks() const { return Ends.empty() ? 0 : Ends.back(); }
  /// \p Blank gives an empty program with some flags.
  std::vector<Program>
  write(uint64_t Block, llvm::function_ref<Program(const Flags &)> Blank) const;

  const Kind Which;

private:
  struct Part {
    Flags Config;
    uint64_t Size;
    std::function<std::optional<Program>(uint64_t, const Program &)> Write;
  };

  void addLimits(const Configurations::Corners &Machines);
  void addCorners(const Configurations::Corners &Machines);
  void add(const Flags &Config, const Grammar &Rules,
           const std::vector<Form> &Roots,
           const std::vector<Space::Step> &Steps);
  void add(Part Added);

  std::vector<Part> Parts;
  std::vector<uint64_t> Ends;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_STAGES_H
