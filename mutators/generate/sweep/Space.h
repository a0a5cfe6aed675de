// Gives a number to each program of one size.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_SPACE_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_SPACE_H

#include "ir/Input.h"
#include "mutators/generate/sweep/Grammar.h"
#include <map>

namespace lanefuzz {

class Space {
public:
  /// What comes next in a program.
  enum class Step : uint8_t {
    Move,
    /// An operation on the value so far and on one like it: the last move again
    /// on other arguments, or the next move of its type, such as a sext beside
    /// a zext.
    Twin,
    /// An operation on the value so far and on any one move from other
    /// arguments.
    Join,
    /// A store of the value so far, at any alignment.
    Store,
    /// A branch on the value so far, which has to be an integer.
    Branch,
  };

  /// The programs that start from an argument of one of \p Roots, and take \p
  /// Steps.
  Space(const Grammar &Rules, std::vector<Form> Roots, std::vector<Step> Steps);

  uint64_t size() const { return Ends.empty() ? 0 : Ends.back(); }
  /// With the flags and the context of \p Sibling. Neighbours differ in their
  /// last step.
  Program write(uint64_t Number, const Program &Sibling);

private:
  /// The choices for one step, after a value of one type.
  struct Fork {
    llvm::ArrayRef<Move> Moves;
    std::vector<Join> Joins;
    /// Holds the moves, if the grammar does not.
    std::vector<Move> Branches;
    /// For each of them, how many programs take it or one before it.
    std::vector<uint64_t> Ends;
    /// How many other operands each join may have.
    uint64_t Partners = 1;
  };

  const Fork &forkAt(size_t Place, Form Of, Form Earlier);
  uint64_t countFrom(size_t Place, Form Of, Form Earlier);

  const Grammar &Rules;
  std::vector<Form> Roots;
  std::vector<Step> Steps;
  std::vector<uint64_t> Ends;
  std::map<std::tuple<size_t, Form, Form>, Fork> Forks;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_SPACE_H
