// All that lanefuzz knows of one backend. Each is a file in backends/. Code
// outside this folder asks for a fact here, and never for a name to compare.

#ifndef LANEFUZZ_TARGETS_BACKEND_H
#define LANEFUZZ_TARGETS_BACKEND_H

#include "support/Status.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/TargetParser/Triple.h"

#include "targets/guest/Protocol.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/IR/CallingConv.h"
#include <optional>
#include <vector>

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

namespace lanefuzz {

class Flags;
class Machine;
struct Backend;

/// How the intrinsics of a family are named and typed. Patterns match a whole
/// name, less its prefix.
struct IntrinsicRules {
  llvm::StringRef Prefix;
  /// Where C has them. If that declares nothing, the function gives the names
  /// that \p Call may have there, with a result of the type \p Result.
  llvm::StringRef Header;
  std::vector<std::string> (*NamesInC)(const llvm::CallBase &Call,
                                       llvm::StringRef Result) = nullptr;
  /// Whole names of those that are written too, though they have another prefix
  /// or no vector.
  llvm::StringRef Others;
  /// The sizes of the vectors that they take, to draw from.
  std::vector<unsigned> VectorBits;
  /// Likely values of an immediate, to draw from.
  std::vector<uint64_t> Immediates;
  /// Whether one that is overloaded may be on vectors without saying so.
  bool HidesVectors = false;
  /// Whether every integer parameter is an immediate, though LLVM's table does
  /// not say so.
  bool HidesImmediates = false;
  /// Whether the first operand gives the lanes that are not computed, and the
  /// last overloaded integer is the number of lanes that are.
  bool TakesPassthruAndLength = false;

  /// Whole names of those with another prefix that can be run too.
  llvm::StringRef RunnableOthers;
  /// Those that compute each lane as the operation of the reference does that
  /// stands beside them.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> PlainForms;
  /// Those whose results depend on more than their operands and the memory
  /// behind their pointer.
  llvm::StringRef Unrunnable;
  /// Those that the emulator may end early where they cross a page.
  llvm::StringRef StopsAtPage;
  /// Those that take each lane from one of two operands, by a mask.
  llvm::StringRef Merges;
  /// Those that leave open the lanes which their predicate turns off.
  llvm::StringRef LeavesInactiveOpen;
  /// Reductions that give a wider integer than they compute, with any bits
  /// above: as wide as a lane, and twice as wide.
  llvm::StringRef SumsInLane, SumsInTwoLanes;
  /// With a passthru and a length: those that compute from the passthru, that
  /// read lanes past the length, that give one lane, and that give a lane for
  /// each one that is set in their mask.
  llvm::StringRef ReadsPassthru, ReadsPastLength, GivesOneLane, PacksLanes;
  /// Also with those: the ones whose scalar may be half as wide as their
  /// elements, and the accesses that have a form for fixed vectors.
  llvm::StringRef Widens, AccessesFixedVectors;
  /// Those whose scalable vectors need not fill a register.
  llvm::StringRef TakesPartialRegisters;
  /// Those whose last integer names a lane of the vector before it. Selection
  /// does not check it.
  llvm::StringRef TakesLane;
};

/// What the command line calls a target: configurations with one kind of vector
/// unit.
struct TargetFamily {
  /// A set of options that users ask for. It is skipped if the linked LLVM
  /// lacks one of them.
  struct Profile {
    double Weight;
    const char *Options;
    /// Its share of the guesses, if it is there to offer as many intrinsics as
    /// it can. It then goes without the features that the linked LLVM lacks.
    double GuessWeight = 0;
  };

  llvm::StringRef Name;
  /// Stands for it in work directories, so it never changes. Below MaxFamilies.
  unsigned Number;
  /// Whether it is fuzzed without being named.
  bool IsDefault = true;
  llvm::StringRef Triple;
  /// What starts the title of an issue in LLVM's tracker.
  llvm::StringRef TrackerTag;
  bool IsScalable;
  /// The first is the plainest.
  std::vector<Profile> Profiles;
  /// Whether a machine of the family has a vector unit that LLVM supports.
  bool (*HasVectors)(const Machine &);
  /// A CPU is fuzzed only if it has this feature.
  llvm::StringRef CpuFeature;
  /// Whether an ordinary vector type fits registers as it is.
  bool (*FitsRegister)(llvm::Type *);
  IntrinsicRules Intrinsics;

