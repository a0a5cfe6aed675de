// The record of every step in which LLVM put one value of a DAG for another.

#ifndef LANEFUZZ_CODEGEN_PROBE_DAGTRACE_H
#define LANEFUZZ_CODEGEN_PROBE_DAGTRACE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace lanefuzz {

enum class DagPhase : uint8_t {
  None,
  FirstCombine,
  LegalizeTypes,
  MiddleCombine,
  LegalizeVectors,
  Legalize,
  LastCombine,
  Select,
  /// A pass of GlobalISel, whose generic instructions are written as nodes.
  Generic,
};

inline bool isCombining(DagPhase Phase) {
  return Phase == DagPhase::FirstCombine || Phase == DagPhase::MiddleCombine ||
         Phase == DagPhase::LastCombine;
}

struct DagTrace {
  /// One result of a term.
  struct Value {
    unsigned Term = 0, Result = 0;

    auto fields() { return std::tie(Term, Result); }
    auto operator<=>(const Value &) const = default;
  };

  /// A node as it was at one time. A new operand makes a new term.
  struct Term {
    /// As LLVM prints them.
    std::string Name;
    std::vector<std::string> Types;
    std::vector<Value> Operands;
    /// A constant in hex, a type, or a symbol.
    std::string Detail;
    /// A shuffle's mask, a register, an offset, or a stack slot and its size.
    std::vector<int64_t> Numbers;
    /// Flags, and how memory is accessed.
    std::vector<std::string> Traits;
    /// The term that the node was before, or 0.
    unsigned Former = 0;
    /// What LLVM's analyses say of each lane of its first result: the bits that
    /// are 0 and 1, in hex, and the sign bits.
    std::string Zeros, Ones;
    unsigned SignBits = 0;

    auto fields() {
      return std::tie(Name, Types, Operands, Detail, Numbers, Traits, Former,
                      Zeros, Ones, SignBits);
    }
  };

  /// How the new values stand for the old one.
  enum class Relation : uint8_t {
    /// No step: the DAG as it was built, with its root as the old value.
    Start,
    /// No step: the same, as it is given to selection.
    End,
    Same,
    /// The same, by the backend's LowerOperation.
    Lowered,
    /// Each lane is in the low bits of a new one, and more may follow.
    Embedded,
    /// The low and the high half of its bits.
    Expanded,
    /// The first and the second half of its lanes.
    Split,
    /// Selection took it for these operands of an instruction.
    Matched,
  };

  /// A term that a step has made, and the stack that it was made on.
  struct Birth {
    unsigned Term = 0;
    std::vector<uint64_t> Stack;

    auto fields() { return std::tie(Term, Stack); }
  };

  /// A change that a pass has made to IR or to machine code.
  struct Edit {
    std::string Pass, Opcode;
    std::vector<uint64_t> Stack;

    auto fields() { return std::tie(Pass, Opcode, Stack); }
  };

  /// An instruction that a pattern has made for a node.
  struct Match {
    std::string Opcode, Node, Type;
    /// Where the node was made, if it is one of the backend's own.
    std::vector<uint64_t> Stack;

    auto fields() { return std::tie(Opcode, Node, Type, Stack); }
  };

  struct Step {
    bool isMark() const {
      return How == Relation::Start || How == Relation::End;
    }

    Relation How = Relation::Start;
    DagPhase Phase = DagPhase::None;
    Value Old;
    std::vector<Value> New;
    Value RootBefore, RootAfter;
    /// The term that says most about New, and the stack that it was made on.
    /// That is empty if the step made nothing.
    unsigned Made = 0;
    std::vector<uint64_t> Stack;
    /// Names the steps of this sort for a veto. 0 if it cannot be left out.
    uint64_t Key = 0;
    /// The other nodes that it has made, the nearest to New first.
    std::vector<Birth> AlsoMade;
    /// For a step of GlobalISel.
    std::string Pass;

    auto fields() {
      return std::tie(How, Phase, Old, New, RootBefore, RootAfter, Made, Stack,
                      Key, AlsoMade, Pass);
    }
  };

  /// The first stands for none.
  std::vector<Term> Terms = {{}};
  std::vector<Step> Steps;
  std::vector<Edit> Edits;
  /// The instructions that selection has chosen, copies aside.
  std::vector<std::string> Selected;
  /// Those that a backend's C++ code has chosen, in place of a pattern.
  std::vector<Edit> ByHand;
  std::vector<Match> ByPattern;
  /// False if the compile died, or had more steps than are recorded.
  bool IsWhole = false;

  auto fields() {
    return std::tie(Terms, Steps, Edits, Selected, ByHand, ByPattern, IsWhole);
  }
  /// The number of \p Added, or of a term that is like it.
  unsigned add(Term Added, llvm::StringMap<unsigned> &ByText);
  std::string serialize();
  /// Nothing if it is torn: a signal may have ended the compile in the middle
  /// of a change to it.
  static std::optional<DagTrace> parse(llvm::StringRef Text);
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_DAGTRACE_H
