#include "cli/Survey.h"

#include "cli/InOrder.h"
#include "cli/Inputs.h"
#include "cli/Output.h"
#include "cli/Rows.h"
#include "corpus/source/SourceFile.h"
#include "ir/MainOperations.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

void Survey::define(Command &C) {
  C.usesCores(Jobs).option("--target", Targets,
                           "What to compile a project for (default: its own "
                           "machine, or else the 64-bit ones)");
}

/// A folder of plain inputs has none of these.
static bool isBuildFolder(const std::string &Path) {
  return sys::fs::is_directory(Path) &&
         (any_of(std::array{"CMakeCache.txt", "build.ninja",
                            "compile_commands.json"},
                 [&](const char *Name) {
                   return sys::fs::exists(Path + "/" + Name);
                 }) ||
          any_of(expandDirectories({Path}),
                 [](StringRef Each) { return Each.ends_with(".o"); }));
}

absl::Status Survey::takeProjects(std::vector<std::string> &Paths) {
  std::vector<std::string> Others;
  for (std::string Path : Paths) {
    if (isBuildFolder(Path)) {
      const size_t Before = Units.size();
      for (const std::string &File : expandDirectories({Path}))
        if (file_magic Kind;
            !identify_magic(File, Kind) && Kind == file_magic::bitcode)
          Units.push_back({File});
      if (Units.size() > Before)
        continue;
      if (!sys::fs::exists(Path + "/compile_commands.json")) {
        Others.push_back(Path);
        continue;
      }
      Path += "/compile_commands.json";
    }
    if (!isCompilationDatabase(Path)) {
      Others.push_back(Path);
      continue;
    }
    LET_OR_RETURN(Read, readProject(Path, Targets));
    append_range(Units, Read);
  }
  Paths = std::move(Others);
  return Targets.empty() || any_of(Units, std::mem_fn(&Unit::Target))
             ? absl::OkStatus()
             : failure("--target needs a compile_commands.json");
}

static std::vector<const Function *> bodiesOf(const Program &P) {
  std::vector<const Function *> Bodies;
  for (const Function &F : P.module())
    if (!F.isDeclarationForLinker())
      Bodies.push_back(&F);
  return Bodies;
}

static absl::StatusOr<Lowered> readUnit(const Unit &Own, const Command &C) {
  if (!isCode(Own.Path))
    return readFileFor(C.testedLlc(), Own.Path, C);
  LET_OR_RETURN(Code, readSource(Own.Path, C.MaxInputMegabytes));
  for (const std::string &Header : reverse(Own.Included))
    Code.Text.insert(0, "#include \"" + Header + "\"\n");
  Code.Arguments = Own.Arguments;
  Code.Folders = Own.Folders;
  return lowerFor(C.testedLlc(), Own.label(), Code, C);
}

/// The number of its functions, or why it has none.
json::Value Survey::lower(const Command &C, size_t Index) const {
  auto Count = [&]() -> absl::StatusOr<size_t> {
    LET_OR_RETURN(Read, readUnit(Units[Index], C));
    if (const std::string Doubt = describeDoubt(Read.Dropped); !Doubt.empty())
      printWarning(Units[Index].label() + ": " + Doubt);
    LET_OR_RETURN(Whole, about(Units[Index].label(),
                               readInput(LinkedToolchain(C.Judging), Read.In)));
    RETURN_IF_ERROR(
        writeFile(Scratch->path(Twine(Index)), Whole.toInput().encode()));
    return bodiesOf(Whole).size();
  }();
  return Count.ok() ? json::Value(*Count) : jsonText(messageOf(Count.status()));
}

json::Value Survey::judge(const Toolchain &Tools, const Part &Own,
                          const Program &Whole) const {
  const std::vector<const Function *> Bodies = bodiesOf(Whole);
  json::Array Results;
  for (const size_t Index : seq(Own.First, Own.First + Own.Count)) {
    const Function &F = *Bodies[Index];
    const Program Alone = Whole.extract(F, /*WithCallees=*/true);
    Alone.module().begin()->setLinkage(GlobalValue::ExternalLinkage);
    Effort Wanted = Effort::full(Tools);
    Wanted.Compiles = Effort::Passes::Strict;
    Wanted.RunsMain = false;
    if (Wanted.Calls)
      Wanted.Calls->OnlyFirst = true;
    const Failure Judged = Failure::judged(Alone.clone(), Tools, Wanted);
    const Diagnosis &Found = Judged.Found;
    json::Object Row = rowOf(Units[Own.Unit].label(), &Judged.P.Config, Found);
    Row["function"] = jsonText(F.getName());
    const std::string Saved =
        Scratch->path(formatv("{0}-{1}.bc", Own.Unit, Index));
    Input Failing = Judged.P.toInput();
    Failing.Origin = sys::path::filename(Units[Own.Unit].Path);
    Results.push_back(json::Object{
        {"row", std::move(Row)},
        {"target", Machine::of(Whole.Config, &F).family().Name},
        {"vectors", hasVectors(F)},
        {"column", Found.isFinding()                                     ? 2
                   : Found.outcome() == Outcome::Right                   ? 0
                   : Found.passed() && Found.WasRun && !Found.declined() ? 1
                                                                         : 3},
        {"cause", Found.declined() ? nameOf(Found.declined()->Why)
                  : Found.Excuse   ? Found.Excuse->Name
                                   : "not run"},
        {"saved", Found.isFinding() && writeFile(Saved, Failing.encode()).ok()
                      ? Saved
                      : ""}});
  }
  return Results;
}

