#include "fuzzers/search/sources/Tests.h"

#include "corpus/LlvmTests.h"
#include "execution/harness/Hardware.h"
#include "ir/MainOperations.h"
#include "ir/OperationNames.h"
#include "support/Process.h"
#include "support/Shared.h"

#include "corpus/reports/Candidates.h"
#include "fuzzers/search/sources/Sources.h"
#include "ir/Slice.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include <re2/set.h>

#include <csignal>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::vector<TestFile>> planTests(const std::string &Folder,
                                                const Ledger &Store,
                                                uint64_t Shard,
                                                uint64_t Shards) {
  LET_OR_RETURN(Paths, listTests(Folder));
  // How often each was swept, and how often tried.
  StringMap<std::pair<int64_t, int64_t>> Times;
  for (const RunRecord &Run : Store.runs())
    for (const auto &[Key, Count] : Run.Swept)
      Times[Key] = {Times[Key].first + Count, Times[Key].second + 1};
  std::vector<TestFile> Files;
  for (const std::string &Path : Paths) {
    const StringRef Name = sys::path::filename(Path);
    uint64_t Size = 0;
    if (xxh3_64bits(Name) % Shards == Shard % Shards &&
        !sys::fs::file_size(Path, Size))
      Files.push_back(
          {Path, contentName(Name.str() + std::to_string(Size), 8)});
  }
  sort(Files, [&](const TestFile &L, const TestFile &R) {
    return std::pair(Times.lookup(L.Key), L.Key) <
           std::pair(Times.lookup(R.Key), R.Key);
  });
  return Files;
}

void putNearestFirst(std::vector<TestFile> &Files,
                     ArrayRef<std::string> Keywords) {
  constexpr size_t MaxKeywords = 64;
  RE2::Set Wanted(RE2::Latin1, RE2::UNANCHORED);
  for (const std::string &Each : Keywords.take_front(MaxKeywords))
    Wanted.Add(RE2::QuoteMeta(Each), nullptr);
  if (Keywords.empty() || !Wanted.Compile())
    return;
  std::vector<std::vector<int>> Held(Files.size());
  std::array<unsigned, MaxKeywords> Holders = {};
  for (const auto &[File, Own] : zip(Files, Held)) {
    // The longest files say the same for every type.
    constexpr size_t MaxRead = 200000;
    if (const auto Text = MemoryBuffer::getFile(File.Path, false, false))
      Wanted.Match({(*Text)->getBufferStart(),
                    std::min(MaxRead, (*Text)->getBufferSize())},
                   &Own);
    for (const int Each : Own)
      ++Holders[Each];
  }
  StringMap<double> Scores;
  for (const auto &[File, Own] : zip(Files, Held))
    for (const int Each : Own)
      Scores[File.Path] += 1 / std::sqrt(Holders[Each]);
  stable_sort(Files, [&](const TestFile &L, const TestFile &R) {
    return Scores.lookup(L.Path) > Scores.lookup(R.Path);
  });
}

/// The machine of \p Given on Linux, without the options that only a test sets.
static Flags asUsersCompile(const Flags &Given) {
  Flags Config;
  Config.set("mtriple", linuxTripleOf(Given));
  for (const auto &[Name, Value] : Given.options())
    if (isMachineOption(Name) ||
        is_contained({"mcpu", "mattr", "target-abi", "O", "global-isel"}, Name))
      Config.set(Name, Value);
  if (usesGlobalIsel(Config))
    Config.set("global-isel-abort", "0");
  return Config;
}

/// Equal for functions that differ only in widths and in numbers, which their
/// near misses vary anyway.
static std::string skeletonOf(const Function &F) {
  std::string Text;
  for (const Instruction &I : instructions(F)) {
    Text += fullNameOf(I);
    Text += I.getType()->isScalableTy() ? 's'
            : I.getType()->isVectorTy() ? 'f'
                                        : '1';
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
        Shuffle && !Shuffle->isZeroEltSplat())
      for (const int Lane : Shuffle->getShuffleMask())
        Text += static_cast<char>(Lane);
    for (const Value *Operand : I.operand_values())
      Text += isa<Constant>(Operand) ? 'c' : 'v';
  }
  return Text;
}