  const Backend &backend() const;
};

constexpr unsigned MaxFamilies = 8;

struct ScalableVectors {
  /// The feature that provides them on most machines.
  llvm::StringRef Feature;
  /// The bits of a register for each unit of vscale, and the highest vscale.
  unsigned GranuleBits, MaxVScale;
  /// The size of every legal type, or 0 if they come in many sizes.
  unsigned LegalBits;
  /// The smallest size that has to be split, where that is far above a
  /// register.
  unsigned SplitBits;
  /// The fewest lanes that a vectorizer picks.
  unsigned FewestLanes;
  /// How many vectors in a hundred the mutators make scalable.
  unsigned Percent;
  /// With "min" or "max" after it, the option that bounds their length.
  llvm::StringRef LengthOption;
  bool (*AreOn)(const Machine &);
  /// Whether a machine that has them has a register for the type.
  bool (*Support)(const Machine &, llvm::ScalableVectorType *);
  /// The shortest register that the features promise.
  unsigned (*LeastBits)(const Machine &);
};

/// The intrinsics that load and store interleaved fields under a length. Names
/// are less their prefix.
struct SegmentAccesses {
  enum class Step : uint8_t { Unit, Stride, Index, UntilFault };
  struct Form {
    /// With {0} for the number of fields. Each also has a form with ".mask".
    const char *Name;
    bool Loads;
    Step How;
  };

  std::vector<Form> Forms;
  /// The type that holds the fields, and the intrinsics for it. An LLVM that
  /// lacks those passes the fields one by one.
  llvm::StringRef Tuple, Insert, Extract;
  /// Patterns: for the intrinsics that give a length, and for all accesses
  /// under one. The latter has five groups: the direction, and what marks a
  /// stride, indices, a stop at the first fault, and a mask.
  llvm::StringRef SetsLength, Accesses;
};

/// The backend's own DAG nodes. Patterns match a whole name, as LLVM prints it.
struct DagNodes {
  /// Those that LLVM handles in one place, and a name for them, which may quote
  /// the pattern's groups. Signatures hold these names.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Families;

  /// A node that computes what a generic one does, on some of its lanes.
  struct Meaning {
    /// A pattern, and the generic node, which may quote its groups.
    llvm::StringRef Name, Generic;
    /// A letter for each operand but the chain: d for data, m for a mask, z for
    /// one whose other lanes are zero, p for what those keep, l for a length,
    /// and - for the rest.
    llvm::StringRef Roles;
  };
  std::vector<Meaning> Meanings;
};

/// Tells the features of vectors from the others. All but the first are
/// patterns.
struct VectorFeatures {
  /// One that most of them imply.
  llvm::StringRef BasicUnit;
  /// Those that do not: extensions of that unit, and units that take its place.
  llvm::StringRef Extensions, OtherUnits;
  /// Those that imply it, but only stand for many others, or for a length.
  llvm::StringRef Bundles;
};

/// How to run code under an emulator. guest/ has the program for that.
struct Emulation {
  /// C for a demonstration that has no C library: a function for system calls.
  /// And statements that enter and
  /// leave streaming mode, and that turn ZA on and off.
  struct DemoText {
    llvm::StringRef SystemCall;
    std::array<llvm::StringRef, 2> Streaming, Tiles;
    /// A command that lets an object without floats in its ABI be linked to the
    /// C library.
    llvm::StringRef MarkFloatAbi;
    /// Assembly for __wrap_{0}, which calls __real_{0} with kept[1] in a
    /// register, leaves what it then holds in kept[2], and puts it back. {1}
    /// and {2} store and load that register.
    llvm::StringRef Wrapper;
    /// Those two for register {0} of each kind of KeptRegisters, and then for a
    /// scalable one.
    std::array<std::array<llvm::StringRef, 2>, 5> Accesses;
    /// Assembly for the helpers that an older libgcc lacks, by name.
    std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Helpers;
  };
  /// Instructions that run only where a feature is there.
  struct Probe {
    llvm::StringRef Feature;
    std::vector<uint32_t> Instructions;
  };

