#include "cli/Command.h"
#include "cli/Inputs.h"
#include "cli/Output.h"
#include "support/Process.h"

#include "absl/time/time.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct ReduceOptions {
  std::string File, Out;
  absl::Duration Time = absl::Minutes(10);
};
} // namespace

static ExitStatus reduceFile(const Command &C, const ReduceOptions &O) {
  if (sys::fs::equivalent(O.File, O.Out))
    return failure(O.Out + ": is the input, which would be lost");
  if (C.Json && O.Out == "-")
    return failure("--json needs standard output, so give -o a file");
  const Deadline End(systemClock(), O.Time);
  LinkedToolchain Tools(C.Judging);
  LET_OR_RETURN(Seen, judgeFile(O.File, C, Tools));
  if (!Seen.Found.isFinding())
    return failure(O.File + ": does not fail, so there is nothing to reduce (" +
                   nameOf(Seen.Found.Kind) +
                   (Seen.Found.Title.empty() ? "" : ": ") + Seen.Found.Title +
                   ")");
  // Better to learn now than after the work that the result cannot be written.
  if (const StringRef Folder = sys::path::parent_path(O.Out);
      !Folder.empty() && !sys::fs::can_write(Folder))
    return failure(O.Out + ": its folder is missing or cannot be written");

  stopOnSignals();
  const size_t Before = countInstructions(Seen.P.module());
  const bool Finished = Seen.reduce(Tools, End);
  const size_t After = countInstructions(Seen.P.module());
  RETURN_IF_ERROR(writeFile(O.Out, O.Out.ends_with(".bc")
                                       ? Seen.P.toInput().encode()
                                       : Seen.P.toText()));
  if (C.Json)
    printJson(json::Object{{"input", jsonText(O.File)},
                           {"output", jsonText(O.Out)},
                           {"verdict", nameOf(Seen.Found.Kind)},
                           {"signature", jsonText(Seen.Found.Signature)},
                           {"title", jsonText(Seen.Found.Title)},
                           {"instructions_before", Before},
                           {"instructions", After},
                           {"finished", Finished}});
  errs() << Seen.Found.Title << "\nReduced from "
         << counted(Before, "instruction") << " to " << After
         << (Finished ? "" : ", the best so far when it was stopped") << ": "
         << O.Out << "\n";
  return exit_status::Success;
}

void defineReduce(Command &C) {
  auto &O = C.state<ReduceOptions>();
  C.option("FILE", O.File, "IR, bitcode or C that fails")
      .required()
      .option("-o,--out", O.Out,
              "Where to write the result; - for standard output")
      .required()
      .option("--time", O.Time, "Write the best so far after this long")
      .readsInputs()
      .executes()
      .testsLlc()
      .compiles();
  C.Body = [&] { return reduceFile(C, O); };
}

} // namespace lanefuzz
