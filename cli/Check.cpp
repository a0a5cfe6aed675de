#include "cli/Command.h"
#include "cli/InOrder.h"
#include "cli/Inputs.h"
#include "cli/Output.h"
#include "cli/Rows.h"
#include "cli/Survey.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct CheckOptions {
  std::vector<std::string> Files;
  bool NoReduce = false;
  Survey Projects;
};
} // namespace

/// A row for each RUN line, and whether it should show its flags.
static json::Value checkFile(const std::string &Path, const Command &C,
                             const CheckOptions &O, const Toolchain &Tools) {
  absl::StatusOr<std::vector<Failure>> Judged = judgeRunLines(Path, C, Tools);
  if (!Judged.ok()) {
    json::Array Only;
    Only.push_back(
        json::Array{rowOf(Path, nullptr,
                          {Verdict::Invalid, "", messageOf(Judged.status())}),
                    false});
    return Only;
  }
  json::Array Rows;
  for (Failure &Each : *Judged) {
    // A reduction may drop some.
    const Flags Config = Each.P.Config;
    if (!O.NoReduce)
      Each.settleSignature(Tools);
    Rows.push_back(json::Array{rowOf(Path, &Config, Each.Found),
                               Judged->size() > 1 || Each.Found.FailsWith});
  }
  return Rows;
}

static ExitStatus checkAll(const Command &C, CheckOptions &O) {
  RETURN_IF_ERROR(O.Projects.takeProjects(O.Files));
  const std::vector<std::string> Files = listInputs(O.Files);
  int Status = exit_status::Success;
  RETURN_IF_ERROR((InOrder{
      Files.size(), O.Projects.jobs(), "files",
      [&] {
        return
            [&, Tools = std::make_shared<LinkedToolchain>(C.Judging)](
                size_t Index) { return checkFile(Files[Index], C, O, *Tools); };
      },
      [&](size_t Index, const json::Value &Rows) {
        if (!Rows.getAsArray()) {
          Status =
              printRow(rowOf(Files[Index], nullptr,
                             {Verdict::Invalid, "",
                              Files[Index] + ": lanefuzz has crashed on it"}),
                       false, C.Json);
          return;
        }
        for (const json::Value &Each : *Rows.getAsArray())
          Status = std::max(
              Status, printRow(*Each.getAsArray()->front().getAsObject(),
                               Each.getAsArray()->back() == true, C.Json));
      }}.run()));
  LET_OR_RETURN(OfProjects, O.Projects.run(C));
  O.Projects.printTable(outs(), C.Json);
  return std::max(Status, OfProjects);
}

void defineCheck(Command &C) {
  auto &O = C.state<CheckOptions>();
  C.option("FILE", O.Files,
           "IR, MIR, bitcode, C, a folder of them, a compile_commands.json, or "
           "- for standard input")
      .required()
      .readsInputs()
      .executes()
      .testsLlc()
      .flag("--no-reduce", O.NoReduce,
            "Name wrong code after the whole input; much faster")
      .option("--argument-sets", C.Judging.ArgumentSets,
              "How many calls to make at each vector length", 1, 10000)
      .compiles();
  O.Projects.define(C);
  C.Body = [&] { return checkAll(C, O); };
}

} // namespace lanefuzz
