#include "corpus/LlvmTests.h"

#include "corpus/reports/Commands.h"
#include "corpus/reports/Report.h"
#include "corpus/source/SourceFile.h"
#include "targets/Backend.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::vector<std::string>> listTests(const std::string &Folder) {
  if (!sys::fs::is_directory(Folder))
    return failure(Folder + ": is not a folder");
  std::vector<std::string> Roots;
  for (const char *Way :
       {"/llvm/test/CodeGen/", "/test/CodeGen/", "/CodeGen/", "/"})
    for (const Backend *Each : backends())
      if (const std::string Own = Folder + Way + Each->Folder.str();
          sys::fs::is_directory(Own))
        Roots.push_back(Own);
  std::vector<std::string> Paths =
      expandDirectories(Roots.empty() ? std::vector{Folder} : Roots);
  erase_if(Paths, [](StringRef Path) {
    return !Path.ends_with(".ll") && !Path.ends_with(".bc") && !isCode(Path);
  });
  if (Paths.empty())
    return failure(Folder + ": holds no .ll file, no bitcode and no C");
  return Paths;
}

Candidate readTest(StringRef Text, const Flags &Overrides) {
  const std::string Plain = plainCharacters(Text.str());
  const std::vector<Flags> Given = flagsOfTest(Plain);
  if (Given.empty())
    return {.Module = failure("has no RUN line on which llc should succeed")};
  return readModule(Plain, Given, Overrides);
}

} // namespace lanefuzz