/// Those of its test's \p Configs that \p F is to be tried with. Often only one
/// of them reaches the code that the test was written for. Tests repeat a
/// function for every type, and a sample will do.
static std::vector<Flags> configsFor(const Function &F,
                                     std::vector<Flags> Configs,
                                     CampaignState &State, Random &Rng) {
  auto IsNew = [&](const std::string &Shape, int Copies) {
    return any_of(seq(Copies), [&, Hash = xxh3_64bits(Shape)](int Copy) {
      return !State.TestShapes.add(stableHash(Hash, Copy) % FeatureLimit)
                  .empty();
    });
  };
  const std::string Skeleton = skeletonOf(F);
  // A lone call has no shape at all.
  if (F.getInstructionCount() <= 2 && isa<CallBase>(F.front().front())) {
    const Flags &One = Rng.pick(Configs);
    return IsNew(Skeleton + backendOf(One).Name.str(), 1)
               ? std::vector{One}
               : std::vector<Flags>();
  }
  constexpr size_t MaxConfigs = 4;
  Rng.shuffle(Configs);
  Configs.resize(std::min(Configs.size(), MaxConfigs));
  std::erase_if(Configs, [&](const Flags &Each) {
    return !IsNew(Skeleton + Each.str(), 3);
  });
  return Configs;
}

static Candidate readAnyTest(const std::string &Path,
                             const CampaignOptions &Options) {
  const std::string Bytes = readFile(Path).value_or("");
  if (Path.ends_with(".ll"))
    return readTest(Bytes);
  Candidate First = {.Module = failure("holds no module")};
  std::ignore = forEachCandidate(Path, Bytes,
                                 {.Frontend = Options.Triaging.Frontend.get()},
                                 {[&](Candidate Found) {
                                    if (!First.Module.ok())
                                      First = std::move(Found);
                                  },
                                  [](const std::string &, const char *) {}});
  return First;
}

/// Each input follows its size. Nothing if the file cannot be read, or is for
/// no target of the campaign.
static std::optional<std::string>
sampleOf(const std::string &Path, const JobContext &Context, Random &Rng) {
  constexpr unsigned MaxInstructions = 150;
  const Candidate Test = readAnyTest(Path, Context.Options);
  std::vector<Flags> Configs;
  for (const Flags &Each : Test.Configs)
    if (const std::optional<Flags> Config =
            Context.Options.Configs.adopt(asUsersCompile(Each));
        Config && !is_contained(Configs, *Config))
      Configs.push_back(*Config);
  if (!Test.Module.ok() || Configs.empty())
    return std::nullopt;
  auto Functions = to_vector(make_pointer_range(Test.Module->module()));
  Rng.shuffle(Functions);
  std::vector<Program> Slices;
  for (const Function *F : Functions)
    if (F->getInstructionCount() > MaxInstructions)
      for (Program &Each : vectorSlicesOf(Test.Module->extract(*F)))
        Slices.push_back(std::move(Each));
  transform(Slices, std::back_inserter(Functions), firstBodyOf);
  std::string Bytes;
  for (const Function *F : Functions) {
    if (F->isDeclaration() || F->getInstructionCount() > MaxInstructions)
      continue;
    const std::vector<Flags> Wanted =
        configsFor(*F, Configs, Context.State, Rng);
    if (Wanted.empty())
      continue;
    const auto Sliced = find_if(Slices, [&](const Program &Each) {
      return &Each.module() == F->getParent();
    });
    Input In =
        (Sliced == Slices.end() ? *Test.Module : *Sliced).extract(*F).toInput();
    In.Origin = "LLVM's test " + sys::path::filename(Path).str();
    for (const Flags &Config : Wanted) {
      In.Config = Config;
      const std::string Encoded = In.encode();
      Bytes.append(sizeof(uint32_t), '\0');
      support::endian::write32le(&*(Bytes.end() - sizeof(uint32_t)),
                                 Encoded.size());
      Bytes += Encoded;
    }
  }
  return Bytes;
}

namespace {
class Tests : public Source {
public:
  using Source::Source;

  bool isExhausted() const override {
    return Current.empty() &&
           Place.State.TestsTaken >= Place.Options.Tests.size();
  }

