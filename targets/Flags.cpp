#include "targets/Flags.h"

#include "compat/Options.h"
#include "support/Pattern.h"
#include "support/Process.h"

#include "targets/Backend.h"
#include "targets/Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace lanefuzz {

bool isDriverOption(StringRef Name) {
  return is_contained({"O", "mtriple", "asm-verbose", "show-mc-encoding",
                       "asm-show-inst", "disable-verify",
                       "disable-simplify-libcalls", "x", "run-pass"},
                      Name);
}

static compat::OptionKind kindOf(StringRef Name) {
  initializeLlvm();
  return compat::kindOfOption(Name);
}

/// LLVM does not mark the options that reach outside the compiler, so this goes
/// by name. Should one slip through, the child still cannot open a file.
static bool reachesOutside(StringRef Name) {
  static const RE2 Outside("^(o|I|h|load|help.*|version|exec-.*|print-.*|view-."
                           "*|save-stats|time-trace.*|"
                           "basic-block-sections|dot-.*|.*-dot(-.*)?|.*-view.*|"
                           ".*-summary|.*-replay|.*-channel-base|"
                           "use-ctx-profile|.*-workload-def|(.*-)?(file|"
                           "filename|path|dir|directory|output|plugin|"
                           "list|abilist)(-.*)?)$");
  return matches(Name, Outside);
}

static absl::Status check(const Flags::Option &Option) {
  const std::string Spelling = "-" + Option.Name;
  if (reachesOutside(Option.Name))
    return failure("the option " + Spelling +
                   " is refused: it would use a file, load a plugin or print "
                   "instead of compiling");
  if (!isDriverOption(Option.Name) &&
      kindOf(Option.Name) == compat::OptionKind::Unknown)
    return failure("unknown llc option " + Spelling);
  if (Option.Name == "O" &&
      !is_contained({"0", "1", "2", "3"}, Option.Value.value_or("")))
    return failure("the optimization level must be -O0, -O1, -O2 or -O3");
  if (Option.Value &&
      any_of(*Option.Value, [](char C) { return !isPrint(C) || C == '%'; }))
    return failure("the value of " + Spelling +
                   " holds a substitution or an unprintable character");
  return absl::OkStatus();
}

static Flags::Option splitOption(StringRef Word) {
  Word = Word.ltrim('-');
  if (Word.size() == 2 && Word.front() == 'O')
    return {"O", Word.drop_front().str()};
  const auto [Name, Value] = Word.split('=');
  if (!Word.contains('='))
    return {Name.str(), std::nullopt};
  return {Name.str(), Value.str()};
}

static bool needsValue(StringRef Name) {
  return is_contained({"o", "O", "x", "M", "mtriple", "load", "run-pass"},
                      Name) ||
         kindOf(Name) == compat::OptionKind::NeedsValue;
}

/// Whether \p Option only says that llc reads IR, or what becomes of the
/// output.
static bool isPlumbing(const Flags::Option &Option) {
  const std::string Value = Option.Value.value_or("");
  // These are options of llc's own, which change nothing that is tested.
  return is_contained({"M", "enable-new-pm", "verify-each"}, Option.Name) ||
         (Option.Name == "x" && Value == "ir") ||
         (Option.Name == "o" &&
          (Value == "-" || Value == "/dev/null" || Value.starts_with("%t")));
}

absl::StatusOr<Flags> Flags::parse(ArrayRef<std::string> Arguments,
                                   std::vector<std::string> *Dropped) {
  static const RE2 Redirection(R"(\d?(<|>>?|&>)(.*))");
  static const RE2 InputName(R"(-|%[st].*|[^@].*\.(ll|bc|mir))");
  Flags Result;
  for (size_t Index = 0; Index < Arguments.size(); ++Index) {
    const std::string &Word = Arguments[Index];
    if (std::string Operator, File;
        matches(Word, Redirection, Operator, File)) {
      Index += File.empty();
      continue;
    }
    if (!Word.starts_with("-") || Word == "-") {
      if (!Dropped && !matches(Word, InputName))
        return failure("'" + Word + "' is not an llc option" +
                       (Word.starts_with("@")
                            ? ", and a file of options is refused"
                            : ""));
      continue;
    }
    Option Parsed = splitOption(Word);
    if (!Parsed.Value && needsValue(Parsed.Name) &&
        Index + 1 < Arguments.size())
      Parsed.Value = Arguments[++Index];
    if (isPlumbing(Parsed))
      continue;
    absl::Status Allowed = check(Parsed);
    if (Allowed.ok() && !Parsed.Value && needsValue(Parsed.Name))
      Allowed = failure("the option " + Word + " needs a value");
    if (Allowed.ok())
      Result.add(Parsed);
    else if (Dropped)
      Dropped->push_back(Word);
    else
      return Allowed;
  }
  return Result;
}

