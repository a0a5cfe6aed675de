#include "fuzzers/BlindSpots.h"

#include "compat/Ir.h"
#include "contract/Attested.h"
#include "execution/emulator/Inspection.h"
#include "execution/reference/Evaluator.h"
#include "ir/OperationNames.h"
#include "mutators/Repertoire.h"
#include "support/Pattern.h"
#include "support/Random.h"
#include "targets/Configurations.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace lanefuzz {

/// Less "llvm." and "experimental.".
static bool isOutOfScope(StringRef Name) {
  static const RE2 Rows(
      // The flow of control, which mutations write and the reference follows.
      R"(ret|(cond|uncond)?br|switch|phi|call|unreachable|invoke|resume|landingpad|indirectbr|callbr.*|c(atch|leanup)\w+|)"
      // Runtimes, exceptions, sanitizers, profiles and debug information.
      R"((coro|objc|gc|eh|seh|swift|dbg|instrprof|asan|hwasan|xray|ubsan|allow|codeview|preserve|type|public\.type|alloc\.token|call\.preallocated|protected|ptrauth|structured|convergence)\.?.*|)"
      R"(.*(annotation|trampoline|trap|frameaddress|returnaddress|cyclecounter|steadycounter|_register|stackmap|patchpoint.*|element\.unordered\.atomic)|)"
      R"(local(address|escape|recover)|sponentry|stack(guard|protector|address)|thread\.pointer|get\.dynamic\.area\.offset|pcmarker|pseudoprobe|icall\.branch\.funnel|)"
      R"(clear_cache|reloc\.none|deoptimize|guard|widenable\.condition|load\.relative|cond\.loop|va_.*|(get|set|reset)\.(fpenv|fpmode|rounding)|fence|)"
      // Calls that the emulated machine has no library or threads for.
      R"(sincospi|threadlocal\.address|)"
      // What LLVM has since replaced with plain casts.
      R"(convert\.(from|to)\.fp16|)"
      // Hints, and what the middle end must lower first.
      R"(assume|expect.*|is\.constant|objectsize|ssa\.copy|sideeffect|donothing|fake\.use|noalias.*|.*invariant.*|matrix\..*|.*loop\.(iterations|decrement.*))");
  Name.consume_front("llvm.");
  Name.consume_front("experimental.");
  return matches(Name, Rows);
}

/// One encoding of each mnemonic and form that random words hit on.
static std::vector<uint32_t> sampleInstructions(const TargetFamily &Target) {
  Flags Everything = baseConfig(Target);
  std::vector<std::string> Features = Everything.features();
  for (const auto &[Feature, Config] : vectorFeaturesOf(Target))
    Features.push_back("+" + Feature);
  Everything.setFeatures(Features);
  const Machine &Widest = Machine::of(Everything);
  constexpr unsigned Samples = 600000;
  Random Rng(1);
  StringSet<> Forms;
  std::vector<uint32_t> Words;
  for (unsigned Turn = 0; Turn < Samples; ++Turn) {
    const auto Word = static_cast<uint32_t>(Rng.bits());
    std::string Form = decodeExactly(Word, Widest);
    erase_if(Form, isDigit);
    if (!Form.empty() && Forms.insert(Form).second)
      Words.push_back(Word);
  }
  return Words;
}

/// Whether \p With adds some of \p Words, and \p Emulator knows none of those.
static bool lacks(Runner &Emulator, ArrayRef<uint32_t> Words,
                  const Machine &Without, const Machine &With) {
  bool AddsSome = false;
  for (const uint32_t Word : Words) {
    if (decodeExactly(Word, With).empty() ||
        !decodeExactly(Word, Without).empty())
      continue;
    AddsSome = true;
    // On RVV, elements of 16, 32 and 64 bits.
    for (const uint32_t Type : {0x08, 0x10, 0x18}) {
      GuestCall Trapped = {};
      Trapped.Detail = Word;
      Trapped.VectorType = Type;
      for (const auto &[Use, Mode] :
           With.backend().Emulator.HarmlessUsesOf(Trapped))
        if (Emulator.knows(Use, Mode))
          return false;
    }
  }
  return AddsSome;
}

BlindSpots BlindSpots::find(Executor &Emulators) {
  StringMap<bool> IsJudged;
  forEachWrittenInstruction([&](const Instruction &I) {
    if (bool &Known = IsJudged[fullNameOf(I)]; !Known)
      Known = isa<CallBase>(I) && !isa<IntrinsicInst>(I) ? true
                                                         : Evaluator::knows(I);
  });
  DenseSet<Intrinsic::ID> Attested;
  for (const AttestedCall &Row : attestedCalls())
    Attested.insert(compat::findIntrinsic(Row.Name));
  BlindSpots Found;
  for (const StringRef Name : allOperationNames()) {
    if (const Intrinsic::ID ID =
            Name.starts_with("llvm.") ? compat::findIntrinsic(Name) : 0;
        ID && compat::isTargetIntrinsic(ID)) {
      if (!Attested.contains(ID) &&
          any_of(backends(), [&](const Backend *Each) {
            return Name.starts_with("llvm." + Each->Prefix.str() + ".");
          }))
        Found.OnlyGuessed.push_back(Name.str());
    } else if (!IsJudged.lookup(Name) && !Name.starts_with("<")) {
      (isOutOfScope(Name)        ? Found.OutOfScope
       : IsJudged.contains(Name) ? Found.NotJudged
                                 : Found.NotWritten)
          .push_back(Name.str());
    }
  }
  for (const Backend *Each : backends()) {
    const TargetFamily &Target =
        scalableFamilyOf(Triple(Each->Families.front().Triple));
    const Flags Plain = baseConfig(Target);
    const std::vector<uint32_t> Words = sampleInstructions(Target);
    for (const auto &[Feature, Config] : vectorFeaturesOf(Target)) {
      std::vector<std::string> Fewer = Config.features();
      Fewer.push_back("-" + Feature);
      Flags Without = Config;
      Without.setFeatures(Fewer);
      if (const absl::StatusOr<Runner *> Emulator =
              Emulators.pool().get(Machine::of(Plain), 256);
          !Emulator.ok() ||
          lacks(**Emulator, Words, Machine::of(Without), Machine::of(Config)))
        Found.NotExecuted.push_back(Each->Prefix.str() + " +" + Feature);
    }
  }
  return Found;
}

} // namespace lanefuzz
