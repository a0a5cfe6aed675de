#include "contract/Contract.h"

#include "contract/Attested.h"
#include "contract/Checks.h"
#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

// clang-format off
constexpr Rule Rules[] = {
    {.Name = "scalable-types",
     .Source = "Each backend's constructor of TargetLowering adds registers for scalable types only with the features that provide them",
     .OfFunction = check::scalableTypes},
    {.Name = "attribute-features",
     .Source = "Clang rejects each of these attributes without its feature or its platform",
     .OfFunction = check::attributes},
    {.Name = "funclets",
     .Source = "LLVM's Exception Handling manual: funclets are for the Windows runtime",
     .OfFunction = check::funclets},
    {.Name = "signed-pointers",
     .Source = "LLVM's Pointer Authentication manual: the operations are those of Armv8.3-A's PAuth",
     .OfInstruction = check::signedPointers},
    {.Name = "va-arg",
     .Source = "Language reference, va_arg: code generation does not support it on many targets",
     .OfInstruction = check::variadicArguments},
    {.Name = "vscale",
     .Source = "Language reference, Vector Type: vscale belongs to hardware with scalable vectors",
     .OfCall = check::vscale},
    {.Name = "named-registers",
     .Source = "Language reference, llvm.read_register: the type must suit the register",
     .OfCall = check::namedRegisters},
    {.Name = "known-intrinsics",
     .Source = "Language reference, Intrinsic Functions: the prefix llvm. is reserved, and a target's own are for that target",
     .OfCall = check::knownIntrinsics},
    {.Name = "intrinsic-operands",
     .Source = "Language reference, the Arguments of each intrinsic, where the verifier checks less",
     .OfCall = check::genericOperands},
    {.Name = "lowered-earlier",
     .Source = "LowerMatrixIntrinsics, the coroutine passes and InstrProfiling run in opt, not in llc",
     .OfCall = check::loweredEarlier},
    {.Name = "target-intrinsic-types",
     .Source = "Clang's arm_neon.td, arm_sve.td and riscv_vector.td, and the calls in LLVM's tests",
     .OfCall = check::targetTypes},
    {.Name = "target-intrinsic-lanes",
     .Source = "Clang checks the range of a lane, as arm_neon.td tells it to",
     .OfCall = check::targetLanes},
    {.Name = "globalisel-gap",
     .Source = "LLVM's GlobalISel manual: it is incomplete, and reports what it lacks so that SelectionDAG can take over",
     .Messages = "^(unable to (legalize|translate|lower|map)|cannot select:|instruction is not legal)"},
    {.Name = "inline-assembly",
     .Source = "Language reference, Inline Assembler Expressions: the text and the constraints are the user's",
     .Messages = "(?i)inline.?as(m|sembly)|(for|operand) constraint|allocate (in|out)put reg|input operand type|"
                 "scalar-to-vector conversion|invalid (instruction|operand)|unrecognized instruction|too few operands"},
    {.Name = "target-offers",
     .Source = "The backend's own message says that the flags or the attributes ask for what the target lacks",
     .Messages = "(?i)calling convention|code.model|target-abi|variadic functions|register name|"
                 "is only supported (on|for)|not (yet )?supported on|Alignment of scalable vectors|"
                 "extension requires|unsupported extension|has been reserved|registers? (is|are) reserved|"
                 "stack frame size|Trying to obtain non-reserved"},
    {.Name = "own-request",
     .Source = "Language reference: the attribute dontcall-error asks for an error, a section must be one that the format has, and only LLVM's own variables may be appending",
     .Messages = "marked \"dontcall|invalid section specifier|(?i:unknown special variable)"},
    {.Name = "usage",
     .Source = "LLVM's Programmer's Manual: a usage error, unlike an internal one, is not a bug"},
    {.Name = "lone-call",
     .Source = "LLVM's tests make no such call on such a machine, and SelectionDAG fails on it alone, or has no instruction for its fixed vector"},
};
// clang-format on

ArrayRef<Rule> contractRules() { return Rules; }
const Rule &usageRule() { return std::end(Rules)[-2]; }
const Rule &loneCallRule() { return std::end(Rules)[-1]; }

std::vector<Breach> findBreaches(const Program &P) {
  std::vector<Breach> Found;
  for (const Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    const Machine &Target = Machine::of(P.Config, &F);
    auto Ask = [&](auto Rule::*Check, const auto &Subject) {
      for (const Rule &Row : Rules)
        if (Row.*Check && none_of(Found, [&](const Breach &Each) {
              return Each.Broken == &Row;
            }))
          if (std::string Detail = (Row.*Check)(Subject, Target);
              !Detail.empty())
            Found.push_back({&Row, std::move(Detail)});
    };
    Ask(&Rule::OfFunction, F);
    for (const Instruction &I : instructions(F)) {
      Ask(&Rule::OfInstruction, I);
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledFunction() &&
          Call->getCalledFunction()->isIntrinsic())
        Ask(&Rule::OfCall, *Call);
    }
  }
  return Found;
}

std::string findBreach(const Program &P) {
  const std::vector<Breach> Found = findBreaches(P);
  return Found.empty() ? "" : Found.front().Detail;
}

const Rule *ruleCitedBy(StringRef Message) {
  static const RE2 OfBackends(patternOfAll(&Backend::UsageErrors));
  for (const Rule &Row : Rules)
    if (!Row.Messages.empty() && occurs(Message, compiled(Row.Messages)))
      return &Row;
  return occurs(Message, OfBackends) ? &usageRule() : nullptr;
}

bool isFromClang(const Program &P) {
  const NamedMDNode *Producers = P.module().getNamedMetadata("llvm.ident");
  return Producers && any_of(Producers->operands(), [](const MDNode *Each) {
           const auto *Name =
               Each->getNumOperands()
                   ? dyn_cast_or_null<MDString>(Each->getOperand(0))
                   : nullptr;
           return Name && Name->getString().contains("clang version");
         });
}

} // namespace lanefuzz
