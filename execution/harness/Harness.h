// Calls a function through memory alone: the harness loads the arguments from
// one block, and stores the result in it. Pointers and variables lead into the
// same block. So running a function and evaluating it both turn one block into
// another. Harness.cpp lays the block out, and HarnessCode.cpp writes the
// caller.

#ifndef LANEFUZZ_EXECUTION_HARNESS_HARNESS_H
#define LANEFUZZ_EXECUTION_HARNESS_HARNESS_H

#include "execution/harness/Aims.h"
#include "execution/harness/Hardware.h"
#include "execution/reference/Memory.h"
#include "ir/Input.h"
#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

class Harness {
public:
  /// The function of the harness. It takes the address of the block.
  static constexpr llvm::StringLiteral EntryName = "lanefuzz_entry";
  /// A buffer has this much room before the address that is usually passed.
  static constexpr size_t Lead = 256;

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
  static absl::StatusOr<Harness> of(const Program &Subject,
                                    const Hardware &Chip);

  const llvm::Function &function() const { return *Subject->module().begin(); }
  llvm::ArrayRef<Slot> slots() const { return Slots; }
  /// Where they usually lie. A trial may move those of pointer arguments.
  llvm::ArrayRef<Object> objects() const { return Objects; }
  /// The address and the usual size of the block.
  uint64_t base() const { return Base; }
  size_t size() const { return Size; }
  /// The offset of the state of the machine, which is 0 if there is none.
  size_t stateOffset() const { return State; }
  /// The address of each variable.
  llvm::StringMap<uint64_t> variables() const;
  const Program &subject() const { return *Subject; }
  const Aims &aims() const { return Wanted; }

  /// The subject and the harness, which first sets the mode \p Rounding. They
  /// need nothing of the guest's.
  Program build(llvm::RoundingMode Rounding) const;
  /// The harness alone, which calls the guest's shim. It serves every subject
  /// with the same interface().
  Program buildAlone() const;
  std::string interface() const;

  /// Stores \p Value in \p Place. \p Junk gives the bits above its elements.
  void
  put(Memory &Heap, unsigned Region, const Slot &Place, Lanes Value,
      llvm::function_ref<llvm::APInt(unsigned Width)> Junk = nullptr) const;
  /// A block with the bits of \p Arguments, and the bits of the result in a
  /// block.
  std::string blockFor(llvm::ArrayRef<Lanes> Arguments) const;
  Lanes resultIn(llvm::StringRef Block, unsigned VScale) const;

private:
  explicit Harness(const Program &Subject)
      : Subject(&Subject), Wanted(Subject.module()) {}
  void addEntry(Program &Into, llvm::RoundingMode Rounding) const;
  void addObjects(unsigned MaxVScale);

  const Program *Subject;
  Aims Wanted;
  std::vector<Slot> Slots;
  std::vector<Object> Objects;
  uint64_t Base = 0;
  size_t Size = 0, State = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_HARNESS_H
