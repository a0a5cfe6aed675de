#include "codegen/Backtrace.h"

#include "support/Pattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"

#include <unordered_map>

// The linker marks the bounds of this program's code.
extern const char ProgramStart asm("__executable_start");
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

static std::string nameOf(const char *Address) {
  // With debug information or without, a bug must keep its name. So this reads
  // only the symbol table.
  static symbolize::LLVMSymbolizer Symbolizer;
  if (Address < &ProgramStart || Address >= &CodeEnd)
    return "";
  Expected<DIGlobal> Symbol = Symbolizer.symbolizeData(
      std::string("/proc/self/exe"), {reinterpret_cast<uintptr_t>(Address),
                                      object::SectionedAddress::UndefSection});
  if (!Symbol) {
    consumeError(Symbol.takeError());
    return "";
  }
  const StringRef Name = Symbol->Name;
  if (Name.contains("lanefuzz::") || Name.starts_with("__wrap_") ||
      Name == DILineInfo::BadString)
    return "";
  return shortFunctionName(Name);
}

std::vector<std::string> nameFrames(ArrayRef<void *> ReturnAddresses) {
  static std::unordered_map<void *, std::string> Known;
  std::vector<std::string> Names;
  for (void *Address : ReturnAddresses) {
    const auto [Entry, IsNew] = Known.try_emplace(Address);
    // A call that never returns may be the last instruction of its function.
    if (IsNew)
      Entry->second = nameOf(static_cast<const char *>(Address) - 1);
    if (Entry->second.empty())
      continue;
    Names.push_back(Entry->second);
    if (Names.back() == "legacy::PassManagerImpl::run")
      break;
  }
  return Names;
}

} // namespace lanefuzz
