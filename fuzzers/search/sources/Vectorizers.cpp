// What LLVM's vectorizers make of scalar code.

#include "fuzzers/search/sources/Sources.h"

#include "codegen/Vectorizers.h"
#include "fuzzers/search/LibFuzzer.h"
#include "mutators/generate/ScalarCode.h"
#include "oracles/Diagnose.h"
#include "oracles/Optimizer.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class Vectorizers : public Source {
public:
  using Source::Source;

  void offer(std::vector<Offer> &Batch, size_t) override;
  /// Compares the result with its scalar form, once the backend has been found
  /// right.
  void learn(Offer &, const Diagnosis &Found, bool) override;

private:
  /// Keeps the scalar form for `opt`, if it is the first of its \p Kind. That
  /// is no finding, as llc has no part in it.
  void keep(StringRef What, StringRef Kind, StringRef Log);

  const Toolchain Fast = Place.Clean.testing(Place.Fast.Tested),
                  Clean = Place.Clean.linked();
  std::optional<Program> Scalar;
};
} // namespace

void Vectorizers::keep(StringRef What, StringRef Kind, StringRef Log) {
  const std::string Folder = Place.Store.directory().path("optimizer"),
                    Path = Folder + "/" + contentName(Kind, 10) + ".ll";
  if (sys::fs::exists(Path))
    return;
  std::string Text = "; RUN: opt -S -passes='" + VectorizerPasses.str() + "'";
  for (const auto &[Option, Word] :
       zip(Scalar->Config.options(), Scalar->Config.arguments()))
    if (Option.Name != "O")
      Text += " " + Word;
  Text += " < %s\n";
  for (const StringRef Line : split(Log.rtrim(), '\n'))
    Text += "; " + Line.str() + "\n";
  Text += StringRef(Scalar->toText()).split('\n').second;
  if (Place.require(makeDirectory(Folder)) &&
      Place.require(writeFile(Path, Text)))
    Place.Send(JobEvent::Warning,
               ("the optimizer, not the backend, " + What + ": " + Path).str());
}

void Vectorizers::offer(std::vector<Offer> &Batch, size_t) {
  Scalar = writeScalarCode(Place.Writer.Configs.pick(Rng), Rng);
  absl::StatusOr<Program> Made = vectorized(Fast, *Scalar);
  if (!Made.ok() && !absl::IsCancelled(Made.status()))
    if (Made = vectorized(Clean, *Scalar);
        !Made.ok() && !absl::IsCancelled(Made.status()))
      keep("fails", diagnose(messageOf(Made.status())).Signature,
           messageOf(Made.status()));
  if (!Made.ok() || Made->toInput().encode().size() > MaxFuzzedBytes ||
      none_of(instructions(*Made->module().begin()),
              [](const Instruction &I) { return I.getType()->isVectorTy(); }))
    return;
  Made->Origin = "the vectorizers";
  if (Place.Options.Wanted.isMetBy(*Made))
    add(Batch, Mutant{std::move(*Made)});
}

void Vectorizers::learn(Offer &, const Diagnosis &Found, bool) {
  if (Found.outcome() != Outcome::Right || !Place.Clean.isLinkedTheSubject() ||
      findOptimizerFault(Fast, *Scalar).empty())
    return;
  if (const std::string Log = findOptimizerFault(Clean, *Scalar); !Log.empty())
    keep("changes a result", backendOf(Scalar->Config).Name, Log);
}

std::unique_ptr<Source> vectorizersSource(Workplace &Place, Depth How) {
  return std::make_unique<Vectorizers>(Place, How);
}

} // namespace lanefuzz