  void offer(std::vector<Offer> &Batch, size_t Most) override {
    if (Left.empty())
      return turnToNextFiles();
    const Program Sibling = Place.Writer.blank(Left.back().Config);
    for (; !Left.empty() && Left.back().Config == Sibling.Config &&
           Batch.size() < Most;
         Left.pop_back())
      if (absl::StatusOr<Program> P = Program::parse(Left.back(), &Sibling);
          P.ok() && P->verify().ok() && findBreaches(*P).empty() &&
          Place.Options.Wanted.isMetBy(*P))
        add(Batch, Mutant{std::move(*P)});
  }

  /// A test has the shape that a rewrite was written for, which the program
  /// that first happened to reach the rewrite may lack.
  void learn(Offer &Tried, const Diagnosis &Found, bool) override {
    constexpr unsigned MaxInstructions = 24, TestsOfFeature = 2, Turns = 12;
    if (!Found.passed() || Found.declined() || isLone(Tried.P) ||
        countInstructions(Tried.P.module()) > MaxInstructions ||
        !hasOrdinaryTypes(Tried.P))
      return;
    bool IsAmongFirst = false;
    for (const uint32_t Feature : Found.Features)
      if (Feature >= FirstRewriteFeature && !isVariant(Feature))
        IsAmongFirst |= Reached[Feature]++ < TestsOfFeature;
    if (IsAmongFirst)
      Place.Shapes.push_back({.Bytes = Tried.bytes().str(), .Turns = Turns});
  }

private:
  /// What a reader has done with each file that it has begun.
  struct Reading {
    struct File {
      uint64_t Index;
      bool IsUsable;
    };
    std::array<File, 16> Files;
    size_t Count;
  };

  /// One process reads several files, as starting it takes longer than most do.
  int readFiles(Reading &Done, const MemoryFile &Sample) {
    for (const int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT})
      signal(Signal, SIG_DFL);
    close(STDERR_FILENO);
    std::string All;
    while (Done.Count < Done.Files.size() && All.size() < Megabyte / 2) {
      const uint64_t Index = Place.State.TestsTaken++;
      if (Index >= Place.Options.Tests.size())
        break;
      Reading::File &Own = Done.Files[Done.Count++] = {Index, false};
      if (const std::optional<std::string> Bytes =
              sampleOf(Place.Options.Tests[Index].Path, Place, Rng)) {
        Sample.assign(All += *Bytes);
        Own.IsUsable = true;
      }
    }
    return 0;
  }

  void turnToNextFiles() {
    for (const TestFile *Done : std::exchange(Current, {}))
      Place.Send(JobEvent::TestSwept, Done->Key);
    // LLVM's reader may crash on the test of another version.
    const MemoryFile Sample;
    const Shared<Reading> Done;
    waitFor(forkChild([&] { return readFiles(*Done, Sample); }));
    Rng.bits();
    for (const auto &[Index, IsUsable] :
         ArrayRef(Done->Files).take_front(Done->Count))
      if (const TestFile &Read = Place.Options.Tests[Index]; IsUsable)
        Current.push_back(&Read);
      else
        Place.Send(JobEvent::TestUnusable, Read.Key);
    const std::string Bytes = Sample.contents();
    for (StringRef Rest = Bytes; Rest.size() > sizeof(uint32_t);) {
      const uint32_t Size = support::endian::read32le(Rest.data());
      if (absl::StatusOr<Input> In =
              Input::decode(Rest.substr(sizeof Size, Size));
          In.ok())
        Left.push_back(std::move(*In));
      Rest = Rest.substr(sizeof Size + Size);
    }
    stable_sort(Left, [](const Input &L, const Input &R) {
      return L.Config.str() < R.Config.str();
    });
  }

  std::vector<const TestFile *> Current;
  std::vector<Input> Left;
  /// How many small tests have had each rewrite and instruction.
  DenseMap<uint32_t, unsigned> Reached;
};
} // namespace

std::unique_ptr<Source> testsSource(Workplace &Place, Depth How) {
  return std::make_unique<Tests>(Place, How);
}

} // namespace lanefuzz
