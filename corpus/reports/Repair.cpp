#include "corpus/reports/Repair.h"

#include "corpus/reports/Snippets.h"
#include "support/Pattern.h"
#include "support/Status.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

/// A stand-in for a missing declaration is a variable with this prefix, since
/// only the parsed calls tell a function's type.
constexpr StringLiteral StandIn = "undeclared.";

/// The names that \p Use finds in \p Code, and \p Definition does not.
static std::set<std::string> findUndefined(StringRef Code, const RE2 &Use,
                                           const RE2 &Definition) {
  std::set<std::string> Names;
  std::string Name;
  for (StringRef Rest = Code; consumeNext(Rest, Use, Name);)
    Names.insert(Name);
  for (StringRef Rest = Code; consumeNext(Rest, Definition, Name);)
    Names.erase(Name);
  return Names;
}

static void declareMissing(const std::set<std::string> &Names,
                           std::string &Text) {
  static const RE2 Reference(R"(@([\w.$-]+))");
  std::string Result, Name;
  StringRef Rest = Text;
  for (StringRef Before = Rest; consumeNext(Rest, Reference, Name);
       Before = Rest)
    Result += (Before.drop_back(Rest.size() + Name.size()) +
               (Names.contains(Name) ? StandIn.data() : "") + Name)
                  .str();
  Result += Rest;
  for (const std::string &Each : Names)
    Result += ("\n@" + StandIn + Each + " = external global i8").str();
  Text = std::move(Result);
}

RepairedText repairText(StringRef Text, unsigned PointerBits) {
  RepairedText Result = {Text.str()};
  std::string Code;
  for (const StringRef Line : split(Text, '\n'))
    Code += bareCode(Line) + "\n";
  auto Note = [&](bool Applies, const Twine &Repair) {
    if (Applies)
      Result.Repairs.push_back(Repair.str());
    return Applies;
  };
  auto Rewrite = [&](const RE2 &Old, const char *New) {
    Result.Text = replaceAll(std::move(Result.Text), Old, New);
  };

  // LLVM itself reads these, in their new meaning.
  static const RE2 TypedPointer(R"([\w>\])}"] ?\*)");
  static const RE2 Renamed(
      R"(@llvm\.experimental\.vector\.(reduce|reverse|splice|insert|extract\.[nv]|(de)?interleave))");
  static const RE2 Group(R"( (#\d+))"), GroupDefinition(R"(attributes (#\d+))");
  Note(occurs(Code, TypedPointer), "made typed pointers opaque");
  Note(occurs(Code, Renamed), "renamed old intrinsics");
  for (const std::string &Name : findUndefined(Code, Group, GroupDefinition))
    Note(Result.Repairs.size() < 10,
         "dropped the undefined attribute group " + Name);

  static const RE2 Untyped(
      R"(= (load(?: volatile)?|getelementptr(?: inbounds)?) ([^,(\n]+)\* ([%@]))");
  if (Note(occurs(Code, Untyped),
           "added the types that loads and getelementptr now need"))
    Rewrite(Untyped, R"(= \1 \2, ptr \3)");
  static const RE2 RegisterWidth(R"(\biXLen\b|(\.|\d)iXLen)");
  const std::string Word = "i" + std::to_string(PointerBits);
  if (Note(occurs(Code, RegisterWidth), "read iXLen as " + Word))
    Rewrite("iXLen", Word.c_str());

  static const RE2 Node(R"((!\d+))"), NodeDefinition(R"((?m)^\s*(!\d+)\s*=)");
  static const RE2 Metadata(
      R"((?m)^[ \t]*(![\w.]+[ \t]*=|#dbg_|(tail )?call void @llvm\.(dbg\.|experimental\.noalias)).*$|,? ![\w.]+ !\d+)");
  if (Note(!findUndefined(Code, Node, NodeDefinition).empty(),
           "dropped metadata, as some was undefined"))
    Rewrite(Metadata, "");

  Note(hoistConstantExpressions(Result.Text),
       "turned constant expressions into instructions");

  static const RE2 Global(R"(@([\w.$-]+))");
  static const RE2 GlobalDefinition(
      R"((?m)^\s*(?:de(?:fine|clare)\b[^@]*)?@([\w.$-]+))");
  std::set<std::string> Missing = findUndefined(Code, Global, GlobalDefinition);
  std::erase_if(Missing, [](StringRef Name) {
    return Name.contains("iXLen") || Name.starts_with("llvm.dbg.");
  });
  if (!Missing.empty()) {
    Note(true, "declared @" + *Missing.begin() +
                   (Missing.size() > 1
                        ? " and " + std::to_string(Missing.size() - 1) + " more"
                        : ""));
    declareMissing(Missing, Result.Text);
  }
  return Result;
}

/// Gives each stand-in its own name and, if it is called, its type.
static bool replaceStandIns(Module &M) {
  bool Changed = false;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    if (!Variable.getName().starts_with(StandIn))
      continue;
    Changed = true;
    const std::string Name =
        Variable.getName().drop_front(StandIn.size()).str();
    Variable.setName(Name);
    for (const Use &Each : Variable.uses())
      if (const auto *Call = dyn_cast<CallBase>(Each.getUser());
          Call && Call->isCallee(&Each)) {
        Variable.setName("");
        Variable.replaceAllUsesWith(Function::Create(
            Call->getFunctionType(), Function::ExternalLinkage, Name, M));
        Variable.eraseFromParent();
        break;
      }
  }
  return Changed;
}

absl::StatusOr<Program> parseRepaired(const RepairedText &Source,
                                      const Flags &Config) {
  absl::StatusOr<Program> Parsed = Program::parse({Config, Source.Text});
  // Only the parser brings the declarations of old intrinsics up to date.
  if (Parsed.ok() && replaceStandIns(Parsed->module()))
    Parsed = Program::parse({Config, Parsed->toText()});
  RETURN_IF_ERROR(Parsed.ok() ? Parsed->verify() : Parsed.status());
  return Parsed;
}

} // namespace lanefuzz
