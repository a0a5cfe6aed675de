#include "mutators/generate/sweep/Stages.h"

#include "ir/MainOperations.h"
#include "mutators/generate/sweep/IntrinsicCalls.h"
#include "targets/TraitSupport.h"
#include "targets/Treatment.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefuzz {

constexpr Space::Step Operation = Space::Step::Move;

constexpr Form Pointer = {Form::Pointer};

/// The first of each class of \p Forms that LLVM's tables treat alike, and a
/// pointer.
static std::vector<Form> oneOfEachClass(const std::set<Form> &Forms,
                                        const Flags &Config) {
  LLVMContext Context;
  std::vector<Form> Chosen = {Pointer};
  std::set<uint64_t> Seen;
  for (const auto &[Each, Class] :
       zip(Forms, treatmentsOf(map_to_vector(Forms,
                                             [&](const Form &One) {
                                               return One.in(Context);
                                             }),
                               Config)))
    if (Seen.insert(Class).second)
      Chosen.push_back(Each);
  return Chosen;
}

static std::vector<Form> withPointer(const std::set<Form> &Forms) {
  std::vector<Form> All = {Pointer};
  append_range(All, Forms);
  return All;
}

/// A scalar of each sort, a mask, and vectors of one register.
static std::vector<Form> fewRootsOf(const Grammar &Rules) {
  std::vector<Form> Roots = {Pointer, Form::integer(64), {Form::Float, 32}};
  for (const Form &Each : Rules.Forms)
    if (Each.Lanes &&
        (Each.isMask()
             ? Each.Lanes == 8
             : Each.bits() == 128 && Each.Width != (Each.isFloat() ? 64 : 16)))
      Roots.push_back(Each);
  return Roots;
}

/// Each sort of callee, with few arguments and with more than there are
/// registers. With \p AllCounts, also with those that just fill them.
static std::vector<CallShape> callsOn(const Flags &Config, bool AllCounts) {
  const Machine &Chip = Machine::of(Config);
  std::vector<CallShape> Callees = {{}, {CallingConv::Fast}}, Shapes;
  const Surroundings &Known = Chip.backend().FromClang;
  for (const Surroundings::Trait &Row : Known.Traits)
    if (Row.IsInterface && canHonour(Chip, Row))
      Callees.push_back({.Attribute = Row.Attribute.str()});
  for (const CallingConv::ID Each : Known.Conventions)
    if (AllCounts && Each != CallingConv::Fast)
      Callees.push_back({Each});
  constexpr std::pair<unsigned, unsigned> Counts[] = {
      {0, 3}, {14, 17}, {0, 9}, {7, 3}, {8, 9}, {14, 3}};
  for (CallShape Each : Callees)
    for (const auto &Count : ArrayRef(Counts).take_front(AllCounts ? 6 : 2)) {
      std::tie(Each.Integers, Each.Copies) = Count;
      Shapes.push_back(Each);
    }
  return Shapes;
}

void SweepStage::addLimits(const Configurations::Corners &Machines) {
  auto AddCalls = [&](const Flags &Config) {
    const Machine &Chip = Machine::of(Config);
    const Grammar &Everyday = Grammar::everyday(Chip);
    // A scalar, a mask, one register and the most that one instruction takes.
    std::vector<Form> Roots = {Pointer, {Form::Float, 64}};
    copy_if(Everyday.Forms, std::back_inserter(Roots), [](const Form &Each) {
      return Each.Is == Form::Integer &&
             (Each.isMask()
                  ? Each.Lanes == 16
                  : Each.Width == 32 && (Each.Lanes == 4 || Each.Lanes == 16));
    });
    add(Config,
        Grammar::of(Everyday.Forms, /*IsFull=*/false,
                    callsOn(Config, &Chip == &Machine::of(Machines.Plainest) &&
                                        !usesGlobalIsel(Config))),
        Roots, {Operation});
  };
  for_each(Machines.Profiles, AddCalls);
  for (const auto &[Index, Length] : enumerate(Machines.Lengths)) {
    const auto &[Config, Bits] = Length;
    if (Index % 2)
      continue;
    AddCalls(Config);
    // The most bytes that one instruction takes, and a mask for those. LLVM has
    // no type for more.
    const Machine &Chip = Machine::of(Config);
    const unsigned Lanes = Chip.backend().Scalable.LegalBits ? Bits / 8 : Bits;
    if (Lanes <= 2048)
      add(Config,
          Grammar::of(formsOf(Chip, {Form::integer(1), Form::integer(8)},
                              {Lanes / 2, Lanes}, 8 * Lanes)),
          {Form::integer(1).withLanes(Lanes / 2),
           Form::integer(8).withLanes(Lanes / 2)},
          {Operation});
  }
}

