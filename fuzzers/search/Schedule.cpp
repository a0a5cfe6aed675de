#include "fuzzers/search/Schedule.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct Row {
  SourceKind Source;
  Depth How;
  /// By Wishes::Aim.
  std::array<double, 4> Weights;
};
} // namespace

using enum SourceKind;

// clang-format off
constexpr Row Table[] = {
    //                                  unaimed, around, patch by edges, patch by names
    {Stored,           Depth::Everything, {100,    100,    100,     20}},
    {Tests,            Depth::Run,        { 25,     10,      5,     40}},
    {Sweep,            Depth::Run,        { 28,      0,      0,      8}},
    {Corners,          Depth::Run,        { 14,      0,      0,      4}},
    {Deeper,           Depth::Run,        { 14,      0,      0,      2}},
    {Plain,            Depth::Run,        {  8,      3,      1,     30}},
    {NearMisses,       Depth::Run,        { 30,     25,      2,      5}},
    {MissesOfCentres,  Depth::Run,        {  0,     52,      7,     20}},
    {MissesOfPatch,    Depth::Run,        {  0,      0,     20,     50}},
    {Vectorizers,      Depth::Run,        {  1,      0,      1,      1}},
    {Grown,            Depth::Selection,  {  2,      1,      3,      3}},
    {Mutants,          Depth::Selection,  {  7,      4,      7,      2}},
    {MutantsInC,       Depth::Selection,  {  1,      0,      0,      0}},
    {LibFuzzer,        Depth::Selection,  {  2,      3,      4,    0.5}},
    {MutantsOfCentres, Depth::Selection,  {  0,     12,     15,      1}},
    {MutantsOfPatch,   Depth::Selection,  {  0,      0,     45,     10}},
};
// clang-format on

Schedule scheduleFor(const Wishes &Asked) {
  Schedule Shares;
  double Running = 0, Compiling = 0;
  for (const auto &[Source, How, Weights] : Table) {
    const double Weight = Asked.Only ? Source == Asked.Only
                                     : Weights[static_cast<size_t>(Asked.At)];
    if (Weight == 0 || is_contained(Asked.Without, Source))
      continue;
    Shares.push_back({Source, How, Weight});
    // These run out, so they come on top.
    if (Source != Stored && Source != Tests)
      (How == Depth::Run ? Running : Compiling) += Weight;
  }
  // Mutants drift toward odd types, so plain programs keep a part even where
  // nothing is executed.
  constexpr double ShareWithoutExecution = 0.35;
  for (Share &Each : Shares) {
    if (const double Part = Asked.ExecutionShare.value_or(0) > 0
                                ? *Asked.ExecutionShare
                                : ShareWithoutExecution;
        Asked.ExecutionShare && Each.Source != Stored && Running > 0 &&
        Compiling > 0)
      Each.Weight *= Each.How == Depth::Run ? 100 * Part / Running
                                            : 100 * (1 - Part) / Compiling;
    if (!Asked.Shortcuts)
      Each.How = Depth::Everything;
    else if (Asked.ExecutionShare == 0 && Each.How == Depth::Run)
      Each.How = Depth::Selection;
  }
  return Shares;
}

} // namespace lanefuzz
