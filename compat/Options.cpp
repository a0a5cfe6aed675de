#include "compat/Options.h"

#include "support/Status.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"

#if LLVM_VERSION_MAJOR >= 24
#include "llvm/Support/LibraryOptionsContext.h"
#endif

using namespace llvm;

namespace lanefuzz::compat {

void registerLlcOptions() {
  static const codegen::RegisterCodeGenFlags Options;
#if LLVM_VERSION_MAJOR >= 23
  static const codegen::RegisterMTuneFlag Tuning;
#endif
}

static cl::Option *plainOption(StringRef Name) {
  return cl::getRegisteredOptions().lookup(Name);
}

static std::vector<const char *> argumentVector(ArrayRef<std::string> Words) {
  std::vector<const char *> Argv = {"llc"};
  for (const std::string &Word : Words)
    Argv.push_back(Word.c_str());
  return Argv;
}

/// What parseOptions() was last given. LLVM points into these.
static std::vector<std::string> Current;

/// LLVM has no list of these options, so its parser is asked.
static OptionKind kindOfLibraryOption([[maybe_unused]] StringRef Name) {
#if LLVM_VERSION_MAJOR >= 24
  static StringMap<OptionKind> Known;
  const auto [Entry, IsNew] = Known.try_emplace(Name, OptionKind::Unknown);
  // The parser would take more from such a name than one option.
  if (!IsNew || Name.empty() || Name.find_first_of("= ") != StringRef::npos)
    return Entry->second;
  cl::LibraryOptionsContext Scratch;
  std::string Problem;
  raw_string_ostream Stream(Problem);
  if (cl::parseCommandLineOptions(Scratch, argumentVector(("-" + Name).str()),
                                  "", &Stream)) {
    Entry->second = OptionKind::Switch;
    resetOptions();
    std::ignore = parseOptions(std::vector(Current));
  } else if (StringRef(Problem).contains("requires an argument")) {
    Entry->second = OptionKind::NeedsValue;
  }
  return Entry->second;
#else
  return OptionKind::Unknown;
#endif
}

OptionKind kindOfOption(StringRef Name) {
  const cl::Option *Known = plainOption(Name);
  if (!Known)
    return kindOfLibraryOption(Name);
  return Known->getValueExpectedFlag() == cl::ValueRequired
             ? OptionKind::NeedsValue
             : OptionKind::Switch;
}

void resetOptions() { cl::ResetAllOptionOccurrences(); }

void resetOptions(ArrayRef<StringRef> Names) {
  if (!all_of(Names, plainOption))
    return resetOptions();
  for (const StringRef Name : Names)
    plainOption(Name)->reset();
}

absl::Status parseOptions(ArrayRef<std::string> Words) {
  Current = Words;
  const std::vector<const char *> Argv = argumentVector(Current);
  std::string Problem;
  raw_string_ostream Stream(Problem);
  // LLVM prints some of its complaints to standard error instead.
  if (cl::ParseCommandLineOptions(static_cast<int>(Argv.size()), Argv.data(),
                                  "", &Stream))
    return absl::OkStatus();
  return failure(StringRef(Problem).trim());
}

absl::Status setOptions(ArrayRef<std::string> Words) {
  auto OptionOf = [](StringRef Word) {
    return plainOption(Word.drop_front().split('=').first);
  };
  // The parser looks at every option there is, to see that none is missing.
  if (!all_of(Words, OptionOf))
    return parseOptions(Words);
  Current = Words;
  for (const StringRef Word : Current)
    cl::ProvidePositionalOption(OptionOf(Word), Word.split('=').second, 0);
  return absl::OkStatus();
}

void shareOptions([[maybe_unused]] LLVMContext &Context) {
#if LLVM_VERSION_MAJOR >= 24
  std::vector<const char *> Argv = {"llc"};
  for (const std::string &Word : Current)
    if (!plainOption(StringRef(Word).ltrim('-').split('=').first))
      Argv.push_back(Word.c_str());
  Context.getLibraryOptions().assign({});
  if (Argv.size() > 1)
    cl::parseCommandLineOptions(Context.getLibraryOptions(), Argv, "",
                                &nulls());
#endif
}

} // namespace lanefuzz::compat
