// One job of a campaign. Job.cpp writes its inputs, JobRunning.cpp compiles and
// executes them, and JobAdmitting.cpp decides which are kept.

#ifndef LANEFUZZ_FUZZERS_JOB_H
#define LANEFUZZ_FUZZERS_JOB_H

#include "fuzzers/InputWriter.h"
#include "fuzzers/JobTriage.h"
#include "fuzzers/LibFuzzer.h"
#include "fuzzers/Replay.h"
#include "fuzzers/VectorizerSource.h"
#include "fuzzers/hunt/Hunter.h"
#include "fuzzers/parents/Parents.h"
#include "store/Fields.h"

namespace lanefuzz {

class Job : public FuzzTarget, JobContext {
public:
  /// \p Fast is the linked LLVM, and compiles every input. \p Clean tests what
  /// findings are about, and compiles what may be a bug.
  Job(const JobContext &Context, const Toolchain &Fast, const Toolchain &Clean);

  std::optional<std::string> next(llvm::StringRef Parent,
                                  llvm::StringRef Donor) override;
  llvm::ArrayRef<uint32_t> test(llvm::StringRef Bytes) override;

private:
  /// What is due between two inputs. False at the end.
  bool doChores();
  /// Makes the next mutant. False if the job is over instead.
  bool write(llvm::StringRef Donor);
  /// Compiles \p In, and deals with a failure. \p Parsed is null for a stored
  /// input.
  Diagnosis compile(const Input &In, const Program *Parsed, Feedback Signals);
  Diagnosis compileFast(const Input &In, Feedback Signals, bool StopsEarly);
  bool isBrokenByPatch(const Program &Lone) const;
  bool deservesLatePasses(llvm::ArrayRef<uint32_t> News);
  bool passesOnLlc(const Program &P);
  bool hasTimeToExecute(bool IsNew) const;
  /// Gives the hunt for wrong code its share of the time. False at the end.
  bool hunt();
  /// Runs \p P, and deals with wrong code.
  Diagnosis execute(const Program &P, bool IsStored);
  std::optional<std::vector<uint32_t>> tryForHunter(const Program &P,
                                                    llvm::StringRef Bytes);
  bool behaves(const Program &P);
  /// Returns those of \p Seen that no job has had before.
  std::vector<uint32_t> noteFeatures(llvm::ArrayRef<uint32_t> Seen);
  llvm::ArrayRef<uint32_t> offerToLibFuzzer();
  Yield &yield() { return Mutant ? State.Yields[Mutant->Kind] : Unattributed; }

  const Toolchain Fast;
  InputWriter Writer;
  const std::shared_ptr<llvm::StringSet<>> FormerlyUsable;
  const Toolchain Clean;
  JobTriage Findings;
  Replay Stored;
  VectorizerSource Vectorizers;
  Hunter Hunt{*this, Writer, [this](const Program &P, llvm::StringRef Bytes) {
                return tryForHunter(P, Bytes);
              }};
  /// Whether the mutant came straight from the vectorizers.
  bool IsVectorized = false;

  const absl::Time Start = Time.now();
  Deadline NextExchange{Time, absl::ZeroDuration()};
  absl::Duration Executing;
  uint64_t HuntedRuns = 0;

  /// What next() last returned, and its program or the file that it came from.
  std::string Current, CurrentPath;
  std::optional<Mutator::Mutant> Mutant;
  /// The next mutant, if it is settled.
  std::optional<Mutator::Mutant> Sibling;
  Yield Unattributed = {};
  Parents Ancestry{*this, Writer.Rng};
  /// Whether the last compile stopped after selection.
  bool StoppedEarly = false;
  /// The size of the input that libFuzzer last took from its corpus.
  size_t PickedSize = 0;
  /// The inputs that libFuzzer has been given.
  uint64_t Offered = 0;
  std::vector<uint32_t> Features;
  std::unique_ptr<FeatureSet> OwnFeatures = std::make_unique<FeatureSet>();
};

} // namespace lanefuzz

#endif
