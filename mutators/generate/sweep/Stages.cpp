#include "mutators/generate/sweep/Stages.h"

#include "targets/Treatment.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefuzz {

constexpr Form Pointer = {Form::Pointer};

/// Those that \p Target can compile, with \p Elements, up to \p MaxBits.
static std::set<Form> formsOf(const Machine &Target, ArrayRef<Form> Elements,
                              ArrayRef<unsigned> Lanes, unsigned MaxBits) {
  LLVMContext Context;
  std::set<Form> Forms(Elements.begin(), Elements.end());
  for (const Form &Element : Elements)
    for (const unsigned Count : Lanes)
      for (const bool IsScalable : {false, true})
        if (const Form Each = {Element.Is, Element.Width, Count, IsScalable};
            Each.bits() <= MaxBits && Each.Width <= 64 &&
            (!IsScalable ||
             (Target.hasScalableVectors() && isPowerOf2_32(Count) &&
              Count <= 64 && Count >= Target.backend().Scalable.FewestLanes &&
              Target.supports(Each.in(Context)))))
          Forms.insert(Each);
  return Forms;
}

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

static std::vector<Form> everydayElements() {
  return {Form::integer(1),  Form::integer(8),  Form::integer(16),
          Form::integer(32), Form::integer(64), {Form::Float, 32},
          {Form::Float, 64}};
}

void SweepStage::addCorners(ArrayRef<Flags> Corners) {
  // Machines with the same types share their numbering.
  std::map<std::set<Form>, std::shared_ptr<Space>> Spaces;
  auto Add = [&](const Flags &Config, const Grammar &Rules,
                 const std::vector<Form> &Roots) {
    std::shared_ptr<Space> &Programs = Spaces[Rules.Forms];
    if (!Programs)
      Programs =
          std::make_shared<Space>(Rules, Roots, std::vector{Space::Step::Move});
    add(Config, Programs);
  };
  for (const Flags &Config : Corners) {
    const Machine &Chip = Machine::of(Config);
    const std::set<Form> Forms =
        formsOf(Chip, everydayElements(), {2, 4, 8, 16}, 256);
    std::vector<Form> Roots = {Pointer, Form::integer(64), {Form::Float, 32}};
    for (const Form &Each : Forms)
      if (Each.Lanes &&
          (Each.isMask() ? Each.Lanes == 8
                         : Each.bits() == 128 &&
                               Each.Width != (Each.isFloat() ? 64 : 16)))
        Roots.push_back(Each);
    Add(Config, {Forms, /*IsFull=*/false, /*HasLimits=*/true}, Roots);
    // Very long vectors take seconds where they fit no register.
    if (Chip.hasScalableVectors() && !Chip.isStreaming() && !Config.has("O") &&
        !Config.has("global-isel"))
      Add(Config,
          {formsOf(Chip, {Form::integer(1), Form::integer(8)}, {128, 256},
                   2048)},
          {Form::integer(1).withLanes(256), Form::integer(8).withLanes(128)});
  }
}

SweepStage::SweepStage(size_t Index, const TargetFamily &Target,
                       const Configurations &Configs) {
  using enum Space::Step;
  const std::vector<Flags> Corners = Configs.corners(Target);
  const Flags &Plain = Corners.front();
  const Machine &Chip = Machine::of(Plain);
  std::vector<Form> Elements = everydayElements();
  const Grammar Everyday = {formsOf(Chip, Elements, {2, 4, 8, 16, 32}, 512)};
  const std::set<Form> Roots = formsOf(Chip, Elements, {2, 4, 8, 16}, 256);
  auto Add = [&](const Grammar &Rules, const std::vector<Form> &From,
                 const std::vector<Space::Step> &Steps) {
    add(Plain, std::make_shared<Space>(Rules, From, Steps));
  };
  if (const StringRef Name = Names[Index]; Name == "1") {
    Elements.insert(
        Elements.end(),
        {Form::integer(128), {Form::Float, 16}, {Form::BFloat, 16}});
    const std::set<Form> Forms =
        formsOf(Chip, Elements, {1, 2, 3, 4, 8, 16, 32, 64}, 512);
    Add({Forms, /*IsFull=*/true}, withPointer(Forms), {Move});
  } else if (Name == "2") {
    Add(Everyday, withPointer(Roots), {Move, Move});
  } else if (Name == "corners") {
    addCorners(Corners);
  } else if (Name == "twins") {
    Add(Everyday, oneOfEachClass(Roots, Plain), {Move, Twin});
  } else {
    Add(Everyday, oneOfEachClass(Roots, Plain), {Move, Move, Move});
    Add(Everyday, oneOfEachClass(Roots, Plain), {Move, Join});
  }
}

void SweepStage::add(const Flags &Config,
                     const std::shared_ptr<Space> &Programs) {
  Parts.emplace_back(Config, Programs);
  Ends.push_back(blocks() + divideCeil(Programs->size(), BlockSize));
}

uint64_t SweepStage::programs() const {
  uint64_t Count = 0;
  for (const auto &Each : Parts)
    Count += Each.second->size();
  return Count;
}

std::vector<Program>
SweepStage::write(uint64_t Block,
                  function_ref<Program(const Flags &)> Blank) const {
  const size_t Part = upper_bound(Ends, Block) - Ends.begin();
  const auto &[Config, Programs] = Parts[Part];
  const uint64_t First = (Block - (Part ? Ends[Part - 1] : 0)) * BlockSize;
  const Program Sibling = Blank(Config);
  std::vector<Program> Written;
  for (const uint64_t Number :
       seq(First, std::min(First + BlockSize, Programs->size())))
    Written.push_back(Programs->write(Number, Sibling));
  return Written;
}

} // namespace lanefuzz