  /// Values of qemu's -cpu, the best first, and what follows each. {word} is
  /// the width of a pointer, and {bits} and {bytes} are the length of a vector.
  std::vector<llvm::StringRef> CpuModels;
  llvm::StringRef CpuOptions;
  unsigned MaxVectorBits;
  /// One that knows the bytes of a vector stores them, as 32 bits, at its
  /// argument.
  std::vector<Probe> Probes;
  uint32_t Return;
  /// Further options of the CPU that make it no better than a machine, the
  /// strictest first. An emulator gets the first that it can do.
  std::vector<llvm::StringRef> (*OptionsFor)(const Machine &, unsigned Bits);
  /// The registers that the convention of a function keeps.
  KeptRegisters (*Keeps)(const llvm::Function &, const Machine &,
                         bool HasFloatAbi);
  /// What the names of those start with, in the order of KeptRegisters.
  std::array<llvm::StringRef, 4> RegisterNames;
  /// How the machine encodes the first four values of llvm::RoundingMode, and
  /// the flags for invalid, division by zero, overflow, underflow and inexact.
  std::array<uint32_t, 4> RoundingModes;
  std::array<uint32_t, 5> ExceptionFlags;
  /// Small programs, of which one runs if the emulator has the instruction that
  /// has trapped, and the modes to run each in.
  std::vector<std::pair<std::vector<uint32_t>, uint32_t>> (*HarmlessUsesOf)(
      const GuestCall &Trapped);
  /// Whether this instruction is illegal for some values of its operands, which
  /// a program must avoid. May be null.
  bool (*TrapsOnValues)(uint32_t Word) = nullptr;
  /// Features with which the disassembler knows most instructions.
  llvm::StringRef EveryFeature;
  /// The offset of an instruction that streaming mode lacks, in code that never
  /// changes modes. May be null.
  std::optional<size_t> (*FindIllegalWhenStreaming)(llvm::StringRef Code,
                                                    const Machine &) = nullptr;
  /// Where the emulator allows misaligned elements that the machine does not:
  /// makes each vector access in a range of the code end in MisalignedAccess if
  /// it has one. It appends to the code. May be null.
  void (*WatchAlignment)(std::string &Code, size_t Start, size_t Size,
                         const Machine &) = nullptr;
  /// Inline assembly that takes the first operands of a call, in order.
  struct Assembly {
    std::string Text, Constraints;
    unsigned Operands;
    /// The intrinsic that a mask must go through first, if any.
    llvm::StringRef MaskCast;
  };
  /// The instruction that the intrinsic of a call is named after, if the call
  /// has one of the regular forms. The assembler may yet refuse it.
  std::optional<Assembly> (*InstructionNamedBy)(const llvm::CallBase &,
                                                const Machine &) = nullptr;
  /// An illegal instruction on every machine.
  static constexpr uint32_t MisalignedAccess = UINT32_MAX;
  /// A pattern for the features under which instructions mean something else
  /// than they do to the emulator.
  llvm::StringRef ConflictingFeatures;
  /// Whether qemu 7.2 has all that the machine may use.
  bool (*RunsAnywhere)(const Machine &);
  /// Whether floats travel in registers, as the guest's library expects.
  bool (*HasFloatAbi)(const Machine &, llvm::StringRef Abi);
  DemoText Demo;
};

/// What intrinsics use besides their operands and memory: SME's ZA and ZT0, and
/// FPMR.
struct StateOfMachine {
  /// For the tiles and for the table, the attribute that says how a function
  /// uses them. {0} is "new", or a way to share them.
  std::array<llvm::StringRef, 2> Attributes;
  /// A function with this one keeps whatever state there is.
  llvm::StringRef AgnosticAttribute;
  llvm::StringRef TableFeature;
  /// Patterns: for all attributes about modes and state, and for whole names of
  /// intrinsics.
  llvm::StringRef AnyAttribute, UsesTiles, ReadsFp8Mode, SetsFp8Mode;
};

/// How people write of a backend, in reports and for clang.
struct Spellings {
  /// A pattern for the words that point to it in a title.
  llvm::StringRef Words;
  /// The architecture that a value of clang's -march stands for, or nothing.
  std::string (*ArchitectureOf)(llvm::StringRef March);
  /// The features that a value of clang's -march or -mcpu adds.
  std::vector<std::string> (*FeaturesOf)(llvm::StringRef Value);
  /// Clang's option for the length of a vector.
  llvm::StringRef ClangLengthOption;
  /// Clang's options for the CPU and the features of \p Config. Nothing if it
  /// has no ordinary way to ask for them.
  std::optional<std::vector<std::string>> (*ClangOptionsFor)(
      const Flags &Config);
  /// The features that nearly every user has.
  llvm::StringRef UsualFeatures;
  /// The name in C of a scalable vector with \p Element, such as "int8" or
  /// "bool"; empty if there is none.
  std::string (*ScalableTypeName)(llvm::StringRef Element, unsigned ElementBits,
                                  unsigned Lanes, bool HasHeader);
  /// An expression of such a \p Type from the header, with \p Lane throughout.
  std::string (*Splat)(llvm::StringRef Type, unsigned Lanes,
                       llvm::StringRef Lane);
  /// The sizes of the fixed vectors that a header names, as in uint8x16_t.
  std::vector<unsigned> NamedVectorBits = {};
  /// Clang's -march for a report with this text that gives none.
  std::string (*UsualMarch)(const llvm::Triple &, llvm::StringRef Text);
  /// How C asks for an attribute of a function, an option of llc or a feature.
  /// An option of clang starts with a dash. Otherwise it is a keyword, and @
  /// stands for the function's head.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> InC = {};
};

/// What clang can put around a computation, for this backend alone.
struct Surroundings {
  /// An attribute of a function, as `name` or `name=value`.
  struct Trait {
    llvm::StringRef Attribute;
    /// Without this feature the function is ill-formed, and so is its caller.
    llvm::StringRef Feature;
    /// Whether it is a part of the interface, which callers have to know.
    bool IsInterface = false;
    /// Whether LLVM has it for Windows too.
    bool IsPortable = true;
    /// Another attribute, without which it means nothing.
    llvm::StringRef With;
  };
  /// An operand of inline assembly.
  struct Operand {
    llvm::StringRef Constraint, Type;
    /// How the text may ask for it to be printed.
    llvm::StringRef Modifiers;
    /// The value, if it must be a constant. A pointer is that far behind a
    /// symbol.
    std::optional<int64_t> Immediate;
  };

