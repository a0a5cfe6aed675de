#include "execution/emulator/Loader.h"

#include "execution/emulator/Inspection.h"
#include "ir/MainOperations.h"
#include "store/Cause.h"
#include "support/Pattern.h"
#include "support/Process.h"

using namespace llvm;

namespace lanefuzz {

Invocation LoadableCode::invoke(GuestCall Setup, StringRef Block) const {
  Setup.Entry = Caller.Entry;
  Setup.Function = Callee.Entry;
  Setup.Page = Base / GuestPage;
  return {{Caller.Code, Callee.Code}, Setup, Block.str()};
}

bool Loader::Arena::makeRoom() {
  const bool IsFull = Next > (Begin + End) / 2;
  Next = IsFull ? Begin : Next;
  return IsFull;
}

namespace {
/// A program whose first function is to be called.
struct Piece {
  const Program *P;
  /// The addresses of its variables.
  StringMap<uint64_t> Variables;
  bool HasFloatAbi = false, IsSubject = false, TakesPointers = false;
  absl::StatusOr<LoadableCode> Built = absl::UnknownError("");
};
} // namespace

/// Looks for what the emulator would let pass: at once for a forbidden
/// instruction, and when the code runs for a misaligned element.
static std::optional<ForbiddenInstruction>
inspect(const Piece &Each, StringRef Suffix, Image &Linked) {
  std::optional<ForbiddenInstruction> Forbidden;
  for (const Function &F : Each.P->module()) {
    if (!Each.IsSubject || F.isDeclaration())
      continue;
    const auto [Address, Size] =
        Linked.Functions.lookup((F.getName() + Suffix).str());
    if (Size == 0)
      continue;
    if (!Forbidden)
      Forbidden = findForbiddenInstruction(
          StringRef(Linked.Code).substr(Address - Linked.Address, Size),
          Each.P->Config, F);
    const Machine &Target = Machine::of(Each.P->Config, &F);
    if (const auto Watch = Target.backend().Emulator.WatchAlignment;
        Watch && Each.TakesPointers)
      Watch(Linked.Code, Address - Linked.Address, Size, Target);
  }
  return Forbidden;
}

class Loader::Builder {
public:
  /// Sets the Callee of each piece. One that fails does not keep the others
  /// from it.
  void build(ArrayRef<Piece *> Pieces) const {
    if (Pieces.empty())
      return;
    std::string Log;
    const absl::Status Result = stopRequested() ? declined(Cause::Interrupted)
                                                : buildTogether(Pieces, Log);
    if (Result.ok())
      return;
    if (Pieces.size() == 1 || causeOf(Result) == Cause::Interrupted) {
      for (Piece *Each : Pieces)
        Each->Built = Result;
      return;
    }
    static const RE2 Culprit(R"(on function '@\w+\.(\d+)')");
    if (size_t Index = 0;
        occurs(Log, Culprit, Index) && Index < Pieces.size()) {
      build(Pieces.take_front(Index));
      build(Pieces.slice(Index, 1));
      build(Pieces.drop_front(Index + 1));
    } else {
      build(Pieces.take_front(Pieces.size() / 2));
      build(Pieces.drop_front(Pieces.size() / 2));
    }
  }

