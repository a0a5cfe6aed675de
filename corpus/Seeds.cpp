#include "corpus/Seeds.h"

#include "ir/RunLine.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

std::vector<Input> builtInSeeds() {
  const std::vector<std::pair<StringRef, StringRef>> Files = {
#include "SeedTable.inc"
  };
  std::vector<Input> Seeds;
  for (const auto &[Name, Text] : Files) {
    for (const std::vector<std::string> &Arguments : findRunLines(Text)) {
      const Flags Config = Flags::fromString(join(
          make_filter_range(
              Arguments, [](StringRef Word) { return Word.starts_with("-"); }),
          " "));
      if (!isSupported(Config.triple()))
        continue;
      const absl::StatusOr<Program> Whole =
          Program::parse({Config, Text.str()});
      if (!Whole.ok())
        report_fatal_error("the built-in seed " + Name +
                           " is broken: " + messageOf(Whole.status()));
      for (const Function &F : Whole->module()) {
        if (F.isDeclaration())
          continue;
        Program Part = Whole->extract(F);
        Part.Origin = ("built-in seed " + Name + " @" + F.getName()).str();
        Seeds.push_back(Part.toInput());
      }
    }
  }
  return Seeds;
}

} // namespace lanefuzz
