// Lists the moves and the joins of one type, for the grammar.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_GATHERING_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_GATHERING_H

#include "mutators/generate/sweep/Grammar.h"

namespace lanefuzz {

class Gathering {
public:
  Gathering(const Grammar &Rules, Form Of, Form Earlier);

  using Binary =
      std::function<llvm::Value *(Pen &, llvm::Value *, llvm::Value *)>;

  std::vector<Move> Moves, Branches;
  std::vector<Join> Joins;

private:
  /// The value is the first operand, or either. Some operations are only for
  /// the full grammar.
  enum Traits : uint8_t {
    Commutes = 0,
    Ordered = 1,
    Rare = 2,
    Amount = 4,
    Divisor = 8
  };

  bool has(Form Result) const {
    return Result.Is == Form::Void || Rules.Forms.contains(Result);
  }
  void add(Form Result, std::function<llvm::Value *(Pen &)> Write,
           bool Applies = true);
  void addJoin(Form Result, const Binary &Write, unsigned Own = Commutes);

  /// \p Usual are the constants that everyday code gives it.
  template <typename T>
  void addBinary(Form Result, const Binary &Write, unsigned Own,
                 const std::vector<T> &Usual);
  void addUnary(llvm::Intrinsic::ID ID, bool Applies = true);
  void addForIntegers();
  void addForFloats();
  void addForMasks();
  void addReductions(std::vector<llvm::Intrinsic::ID> Usual,
                     llvm::ArrayRef<llvm::Intrinsic::ID> Others);

  void addCasts();
  void addChoices();
  void addForScalars();
  void addForVectors();
  void addShuffle(unsigned Count,
                  llvm::function_ref<unsigned(unsigned)> Source);
  void addShuffles();
  void addScalableMoves();

  void addCall(const CallShape &Shape);
  void addCopies();
  void addBranches();
  void addEndings();
  void addAccesses();

  const Grammar &Rules;
  const Form Of, Earlier;
  const unsigned Width;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_GATHERING_H
