#include "targets/Backend.h"

#include "support/VectorTypes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

#define BACKEND(Name) const Backend &describe##Name();
#include "Backends.def"

ArrayRef<const Backend *> allBackends() {
  static const std::vector<const Backend *> All = {
#define BACKEND(Name) &describe##Name(),
#include "Backends.def"
  };
  return All;
}

ArrayRef<const Backend *> backends() {
  static const std::vector<const Backend *> Linked = {
#define LINKED_BACKEND(Name) &describe##Name(),
#include "Backends.def"
  };
  return Linked;
}

const Backend &TargetFamily::backend() const {
  return **find_if(allBackends(), [&](const Backend *Each) {
    return is_contained(make_pointer_range(Each->Families), this);
  });
}

const Backend *findBackend(const Triple &Triple) {
  for (const Backend *Each : backends())
    if (is_contained(Each->Architectures, Triple.getArch()))
      return Each;
  return nullptr;
}

absl::Status checkTriple(const Triple &Triple) {
  if (isSupported(Triple))
    return absl::OkStatus();
  std::vector<StringRef> Names;
  for (const TargetFamily *Family : families())
    if (const StringRef Name = Family->Triple.split('-').first;
        !is_contained(Names, Name))
      Names.push_back(Name);
  return failure("the triple '" + Triple.str() + "' is not " +
                 join(Names, " or "));
}

const Backend &backendOfPass(StringRef Pass) {
  for (const Backend *Each : allBackends())
    if (Pass.starts_with(Each->Name))
      return *Each;
  return *backends().front();
}

std::vector<const TargetFamily *> families(bool OnlyDefault) {
  std::vector<const TargetFamily *> Found;
  for (const Backend *Each : backends())
    for (const TargetFamily &Family : Each->Families)
      if (Family.IsDefault || !OnlyDefault)
        Found.push_back(&Family);
  return Found;
}

static const TargetFamily *
findFamilyIf(function_ref<bool(const TargetFamily &)> Fits) {
  for (const Backend *Each : allBackends())
    if (const auto Found = find_if(Each->Families, Fits);
        Found != Each->Families.end())
      return &*Found;
  return nullptr;
}

const TargetFamily *findFamily(StringRef Name) {
  return findFamilyIf(
      [&](const TargetFamily &Each) { return Each.Name == Name; });
}

const TargetFamily *familyOfIntrinsic(StringRef Intrinsic) {
  return findFamilyIf([&](const TargetFamily &Each) {
    return Intrinsic.starts_with(Each.Intrinsics.Prefix);
  });
}

std::string patternOfAll(StringRef Backend::*Pattern) {
  std::string Alternatives = R"([^\s\S])";
  for (const Backend *Each : allBackends())
    if (!(Each->*Pattern).empty())
      Alternatives += ("|" + Each->*Pattern).str();
  return Alternatives;
}

bool isMachineOption(StringRef Name) {
  return any_of(allBackends(), [&](const Backend *Each) {
    return is_contained(Each->MachineOptions, Name);
  });
}

bool isLoweringOption(StringRef Name) {
  return any_of(allBackends(), [&](const Backend *Each) {
    return any_of(Each->LoweringOptions, [&](StringRef Option) {
      return Option.drop_front().split('=').first == Name;
    });
  });
}

bool fitsRegister(Type *Ty, const TargetFamily &Family) {
  if (Ty->isStructTy() || Ty->isFunctionTy())
    return all_of(Ty->subtypes(),
                  [&](Type *Part) { return fitsRegister(Part, Family); });
  return !Ty->isVectorTy() || (isOrdinary(Ty) && Family.FitsRegister(Ty));
}

} // namespace lanefuzz