  std::vector<Trait> Traits;
  /// Calling conventions other than that of C.
  std::vector<llvm::CallingConv::ID> Conventions;
  std::vector<Operand> Operands;
  /// The feature that signs and authenticates pointers, if there is one.
  llvm::StringRef SigningFeature;
  /// Whether the other platforms leave `va_arg` to the front end.
  bool LowersVaArgOnlyOnDarwin = false;
  /// Whether variadic arguments travel as integers do, and not as named ones.
  bool PassesVariadicAsIntegers = false;
};

struct Backend {
  /// As LLVM names its passes. Signatures hold it.
  llvm::StringRef Name;
  /// The name of its folders in LLVM's source and tests.
  llvm::StringRef Folder;
  /// What its intrinsics and its options start with.
  llvm::StringRef Prefix;
  std::vector<llvm::Triple::ArchType> Architectures;
  std::vector<TargetFamily> Families;
  /// An index into Families.
  unsigned (*FamilyOf)(const Machine &);
  ScalableVectors Scalable;

  /// Whether \p F, which may be null, runs in a mode with its own vector unit.
  bool (*IsStreaming)(const Flags &, const llvm::Function *F) = nullptr;
  llvm::StringRef StreamingFeature;
  /// The attribute of a function that is called in that mode. Those that start
  /// like it up to its last word are about the mode too.
  llvm::StringRef StreamingAttribute;
  /// The attribute and the option for a function that may be called in both.
  llvm::StringRef EitherModeAttribute, EitherModeOption;
  /// The option that puts every function in that mode.
  llvm::StringRef StreamingOption;

