// The sources that start from nothing.

#include "fuzzers/search/sources/Sources.h"
#include "ir/MainOperations.h"
#include "triage/reach/CSource.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class Grown : public Source {
public:
  Grown(Workplace &Place, Depth How, Purpose For)
      : Source(Place, How), For(For) {}

  void offer(std::vector<Offer> &Batch, size_t Most) override {
    const Program Blank = Place.Writer.steadyBlank();
    const bool IsPlain = For == Purpose::PlainGrowth;
    if (How == Depth::Run && !isLoadable(Blank.Config))
      return;
    // An aim may be at a type that is not ordinary.
    const InputWriter::Condition Fits =
        IsPlain && !Place.Options.Wanted.isSet() ? hasOrdinaryTypes : nullptr;
    for (size_t Try = 0;
         Try < std::min<size_t>(Most, How == Depth::Run ? 48 : 6); ++Try)
      add(Batch, Place.Writer.grow(Blank, For, Fits));
  }

private:
  const Purpose For;
};

class InC : public Source {
public:
  using Source::Source;

  void offer(std::vector<Offer> &Batch, size_t) override {
    auto IsInC = [](const Program &P) {
      return writeC(P, CStyle::Vectors) || writeC(P, CStyle::Loop);
    };
    std::optional<Mutant> Made =
        Last && countInstructions(Last->module()) <= 6
            ? Place.Writer.mutate(*Last, Purpose::Anything, IsInC)
            : std::nullopt;
    Last.reset();
    add(Batch, Made ? std::move(Made)
                    : Place.Writer.grow(Place.Writer.steadyBlank(),
                                        Purpose::Growth, IsInC));
  }

  void learn(Offer &Tried, const Diagnosis &Found, bool) override {
    if (Found.passed())
      Last = std::move(Tried.P);
  }

private:
  std::optional<Program> Last;
};
} // namespace

std::unique_ptr<Source> grownSource(Workplace &Place, Depth How, Purpose For) {
  return std::make_unique<Grown>(Place, How, For);
}

std::unique_ptr<Source> cSource(Workplace &Place, Depth How) {
  return std::make_unique<InC>(Place, How);
}

} // namespace lanefuzz
