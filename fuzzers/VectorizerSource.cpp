#include "fuzzers/VectorizerSource.h"

#include "codegen/Vectorizers.h"
#include "fuzzers/LibFuzzer.h"
#include "mutators/ScalarCode.h"
#include "oracles/Diagnose.h"
#include "oracles/Optimizer.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

void VectorizerSource::keep(StringRef What, StringRef Kind, StringRef Log) {
  const std::string Folder = Context.Store.directory().path("optimizer"),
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
  if (Context.require(makeDirectory(Folder)) &&
      Context.require(writeFile(Path, Text)))
    Context.Send(
        JobEvent::Warning,
        ("the optimizer, not the backend, " + What + ": " + Path).str());
}

std::optional<Program> VectorizerSource::next(const Flags &Config,
                                              Random &Rng) {
  Scalar = writeScalarCode(Config, Rng);
  absl::StatusOr<Program> Made = vectorized(Fast, *Scalar);
  if (!Made.ok() && !absl::IsCancelled(Made.status()))
    if (Made = vectorized(Clean, *Scalar);
        !Made.ok() && !absl::IsCancelled(Made.status()))
      keep("fails", diagnose(messageOf(Made.status())).Signature,
           messageOf(Made.status()));
  if (!Made.ok() || Made->toInput().encode().size() > MaxFuzzedBytes ||
      none_of(instructions(*Made->module().begin()),
              [](const Instruction &I) { return I.getType()->isVectorTy(); }))
    return std::nullopt;
  Made->Origin = "the vectorizers";
  return std::move(*Made);
}

void VectorizerSource::checkOptimizer() {
  if (findOptimizerFault(Fast, *Scalar).empty())
    return;
  if (const std::string Log = findOptimizerFault(Clean, *Scalar); !Log.empty())
    keep("changes a result", backendOf(Scalar->Config).Name, Log);
}

} // namespace lanefuzz
