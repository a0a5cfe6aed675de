#include "fuzzers/import/Importer.h"

#include "fuzzers/search/LibFuzzer.h"
#include "ir/FunctionEditor.h"
#include "support/Process.h"
#include "support/Random.h"
#include "support/Status.h"
#include "support/VectorTypes.h"

#include "ir/Mir.h"
#include "oracles/Judge.h"
#include "triage/Carving.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

constexpr std::pair<StringLiteral, std::string Imported::*> TextFields[] = {
    {"source", &Imported::Source}, {"report", &Imported::Report},
    {"path", &Imported::Path},     {"reason", &Imported::Reason},
    {"flags", &Imported::Flags},   {"finding", &Imported::Finding}};

json::Value toJSON(const Imported &Result) {
  json::Object Fields{{"status", Result.Status},
                      {"verdict", Result.Kind ? nameOf(*Result.Kind) : ""},
                      {"executed", Result.Executed},
                      {"repairs", Result.Repairs}};
  for (const auto &[Key, Member] : TextFields)
    Fields[Key] = jsonText(Result.*Member);
  return Fields;
}

bool fromJSON(const json::Value &Json, Imported &Result, json::Path Path) {
  json::ObjectMapper Mapper(Json, Path);
  if (Mapper)
    Result.Kind = parseName<Verdict>(
        Json.getAsObject()->getString("verdict").value_or(""));
  return Mapper && Mapper.map("status", Result.Status) &&
         Mapper.map("executed", Result.Executed) &&
         Mapper.map("repairs", Result.Repairs) &&
         all_of(TextFields, [&](const auto &Field) {
           return Mapper.map(Field.first, Result.*Field.second);
         });
}

Importer::Importer(const Ledger &Store, const ImportOptions &Options,
                   FeatureSet &Covered, Listener Tell)
    : Store(Store), Options(Options), Covered(Covered), Tell(std::move(Tell)),
      Tools(Options.Judging),
      Findings(Store, Tools, Options.Triaging,
               RunRecord::start("import", Options.Batch)) {}

/// An input that fails counts too, so that it gets a closer look.
bool Importer::addsCoverage(const Input &In) {
  const Diagnosis First = compileOnce(
      Tools.linked(), {untilSelection(In.Config), In.Ir}, {Options.Signals});
  return First.Kind == Verdict::Ok ? !Covered.add(First.Features).empty()
                                   : First.isFinding();
}

void Importer::cover(const std::string &StoredPath) {
  if (const absl::StatusOr<Input> In = loadInput(StoredPath); In.ok())
    addsCoverage(*In);
}

absl::Status Importer::admit(const Program &Seed, Imported &Line,
                             const Candidate *From) {
  const Input In = Seed.toInput();
  Line.Flags = In.Config.str();
  Failure Seen = Failure::judged(Seed.clone(), Tools, Effort::full(Tools));
  if (std::optional<Failure> Part =
          Seen.Found.IsOfWholeProgram
              ? carveWrongCode(Seen.P, Tools, Tools.after(absl::Seconds(40)))
              : std::nullopt)
    Seen = std::move(*Part);
  Seen.appeal(Tools, Tools.after(absl::Seconds(10)));
  Line.Kind = Seen.Found.Kind;
  Line.Reason = Seen.Found.Kind == Verdict::Ok && !Seen.Found.Skipped.empty()
                    ? "not executed: " + Seen.Found.Skipped.front().Message
                    : Seen.Found.Title;
  Line.Executed =
      is_contained({Outcome::Right, Outcome::Wrong}, Seen.Found.outcome());
  Line.Status = ImportStatus::Rejected;
  if (Seen.Found.Excuse && !stopRequested())
    return Findings.add(std::move(Seen), {}).status();
  if (stopRequested() ||
      (Seen.Found.Kind != Verdict::Ok && !Seen.Found.isFinding()))
    return absl::OkStatus();

  const WorkDirectory &Directory = Store.directory();
  Line.Path = Directory.path("seeds/" +
                             sys::path::stem(Directory.corpusPath(In)) + ".ll");
  Line.Status = sys::fs::exists(Line.Path) ? ImportStatus::Duplicate
                                           : ImportStatus::Imported;
  // The issue may have been closed since it was last imported.
  const bool IsIssue = From && isIssueAddress(From->Url);
  if (Seen.Found.isFinding() &&
      (Line.Status != ImportStatus::Duplicate || IsIssue)) {
    Seen.Source = From ? From->Source : "";
    LET_OR_RETURN(Id, Findings.add(std::move(Seen), absl::Minutes(1)));
    Line.Finding = Id;
    if (IsIssue && !Id.empty()) {
      Remark Said = Remark::at(Tools.Time);
      Said.Linked[Id][From->Url] = From->State;
      RETURN_IF_ERROR(Store.store(Said));
    }
  }
  if (Line.Status == ImportStatus::Duplicate)
    return absl::OkStatus();
  // No mutation changes MIR.
  if (!isMir(In.Config))
    RETURN_IF_ERROR(Directory.addToCorpus(In));
  return writeFile(Line.Path, Seed.toText());
}

static std::string originOf(const Imported &Line) {
  const std::string File = Line.Source == "-"
                               ? "standard input"
                               : sys::path::filename(Line.Source).str();
  return Line.Report.empty() ? File : File + " (" + Line.Report + ")";
}

