#include "oracles/Excuse.h"

#include "oracles/IntrinsicUse.h"

using namespace llvm;

namespace lanefuzz {

std::vector<Breach> findExcuses(const Toolchain &Tools, const Program &P,
                                const Diagnosis &Failure) {
  const bool IsWrong = Failure.Kind == Verdict::Miscompile;
  const Function *Failing = P.module().getFunction(Failure.Function);
  const Program Part =
      Failing ? P.extract(*Failing, /*WithCallees=*/IsWrong) : P.clone();
  std::vector<Breach> Found = findBreaches(Part);
  if (Found.empty())
    if (std::string Detail = IsWrong
                                 ? findUntestedOverload(Part)
                                 : findUnusableIntrinsic(Tools, Part, Failure);
        !Detail.empty())
      Found.push_back({&loneCallRule(), std::move(Detail)});
  return Found;
}

Diagnosis excuseIfMisuse(const Toolchain &Tools, const Program &P,
                         Diagnosis Failure) {
  const std::vector<Breach> Found =
      isFromClang(P) ? std::vector<Breach>() : findExcuses(Tools, P, Failure);
  if (Found.empty())
    return Failure;
  Diagnosis Excused = {.Kind = Verdict::Unsupported,
                       .Title = Found.front().Detail,
                       .Gist = Failure.isNamedByInput() ? Failure.SignatureStart
                                                        : Failure.Signature,
                       .Log = Failure.Log,
                       .Function = Failure.Function,
                       .Excuse = Found.front().Broken};
  Excused.Excused = std::make_shared<Diagnosis>(std::move(Failure));
  return Excused;
}

} // namespace lanefuzz