void SweepStage::addCorners(const Configurations::Corners &Machines) {
  auto Add = [&](const Flags &Config, const std::vector<Space::Step> &Steps) {
    const Grammar &Rules = Grammar::of(
        formsOf(Machine::of(Config), everydayElements(), {2, 4, 8, 16}, 256));
    add(Config, Rules, fewRootsOf(Rules), Steps);
  };
  for (const Flags &Config : drop_begin(Machines.Profiles))
    Add(Config, {Operation});
  for (const Flags &Config :
       concat<const Flags>(Machines.Features, Machines.Cpus))
    Add(Config, {Operation, Space::Step::Store});
  for (const auto &[Config, Bits] : Machines.Lengths)
    if (Bits <= 2048)
      Add(Config, {Operation});
}

SweepStage::SweepStage(Kind Which, const TargetFamily &Target,
                       const Configurations &Configs,
                       const Configurations::Corners &Machines)
    : Which(Which) {
  const Flags &Plain = Machines.Plainest;
  const Machine &Chip = Machine::of(Plain);
  std::vector<Form> Elements = everydayElements();
  const Grammar &Everyday = Grammar::everyday(Chip);
  const std::set<Form> Roots = formsOf(Chip, Elements, {2, 4, 8, 16}, 256);
  switch (Which) {
  case Singles: {
    Elements.insert(
        Elements.end(),
        {Form::integer(128), {Form::Float, 16}, {Form::BFloat, 16}});
    const Grammar &Full =
        Grammar::of(formsOf(Chip, Elements, {1, 2, 3, 4, 8, 16, 32, 64}, 512),
                    /*IsFull=*/true);
    add(Plain, Full, withPointer(Full.Forms), {Operation});
    break;
  }
  case Pairs:
    add(Plain, Everyday, withPointer(Roots), {Operation, Operation});
    break;
  case Limits:
    addLimits(Machines);
    break;
  case Corners:
    addCorners(Machines);
    break;
  case Intrinsics:
    for (const IntrinsicCalls &Group : IntrinsicCalls::of(Target, Configs))
      add({Group.Config, Group.Calls.size(),
           std::bind_front(&IntrinsicCalls::write, Group)});
    break;
  case Branches:
    // Each selector has code of its own that looks through a branch's operand.
    for (const Flags &Config : ArrayRef(Machines.Profiles).take_front(2))
      add(Config, Everyday, fewRootsOf(Everyday),
          {Operation, Operation, Space::Step::Branch});
    break;
  case Twins:
    add(Plain, Everyday, oneOfEachClass(Roots, Plain),
        {Operation, Space::Step::Twin});
    break;
  case Triples:
    add(Plain, Everyday, oneOfEachClass(Roots, Plain),
        {Operation, Operation, Operation});
    add(Plain, Everyday, oneOfEachClass(Roots, Plain),
        {Operation, Space::Step::Join});
    break;
  }
}

void SweepStage::add(const Flags &Config, const Grammar &Rules,
                     const std::vector<Form> &Roots,
                     const std::vector<Space::Step> &Steps) {
  const auto Programs = std::make_shared<Space>(Rules, Roots, Steps);
  add({Config, Programs->size(), std::bind_front(&Space::write, Programs)});
}

void SweepStage::add(Part Added) {
  Ends.push_back(blocks() + divideCeil(Added.Size, BlockSize));
  Parts.push_back(std::move(Added));
}

uint64_t SweepStage::programs() const {
  uint64_t Count = 0;
  for (const Part &Each : Parts)
    Count += Each.Size;
  return Count;
}

std::vector<Program>
SweepStage::write(uint64_t Block,
                  function_ref<Program(const Flags &)> Blank) const {
  const size_t Index = upper_bound(Ends, Block) - Ends.begin();
  const auto &[Config, Size, Write] = Parts[Index];
  const uint64_t First = (Block - (Index ? Ends[Index - 1] : 0)) * BlockSize;
  const Program Sibling = Blank(Config);
  std::vector<Program> Written;
  for (const uint64_t Number : seq(First, std::min(First + BlockSize, Size)))
    if (std::optional<Program> P = Write(Number, Sibling))
      Written.push_back(std::move(*P));
  return Written;
}

} // namespace lanefuzz
