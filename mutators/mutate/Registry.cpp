#include "mutators/mutate/Registry.h"

#include "mutators/generate/Sketch.h"
#include "mutators/generate/Tree.h"
#include "mutators/mutate/Mutations.h"

using namespace llvm;

namespace lanefuzz {

template <ArrayRef<Operation> (*Table)()>
static bool insertFrom(MutationContext &C) {
  const bool IsScalar =
      C.pickOperand([](Use &) { return true; }) && !C.pickVectorOperand();
  return IsScalar && C.Rng.percent(75) ? insertScalar(C)
                                       : insertOperation(C, Table());
}

using enum MutationKind::Trait;

// clang-format off
constexpr MutationKind Kinds[] = {
  // Weights: anything, detail, near miss, unevenness, shrinking, growth, plain growth.
  {"insert-instruction",       insertFrom<instructionOperations>,      {  15,    8,    2,    0,    0,   15,    7}},
  {"insert-memory",            insertFrom<memoryOperations>,           {   4,  1.5,    0,    0,    0,    4,    3}},
  {"insert-call",              insertFrom<callOperations>,             { 1.5,  0.4,    0,    0,    0,  1.5,    1}, 60},
  {"insert-runtime",           insertFrom<runtimeOperations>,          { 0.7,  0.3,    0,    0,    0,  0.7,    0}, 100},
  {"insert-formula",           insertFrom<formulaOperations>,          {   4,    1,    0,    0,    0,    4,    6}},
  {"insert-intrinsic",         insertFrom<genericIntrinsicOperations>, {  15,    4,    0,    0,    0,   15,    3}},
  {"insert-target-intrinsic",  insertFrom<targetIntrinsicOperations>,  {   6,    2,    0,    0,    0,    6,    4}},
  {"insert-idiom",             insertFrom<idiomOperations>,            {   7,    2,  0.8,    0,    0,    7,   10}},
  {"insert-shuffle",           insertFrom<shuffleOperations>,          {   7,    3,  0.8,    0,    0,    7,    7}},
  {"insert-encoding",          insertFrom<encodingOperations>,         { 1.5,  0.3,  0.3,    0,    0,  1.5,    3}},
  {"insert-scalar",            insertScalar,                           {  10,    3,  0.6,    0,    0,   10,    6}},
  {"chain-call",               chainCall,                              {   0,    0,  1.5,    0,    0,    0,    9}},
  {"tree",                     writeTree,                              {   0,    0,    0,    0,    0,    0,  130}, 5, Starts, "sink"},
  {"sketch",                   writeSketch,                            {   0,    0,    0,    0,    0,    0, 2000}, 5, Starts|NeedsSketch},
  {"guess-intrinsic",          guessIntrinsic,                         {  10,    1,    0,    0,    0,    0,    0}, 5, Starts|IsGuess, "advance-pointer"},
  {"replace",                  replaceOperation,                       {   7,    6,    0,    0,    0,    0,    0}},
  {"later-result",             makeLaterResult,                        {  10,    3,    0,    0,    0,    0,    0}},
  {"mirror",                   mirror,                                 {   3,    3,    1,    0,    0,    0,    0}},
  {"delete",                   deleteOperation,                        {   5,    8,    3,    0,    1,    0,    0}},
  {"slice",                    slice,                                  {   5,    4,    2,    0,    3,    0,    0}},
  {"signedness",               flipSignedness,                         { 0.5,    2,   26,   10,    0,    0,    0}, 5, IsSimple},
  {"change-opcode",            changeOpcode,                           {   2,    5,    9,    3,    0,    0,    0}},
  {"swap",                     swapOperands,                           { 0.5,    2,    9,    2,    0,    0,    0}, 5, IsSimple},
  {"shift-predicate",          shiftPredicate,                         {   0,    1,    9,    2,    0,    0,    0}, 5, IsSimple},
  {"predicate",                predicate,                              { 1.5,  1.5,    1,    0,    0,    0,    0}},
  {"change-flags",             changeFlags,                            { 1.5,    2,    3,    0,    0,    2,    0}},
  {"drop-flag",                dropFlag,                               {   0,    0,    9,    0,    0,    0,    0}, 5, IsSimple},
  {"change-constant",          changeConstant,                         { 2.5,    6,    4,    0,    0,    0,    0}},
  {"nudge-constant",           nudgeConstant,                          {   1,    3,   16,    5,    0,    0,    0}},
  {"nudge-mask",               nudgeMask,                              { 0.5,  1.5,   16,    4,    0,    0,    0}},
  {"fix-operands",             fixOperands,                            {   3,    4,    3,    0,    0,    0,    0}},
  {"late-constant",            makeLateConstant,                       { 1.5,    5,    8,    0,    0,    0,    0}, 5, IsSimple},
  {"change-type",              changeType,                             {  10,   24,    4,    0,    0,    0,    0}},
  {"scale-types",              scaleTypes,                             {   0,    2,   12,    0,    0,    0,    0}, 5, IsSimple},
  {"to-scalars",               toScalars,                              { 0.5,    0,  0.7,    0,    0,  1.5,    1}},
  {"split-cast",               splitCast,                              {   0,    0,   16,    0,    0,    0,    0}},
  {"cast-source",              changeCastSource,                       {   0,    0,    5,    0,    0,    0,    0}},
  {"reinterpret",              reinterpretLanes,                       {   0,    0,    4,    0,    0,    0,    0}},
  {"tie",                      tieOperand,                             { 3.5,    5,   15,    2,    0,    0,    0}, 5, IsSimple},
  {"untie",                    untieOperand,                           { 1.5,    2,    6,    2,    0,    0,    0}, 5, IsSimple},
  {"repeat",                   repeatOperation,                        {   0,    0,   10,    0,    0,    0,    0}, 5, IsSimple},
  {"add-use",                  useAgain,                               {   3,    4,    5,    0,    0,    0,    0}, 5, IsSimple},
  {"wrap",                     wrapOperand,                            {   0,    0,    7,    0,    0,    0,    0}},
  {"chain",                    chain,                                  {   4,    1,    6,    0,    0,    0,    0}, 5, NeedsDonor},
  {"source",                   changeSource,                           {   0,    0,   11,    0,    0,    0,    0}},
  {"sink",                     changeSink,                             {   0,    0,    3,    0,    0,    0,    0}},
  {"access-nearby",            accessNearby,                           {   0,    0,    5,    0,    0,    0,    0}},
  {"advance-pointer",          advancePointer,                         { 1.5,  2.5,    7,    0,    0,    0,    0}, 20},
  {"callee",                   changeCallee,                           {   0,    0,   14,    0,    0,    0,    0}},
  {"length",                   changeLength,                           {   0,    0,   14,    0,    0,    0,    0}},
  {"undefined",                toggleUndefined,                        {   0,    0,    4,    0,    0,    0,    0}},
  {"parts",                    writeInParts,                           {   0,    0,   35,    0,    0,    0,    0}, 5, KeepsMeaning},
  {"respell",                  writeOtherwise,                         {   0,    0,   35,    0,    0,    0,    0}, 5, KeepsMeaning},
  {"add-branch",               addBranch,                              { 1.5,  0.5,  0.3,    0,    0,  0.7,    0}, 80},
  {"add-switch",               addSwitch,                              { 0.4,  0.1,    0,    0,    0,    0,    0}, 80},
  {"add-loop",                 addLoop,                                {   1,  0.4,  0.3,    0,    0,  0.7,    0}, 80},
  {"add-cleanup",              addCleanup,                             { 0.3,  0.2,    0,    0,    0,    0,    0}, 100},
  {"add-assembly-jump",        addAssemblyJump,                        { 0.2, 0.05,    0,    0,    0,    0,    0}, 80},
  {"add-arguments",            addArguments,                           { 0.4,  0.2,  0.3,    0,    0,    0,    0}, 60},
  {"shape-frame",              shapeFrame,                             {   2,    1,    0,    0,    0,    0,    0}, 100},
  {"end-in-call",              endInCall,                              { 0.6,  0.4,  0.5,    0,    0,    0,    0}, 80},
  {"repeat-function",          repeatFunction,                         { 0.5,  0.3,    0,    0,    0,    0,    0}, 100},
  {"add-debug-info",           addDebugInfo,                           { 0.7,  0.7,    0,    0,    0,    0,    0}, 50},
  {"change-configuration",     changeConfiguration,                    {   3,    8,    5,    0,    0,    0,    0}, 20},
  {"change-attributes",        changeAttributes,                       {   2,    3,    1,    0,    0,  0.7,    0}, 70},
};
// clang-format on
static_assert(std::size(Kinds) <= MaxMutationKinds);

unsigned MutationKind::index() const { return this - Kinds; }

ArrayRef<MutationKind> mutationKinds() { return Kinds; }

const MutationKind &mutationNamed(StringRef Name) {
  return *find_if(Kinds,
                  [&](const MutationKind &Row) { return Row.Name == Name; });
}

} // namespace lanefuzz
