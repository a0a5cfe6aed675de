#include "codegen/probe/InsertionLog.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace lanefuzz {

void InsertionLog::note(const MachineFunction &Owner,
                        const MachineInstr &Added) {
  if (std::exchange(Current, &Owner) != &Owner)
    Count = 0;
  Latest[Count++ % Latest.size()] = Added.getOpcode();
}

std::string InsertionLog::cycle() const {
  // A wide vector that is taken apart repeats itself too, but not this often.
  constexpr uint64_t LeastInsertions = 50000;
  if (Count < LeastInsertions)
    return "";
  auto Order = Latest;
  std::rotate(Order.begin(), Order.begin() + Count % Order.size(), Order.end());
  for (size_t Period = 1; Period <= Order.size() / 4; ++Period) {
    if (!std::equal(Order.begin() + Period, Order.end(), Order.begin()))
      continue;
    SetVector<StringRef> Distinct;
    for (const unsigned Opcode : ArrayRef(Order).take_front(Period))
      Distinct.insert(Current->getSubtarget().getInstrInfo()->getName(Opcode));
    auto Names = Distinct.takeVector();
    // The log starts anywhere in the cycle, but the name must not.
    std::rotate(Names.begin(), min_element(Names), Names.end());
    return join(Names, " -> ");
  }
  return "";
}

} // namespace lanefuzz
