#include "mutators/Aim.h"

#include "ir/OperationNames.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace lanefuzz {

static absl::Status noSuch(StringRef Kind, StringRef Name,
                           ArrayRef<StringRef> Known) {
  auto Distance = [&](StringRef Each) {
    // Users leave out how a name starts more often than they misspell it.
    const StringRef Last = Each.rsplit('.').second,
                    Bare = Name.starts_with("llvm.")
                               ? Name.drop_front(strlen("llvm."))
                               : Name;
    return std::pair(Last == Name || Each.ends_with(("." + Bare).str())
                         ? 0
                         : Name.edit_distance(Each),
                     Each.size());
  };
  return failure("no " + Kind + " matches '" + Name + "'; did you mean '" +
                 *min_element(Known,
                              [&](StringRef L, StringRef R) {
                                return Distance(L) < Distance(R);
                              }) +
                 "'?");
}

absl::StatusOr<Aim> Aim::parse(ArrayRef<std::string> Operations,
                               ArrayRef<std::string> Types) {
  static const RE2 TypeName(
      R"((<(vscale x )?[1-9]\d* x )?(i[1-9]\d*|half|bfloat|float|double|fp128|ptr)(>)?)");
  const std::vector<StringRef> Known = allOperationNames();
  Aim Result;
  for (const std::string &Each : Operations) {
    Expected<GlobPattern> Glob = GlobPattern::create(StringRef(Each).trim());
    if (!Glob)
      return failure("'" + Each + "': " + toString(Glob.takeError()));
    const auto Matching = make_filter_range(
        Known, [&](StringRef Name) { return Glob->match(Name); });
    if (Matching.empty())
      return noSuch("operation", StringRef(Each).trim(), Known);
    Result.Operations.insert(Matching.begin(), Matching.end());
  }
  for (const std::string &Each : Types) {
    const StringRef Given = StringRef(Each).trim();
    const StringRef Name = StringSwitch<StringRef>(Given)
                               .Case("f16", "half")
                               .Case("bf16", "bfloat")
                               .Case("f32", "float")
                               .Case("f64", "double")
                               .Default(Given);
    if (!matches(Name, TypeName) ||
        Name.starts_with("<") != Name.ends_with(">"))
      return noSuch("type", Name,
                    {"i1", "i8", "i16", "i32", "i64", "half", "bfloat", "float",
                     "double", "fp128", "ptr"});
    Result.Types.insert(Name);
  }
  return Result;
}

std::vector<std::string> Aim::operations() const {
  std::vector<std::string> Names(Operations.keys().begin(),
                                 Operations.keys().end());
  sort(Names);
  return Names;
}

bool Aim::isMetBy(const Program &P) const {
  auto Fits = [&](const Instruction &I) {
    if (!Operations.empty() ? !Operations.contains(fullNameOf(I))
                            : I.isTerminator())
      return false;
    bool HasType = Types.empty();
    forEachType(I, [&](Type *Ty) {
      HasType = HasType || Types.contains(nameOf(Ty->getScalarType())) ||
                Types.contains(nameOf(Ty));
    });
    return HasType;
  };
  return !isSet() || any_of(P.module(), [&](const Function &F) {
    return any_of(instructions(F), Fits);
  });
}

} // namespace lanefuzz
