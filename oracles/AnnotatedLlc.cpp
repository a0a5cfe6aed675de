#include "oracles/AnnotatedLlc.h"

#include "oracles/Diagnose.h"
#include "oracles/Evidence.h"
#include "oracles/SecondOpinion.h"

using namespace llvm;

namespace lanefuzz {

CompileResult AnnotatedLlc::compile(const Input &In,
                                    const CompileOptions &Options) {
  CompileResult Result = Llc->compile(In, Options);
  const Opinion Theirs = {diagnose(Result.Log)};
  if (!Theirs.fails())
    return Result;
  const std::string Ours = Linked
                               .compile(In, {.Patience = Options.Patience,
                                             .MaxWait = Options.MaxWait})
                               .Log;
  if (!Theirs.confirms(diagnose(Ours)))
    return Result;
  const Evidence Facts(Result.Log);
  // A process that was stopped has not said which pass it was in.
  Result.Log = Facts.metLimit() ? Evidence(Ours).Printed : Facts.Printed;
  for (const StringRef Line : split(Ours, '\n'))
    if (StringRef Rest = Line; Rest.consume_front(note::Prefix) &&
                               !Rest.split(": ").first.contains(':'))
      Result.Log += Line.str() + "\n";
  return Result;
}

} // namespace lanefuzz
