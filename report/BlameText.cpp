#include "report/BlameText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

std::string summarize(const Blame &Fault) {
  constexpr std::array Stages = {
      "",          "an IR pass",        "building the DAG",
      "a combine", "type legalization", "operation legalization",
      "selection", "a machine pass",    "the frame",
      "GlobalISel"};
  if (!Fault.isKnown())
    return "";
  std::string Text = Stages[static_cast<size_t>(Fault.In)];
  if (!Fault.step().empty())
    Text += ", in " + Fault.step();
  if (!Fault.File.empty())
    Text += formatv(" at {0}:{1}", Fault.File, Fault.Line);
  return formatv("{0} ({1})", Text, nameOf(Fault.Sureness));
}

std::string describeChange(const Blame &Fault) {
  std::string Text;
  for (const auto &[Heading, Lines] :
       {std::pair("Before", &Fault.Before), {"After", &Fault.After}})
    if (!Lines->empty())
      Text += formatv("{0}:\n  {1}\n", Heading,
                      join(split(StringRef(*Lines).rtrim(), '\n'), "\n  "));
  return Text;
}

} // namespace lanefuzz
