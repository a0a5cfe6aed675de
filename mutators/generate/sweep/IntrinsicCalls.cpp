#include "mutators/generate/sweep/IntrinsicCalls.h"

#include "compat/Ir.h"
#include "mutators/AttestedDraw.h"
#include "mutators/generate/sweep/Grammar.h"

using namespace llvm;

namespace lanefuzz {

std::vector<IntrinsicCalls> IntrinsicCalls::of(const TargetFamily &Target,
                                               const Configurations &Configs) {
  std::vector<IntrinsicCalls> Groups;
  std::map<std::string, size_t> Places;
  const Flags *Last = nullptr;
  std::optional<size_t> Place;
  for (const AttestedCall &Row : attestedCalls()) {
    if (std::exchange(Last, Row.Machine) != Row.Machine) {
      Place.reset();
      if (const std::optional<Flags> Config = checkMachine(*Row.Machine).ok()
                                                  ? Configs.adopt(*Row.Machine)
                                                  : std::nullopt;
          Config && &Machine::of(*Config).family() == &Target &&
          isAttestedOn(Row, Machine::of(*Config)))
        if (Place =
                Places.try_emplace(Config->str(), Groups.size()).first->second;
            Place == Groups.size())
          Groups.push_back({*Config});
    }
    size_t Ways = 1;
    for (const std::vector<uint64_t> &Values : Row.Immediates)
      Ways = std::max(Ways, Values.size());
    for (unsigned Way = 0; Place && Way < Ways; ++Way)
      Groups[*Place].Calls.emplace_back(&Row, Way);
  }
  return Groups;
}

std::optional<Program> IntrinsicCalls::write(uint64_t Number,
                                             const Program &Sibling) const {
  const auto [Row, Way] = Calls[Number];
  const std::optional<Guess> Read = overloadOf(*Row, Sibling.context());
  if (!Read || !IntrinsicSignature(Read->ID).instantiate(Sibling.context(),
                                                         Read->Overloads))
    return std::nullopt;
  Program P = Sibling.emptySibling();
  FunctionEditor Editor(FunctionEditor::createEmpty(P.module()));
  Pen B(Editor);
  Function *Callee =
      compat::declareIntrinsic(P.module(), Read->ID, Read->Overloads);
  ArrayRef<std::vector<uint64_t>> Immediates = Row->Immediates;
  SmallVector<Value *> Arguments;
  for (const Argument &Parameter : Callee->args()) {
    Type *Ty = Parameter.getType();
    if (isImmediate(Parameter) ? !Ty->isIntegerTy() || Immediates.empty() ||
                                     Immediates.front().empty()
                               : !isDataType(Ty))
      return std::nullopt;
    if (!isImmediate(Parameter)) {
      Arguments.push_back(B.argument(Ty));
      continue;
    }
    Arguments.push_back(
        B.getInt(APInt(64, Immediates.front()[Way % Immediates.front().size()])
                     .zextOrTrunc(Ty->getIntegerBitWidth())));
    Immediates = Immediates.drop_front();
  }
  if (Value *Made = B.CreateCall(Callee, Arguments);
      !Made->getType()->isVoidTy())
    Editor.setResult(Made);
  Editor.finish(/*KeepUnusedArguments=*/false);
  return P.verify().ok() ? std::optional(std::move(P)) : std::nullopt;
}

} // namespace lanefuzz
