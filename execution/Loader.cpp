#include "execution/Loader.h"

#include "execution/Subject.h"
#include "ir/Subject.h"
#include "targets/Guest.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace lanefuzz {

/// Whether \p F returns at once, with nothing.
static bool isIdle(const Function &F) {
  const auto *Return = dyn_cast<ReturnInst>(&F.front().front());
  return Return && all_of(Return->operand_values(), IsaPred<PoisonValue>);
}

Ending LoadableCode::run(Runner &Emulator, std::string &Block,
                         unsigned Mode) const {
  const std::string Before = Block.substr(0, Callee.size());
  copy(Callee, Block.begin());
  const Ending End = Emulator.run(Code, Block, Base, Mode);
  if (Block.starts_with(Callee))
    copy(Before, Block.begin());
  return End;
}

absl::StatusOr<LoadableCode> Loader::load(const Request &Wanted,
                                          Compiler &Tested,
                                          const GuestSymbols &Guest) {
  const Harness &Calls = Wanted.Calls;
  LoadableCode Result;
  Result.Base = Calls.base();
  const StringMap<uint64_t> Variables = Calls.variables();
  auto Lookup = [&](StringRef Name) {
    if (Variables.contains(Name))
      return Result.Base + Variables.lookup(Name);
    Result.Helpers.push_back(Name.str());
    return Guest.IntegerHelpers.lookup(Name) |
           (Wanted.Mode & FloatAbiMode ? Guest.FloatHelpers.lookup(Name) : 0);
  };

  Input In = Calls.subject().toInput();
  In.Config.set("filetype", "obj");
  In.Config.erase("verify-machineinstrs");
  CompileOptions Options = Wanted.Options;
  Options.KeepOutput = true;
  const CompileResult Object = Tested.compile(In, Options);
  if (!Object.Succeeded)
    return failure(DoesNotCompile + ": " +
                   StringRef(Object.Log).split('\n').first);
  Result.Log = Object.Log;
  Result.Features = Object.Features;

  constexpr size_t MaxKept = 20000;
  if (Harnesses.size() >= MaxKept)
    Harnesses.clear();
  // Selectors pass odd types in ways of their own, which an idle callee does
  // not mind.
  const StringRef Plain =
      !Wanted.PlainHarness ? ""
      : usesGlobalIsel(In.Config) && !isIdle(Calls.function())
          ? "-O0"
          : "-O0 -global-isel=0 -fast-isel=0";
  const auto [Known, IsNew] = Harnesses.try_emplace(join_items(
      ' ', Tested.identity().Path, Plain, Calls.interface(Wanted.Rounding)));
  if (IsNew) {
    Input Alone = Calls.buildAlone(Wanted.Rounding).toInput();
    if (Wanted.PlainHarness)
      Alone.Config = Alone.Config.overriddenBy(Flags::fromString(Plain));
    const CompileResult Own = Tested.compile(Alone, {.KeepOutput = true});
    if (Own.Interrupted) {
      Harnesses.erase(Known);
      return failure("interrupted");
    }
    Known->second =
        Own.Succeeded
            ? link(Own.Output, Harness::EntryName, Guest.CodeAddress, Lookup)
            : failure("harness does not compile: " +
                      StringRef(Own.Log).split('\n').first);
  }
  LET_OR_RETURN(Caller, Known->second);

  Result.Code = Caller;
  // The linker aligns by the address, so any start will do.
  Result.Code.Code.resize(alignTo(Caller.Code.size(), 16));
  LET_OR_RETURN(Subject,
                link(Object.Output, Calls.function().getName(),
                     Guest.CodeAddress + Result.Code.Code.size(), Lookup));
  Result.Code.Code += Subject.Code;
  // The function must not get by on a state that the harness happens to leave.
  if (const auto Unsettle = backendOf(In.Config).Emulator.Unsettle;
      Unsettle && Wanted.Mode & ScalableMode) {
    std::string &Code = Result.Code.Code;
    Code.resize(alignTo(Code.size(), sizeof(uint32_t)));
    const uint64_t Callee =
        std::exchange(Subject.Entry, Guest.CodeAddress + Code.size());
    raw_string_ostream Stream(Code);
    support::endian::Writer(Stream, endianness::little)
        .write(ArrayRef<uint32_t>(Unsettle(Callee)));
  }
  const DataLayout &Layout = Calls.subject().module().getDataLayout();
  Result.Callee.resize(Layout.getPointerSize());
  support::endian::write32(
      Result.Callee.data() +
          (Layout.isBigEndian() ? Result.Callee.size() - 4 : 0),
      Subject.Entry,
      Layout.isBigEndian() ? endianness::big : endianness::little);
  return Result;
}

} // namespace lanefuzz
