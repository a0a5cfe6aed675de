#include "corpus/source/LlvmTree.h"

#include "support/Files.h"
#include "support/Pattern.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

std::vector<Definition> definitionsOf(StringRef File, StringRef Whole) {
  static const RE2 Start(
      R"((?m)^(?:[A-Za-z][^;\n(){}=]*?[ *&])?((?:\w+::\s*)*[A-Za-z]\w*)\([^;{}]*(?:\{\}[^;{}]*)*\{\s*$)");
  std::vector<Definition> Found;
  StringRef Rest = Whole;
  for (re2::StringPiece Name; consumeNext(Rest, Start, Name);) {
    Rest = Rest.substr(Rest.find("\n}"));
    Found.push_back(
        {replaceAll(std::string(Name), compiled(R"(\s|^llvm::)"), ""), File,
         Whole, StringRef(Name.data(), Rest.data() - Name.data())});
  }
  return Found;
}

std::vector<StringRef> calleesIn(StringRef Code, bool WithMembers) {
  static const RE2 Call(R"(//.*|(\.|->)?\b(\w+)(?:<\w+>)?\()", RE2::Latin1);
  std::vector<StringRef> Names;
  for (re2::StringPiece Member, Name; consumeNext(Code, Call, Member, Name);)
    if (!Name.empty() && (WithMembers || Member.empty()))
      Names.emplace_back(Name.data(), Name.size());
  return Names;
}

static std::string rootOf(const std::string &Folder) {
  return sys::fs::is_directory(Folder + "/llvm/lib/CodeGen")
             ? Folder + "/llvm"
             : StringRef(Folder).rtrim('/').str();
}

absl::Status checkLlvmSource(const std::string &Folder) {
  return Folder.empty() ||
                 sys::fs::is_directory(rootOf(Folder) + "/lib/CodeGen")
             ? absl::OkStatus()
             : failure(Folder + ": is not LLVM's source, as it has no "
                                "llvm/lib/CodeGen and no lib/CodeGen");
}

LlvmTree::LlvmTree(const std::string &Root, StringRef Backend) {
  for (const std::string &Top :
       {std::string("lib/CodeGen"), std::string("include/llvm/Target"),
        "lib/Target/" + Backend.str()}) {
    std::error_code Problem;
    for (sys::fs::recursive_directory_iterator Each(Root + "/" + Top, Problem),
         End;
         !Problem && Each != End; Each.increment(Problem)) {
      const StringRef Extension = sys::path::extension(Each->path());
      if (Extension != ".cpp" && Extension != ".td")
        continue;
      const auto &File =
          *Files
               .try_emplace("llvm" + Each->path().substr(Root.size()),
                            readFile(Each->path()).value_or(""))
               .first;
      if (Extension == ".cpp")
        for (const Definition &Found : definitionsOf(File.first(), File.second))
          ByName[Found.lastName()].push_back(Found);
    }
  }
}

const LlvmTree &LlvmTree::of(const std::string &Folder, StringRef Backend) {
  static std::map<std::pair<std::string, std::string>, LlvmTree> Trees;
  return Trees.try_emplace({Folder, Backend.str()}, rootOf(Folder), Backend)
      .first->second;
}

ArrayRef<Definition> LlvmTree::named(StringRef Name) const {
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<Definition>()
                               : ArrayRef(Found->second);
}

std::vector<const Definition *>
LlvmTree::callersOf(const Definition &Callee) const {
  std::vector<const Definition *> Callers;
  for (const auto &Named : ByName)
    for (const Definition &Each : Named.second)
      if (&Each != &Callee && Each.File == Callee.File &&
          Each.Text.contains(Callee.lastName()) &&
          is_contained(drop_begin(calleesIn(Each.Text)), Callee.lastName()))
        Callers.push_back(&Each);
  return Callers;
}

StringRef LlvmTree::textOf(StringRef Path) const {
  const auto Found =
      Files.find("llvm/" + Path.substr(Path.rfind("lib/")).str());
  return Found == Files.end() ? StringRef() : Found->second;
}

std::vector<StringRef> LlvmTree::tables() const {
  std::vector<StringRef> Texts;
  for (const auto &Each : Files)
    if (Each.first().ends_with(".td"))
      Texts.emplace_back(Each.second);
  return Texts;
}

} // namespace lanefuzz
