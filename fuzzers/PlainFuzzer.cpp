// lanefuzz-libfuzzer: an ordinary libFuzzer binary that aborts on a finding,
// for ClusterFuzzLite and OSS-Fuzz. Its inputs and its crash files are stored
// inputs, which `lanefuzz triage` reads.

#include "fuzzers/InputWriter.h"
#include "fuzzers/LibFuzzer.h"
#include "fuzzers/Lineage.h"
#include "triage/Report.h"

#include <cstdlib>

using namespace llvm;

namespace lanefuzz {

namespace {
class PlainFuzzer : public FuzzTarget {
public:
  explicit PlainFuzzer(uint64_t Seed)
      : Writer(*Configurations::create({}), Court, Seed) {}

  std::string next(StringRef Parent, StringRef Donor) override {
    Line.restart(Parent);
    return Writer.mutate(Line.pickParent(Writer.Rng), Donor)
        .P.toInput()
        .encode();
  }

  ArrayRef<uint32_t> test(StringRef Bytes) override {
    const absl::StatusOr<Input> In = Input::decode(Bytes);
    if (!In.ok())
      return {};
    const Diagnosis Found = Court.review(*In, Court.glance(*In, allFeedback()));
    if (Found.isFinding()) {
      errs() << trimLog(Found.Log) << "lanefuzz found " << Found.Signature
             << "\n";
      std::abort();
    }
    return Found.Kind == Verdict::Ok ? Court.features() : ArrayRef<uint32_t>();
  }

private:
  Judge Court;
  InputWriter Writer;
  Lineage Line;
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
