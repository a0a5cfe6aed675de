// Calls a function through memory alone: the harness loads the arguments from
// one block, and stores the result in it. Pointers and variables lead into the
// same block. So running a function and evaluating it both turn one block into
// another.

#ifndef LANEFUZZ_EXECUTION_HARNESS_H
#define LANEFUZZ_EXECUTION_HARNESS_H

#include "execution/Aims.h"
#include "execution/reference/Evaluator.h"
#include "ir/Input.h"
#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

/// One call, as the reference made it.
struct Trial {
  unsigned VScale;
  std::vector<Lanes> Arguments;
  Memory Heap;
  /// Whether anything that the call returned or wrote is known.
  bool HasKnownEffect = false;
  llvm::SmallPtrSet<const llvm::Function *, 4> Entered;
};

class Harness {
public:
  /// The function of the harness. It takes the address of the block.
  static constexpr llvm::StringLiteral EntryName = "lanefuzz_entry";

  /// Where a scalar or a vector of the signature lies in the block.
  struct Slot {
    llvm::Type *Ty;
    size_t Offset;
    /// Null for a part of the result.
    const llvm::Argument *Parameter;
    /// What it lies there as.
    llvm::Type *Stored;
  };

  /// The memory behind a pointer argument, or that of a variable.
  struct Object {
    /// Null for the one that pointers lead to which are read from memory.
    const llvm::Value *Owner;
    size_t Offset, Size;
  };

  /// For the first function of \p Subject, which is self-contained and must
  /// outlive the result.
  static absl::StatusOr<Harness> of(const Program &Subject, unsigned MaxVScale);

  const llvm::Function &function() const { return *Subject->module().begin(); }
  llvm::ArrayRef<Slot> slots() const { return Slots; }
  llvm::ArrayRef<Object> objects() const { return Objects; }
  /// The address of the block.
  uint64_t base() const;
  /// The offset of each variable.
  llvm::StringMap<uint64_t> variables() const;

  const Program &subject() const { return *Subject; }
  const Aims &aims() const { return Wanted; }

  /// The subject and the harness, which first sets the mode \p Rounding.
  Program build(llvm::RoundingMode Rounding) const;
  /// The harness alone, which calls the address at the start of the block. It
  /// serves every subject with the same interface().
  Program buildAlone(llvm::RoundingMode Rounding) const;
  std::string interface(llvm::RoundingMode Rounding) const;

  /// Nothing if this set of arguments is undefined. \p Oracle may be null.
  std::optional<Trial> evaluate(const Evaluator &Reference, unsigned Set,
                                unsigned VScale, CallOracle *Oracle) const;

  /// A block with the bits of \p Arguments, and the bits of the result in a
  /// block.
  std::string blockFor(llvm::ArrayRef<Lanes> Arguments) const;
  Lanes resultIn(llvm::StringRef Block, unsigned VScale) const;

private:
  explicit Harness(const Program &Subject)
      : Subject(&Subject), Wanted(Subject.module()) {}
  void addEntry(Program &Into, llvm::RoundingMode Rounding) const;
  bool run(const Evaluator &Reference, Environment &World, const Trial &Call,
           unsigned Everything) const;
  Memory emptyMemory(std::function<Lane(llvm::Type *)> Draw = nullptr) const;
  void addObjects(unsigned MaxVScale);

  const Program *Subject;
  Aims Wanted;
  std::vector<Slot> Slots;
  std::vector<Object> Objects;
  size_t Size = 0;
};

} // namespace lanefuzz

#endif
