#include "cli/Command.h"
#include "cli/Output.h"
#include "oracles/Judge.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

static ExitStatus exportCorpus(const Command &C, const std::string &Out) {
  LET_OR_RETURN(Directory, WorkDirectory::open(C.Directory));
  RETURN_IF_ERROR(makeDirectory(Out));
  LinkedToolchain Tools;
  int Status = exit_status::Success;
  uint64_t Written = 0;
  for (const std::string &Stored : Directory.corpusFiles()) {
    const absl::StatusOr<Input> In = loadInput(Stored);
    const absl::StatusOr<Program> Parsed =
        In.ok() ? about(Stored, readInput(Tools, *In)) : In.status();
    if (!Parsed.ok()) {
      printError(Parsed.status());
      Status = exit_status::Error;
      continue;
    }
    const std::string Path =
        (Out + "/" + sys::path::stem(Stored) + ".ll").str();
    RETURN_IF_ERROR(writeFile(Path, Parsed->toText()));
    ++Written;
    if (C.Json)
      printJson(json::Object{{"path", jsonText(Path)},
                             {"origin", jsonText(Parsed->Origin)}});
  }
  errs() << "Wrote " << counted(Written, "input") << " to " << Out << "\n";
  return Status;
}

void defineExport(Command &C) {
  auto &Out = C.state<std::string>();
  C.usesDirectory().option("--out", Out, "The folder to write to").required();
  C.Body = [&] { return exportCorpus(C, Out); };
}

} // namespace lanefuzz