Flags Flags::fromString(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  Flags Result;
  for (const char *Word : Words)
    Result.add(splitOption(Word));
  return Result;
}

absl::Status Flags::validate() const {
  for (const Option &Each : Options)
    // These print to standard error, where the search for a pass reads them.
    if (!is_contained({"print-after-all", "print-module-scope"}, Each.Name))
      RETURN_IF_ERROR(check(Each));
  return absl::OkStatus();
}

std::vector<std::string> Flags::arguments() const {
  std::vector<std::string> Words;
  for (const auto &[Name, Value] : Options) {
    std::string &Word = Words.emplace_back("-" + Name);
    if (Value)
      Word += (Name == "O" ? "" : "=") + *Value;
  }
  return Words;
}

std::string Flags::str() const {
  std::vector<std::string> Words = arguments();
  transform(Words, Words.begin(), shellQuoted);
  return join(Words, " ");
}

bool Flags::has(StringRef Name) const {
  return any_of(Options, [&](const Option &Each) { return Each.Name == Name; });
}

StringRef Flags::get(StringRef Name) const {
  for (const Option &Each : Options)
    if (Each.Name == Name && Each.Value)
      return *Each.Value;
  return "";
}

bool Flags::isOn(StringRef Name) const {
  return has(Name) && get(Name) != "0" &&
         !get(Name).equals_insensitive("false");
}

void Flags::set(StringRef Name, std::optional<std::string> Value) {
  auto Existing =
      find_if(Options, [&](const Option &Each) { return Each.Name == Name; });
  if (Existing != Options.end())
    Existing->Value = std::move(Value);
  else
    Options.insert(Name == "mtriple" ? Options.begin() : Options.end(),
                   {Name.str(), std::move(Value)});
}

void Flags::erase(StringRef Name) {
  llvm::erase_if(Options,
                 [&](const Option &Each) { return Each.Name == Name; });
}

static std::vector<std::string> splitFeatures(StringRef List) {
  std::vector<std::string> Features;
  for (const StringRef Feature : split(List, ','))
    if (!Feature.empty())
      Features.push_back(
          (is_contained({'+', '-'}, Feature.front()) ? "" : "+") +
          Feature.lower());
  return Features;
}

std::vector<std::string> Flags::features() const {
  return splitFeatures(get("mattr"));
}

void Flags::setFeatures(ArrayRef<std::string> Features) {
  if (Features.empty())
    erase("mattr");
  else
    set("mattr", join(Features, ","));
}

void Flags::add(const Option &Added) {
  if (Added.Name == "run-pass" && has(Added.Name)) {
    set(Added.Name, get(Added.Name).str() + "," + Added.Value.value_or(""));
    return;
  }
  if (Added.Name != "mattr") {
    set(Added.Name, Added.Value);
    return;
  }
  // Lists of features add up, and LLVM applies them from left to right.
  std::vector<std::string> Features = features();
  for (const std::string &Feature : splitFeatures(Added.Value.value_or(""))) {
    llvm::erase(Features, Feature);
    Features.push_back(Feature);
  }
  setFeatures(Features);
}

/// A campaign asks for the same few many times for each input.
static const Triple &normalized(StringRef Name) {
  static StringMap<Triple> Known;
  const auto [Entry, IsNew] = Known.try_emplace(Name);
  if (IsNew)
    Entry->second = Triple(Triple::normalize(Name));
  return Entry->second;
}

Triple Flags::triple(StringRef ModuleTriple) const {
  Triple Result =
      has("mtriple") ? normalized(get("mtriple")) : Triple(ModuleTriple);
  if (!has("march"))
    return Result;
  const Triple::ArchType Arch = Triple::getArchTypeForLLVMName(get("march"));
  // As a triple, the name gives a message that shows it.
  if (Arch == Triple::UnknownArch)
    return Triple(get("march"));
  if (Result.str().empty())
    return Triple(Triple::getArchTypeName(Arch));
  Result.setArch(Arch);
  return Result;
}

Flags Flags::overriddenBy(const Flags &Winner) const {
  Flags Result = *this;
  if (Winner.has("mtriple"))
    Result.erase("march");
  const Triple Old = triple(), New = Winner.triple();
  if (isSupported(Old) && isSupported(New) &&
      findBackend(Old) != findBackend(New))
    for (const char *Name : {"mcpu", "mattr", "target-abi"})
      Result.erase(Name);
  for (const Option &Each : Winner.Options)
    Result.add(Each);
  return Result;
}

} // namespace lanefuzz
