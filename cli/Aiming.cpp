#include "cli/Aiming.h"

#include "cli/Inputs.h"
#include "cli/Output.h"
#include "fuzzers/aim/Focusing.h"
#include "fuzzers/aim/Mentions.h"
#include "fuzzers/aim/PatchAim.h"
#include "fuzzers/aim/Reading.h"
#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "ir/OperationNames.h"
#include "ir/Slice.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

void Aiming::define(Command &C) {
  C.option("--ops", Operations,
           "Keep to these instructions and intrinsics: fdiv,llvm.vp.*")
      .option("--types", Types, "Keep to these elements or vectors: half,i1")
      .option("--around", Centres,
              "Explore the neighbours of these findings or files")
      .option("--patch", PatchPath,
              "Aim at the code and the tests of this diff");
}

static std::vector<std::string> items(ArrayRef<std::string> Lists) {
  std::vector<std::string> Items;
  for (const std::string &List : Lists)
    for (const StringRef Each : split(List, ','))
      if (!Each.trim().empty())
        Items.push_back(Each.str());
  return Items;
}

/// Each function of what \p Name stands for.
static absl::StatusOr<std::vector<Program>>
centresOf(const std::string &Name, const Command &C, const Toolchain &Tools) {
  LET_OR_RETURN(Found, findingNamed(Name, C));
  std::vector<Program> Centres;
  for (const std::string &Path :
       listInputs({Found ? Found->Reproducer : Name})) {
    absl::StatusOr<Lowered> Read = readFileFor(C.testedLlc(), Path, C);
    const absl::StatusOr<Program> Whole =
        Read.ok() ? about(Path, readInput(Tools, Read->In)) : Read.status();
    // A folder may hold notes and logs too.
    if (!Whole.ok() && !sys::fs::is_directory(Name))
      return Whole.status();
    if (!Whole.ok() || isMir(Whole->Config))
      continue;
    for (const Function &F : Whole->module()) {
      if (F.isDeclaration())
        continue;
      // Real code is too large for one change to matter, and slow to judge.
      constexpr unsigned Large = 40;
      Program Alone = Whole->extract(F);
      std::vector<Program> Slices = F.getInstructionCount() > Large && !Found
                                        ? vectorSlicesOf(Alone)
                                        : std::vector<Program>();
      if (Slices.empty())
        Centres.push_back(std::move(Alone));
      for (Program &Each : Slices) {
        firstBodyOf(Each)->setName(F.getName() + "." + Twine(Centres.size()));
        Centres.push_back(std::move(Each));
      }
    }
  }
  auto IsScalar = [](const Program &P) { return !hasVectors(*firstBodyOf(P)); };
  if (!all_of(Centres, IsScalar))
    std::erase_if(Centres, IsScalar);
  if (Centres.empty())
    return failure(Name + ": defines no function in IR");
  return Centres;
}

absl::Status Aiming::readPatch(const Command &C,
                               std::vector<const TargetFamily *> &Targets) {
  if (PatchPath.empty())
    return absl::OkStatus();
  LET_OR_RETURN(Bytes, readFile(PatchPath, C.MaxInputMegabytes));
  LET_OR_RETURN(Parsed, about(PatchPath, Patch::parse(decodeText(Bytes))));
  Change = std::move(Parsed);
  if (Targets.empty() && C.Overrides.options().empty())
    Targets = targetsOf(Change);
  return absl::OkStatus();
}

static Focus focusOfCampaign(const Patch &Change,
                             const CampaignOptions &Options) {
  const LineTables Tables;
  return focusOn(Change, [&](StringRef Path) -> absl::StatusOr<CountedSource> {
    if (Options.Judging.Llc)
      return failure("the tested llc gives no feedback");
    if (hasEdgeCounters() && !Options.Signals.Edges)
      return failure("feedback from edges is off");
    return Tables.find(Path);
  });
}

/// How assembly is likely to spell the instruction with the plain name \p Name.
static std::string mnemonicOf(StringRef Name) {
  Name.consume_front("pseudo");
  constexpr size_t MaxLength = 5;
  return " " + Name.take_front(MaxLength).str();
}