  StateOfMachine State;
  bool UsesGlobalIselAtO0;
  /// Whether vectorizers give it operations under a mask and a length.
  bool LowersVpOperations;
  /// The constraint for a vector register in inline assembly, and whether that
  /// takes a fixed vector.
  llvm::StringRef VectorConstraint;
  bool ConstrainsFixedVectors;
  SegmentAccesses Segments;
  DagNodes Nodes;
  VectorFeatures Features;

  /// A value of -mattr for a machine that has no registers for floats.
  llvm::StringRef NoFloatFeatures;
  /// Whether ordinary programs never run on such a machine.
  bool IsRareWithoutFloats = false;
  /// Options that describe the machine as features do. They keep no state.
  std::vector<llvm::StringRef> MachineOptions;
  /// Options that choose between lowerings and keep no state, as they are
  /// typed. Now and then a campaign adds one that the linked LLVM has.
  std::vector<llvm::StringRef> LoweringOptions;
  /// The names of those that change how arguments are passed.
  std::vector<llvm::StringRef> AbiOptions;
  /// Each feature, and one that the reducer may try in its place.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> PlainerFeatures;

  // Patterns. An empty one matches nothing.
  /// Names of its intrinsics, less a family's prefix: those that the mutators
  /// leave out, those on floats, and those on floats or integers.
  llvm::StringRef UnwrittenIntrinsics, FloatIntrinsics, UntypedIntrinsics;
  /// Whole names of intrinsics that must not return a vector.
  llvm::StringRef ScalarIntrinsics;
  /// Those whose first parameter is an immediate, though LLVM's table does not
  /// say so.
  llvm::StringRef LedByImmediate;
  /// Parts of fatal errors that blame the user.
  llvm::StringRef UsageErrors;
  /// Options that only change how assembly is printed.
  llvm::StringRef PrintingOptions;

  Surroundings FromClang;
  Emulation Emulator;
  Spellings Spelling;
};

/// The backends that the linked LLVM has.
llvm::ArrayRef<const Backend *> backends();
/// Also those that it lacks, which a work directory may still speak of.
llvm::ArrayRef<const Backend *> allBackends();

/// Null unless the linked LLVM has a backend of ours for \p Triple.
const Backend *findBackend(const llvm::Triple &Triple);
inline bool isSupported(const llvm::Triple &Triple) {
  return findBackend(Triple);
}
/// Fails, and names what is supported, unless \p Triple is.
absl::Status checkTriple(const llvm::Triple &Triple);

/// The backend that a pass belongs to, by its name; failing that, the first.
const Backend &backendOfPass(llvm::StringRef Pass);

/// The families of backends(), and with \p OnlyDefault those that are fuzzed
/// without being named.
std::vector<const TargetFamily *> families(bool OnlyDefault = false);
/// Looks among all backends. Null if there is none of that name.
const TargetFamily *findFamily(llvm::StringRef Name);
/// The family whose intrinsics are named like \p Intrinsic, or null.
const TargetFamily *familyOfIntrinsic(llvm::StringRef Intrinsic);

/// One pattern for what any backend has in \p Pattern.
std::string patternOfAll(llvm::StringRef Backend::*Pattern);
bool isMachineOption(llvm::StringRef Name);
bool isLoweringOption(llvm::StringRef Name);

/// Target intrinsics and inline assembly take only types that fit registers as
/// they are. Others can get past an LLVM without assertions by luck.
bool fitsRegister(llvm::Type *Ty, const TargetFamily &Family);

} // namespace lanefuzz

#endif
