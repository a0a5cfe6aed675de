#include "execution/emulator/Inspection.h"

#include "ir/IntrinsicSignature.h"
#include "support/Pattern.h"
#include "targets/Registry.h"
#include "llvm-c/Disassembler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

/// One for each list of features, for as long as the process lives.
static LLVMDisasmContextRef disassemblerFor(const Machine &Target,
                                            StringRef Further) {
  static std::map<std::pair<const Machine *, StringRef>, LLVMDisasmContextRef>
      Made;
  LLVMDisasmContextRef &Context = Made[{&Target, Further}];
  if (!Context) {
    std::string Features;
    for (const StringRef Each : Target.features().keys())
      Features += "+" + Each.str() + ",";
    if (!Further.empty())
      Features += (Further.starts_with("+") ? "" : "+") + Further.str();
    Context = LLVMCreateDisasmCPUFeatures(
        Target.triple().str().c_str(), "",
        StringRef(Features).rtrim(',').str().c_str(), nullptr, 0, nullptr,
        nullptr);
  }
  return Context;
}

/// Its size, which is 0 if it is not known, and its text.
static std::pair<size_t, std::string> decode(LLVMDisasmContextRef Context,
                                             StringRef Code) {
  std::array<char, 128> Text = {};
  const size_t Size =
      LLVMDisasmInstruction(Context, const_cast<uint8_t *>(Code.bytes_begin()),
                            Code.size(), 0, Text.data(), Text.size());
  return {Size, Text.data()};
}

std::string disassemble(StringRef Code, const Machine &Target) {
  const auto [Size, Text] = decode(
      disassemblerFor(Target, Target.backend().Emulator.EveryFeature), Code);
  if (Size)
    return replaceAll(StringRef(Text).trim().str(), compiled(R"(\s+)"), " ");
  return "the bytes " + toHex(Code.take_front(4), /*LowerCase=*/true);
}

std::string decodeExactly(uint32_t Word, const Machine &Target) {
  std::array<char, sizeof Word> Code;
  support::endian::write32le(Code.data(), Word);
  auto [Size, Text] =
      decode(disassemblerFor(Target, ""), {Code.data(), Code.size()});
  return Size == Code.size() ? Text : "";
}

static bool choosesInstructions(const Function &F) {
  return F.hasPrefixData() || F.hasPrologueData() || F.hasMetadata() ||
         F.hasFnAttribute("function-instrument") ||
         any_of(instructions(F), [](const Instruction &I) {
           return callsTargetIntrinsic(I) ||
                  (isa<CallBase>(I) && (cast<CallBase>(I).isInlineAsm() ||
                                        cast<CallBase>(I).hasOperandBundles()));
         });
}

std::optional<ForbiddenInstruction>
findForbiddenInstruction(StringRef Code, const Flags &Config,
                         const Function &F) {
  if (choosesInstructions(F))
    return std::nullopt;
  const Machine &Target = Machine::of(Config, &F);
  const Backend &Owner = Target.backend();
  const bool MayStream = Owner.IsStreaming && (Target.isStreaming() ||
                                               mayRunInEitherMode(Config, F));
  if (const std::optional<size_t> Offset =
          MayStream ? Owner.Emulator.FindIllegalWhenStreaming(Code, Target)
                    : std::nullopt)
    return ForbiddenInstruction{
        "Wrong: `" + disassemble(Code.substr(*Offset), Target) +
        "` is illegal in streaming mode, in which the function may run\n"};
  // Code for either mode tests at run time whether there is another.
  const LLVMDisasmContextRef Context =
      disassemblerFor(Target, MayStream ? Owner.StreamingFeature : "");
  // An instruction decodes in the same way wherever it stands.
  static DenseMap<std::pair<void *, uint64_t>, unsigned> Sizes;
  constexpr size_t MaxRemembered = 1 << 18;
  if (Sizes.size() > MaxRemembered)
    Sizes.clear();
  for (size_t Offset = 0; Offset + 4 <= Code.size();) {
    unsigned &Size =
        Sizes[{Context, support::endian::read32le(Code.data() + Offset)}];
    if (!Size)
      Size = decode(Context, Code.substr(Offset)).first;
    if (!Size) {
      const std::string Text = disassemble(Code.substr(Offset), Target);
      return ForbiddenInstruction{
          "Wrong: `" + Text +
              "` needs a feature that the function does not have\n",
          replaceAll(StringRef(Text).split(' ').first.str(), compiled(R"(\d+)"),
                     "#")};
    }
    Offset += Size;
  }
  return std::nullopt;
}

std::optional<ForbiddenInstruction> findForbiddenInObject(StringRef Object,
                                                          const Flags &Config,
                                                          const Function &F) {
  auto File = object::ObjectFile::createObjectFile(MemoryBufferRef(Object, ""));
  if (!File) {
    consumeError(File.takeError());
    return std::nullopt;
  }
  // Further sections hold thunks, which have no mode.
  for (const object::SectionRef &Each : (*File)->sections())
    if (Each.isText() && Each.getSize() > 0)
      return findForbiddenInstruction(
          expectedToOptional(Each.getContents()).value_or(""), Config, F);
  return std::nullopt;
}

} // namespace lanefuzz
