// A libFuzzer target for all that reads a report before LLVM's parser does.

#include "corpus/reports/Commands.h"
#include "corpus/reports/Repair.h"

using namespace lanefuzz;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const llvm::StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  flagsOfTest(Bytes);
  for (const Report &Each :
       readReports(Bytes).value_or(std::vector<Report>())) {
    const std::vector<Snippet> Snippets = findSnippets(Each.Lines);
    if (findFlags(Each, Snippets).size() != Snippets.size())
      __builtin_trap();
    for (const Snippet &Piece : Snippets) {
      std::string Text;
      for (size_t Line = Piece.Begin; Line < Piece.End; ++Line)
        Text += Each.Lines.at(Line).Text + "\n";
      repairText(Text);
    }
  }
  return 0;
}
