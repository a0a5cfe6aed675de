#include "sandbox/Backtrace.h"

#include "support/Pattern.h"

#include "compat/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"

#include <unordered_map>

// The linker marks the end of this program's code.
extern const char CodeEnd asm("etext");

using namespace llvm;

namespace lanefuzz {

std::string shortFunctionName(StringRef Demangled) {
  static const RE2 Anonymous(
      R"(\(anonymous namespace\)::|\[abi:\w+\]|\bllvm::)");
  static const RE2 Operator(R"(operator(\(\)|\[\]|[<>=!+*/&|^~-]+| [\w ]+))");
  const std::string Plain = replaceAll(
      replaceAll(Demangled.str(), Anonymous, ""), Operator, "operator");
  // A lambda counts as the function around it, so the first parameter list ends
  // the name.
  std::string Name;
  unsigned Depth = 0, Parentheses = 0;
  for (const char C : Plain) {
    if (C == '(' && Depth == 0 && !StringRef(Name).ends_with("decltype"))
      break;
    if (C == '(')
      ++Parentheses;
    else if (Parentheses > 0)
      Parentheses -= C == ')';
    else if (C == '<')
      ++Depth;
    else if (C == '>' && Depth > 0)
      --Depth;
    else if (Depth == 0)
      Name += C;
  }
  // What stands before a space is the return type.
  const StringRef Trimmed = StringRef(Name).trim();
  return Trimmed.substr(Trimmed.rfind(' ') + 1).ltrim("*&").str();
}

static symbolize::LLVMSymbolizer Symbolizer;

static ArrayRef<LoadedLibrary> binaries() {
  static const std::vector<LoadedLibrary> Binaries = [] {
    std::vector<LoadedLibrary> All = sharedLlvmLibraries();
    All.push_back({"/proc/self/exe", 0, reinterpret_cast<uintptr_t>(&CodeEnd)});
    return All;
  }();
  return Binaries;
}

static const LoadedLibrary *homeOf(uintptr_t Address) {
  const auto *Home = find_if(binaries(), [&](const LoadedLibrary &Each) {
    return Address - Each.Address < Each.Size;
  });
  return Home == binaries().end() ? nullptr : Home;
}

uintptr_t offsetInBinary(uintptr_t Address) {
  const LoadedLibrary *Home = homeOf(Address);
  return Home ? Address - Home->Address : 0;
}

/// With debug information or without, a bug must keep its name. So this reads
/// only the symbol table.
static std::string nameOf(uintptr_t Address) {
  const LoadedLibrary *Home = homeOf(Address);
  if (!Home)
    return "";
  Expected<DIGlobal> Symbol = Symbolizer.symbolizeData(
      Home->Path,
      {Address - Home->Address, object::SectionedAddress::UndefSection});
  if (!Symbol) {
    consumeError(Symbol.takeError());
    return "";
  }
  const StringRef Name = Symbol->Name;
  if (Name.starts_with("__wrap_") ||
      (Home->Address == 0 && binaries().size() > 1) ||
      Name == DILineInfo::BadString)
    return "";
  // A template of LLVM's may have been made for code of ours.
  const std::string Short = shortFunctionName(Name);
  return Name.contains("lanefuzz::") && !Short.starts_with("lanefuzz::")
             ? "lanefuzz::" + Short
             : Short;
}

std::vector<SourcePlace> sourcePlacesOf(uintptr_t ReturnAddress) {
  const uintptr_t Call = ReturnAddress - 1;
  const std::string Outermost = nameOf(Call);
  if (Outermost.empty() || Outermost.starts_with("lanefuzz::"))
    return {};
  const LoadedLibrary &Home = *homeOf(Call);
  const DIInliningInfo Frames =
      expectedToOptional(
          Symbolizer.symbolizeInlinedCode(
              Home.Path,
              {Call - Home.Address, object::SectionedAddress::UndefSection}))
          .value_or(DIInliningInfo());
  std::vector<SourcePlace> Places;
  for (const unsigned Index : seq(Frames.getNumberOfFrames()))
    if (const DILineInfo &Frame = Frames.getFrame(Index);
        Frame.FileName != DILineInfo::BadString && Frame.StartLine + Frame.Line)
      // What stands before these folders is the user's business.
      Places.push_back(
          {shortFunctionName(Frame.FunctionName),
           replaceAll(Frame.FileName, R"(^.*/((lib|include)/(llvm/)?[A-Z]))",
                      "llvm/\\1"),
           Frame.Line});
  Places.resize(std::max<size_t>(Places.size(), 1));
  Places.back().Function = Outermost;
  return Places;
}

std::vector<std::string> nameFrames(ArrayRef<void *> ReturnAddresses,
                                    bool WithOurs) {
  static std::unordered_map<void *, std::string> Known;
  std::vector<std::string> Names;
  for (void *Address : ReturnAddresses) {
    const auto [Entry, IsNew] = Known.try_emplace(Address);
    // A call that never returns may be the last instruction of its function.
    if (IsNew)
      Entry->second = nameOf(reinterpret_cast<uintptr_t>(Address) - 1);
    if (Entry->second.empty() ||
        (!WithOurs && Entry->second.starts_with("lanefuzz::")))
      continue;
    Names.push_back(Entry->second);
    if (Names.back() == "legacy::PassManagerImpl::run")
      break;
  }
  return Names;
}

} // namespace lanefuzz