  Compiler &Tested;
  const GuestSymbols &Guest;
  Arena &Space;
  CompileOptions Options;
  Cause IfItFails;

private:
  absl::Status buildTogether(ArrayRef<Piece *> Pieces, std::string &Log) const {
    const bool AreMany = Pieces.size() > 1;
    auto Suffix = [&](size_t Index) {
      return AreMany ? suffixOfPart(Index) : "";
    };
    Input In =
        AreMany ? mergePrograms(map_to_vector(Pieces, std::mem_fn(&Piece::P)))
                      .toInput()
                : Pieces.front()->P->toInput();
    In.Config.set("filetype", "obj");
    In.Config.erase("verify-machineinstrs");
    if (Options.VerifiesCode)
      In.Config.set("verify-machineinstrs");
    CompileOptions Asked = Options;
    Asked.KeepOutput = true;
    Asked.Signals.ByFunction = AreMany;
    const CompileResult Object = Tested.compile(In, Asked);
    Log = Object.Log;
    if (!Object.Succeeded)
      return Object.Interrupted
                 ? declined(Cause::Interrupted)
                 : declined(IfItFails, StringRef(Log).split('\n').first);

    StringMap<uint64_t> Variables;
    for (const auto &[Index, Each] : enumerate(Pieces))
      for (const auto &[Name, Address] : Each->Variables)
        Variables[Name.str() + Suffix(Index)] = Address;
    std::vector<std::string> Helpers;
    const bool HasFloatAbi = all_of(Pieces, std::mem_fn(&Piece::HasFloatAbi));
    LET_OR_RETURN(Linked, link(Object.Output, Guest.CodeAddress + Space.Next,
                               [&](StringRef Name) {
                                 if (Variables.contains(Name))
                                   return Variables.lookup(Name);
                                 if (!Name.starts_with("lanefuzz_"))
                                   Helpers.push_back(Name.str());
                                 return Guest.IntegerHelpers.lookup(Name) |
                                        (HasFloatAbi
                                             ? Guest.FloatHelpers.lookup(Name)
                                             : 0);
                               }));
    std::vector<std::optional<ForbiddenInstruction>> Forbidden;
    for (const auto &[Index, Each] : enumerate(Pieces))
      Forbidden.push_back(inspect(*Each, Suffix(Index), Linked));
    if (Linked.Code.size() > Space.End - Space.Next)
      return declined(Cause::TooLarge);
    Space.Next = alignTo(Space.Next + Linked.Code.size(), Space.Alignment);

    const auto Code = std::make_shared<const Image>(std::move(Linked));
    auto BodiesOf = [](const Piece *Each) -> size_t {
      return count_if(Each->P->module(),
                      [](const Function &F) { return !F.isDeclaration(); });
    };
    size_t Bodies = 0, Next = 0;
    for (const Piece *Each : Pieces)
      Bodies += BodiesOf(Each);
    const auto Features = featuresByFunction(Object.Features, Bodies);
    for (const auto &[Index, Each] : enumerate(Pieces)) {
      LoadableCode Built = {
          .Callee = {Code, Code->Functions
                               .lookup(firstBodyOf(*Each->P)->getName().str() +
                                       Suffix(Index))
                               .first},
          .Helpers = Helpers,
          .Forbidden = std::move(Forbidden[Index]),
          .Log = Log};
      for (size_t Count = BodiesOf(Each); Count > 0; --Count)
        append_range(Built.Features, Features[Next++]);
      if (!Built.Callee.Entry)
        return declined(Cause::ObjectFile, "it lacks its function");
      Each->Built = std::move(Built);
    }
    return absl::OkStatus();
  }
};

std::vector<absl::StatusOr<LoadableCode>>
Loader::load(ArrayRef<Request> Wanted, Compiler &Tested,
             const GuestSymbols &Guest, const CompileOptions &Options,
             Caller Kind) {
  ForSubjects.makeRoom();
  if (ForHarnesses.makeRoom())
    Harnesses.clear();
  std::vector<Piece> Subjects;
  for (const auto &[Calls, HasFloatAbi] : Wanted)
    Subjects.push_back({&Calls.subject(), Calls.variables(), HasFloatAbi, true,
                        Calls.aims().TakesPointers});
  Builder{Tested, Guest, ForSubjects, Options, Cause::DoesNotCompile}.build(
      to_vector(make_pointer_range(Subjects)));

  const StringRef Plain = std::array{
      "", "-O0", "-O0 -global-isel=0 -fast-isel=0"}[static_cast<size_t>(Kind)];
  std::vector<decltype(Harnesses)::MapEntryTy *> Callers(Wanted.size()),
      Missing;
  std::vector<Program> Written;
  for (const auto &[Each, Subject, Own] : zip(Wanted, Subjects, Callers)) {
    if (!Subject.Built.ok())
      continue;
    const auto [Known, IsNew] = Harnesses.try_emplace(
        join_items(' ', Tested.identity().Path, Plain, Each.Calls.interface()),
        declined(Cause::Interrupted));
    Own = &*Known;
    if (IsNew || (!Own->second.ok() &&
                  causeOf(Own->second.status()) == Cause::Interrupted &&
                  !is_contained(Missing, Own))) {
      Missing.push_back(Own);
      Program &Alone = Written.emplace_back(Each.Calls.buildAlone());
      Alone.Config = Alone.Config.overriddenBy(Flags::fromString(Plain));
    }
  }
  auto Pieces = map_to_vector<0>(
      Written, [](const Program &Each) { return Piece{&Each}; });
  Builder{Tested, Guest, ForHarnesses, {}, Cause::HarnessDoesNotCompile}.build(
      to_vector(make_pointer_range(Pieces)));
  for (const auto &[Entry, Each] : zip(Missing, Pieces))
    Entry->second = Each.Built.ok()
                        ? absl::StatusOr<LoadableCode::Part>(Each.Built->Callee)
                        : Each.Built.status();

  std::vector<absl::StatusOr<LoadableCode>> Result;
  for (const auto &[Each, Subject, Own] : zip(Wanted, Subjects, Callers)) {
    if (Own && !Own->second.ok()) {
      Subject.Built = Own->second.status();
    } else if (Own) {
      Subject.Built->Caller = *Own->second;
      Subject.Built->Base = Each.Calls.base();
    }
    Result.push_back(std::move(Subject.Built));
  }
  return Result;
}

} // namespace lanefuzz
