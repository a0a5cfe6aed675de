#include "cli/Command.h"
#include "cli/Output.h"
#include "fuzzers/search/InputWriter.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct GenerateOptions {
  std::vector<const TargetFamily *> Targets;
  uint64_t Count = 100, Seed = 1;
  std::string Out;
  bool Executable = false;
};
} // namespace

static absl::StatusOr<Program> generateExecutable(InputWriter &Writer,
                                                  const Toolchain &Tools) {
  constexpr unsigned MaxTries = 50;
  for (unsigned Try = 0; Try < MaxTries; ++Try)
    if (Program Made = Writer.generate();
        isExecutable(Made) &&
        compileOnce(Tools, Made.toInput()).Kind == Verdict::Ok)
      return Made;
  return failure("code for these flags cannot be executed");
}

static ExitStatus generate(const Command &C, const GenerateOptions &O) {
  LET_OR_RETURN(Configs, Configurations::create(O.Targets, C.Overrides));
  RETURN_IF_ERROR(makeDirectory(O.Out));
  LinkedToolchain Tools(C.Judging);
  // Nothing is read from a cache, so that the seed alone decides the files.
  InputWriter Writer(std::move(Configs), Tools, O.Seed);
  if (O.Executable)
    Writer.keepToExecutable();
  StatusLine Progress;
  for (uint64_t Index = 0; Index < O.Count; ++Index) {
    LET_OR_RETURN(Made, O.Executable ? generateExecutable(Writer, Tools)
                                     : Writer.generate());
    const std::string Path =
        formatv("{0}/{1}-{2}-{3,0+5}.ll", O.Out,
                Machine::of(Made.Config).family().Name, O.Seed, Index);
    RETURN_IF_ERROR(writeFile(Path, Made.toText()));
    if (C.Json)
      printJson(json::Object{{"path", jsonText(Path)}});
    else
      Progress.showProgress(Index + 1, O.Count, "inputs");
  }
  Progress.clear();
  errs() << "Wrote " << counted(O.Count, "input") << " to " << O.Out << "\n";
  return exit_status::Success;
}

void defineGenerate(Command &C) {
  auto &O = C.state<GenerateOptions>();
  C.option("--target", O.Targets,
           "What to write for (default: those that `run` fuzzes)")
      .option("--count", O.Count, "How many inputs")
      .option("--seed", O.Seed, "The same seed gives the same files")
      .flag("--executable", O.Executable,
            "Write only what `check --execute` can judge")
      .option("--out", O.Out, "The folder to write to")
      .required()
      .compiles();
  C.Body = [&] { return generate(C, O); };
}

} // namespace lanefuzz
