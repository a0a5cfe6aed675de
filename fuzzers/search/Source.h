// Something that offers programs to the search.

#ifndef LANEFUZZ_FUZZERS_SEARCH_SOURCE_H
#define LANEFUZZ_FUZZERS_SEARCH_SOURCE_H

#include "fuzzers/search/FocusSearch.h"
#include "fuzzers/search/InputWriter.h"
#include "fuzzers/search/JobContext.h"
#include "llvm/ADT/DenseSet.h"

namespace lanefuzz {

struct Offer : Mutant {
  /// Its stored form, which is made once.
  llvm::StringRef bytes() {
    if (Bytes.empty())
      Bytes = P.toInput().encode();
    return Bytes;
  }

  /// Whether it needs the passes after selection to show what is sought.
  bool NeedsLatePasses = false;
  std::string Bytes;
  bool FoundNewBug = false;
};

/// What the sources of one job share.
struct Workplace : JobContext {
  /// False if this job has lately tried \p P at that depth. Either way it now
  /// has.
  bool isUntried(const Program &P, Depth How);

  /// The first is the linked LLVM at its fastest. The second is what findings
  /// are about.
  const Toolchain Fast, Clean;
  InputWriter Writer;
  FocusSearch Aimed;
  llvm::DenseSet<uint64_t> Tried;
  /// Functions of LLVM's tests that wait for their near misses.
  std::vector<Lead> Shapes;
};

class Source {
public:
  Source(Workplace &Place, Depth How)
      : Place(Place), Rng(Place.Writer.Rng), How(How) {}
  virtual ~Source() = default;

  /// Adds up to \p Most programs to \p Batch, and may add none. They are judged
  /// far faster if they share their flags and their context.
  virtual void offer(std::vector<Offer> &Batch, size_t Most) = 0;
  /// Is told of each of them in turn, and may take it. \p IsNew if it has
  /// reached new code.
  virtual void learn(Offer & /*Tried*/, const Diagnosis & /*Found*/,
                     bool /*IsNew*/) {}
  /// Is told of each program of any source that has reached new code.
  virtual void noteNew(Offer & /*New*/, llvm::ArrayRef<uint32_t> /*Features*/) {
  }
  virtual bool isExhausted() const { return false; }

protected:
  /// Adds \p Made, unless there is none or it has been tried.
  bool add(std::vector<Offer> &Batch, std::optional<Mutant> Made) {
    if (!Made || !Place.isUntried(Made->P, How))
      return false;
    Batch.push_back({std::move(*Made)});
    return true;
  }

  Workplace &Place;
  Random &Rng;
  const Depth How;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_SOURCE_H
