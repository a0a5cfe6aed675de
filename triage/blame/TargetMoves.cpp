// What the backends' own nodes for moving lanes compute.

#include "support/Pattern.h"
#include "triage/blame/NodeRequest.h"

using namespace llvm;

namespace lanefuzz {

/// How many lanes of \p Count SVE's pattern with that \p Number makes true.
static size_t lanesOfPattern(uint64_t Number, size_t Count) {
  const size_t Fixed = Number <= 8    ? Number
                       : Number <= 13 ? 16U << (Number - 9)
                                      : 0;
  return Number == 0      ? llvm::bit_floor(Count)
         : Number == 31   ? Count
         : Number == 30   ? Count - Count % 3
         : Number == 29   ? Count - Count % 4
         : Fixed <= Count ? Fixed
                          : 0;
}

static MaybeLanes makeFromNothing(const NodeRequest &R) {
  if (!is_contained({"all_ones", "all_zeros", "lane_numbers", "lane_pattern"},
                    StringRef(R.Name)))
    return std::nullopt;
  return R.generate([&](size_t I) {
    return R.fitted({APInt(64, R.Name == "lane_numbers" ? I
                               : R.Name == "lane_pattern"
                                   ? I < lanesOfPattern(R.number(0), R.count())
                                   : R.Name == "all_ones")});
  });
}

static MaybeLanes interleave(const NodeRequest &R) {
  std::string Way;
  unsigned Side = 0;
  if (!matches(R.Name, compiled("(zip|uzp|trn)([12])"), Way, Side) ||
      R.In[0].Ty != R.Ty)
    return std::nullopt;
  const size_t Count = R.count();
  return R.generate([&](size_t I) {
    const size_t From =
        Way == "uzp"
            ? 2 * I + Side - 1
            : I % 2 * Count + (Way == "zip" ? I / 2 + (Side - 1) * Count / 2
                                            : I - I % 2 + Side - 1);
    return R.In[From / Count].Value[From % Count];
  });
}

MaybeLanes moveAsTargetsDo(const NodeRequest &R, const DataLayout &Layout) {
  if (MaybeLanes Made = makeFromNothing(R))
    return Made;
  if (R.In.empty() || !R.In[0].Ty)
    return std::nullopt;
  const StringRef Name = R.Name;
  const Lanes &First = R.In[0].Value;
  const unsigned Width = widthOf(R.Ty);
  if (Name.contains("unpk") && First.size() == 2 * R.count())
    return R.generate([&](size_t I) {
      Lane Each = First[I + Name.ends_with("hi") * R.count()];
      Each.Bits = Name.front() == 's' ? Each.Bits.sextOrTrunc(Width)
                                      : Each.Bits.zextOrTrunc(Width);
      return Each;
    });
  if (Name.ends_with("i_shifted"))
    return R.generate([&](size_t) {
      return Lane{APInt(64, (R.number(0) << R.number(1) % 64) ^
                                (Name.starts_with("mvn") ? ~0ULL : 0))
                      .trunc(Width)};
    });
  if (Name == "bit_select")
    return R.generate([&](size_t I) {
      const Lane &Set = R.In[1].Value[I], &Clear = R.In[2].Value[I];
      return Lane{(First[I].Bits & Set.Bits) | (~First[I].Bits & Clear.Bits),
                  First[I].Known && (Set.Known || First[I].Bits.isZero()) &&
                      (Clear.Known || First[I].Bits.isAllOnes())};
    });
  if (Name == "low_bits" && First.size() == 1 && R.count() == 1)
    return Lanes{R.fitted(First[0])};
  if (Name == "first_lane")
    return Lanes{{First[0].Bits.sextOrTrunc(Width), First[0].Known}};
  if (Name == "splat_lane" || Name == "slide_down")
    return R.generate([&](size_t I) {
      return R.pick(First, R.number(1) + (Name == "slide_down") * I);
    });
  if (Name == "table_lookup") {
    Lanes Table;
    for (const NodeValues::Operand &Each : R.In.drop_back())
      append_range(Table, Each.Value);
    return R.generate([&](size_t I) {
      const Lane &Index = R.In.back().Value[I];
      return !Index.Known                   ? unknownLane(R.Ty)
             : Index.Bits.ult(Table.size()) ? Table[Index.Bits.getZExtValue()]
                                            : Lane{APInt(Width, 0)};
    });
  }
  if (Name == "byte_window" && Width >= 8 && R.number(2) % (Width / 8) == 0)
    return R.generate([&](size_t I) {
      const size_t From = I + R.number(2) / (Width / 8);
      return R.pick(R.In[From >= R.count()].Value, From % R.count());
    });
  // A lane lies at the start of its container, and the rest of that holds
  // anything.
  if (Name == "container_cast" && widthOf(R.In[0].Ty) == Width)
    return R.generate([&](size_t I) {
      return R.pick(First, I * First.size() % R.count()
                               ? SIZE_MAX
                               : I * First.size() / R.count());
    });
  if (const DataLayout Little("e");
      Name == "register_cast" &&
      Layout.getTypeSizeInBits(R.Ty) == Layout.getTypeSizeInBits(R.In[0].Ty))
    return unpack(pack(First, R.In[0].Ty, Little), R.Ty, Little);
  return interleave(R);
}

} // namespace lanefuzz
