#include "triage/blame/Retrial.h"

using namespace llvm;

namespace lanefuzz {

Retrial::Answer Retrial::run(StringRef Options, uint64_t Veto) const {
  Program Changed = P.clone();
  Changed.Config = P.Config.overriddenBy(Flags::fromString(Options));
  CallPlan Wanted = Call;
  Wanted.Compiles.Veto = Veto;
  const Execution Result = std::move(
      Tools.Emulators.execute(&Changed, Tools.Tested, Wanted).front());
  return Result.Wrong             ? Answer::Wrong
         : Result.Skipped.empty() ? Answer::Right
                                  : Answer::CannotTell;
}

std::string Retrial::logWith(StringRef Options) const {
  Input In = P.toInput();
  In.Config = P.Config.overriddenBy(Flags::fromString(Options));
  return Tools.Tested.compile(In, {.KeepLog = true}).Log;
}

} // namespace lanefuzz
