#include "triage/blame/NodePrinter.h"

#include "support/Pattern.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string nameOf(const DagTrace::Term &Node) {
  if (Node.Name == "vector_shuffle")
    return replaceAll(
        formatv("vector_shuffle<{0:$[,]}>",
                make_range(Node.Numbers.begin(), Node.Numbers.end())),
        compiled("-1"), "u");
  return Node.Detail.empty() || Node.Name.ends_with("Pool")
             ? Node.Name
             : Node.Name + "<" + Node.Detail + ">";
}

std::string NodePrinter::print(ArrayRef<DagTrace::Value> Roots) {
  constexpr size_t MaxLines = 6;
  SetVector<unsigned> Nearest;
  for (const DagTrace::Value Each : Roots)
    Nearest.insert(Each.Term);
  for (size_t Next = 0; Next < Nearest.size(); ++Next)
    for (const DagTrace::Value Each : Trace.Terms[Nearest[Next]].Operands)
      if (Nearest.size() < MaxLines && !isInline(Each.Term) &&
          !Printed.contains(Each.Term))
        Nearest.insert(Each.Term);
  std::vector<unsigned> Order(Nearest.begin(), Nearest.end());
  sort(Order);
  std::string Text;
  for (const unsigned Each : Order)
    Text += line(Each) + "\n";
  // What the old nodes were made of is no news afterwards.
  while (!Order.empty()) {
    const unsigned Each = Order.back();
    Order.pop_back();
    if (Printed.insert(Each).second)
      for (const DagTrace::Value Operand : Trace.Terms[Each].Operands)
        Order.push_back(Operand.Term);
  }
  return Text;
}

std::string NodePrinter::line(unsigned Id) {
  const DagTrace::Term &Node = Trace.Terms[Id];
  std::vector<std::string> Operands;
  for (const DagTrace::Value Each : Node.Operands)
    if (Each.Term && !Trace.Terms[Each.Term].Name.ends_with("Register"))
      Operands.push_back(operand(Each));
  std::string Traits;
  for (const std::string &Each : Node.Traits)
    if (!Each.starts_with("tru") && !Each.empty())
      Traits += " " + Each;
  return StringRef(formatv("{0}: {1} = {2}{3} {4}", numberOf(Id),
                           join(Node.Types, ","), nameOf(Node), Traits,
                           join(Operands, ", "))
                       .str())
      .rtrim()
      .str();
}

std::string NodePrinter::numberOf(unsigned Id) {
  return "t" + std::to_string(
                   Numbers.try_emplace(Id, Numbers.size() + 1).first->second);
}

std::string NodePrinter::operand(DagTrace::Value Of) {
  const DagTrace::Term &Node = Trace.Terms[Of.Term];
  if (!isInline(Of.Term))
    return numberOf(Of.Term) +
           (Of.Result ? ":" + std::to_string(Of.Result) : "");
  if (Node.Name.ends_with("Constant") || Node.Name.ends_with("ConstantFP"))
    return (Node.Detail.size() == 1 && isDigit(Node.Detail[0]) ? "" : "0x") +
           Node.Detail;
  return nameOf(Node);
}

} // namespace lanefuzz
