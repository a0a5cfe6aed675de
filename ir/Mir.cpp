#include "ir/Mir.h"

#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace lanefuzz {

constexpr StringLiteral MetadataName = "lanefuzz.mir";

bool looksLikeMir(StringRef Text) {
  static const RE2 Start(R"(\A(?:[ \t]*(?:#.*|\.\.\.)?\n)*---)", RE2::Latin1),
      Body(R"((?m)^body:\s+\|)", RE2::Latin1);
  return occurs(Text, Start) && occurs(Text, Body);
}

MirFile MirFile::split(StringRef Text) {
  static const RE2 Name(R"(name:\s*['"]?([^\s'"]+).*)", RE2::Latin1);
  MirFile File;
  enum : uint8_t { Outside, InIr, InFunction } Place = Outside;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    if (Line.starts_with("---")) {
      Place = Line.contains('|') ? InIr : InFunction;
      File.Functions.resize(File.Functions.size() + (Place == InFunction));
    } else if (Line.rtrim() == "...") {
      Place = Outside;
    } else if (Line.starts_with("#") || Line.ltrim().starts_with(";")) {
      continue;
    } else if (Place == InIr) {
      File.Ir +=
          Line.substr(std::min<size_t>(2, Line.find_first_not_of(' '))).str() +
          "\n";
    } else if (Place == InFunction &&
               !matches(Line, Name, File.Functions.back().Name)) {
      File.Functions.back().Document += Line.str() + "\n";
    }
  }
  erase_if(File.Functions,
           [](const Function &Each) { return Each.Name.empty(); });
  return File;
}

MirFile MirFile::of(const Program &P) {
  const NamedMDNode *Held = P.module().getNamedMetadata(MetadataName);
  const MDNode *Node =
      Held && Held->getNumOperands() == 1 ? Held->getOperand(0) : nullptr;
  const auto *Text = Node && Node->getNumOperands() == 1
                         ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                         : nullptr;
  return Text ? split(Text->getString()) : MirFile();
}

std::string MirFile::text() const {
  std::string Text;
  if (!StringRef(Ir).trim().empty())
    Text = "--- |\n" +
           replaceAll(StringRef(Ir).trim().str(), compiled("(?m)^(.)"),
                      R"(  \1)") +
           "\n...\n";
  for (const auto &[Name, Document] : Functions)
    Text += "---\nname: " + Name + "\n" + StringRef(Document).rtrim().str() +
            "\n...\n";
  return Text;
}

MirFile MirFile::only(const Program &P, const Function &Kept,
                      const std::string &NewName) const {
  MirFile Part = {"", {{NewName, Kept.Document}}};
  if (const llvm::Function *F = P.module().getFunction(Kept.Name);
      F && !Ir.empty()) {
    Program Alone = P.extract(*F);
    Alone.Config.erase("x");
    if (NamedMDNode *Held = Alone.module().getNamedMetadata(MetadataName))
      Held->eraseFromParent();
    Alone.module().getFunction(Kept.Name)->setName(NewName);
    Part.Ir = StringRef(Alone.toText()).split('\n').second;
  }
  return Part;
}

void MirFile::attachTo(Module &M) const {
  LLVMContext &Context = M.getContext();
  for (const Function &Each : Functions)
    if (!M.getNamedValue(Each.Name))
      IRBuilder<>(BasicBlock::Create(
                      Context, "",
                      llvm::Function::Create(
                          FunctionType::get(Type::getVoidTy(Context), false),
                          GlobalValue::ExternalLinkage, Each.Name, M)))
          .CreateUnreachable();
  NamedMDNode *Held = M.getOrInsertNamedMetadata(MetadataName);
  Held->clearOperands();
  Held->addOperand(MDNode::get(Context, MDString::get(Context, text())));
}

} // namespace lanefuzz
