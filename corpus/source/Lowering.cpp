#include "corpus/source/Lowering.h"

#include "codegen/Notes.h"
#include "corpus/reports/Commands.h"
#include "store/Blame.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// Why clang gave no IR.
static absl::Status explain(StringRef Log) {
  static const RE2 Missing("'([^'\n]*)' file not found"),
      Error(
          R"((?m)(?:<stdin>:(\d+):\d+: |^[\w+.-]+: |^)(?:fatal )?error: (.*))"),
      Pass(R"re((?s).*Running pass ["']([^"'\n]*))re");
  auto EndedBy = [&](StringRef How) {
    return Log.ends_with(note::line(note::Ended, How));
  };
  std::string Line, Detail;
  if (occurs(Log, Missing, Detail))
    return failure("the header " + Detail +
                   " is missing. Only the source's folder and the toolchain's "
                   "headers are read; `clang -E` makes a file that needs none");
  if (EndedBy(note::CpuLimit) || EndedBy(note::MemoryLimit))
    return failure(Twine("clang runs out of ") +
                   (EndedBy(note::CpuLimit) ? "time" : "memory") +
                   " before the backend");
  if (!EndedBy(note::Invalid)) {
    const char *Stage =
        occurs(Log, Pass, Detail) || Log.contains("Optimizer") ? "the optimizer"
        : Log.contains("IR generation") || Log.contains("Generating code")
            ? "the generation of IR"
            : "the parser";
    return failure(Twine("clang crashes before the backend, in ") + Stage +
                   (Detail.empty() ? "" : ", in the pass ") + Detail);
  }
  occurs(Log, Error, Line, Detail);
  return failure((Line.empty() ? "clang: " : "line " + Line + ": ") +
                 (Detail.empty() ? Log.split('\n').first.str() : Detail));
}

Words takeIncludeFolders(Words &Arguments,
                         const std::optional<std::string> &Base) {
  static const RE2 Include("-(?:I|isystem|iquote)(.*)");
  Words Folders, Rest;
  for (size_t Index = 0; Index < Arguments.size(); ++Index) {
    std::string Given;
    const bool Includes = matches(Arguments[Index], Include, Given),
               IsApart =
                   Includes && Given.empty() && Index + 1 < Arguments.size();
    SmallString<128> Folder(IsApart ? Arguments[Index + 1] : Given), Real;
    if (Base && sys::path::is_relative(Folder))
      Folder =
          *Base + "/" + replaceAll(Folder.str().str(), compiled("^%[Sp]"), ".");
    if (Includes && !sys::fs::real_path(Folder, Real) &&
        (!Base ||
         (!Base->empty() && (Real + "/").str().starts_with(*Base + "/")) ||
         Real.starts_with("/usr/include/"))) {
      Folders.push_back(Real.str().str());
      Index += IsApart;
    } else {
      Rest.push_back(Arguments[Index]);
    }
  }
  Arguments = std::move(Rest);
  return Folders;
}

absl::StatusOr<Lowered> lower(const SourceCode &Code,
                              ArrayRef<std::string> Extra,
                              const Clang *Frontend,
                              ArrayRef<std::string> Own) {
  if (!Frontend)
    return failure(
        "is C or C++, and the tested LLVM has no clang; --clang names one");
  Lowered Result;
  Words InFile = Code.Arguments, Typed = Extra;
  Words Folders = takeIncludeFolders(Typed);
  append_range(Folders, Code.Folders);
  append_range(Folders, takeIncludeFolders(InFile, Code.Folder));
  Words Options = harmlessOptions(InFile, &Result.Dropped), ForLlc;
  const bool IsInner = is_contained(Options, "-cc1");
  append_range(Options, harmlessOptions(Typed, &ForLlc));
  append_range(Options, Own);
  const Flags Overrides =
      Flags::parse(ForLlc, &Result.Dropped).value_or(Flags());
  if (Code.IsCpp)
    Options.insert(Options.begin() + IsInner, {"-x", "c++"});

  Flags Config = Flags::fromString("-O0")
                     .overriddenBy(translateClang(Options))
                     .overriddenBy(Overrides);
  if (!Config.has("mtriple"))
    return failure("names no target: start it with `// RUN: clang "
                   "--target=TRIPLE -O2 -c %s`, or give such options after --");
  RETURN_IF_ERROR(checkTriple(Config.triple()));
  if (!IsInner &&
      (Overrides.has("mtriple") || none_of(Options, [](StringRef Each) {
         return Each.starts_with("--target=");
       })))
    Options.push_back("--target=" + Config.triple().str());
  // A function's own features win over the command line's.
  for (const std::string &Feature : Overrides.features())
    for (const char *Word : {"-target-feature", Feature.c_str()}) {
      Options.insert(Options.end(), !IsInner, "-Xclang");
      Options.emplace_back(Word);
    }

  const Clang Ready = Frontend->with(Options, Code.Folder, Folders);
  RETURN_IF_ERROR(Ready.checkIncludes(Code.Text));
  CompileResult Emitted = Ready.emitIr(Code.Text, /*Patience=*/20);
  if (!Emitted.Succeeded)
    return explain(Emitted.Log);
  // The names of features change, and this clang's llc knows only its own.
  std::vector<std::string> Features = Config.features();
  erase_if(Features, [&](const std::string &Each) {
    return Each.starts_with("+") && !is_contained(Overrides.features(), Each) &&
           !occurs(Emitted.Output,
                   RE2(RE2::QuoteMeta(Each) + "[,\"]", RE2::Latin1));
  });
  if (Features != Config.features())
    Config.setFeatures(Features);
  Result.In = {std::move(Config), std::move(Emitted.Output)};
  static const RE2 RunLine(R"((?m)^[ \t]*//+[ \t]*RUN:.*\n)", RE2::Latin1);
  Result.Source =
      "// RUN: clang " +
      replaceAll(join(map_range(Options, shellQuoted), " "), "\n", " ") +
      (IsInner ? " -emit-obj %s\n" : " -c %s\n") +
      replaceAll(Code.Text, RunLine, "");
  return Result;
}

} // namespace lanefuzz