absl::Status Aiming::apply(const Command &C, CampaignOptions &Options) {
  std::vector<std::string> Implied;
  std::string Subject;
  if (!PatchPath.empty()) {
    Options.Change = focusOfCampaign(Change, Options);
    // Edges tell better than names which inputs matter to a patch.
    Patch Uncounted = Change;
    erase_if(Uncounted.Files, [&](const Patch::File &Each) {
      return is_contained(map_range(Options.Change->Lines,
                                    std::mem_fn(&Focus::SourceLine::Path)),
                          Each.Path);
    });
    Reading Read = readChanges(changesOf(Uncounted, C.LlvmSource));
    Subject = Read.Subject + Options.Change->Conditions + mirTestsOf(Change);
    Options.Sketches = std::move(Read.Sketches);
    Options.Hosts = std::move(Read.Hosts);
    Options.Configs.favour(std::move(Read.Options));
    // The linked LLVM may lack the patch that the tested llc has.
    for (Watch &Each : Read.Watches)
      if (Options.Judging.Llc && Each.Distance == 0)
        Each = {Each.Name};
    // A patch that makes a rewrite give up shows only in a comparison.
    Options.WatchesTellAll =
        C.Baseline.empty() && !Read.Watches.empty() &&
        all_of(Read.Watches, std::mem_fn(&Watch::canBeSeen));
    Options.Judging.Compiles.Hooks.Watches = std::move(Read.Watches);
  }
  if (!Centres.empty() || !PatchPath.empty()) {
    const LinkedToolchain Tools(C.Judging);
    Toolchain Tested = Tools;
    Tested.Executes = Options.Executes;
    auto StartFrom = [&](const std::string &Name, ArrayRef<Program> Programs) {
      constexpr size_t MaxListed = 8;
      for (const auto &[Index, Centre] : enumerate(Programs)) {
        for (const Instruction *I : mainOperations(Centre))
          Implied.push_back(fullNameOf(*I).str());
        if (Index >= MaxListed) {
          Options.Starts.push_back(Centre.toInput());
          Options.Centres.push_back(Centre.toInput());
          continue;
        }
        const std::string Label =
            Programs.size() == 1
                ? Name
                : Name + " @" + firstBodyOf(Centre)->getName().str();
        for (const Neighbour &Each :
             Neighbours.emplace_back(Label, neighboursOf(Centre, Tested))
                 .second) {
          Input Failing = Each.In;
          Failing.Config = Each.Found.FailsWith.value_or(Failing.Config);
          if (Each.Found.isFinding())
            Options.Failures.push_back(std::move(Failing));
          Options.Starts.push_back(Each.In);
          if (is_contained<StringRef>({"itself", "users"}, Each.Kind))
            Options.Centres.push_back(Each.In);
          if (StringRef(Each.Kind) == "operation" && PatchPath.empty())
            Implied.push_back(Each.Change);
        }
      }
    };
    for (const std::string &Name : Centres) {
      LET_OR_RETURN(Programs, centresOf(Name, C, Tools));
      StartFrom(Name, Programs);
    }
    StartFrom(PatchPath, testsOf(Change, C.Overrides));
  }
  std::vector<StringRef> Names = allOperationNames();
  append_range(Names, rowNames());
  append_range(Implied, operationsIn(Subject, Names));
  sort(Implied);
  Implied.erase(llvm::unique(Implied), Implied.end());
  if (!PatchPath.empty() && !Implied.empty())
    errs() << "Favouring " << join(Implied, ", ") << ".\n";
  for (const Watch &Each : Options.watches())
    append_range(Keywords, map_range(Each.Instructions, mnemonicOf));
  append_range(Keywords, Implied);
  if (!PatchPath.empty())
    Options.Favoured = std::exchange(Implied, {});
  LET_OR_RETURN(Parsed,
                Aim::parse(Operations.empty() ? Implied : items(Operations),
                           items(Types)));
  Options.Wanted = std::move(Parsed);
  append_range(Options.Favoured, Options.Wanted.operations());
  return absl::OkStatus();
}

Wishes::Aim Aiming::aimOf(const CampaignOptions &Options) const {
  if (!Options.focus().Edges.empty())
    return Wishes::Aim::PatchByEdges;
  if (!PatchPath.empty())
    return Wishes::Aim::PatchByNames;
  return Centres.empty() ? Wishes::Aim::None : Wishes::Aim::Around;
}

void Aiming::print(bool Json) const {
  // With --json, standard output has to end with the summary.
  raw_ostream &Out = Json ? errs() : outs();
  for (const auto &[Name, Rows] : Neighbours) {
    Out << "\nAround " << Name << ":\n";
    // By what is known of them, and by their kind.
    MapVector<std::pair<StringRef, StringRef>, std::vector<StringRef>> Passing;
    for (const Neighbour &Each : Rows)
      if (Each.Found.isFinding())
        Out << formatv("  fails     {0,-10} {1,-28} {2}\n", Each.Kind,
                       Each.Change, Each.Found.Title);
      else
        Passing[{Each.Found.outcome() == Outcome::Right ? "is right"
                                                        : "compiles",
                 Each.Kind}]
            .emplace_back(Each.Change);
    for (const auto &[Kind, Changes] : Passing)
      Out << formatv("  {0}  {1,-10} {2}\n", Kind.first, Kind.second,
                     join(Changes, ", "));
  }
}

} // namespace lanefuzz