/// However a report spelt or ordered its declarations, the seed is the same.
static absl::StatusOr<Program> canonical(const Program &Parsed,
                                         const Flags &Config) {
  Program Copy = Parsed.clone();
  Copy.Config = Config;
  dropUnusedDeclarations(Copy.module());
  Copy.module().getFunctionList().sort(
      [](const Function &L, const Function &R) {
        return R.isDeclaration() &&
               (!L.isDeclaration() || L.getName() < R.getName());
      });
  return Program::parse({Config, Copy.toText()});
}

absl::Status Importer::importReproducer(const Candidate &Found,
                                        const Imported &Line) {
  std::vector<Imported> Results;
  for (const Flags &Config : Found.Configs) {
    absl::StatusOr<Program> Seed = canonical(*Found.Module, Config);
    Imported &Result = Results.emplace_back(Line);
    Result.Status = ImportStatus::Rejected;
    // A guess at the target must suit the program.
    Result.Reason = !Seed.ok()              ? messageOf(Seed.status())
                    : Found.TargetIsGuessed ? findBreach(*Seed)
                                            : "";
    if (!Result.Reason.empty())
      continue;
    Seed->Origin = originOf(Line);
    RETURN_IF_ERROR(admit(*Seed, Result, &Found));
  }
  // A guess at the target that does not work out is no news.
  auto IsRejected = [](const Imported &Each) {
    return Each.Status == ImportStatus::Rejected;
  };
  if (all_of(Results, IsRejected))
    Results.resize(1);
  else if (Found.TargetIsGuessed)
    erase_if(Results, IsRejected);
  for (const Imported &Result : Results)
    Tell(Result);
  return absl::OkStatus();
}

/// The operations of \p F without their types, or nothing if it has no vector.
static std::optional<uint64_t> shapeOf(const Function &F) {
  bool HasVector = false;
  uint64_t Shape = 0;
  for (const Instruction &I : instructions(F)) {
    forEachType(I, [&](Type *Ty) { HasVector |= Ty->isVectorTy(); });
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    Shape = stableHash(Shape, I.getOpcode(), Call ? Call->getIntrinsicID() : 0);
  }
  return HasVector ? std::optional(Shape) : std::nullopt;
}

absl::Status Importer::importTest(const Candidate &Found,
                                  const Imported &Line) {
  // Tests repeat one function for every type, and compiling them all would take
  // an hour. A shape that has stopped adding coverage is left.
  constexpr unsigned MaxMisses = 3;
  std::map<uint64_t, unsigned> Misses;
  Imported Nothing = Line;
  Nothing.Status = ImportStatus::Rejected;
  Nothing.Reason = "has no vector function";
  bool AnyImported = false;
  size_t Turn = 0;
  for (const Function &F : Found.Module->module()) {
    const std::optional<uint64_t> Shape =
        F.isDeclaration() ? std::nullopt : shapeOf(F);
    if (!Shape || Misses[*Shape] >= MaxMisses || stopRequested())
      continue;
    Program Part = Found.Module->extract(F);
    Part.Origin = originOf(Line) + " @" + F.getName().str();
    ++Misses[*Shape];
    ++Turn;
    // The RUN lines take turns, and the others are tried while there is news.
    for (size_t Tried = 0; Tried < Found.Configs.size(); ++Tried) {
      Part.Config = Found.Configs[(Turn + Tried) % Found.Configs.size()];
      Part.Config.erase("verify-machineinstrs");
      const Input In = Part.toInput();
      Imported Result = Line;
      Result.Status = ImportStatus::Duplicate;
      Result.Reason = "adds no coverage";
      if (In.encode().size() <= MaxFuzzedBytes && addsCoverage(In))
        RETURN_IF_ERROR(admit(Part, Result));
      if (Result.Status != ImportStatus::Imported) {
        Nothing = Nothing.Status == ImportStatus::Duplicate ? Nothing : Result;
        break;
      }
      Misses[*Shape] = 0;
      AnyImported = true;
      Tell(Result);
    }
  }
  if (!AnyImported)
    Tell(Nothing);
  return absl::OkStatus();
}

absl::Status Importer::importFile(const std::string &Path) {
  const absl::StatusOr<std::string> Bytes =
      readFile(Path, Options.MaxMegabytes);
  if (!Bytes.ok()) {
    Tell({.Source = Path,
          .Status = ImportStatus::Unreadable,
          .Reason = messageOf(Bytes.status())});
    return absl::OkStatus();
  }
  absl::Status Written;
  const absl::Status Read = forEachCandidate(
      Path, *Bytes,
      {Options.Overrides, Options.Trailing, Options.Triaging.Frontend.get()},
      {[&](Candidate Found) {
         Imported Line = {
             .Source = Path, .Report = Found.Report, .Repairs = Found.Repairs};
         if (!Found.Module.ok()) {
           Line.Status = ImportStatus::Rejected;
           Line.Reason = messageOf(Found.Module.status());
           Tell(Line);
         } else if (Written.ok() && !stopRequested()) {
           Written = Found.IsTest ? importTest(Found, Line)
                                  : importReproducer(Found, Line);
         }
       },
       [&](const std::string &Report, const char *Reason) {
         Tell({.Source = Path,
               .Report = Report,
               .Status = ImportStatus::NoIr,
               .Reason = Reason});
       }});
  if (!Read.ok())
    Tell({.Source = Path,
          .Status = ImportStatus::Unreadable,
          .Reason = Path + ": " + messageOf(Read)});
  return Written;
}

} // namespace lanefuzz
