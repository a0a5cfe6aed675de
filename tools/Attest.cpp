// Compares the contract with LLVM's tests.
//
//   lanefuzz-attest table RELEASE=TESTS...  prints contract/attested.tsv
//   lanefuzz-attest breaches TESTS          lists the functions that break a
//   rule, yet compile

#include "contract/Contract.h"
#include "corpus/LlvmTests.h"
#include "ir/IntrinsicSignature.h"
#include "sandbox/Sandbox.h"
#include "support/Files.h"
#include "support/Parallel.h"
#include "support/Pattern.h"
#include "support/Status.h"
#include "targets/Registry.h"

using namespace llvm;
using namespace lanefuzz;

using FunctionVisitor =
    std::function<void(const std::string &Path, Program &Whole,
                       const Function &, const ParallelWork::Send &)>;

/// Calls \p Visit in a child, for each function and each of its RUN lines.
static absl::Status
forEachFunction(const std::string &Folder, const FunctionVisitor &Visit,
                const std::function<void(StringRef)> &OnMessage) {
  LET_OR_RETURN(Paths, listTests(Folder));
  auto VisitFile = [&](size_t Item, const ParallelWork::Send &Send) {
    Candidate Test = readTest(readFile(Paths[Item]).value_or(""));
    for (const Flags &Config :
         Test.Module.ok() ? Test.Configs : std::vector<Flags>()) {
      Test.Module->Config = Config;
      for (const Function &F : Test.Module->module())
        if (!F.isDeclaration() && !Test.TargetIsGuessed)
          Visit(Paths[Item], *Test.Module, F, Send);
    }
    return absl::OkStatus();
  };
  return ParallelWork{.Items = Paths.size(),
                      .Jobs = 2,
                      .MakeTask =
                          [&](const ParallelWork::Send &Send) {
                            return [&, Send](size_t Item) {
                              return VisitFile(Item, Send);
                            };
                          },
                      .OnMessage = OnMessage}
      .run();
}

/// The machine of \p F as flags alone. Nothing if it has a CPU, which would
/// bring features that have nothing to do with the call.
static std::optional<Flags> machineOf(const Function &F, const Flags &Config) {
  if (Config.has("mcpu") || F.hasFnAttribute("target-cpu") ||
      Config.isOn("global-isel") || mayRunInEitherMode(Config, F) ||
      !Config.triple().isLittleEndian())
    return std::nullopt;
  const Machine &Target = Machine::of(Config, &F);
  Flags Own, Result;
  Own.set("mattr",
          F.getFnAttribute("target-features").getValueAsString().str());
  std::vector<std::string> Features = Own.overriddenBy(Config).features();
  sort(Features);
  Result.set("mtriple",
             Triple::getArchTypeName(Config.triple().getArch()).str());
  Result.setFeatures(Features);
  if (Target.isStreaming())
    Result.set(Target.backend().StreamingOption);
  return Result;
}

/// A bit for each operand that is a defined constant, though it is no
/// immediate.
static uint64_t constantsOf(const CallBase &Call) {
  uint64_t Places = 0;
  for (const Argument &Parameter : Call.getCalledFunction()->args())
    if (const Value *Given = Call.getArgOperand(Parameter.getArgNo());
        !isImmediate(Parameter) && isa<Constant>(Given) &&
        !isa<UndefValue, GlobalValue>(Given))
      Places |= uint64_t{1} << Parameter.getArgNo() % 64;
  return Places;
}

static void reportCalls(const std::string &, Program &Whole, const Function &F,
                        const ParallelWork::Send &Send) {
  static StringSet<> Sent;
  for (const Instruction &I : instructions(F)) {
    if (!callsTargetIntrinsic(I))
      continue;
    const auto &Call = cast<CallBase>(I);
    const std::optional<Flags> Least = machineOf(F, Whole.Config);
    const bool IsWhole =
        Least && !is_contained(immediateValuesOf(Call), std::nullopt);
    const std::string Line = join_items(
        '\t', Intrinsic::getBaseName(Call.getIntrinsicID()),
        Call.getCalledFunction()->getName(), IsWhole ? Least->str() : "",
        IsWhole ? immediatesOf(Call) : "", std::to_string(constantsOf(Call)));
    if (Sent.insert(Line).second)
      Send(Line);
  }
}

namespace {
/// What one release shows of one overload.
struct Uses {
  std::set<std::string> Machines;
  std::vector<std::set<std::string>> Immediates;
};
} // namespace

static bool hasLess(const std::string &Lesser, const std::string &Greater) {
  const Machine &L = Machine::of(Flags::fromString(Lesser)),
                &R = Machine::of(Flags::fromString(Greater));
  return L.pointerBits() == R.pointerBits() &&
         L.isStreaming() == R.isStreaming() &&
         all_of(L.features().keys(),
                [&](StringRef Name) { return R.has(Name); }) &&
         std::pair(L.features().size(), Lesser) <
             std::pair(R.features().size(), Greater);
}

