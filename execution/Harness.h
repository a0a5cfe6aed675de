// Calls a function through memory alone: the harness loads the arguments from
// one block, and stores the result in it. Pointers lead into the same block. So
// running a function and evaluating it both turn one block into another.

#ifndef LANEFUZZ_EXECUTION_HARNESS_H
#define LANEFUZZ_EXECUTION_HARNESS_H

#include "execution/reference/Evaluator.h"
#include "ir/Input.h"

namespace lanefuzz {

/// One call, as the reference made it.
struct Trial {
  unsigned VScale;
  std::vector<Lanes> Arguments;
  Memory Heap;
  /// Whether anything that the call returned or wrote is known.
  bool HasKnownEffect = false;
};

/// The first place where compiled code left other bytes than the reference.
struct Difference {
  size_t Offset, Size;
  /// Lines for a person: what it is, and the expected and the actual lanes.
  std::string Text;
};

class Harness {
public:
  /// The function of the harness. It takes the address of the block.
  static constexpr llvm::StringLiteral EntryName = "lanefuzz_entry";

  /// \p F must outlive the result. Fails if the reference cannot evaluate it.
  static absl::StatusOr<Harness> of(const llvm::Function &F,
                                    unsigned MaxVScale);

  /// The function and the harness, with the flags of \p Source.
  Program build(const Program &Source) const;
  /// Nothing if this set of arguments is undefined.
  std::optional<Trial> evaluate(unsigned Set, unsigned VScale) const;
  std::optional<Difference> compare(const Trial &Expected,
                                    llvm::StringRef Actual) const;
  /// A line for each argument.
  std::string describeArguments(const Trial &Call) const;

private:
  /// Where a scalar or a vector of the signature lies in the block.
  struct Slot {
    llvm::Type *Ty;
    /// Ty with whole bytes for elements.
    llvm::Type *Stored;
    size_t Offset;
    /// Null for a part of the result.
    const llvm::Argument *Parameter;
    /// For pointers, the start of the buffer that they lead into.
    size_t Buffer = 0;
  };

  Harness(const llvm::Function &F, Evaluator Reference)
      : F(&F), Reference(std::move(Reference)) {}

  const llvm::Function *F;
  Evaluator Reference;
  std::vector<Slot> Slots;
  size_t BufferSize = 0, Size = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_H