void Survey::count(const json::Object &Result) {
  const bool HasVectors = Result.getBoolean("vectors") == true;
  const int64_t Column = Result.getInteger("column").value_or(3);
  ++ByTarget[Result.getString("target").value_or("").str()]
        .Counts[!HasVectors][Column];
  if (HasVectors && Column == 3)
    ++Causes[Result.getString("cause").value_or("").str()];
}

ExitStatus Survey::run(const Command &C, bool IsQuiet) {
  int Status = exit_status::Success;
  if (Units.empty())
    return Status;
  RETURN_IF_ERROR(Scratch.emplace().status());
  auto Complain = [&](size_t Index, StringRef Message) {
    printError(failure(Message.empty() ? Units[Index].label() +
                                             ": lanefuzz has crashed on it"
                                       : Message.str()));
    ++Unread;
    Status = exit_status::Error;
  };
  constexpr size_t FunctionsInPart = 8;
  std::vector<Part> Parts;
  RETURN_IF_ERROR((InOrder{
      Units.size(), Jobs, "files",
      [&] { return [&](size_t Index) { return lower(C, Index); }; },
      [&](size_t Index, const json::Value &Result) {
        if (!Result.getAsUINT64())
          Complain(Index, Result.getAsString().value_or(""));
        for (size_t First = 0, All = Result.getAsUINT64().value_or(0);
             First < All; First += FunctionsInPart)
          Parts.push_back(
              {Index, First, std::min(FunctionsInPart, All - First)});
      }}.run()));
  RETURN_IF_ERROR((InOrder{
      Parts.size(), Jobs, "groups of functions",
      [&] {
        return
            [&, Tools = std::make_shared<LinkedToolchain>(C.Judging),
             Held =
                 std::make_shared<std::map<size_t, absl::StatusOr<Program>>>()](
                size_t Index) -> json::Value {
              const Part &Own = Parts[Index];
              if (!Held->contains(Own.Unit)) {
                Held->clear();
                const absl::StatusOr<Input> In =
                    loadInput(Scratch->path(Twine(Own.Unit)), {}, UINT32_MAX);
                Held->emplace(Own.Unit,
                              In.ok() ? Program::parse(*In) : In.status());
              }
              const absl::StatusOr<Program> &Whole = Held->at(Own.Unit);
              return Whole.ok() ? judge(*Tools, Own, *Whole)
                                : jsonText(messageOf(Whole.status()));
            };
      },
      [&](size_t Index, const json::Value &Results) {
        if (!Results.getAsArray())
          return Complain(Parts[Index].Unit,
                          Results.getAsString().value_or(""));
        for (const json::Value &Each : *Results.getAsArray()) {
          const json::Object &Result = *Each.getAsObject(),
                             &Row = *Result.getObject("row");
          count(Result);
          const StringRef Saved = Result.getString("saved").value_or("");
          if (!Saved.empty())
            Failing.emplace_back(
                Saved, Units[Parts[Index].Unit].label() + " @" +
                           Row.getString("function").value_or("").str());
          if (!IsQuiet && (C.Json || Result.getInteger("column") == 2))
            Status =
                std::max(Status, printRow(Row, /*NamesFlags=*/false, C.Json));
        }
      }}.run()));
  return Status;
}

void Survey::printTable(raw_ostream &Out, bool Json) const {
  if (Units.empty())
    return;
  constexpr const char *Format = "{0,-7} {1,-13} {2,7} {3,13} {4,7} {5,11}\n";
  json::Array Rows;
  if (!Json)
    Out << "\n"
        << formatv(Format, "TARGET", "FUNCTIONS", "RIGHT", "RIGHT IN PART",
                   "WRONG", "NOT JUDGED");
  for (const auto &[Target, Own] : ByTarget)
    for (const auto &[Index, Counts] : enumerate(Own.Counts))
      if (Json)
        Rows.push_back(json::Object{{"target", Target},
                                    {"vectors", Index == 0},
                                    {"right", Counts[0]},
                                    {"right_in_part", Counts[1]},
                                    {"wrong", Counts[2]},
                                    {"not_judged", Counts[3]}});
      else
        Out << formatv(Format, Target, Index == 0 ? "with vectors" : "others",
                       Counts[0], Counts[1], Counts[2], Counts[3]);
  if (Json) {
    Out << json::Value(json::Object{{"functions", std::move(Rows)},
                                    {"unread_files", Unread}})
        << "\n";
    return;
  }
  Out << "Right in part: no call reached some of its vector code. --json names "
         "those blocks.\n";
  for (const auto &[Why, Count] : Causes)
    Out << formatv("Not judged, with vectors: {0} for {1}.\n", Count, Why);
  if (Unread)
    Out << "Could not read " << counted(Unread, "file") << ".\n";
}

} // namespace lanefuzz
