// lanefuzz-libfuzzer: an ordinary libFuzzer binary that aborts on a finding,
// for ClusterFuzzLite and OSS-Fuzz. Its inputs and its crash files are stored
// inputs, which `lanefuzz triage` reads.

#include "fuzzers/search/InputWriter.h"
#include "fuzzers/search/LibFuzzer.h"
#include "fuzzers/search/ParentChain.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"

#include <cstdlib>

using namespace llvm;

namespace lanefuzz {

namespace {
class PlainFuzzer : public FuzzTarget {
public:
  explicit PlainFuzzer(uint64_t Seed)
      : Writer(*Configurations::create({}), Tools, Seed) {}

  std::optional<std::string> next(StringRef Parent, StringRef Donor) override {
    // OSS-Fuzz takes a target for broken if it finds a bug in its first four
    // runs.
    constexpr unsigned Harmless = 4;
    if (Written++ < Harmless)
      for (unsigned Try = 0; Try < 100; ++Try)
        if (const Input In = Writer.generate().toInput();
            compileOnce(Tools, In).passed())
          return In.encode();
    Line.restart(Parent);
    Writer.Mutations.Sources.PickDonor = [Donor] { return storedInput(Donor); };
    const Program *From =
        Writer.Rng.percent(90) ? Line.pickParent(Writer.Rng) : nullptr;
    std::optional<Mutant> Made =
        From ? Writer.mutate(*From, Purpose::Anything) : std::nullopt;
    return (Made ? std::move(Made->P) : Writer.generate()).toInput().encode();
  }

  ArrayRef<uint32_t> test(StringRef Bytes) override {
    const absl::StatusOr<Input> In = Input::decode(Bytes);
    if (!In.ok())
      return {};
    Found = review(Tools, *In, compileOnce(Tools, *In, {allFeedback()}));
    if (Found.isFinding()) {
      errs() << trimLog(Found.Log) << "lanefuzz found " << Found.Signature
             << "\n";
      std::abort();
    }
    return Found.Kind == Verdict::Ok ? ArrayRef(Found.Features)
                                     : ArrayRef<uint32_t>();
  }

private:
  LinkedToolchain Tools;
  InputWriter Writer;
  ParentChain Line;
  Diagnosis Found;
  uint64_t Written = 0;
};
} // namespace

} // namespace lanefuzz

int main(int Argc, char **Argv) {
  const std::vector<std::string> Arguments(Argv, Argv + Argc);
  uint64_t Seed = std::random_device()();
  for (StringRef Argument : Arguments)
    if (Argument.consume_front("-seed="))
      Argument.getAsInteger(10, Seed);
  lanefuzz::PlainFuzzer Target(Seed);
  lanefuzz::runLibFuzzer(Target, Arguments);
}
