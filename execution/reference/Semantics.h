// What each operation computes. A row serves an instruction or an intrinsic,
// and its predicated (vp.) and constrained forms too.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_SEMANTICS_H
#define LANEFUZZ_EXECUTION_REFERENCE_SEMANTICS_H

#include "compat/Ir.h"
#include "execution/reference/Memory.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

/// Hardware that is asked for more lanes than it has may share them out evenly
/// among the rounds of a loop. A program is evaluated both ways.
struct LengthChoice {
  bool IsEven = false, WasAsked = false;
  /// A load that may stop early reads at most the first of these many lanes.
  /// The second is the most that one has been asked for.
  uint64_t ReadLimit = UINT64_MAX, MostRead = 0;

  uint64_t grant(uint64_t Wanted, uint64_t Most) {
    if (Wanted <= Most || Most == 0)
      return std::min(Wanted, Most);
    const uint64_t Even =
        llvm::divideCeil(Wanted, llvm::divideCeil(Wanted, Most));
    WasAsked |= Even != Most;
    return IsEven ? Even : Most;
  }
};

/// What intrinsics see of the machine, laid out as targets/guest/Protocol.h
/// says.
struct MachineState {
  std::string Bytes;
  bool HasFp8Mode = false;
};

/// One execution of one instruction.
struct Step {
  const llvm::Instruction &I;
  /// The key of its row.
  llvm::StringRef Name;
  /// The operands, or the arguments of a call.
  llvm::SmallVector<llvm::ArrayRef<Lane>> In;
  /// By lane, for a VP operation. Otherwise empty.
  std::vector<bool> Enabled;
  unsigned VScale;
  Memory &Heap;
  llvm::RoundingMode Rounding = llvm::RoundingMode::NearestTiesToEven;
  /// The operand of I that is the first of In.
  unsigned First = 0;
  /// May be null.
  LengthChoice *Choice = nullptr;
  MachineState *State = nullptr;

  llvm::Type *type() const { return I.getType(); }
  llvm::Type *type(unsigned Operand) const {
    return I.getOperand(First + Operand)->getType();
  }
  const llvm::DataLayout &layout() const {
    return I.getModule()->getDataLayout();
  }
  unsigned count() const { return countLanes(type(), VScale); }
  bool isEnabled(size_t Index) const {
    return Enabled.empty() || Enabled[Index];
  }
  Lanes unknown() const { return unknownValue(type(), VScale); }
  /// A scalar operand, unsigned. UINT64_MAX if it is not known.
  uint64_t number(unsigned Operand) const {
    return In[Operand][0].Known ? In[Operand][0].Bits.getLimitedValue()
                                : UINT64_MAX;
  }
  /// \p Value as a lane of the result; not known if it does not fit.
  Lane integer(uint64_t Value) const {
    return {llvm::APInt(64, Value).zextOrTrunc(widthOf(type())),
            llvm::isUIntN(widthOf(type()), Value)};
  }
};

/// Nothing stands for undefined behaviour.
using MaybeLanes = std::optional<Lanes>;

struct Semantics {
  const char *Name;
  MaybeLanes (*Run)(const Step &);
};

/// One lane of an operation that treats each lane by itself.
struct LaneStep {
  const Step &Whole;
  /// This lane of each operand, all known.
  llvm::SmallVector<llvm::APInt, 4> In;

  const llvm::Instruction &instruction() const { return Whole.I; }
  unsigned resultWidth() const { return Whole.Heap.bitsFor(Whole.type()); }
  llvm::APFloat real(unsigned Operand) const {
    return floatOf(In[Operand], Whole.type(0));
  }
};

/// Nothing stands for a lane that is not known.
using LaneResult = std::optional<llvm::APInt>;

struct LaneSemantics {
  const char *Name;
  LaneResult (*Run)(const LaneStep &);
};

llvm::ArrayRef<LaneSemantics> integerSemantics();
/// These rows are for operations with a float operand or result.
llvm::ArrayRef<LaneSemantics> floatSemantics();
llvm::ArrayRef<Semantics> vectorSemantics();
llvm::ArrayRef<Semantics> reductionSemantics();
llvm::ArrayRef<Semantics> memorySemantics();
/// These are for blocks of bytes, atomics and the lives of objects.
llvm::ArrayRef<Semantics> objectSemantics();
llvm::ArrayRef<Semantics> encodingSemantics();
/// These are for sin and its kin.
llvm::ArrayRef<LaneSemantics> elementarySemantics();

const Semantics *findSemantics(llvm::StringRef Name);
const LaneSemantics *findLaneSemantics(llvm::StringRef Name, bool OnFloats);

/// Runs \p Row on each enabled lane.
MaybeLanes runByLane(const LaneSemantics &Row, const Step &S);

/// For an addition of which an operand is a partial reduction, the lanes whose
/// sum is known. Otherwise nothing.
std::optional<Lanes> addShares(const Step &S);

/// Fills in S.Enabled. False if the mask or the length leaves S undefined.
bool findEnabledLanes(Step &S);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_SEMANTICS_H