/// Joins the suffixes that differ only in their one count of scalable lanes.
static std::string folded(const std::set<std::string> &Suffixes) {
  static const RE2 Scalable(R"(nxv(\d+))");
  std::map<std::string, std::vector<std::string>> Counts;
  for (const std::string &Each : Suffixes)
    if (std::string Lanes; occurs(Each, Scalable, Lanes))
      Counts[replaceAll(Each, RE2("nxv" + Lanes + R"((\D))"), R"(nxv#\1)")]
          .push_back(Lanes);
    else
      Counts[Each];
  return join(map_range(Counts,
                        [](const auto &Row) {
                          return Row.first + (Row.second.empty() ? "" : ":") +
                                 join(Row.second, ",");
                        }),
              " ");
}

static absl::Status printTable(ArrayRef<std::string> Arguments) {
  // By machine, intrinsic, immediates and suffix.
  std::map<std::array<std::string, 4>, std::string> Releases;
  std::string All;
  for (const StringRef Argument : Arguments) {
    const auto [Release, Folder] = Argument.split('=');
    All += " " + Release.str();
    std::map<std::pair<std::string, std::string>, Uses> Seen;
    // By intrinsic. Such an operand may have to be a constant, so a call on
    // arguments is not attested.
    std::map<std::string, uint64_t> AlwaysConstant;
    RETURN_IF_ERROR(
        forEachFunction(Folder.str(), reportCalls, [&](StringRef Line) {
          SmallVector<StringRef> Fields, Values;
          Line.split(Fields, '\t');
          const std::string Base = Fields[0].substr(strlen("llvm.")).str();
          AlwaysConstant.try_emplace(Base, UINT64_MAX).first->second &=
              std::stoull(Fields[4].str());
          Uses &Own = Seen[{Base, Fields[1].substr(Fields[0].size()).str()}];
          if (Fields[2].empty())
            return;
          Own.Machines.insert(Fields[2].str());
          SplitString(Fields[3], Values, ",");
          Own.Immediates.resize(Values.size());
          for (const auto &[Known, Value] : zip(Own.Immediates, Values))
            Known.insert(Value.str());
        }));
    for (auto &[Name, Own] : Seen) {
      if (AlwaysConstant[Name.first])
        Own.Machines.clear();
      const std::string Values =
          join(map_range(Own.Immediates,
                         [](const auto &Each) { return join(Each, ","); }),
               " ");
      // With no machine, only its types are known.
      if (Own.Machines.empty())
        Releases[{"", Name.first, "", Name.second}];
      for (const std::string &Each : Own.Machines)
        if (none_of(Own.Machines, [&](const std::string &Other) {
              return hasLess(Other, Each);
            }))
          Releases[{Each, Name.first, Values, Name.second}] +=
              " " + Release.str();
    }
  }
  std::map<std::string, std::map<std::string, std::set<std::string>>> Lines;
  for (const auto &[Key, Own] : Releases)
    Lines[Key[0]][join_items('\t', StringRef(Own).ltrim(), Key[1], Key[2])]
        .insert(Key[3]);
  outs() << "# The calls of target intrinsics in LLVM's tests (Apache-2.0 WITH "
            "LLVM-exception).\n"
            "# Written by tools/Attest.cpp, and read by "
            "contract/Attested.cpp.\n# Releases:"
         << All << "\n";
  for (const auto &[Config, Calls] : Lines) {
    outs() << "@" << Config << "\n";
    for (const auto &[Start, Suffixes] : Calls)
      outs() << Start << "\t" << folded(Suffixes) << "\n";
  }
  return absl::OkStatus();
}

static void reportBreach(const std::string &Path, Program &Whole,
                         const Function &F, const ParallelWork::Send &Send) {
  static Sandbox Linked;
  const Program Part = Whole.extract(F);
  if (const std::vector<Breach> Found = findBreaches(Part);
      !Found.empty() && Linked.compile(Part.toInput(), {}).Succeeded)
    Send(join_items('\t', Found.front().str(), Path, F.getName(),
                    Whole.Config.str()));
}

int main(int Argc, char **Argv) {
  initializeLlvm();
  const std::vector<std::string> Arguments(Argv + 1, Argv + Argc);
  absl::Status Done = failure("usage: table RELEASE=TESTS... | breaches TESTS");
  if (Arguments.size() >= 2 && Arguments[0] == "table")
    Done = printTable(ArrayRef(Arguments).drop_front());
  else if (Arguments.size() == 2 && Arguments[0] == "breaches")
    Done = forEachFunction(Arguments[1], reportBreach,
                           [](StringRef Line) { outs() << Line << "\n"; });
  if (!Done.ok())
    errs() << messageOf(Done) << "\n";
  return Done.ok() ? 0 : 2;
}
