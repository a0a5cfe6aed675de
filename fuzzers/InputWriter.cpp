#include "fuzzers/InputWriter.h"

#include "fuzzers/ParentChain.h"

#include "execution/Hardware.h"
#include "llvm/Support/FileSystem.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

void InputWriter::keepToExecutable() {
  Configs.keepIf(runsOnAnyEmulator);
  Mutations.Accept = isExecutable;
}

Mutator::Mutant InputWriter::mutate(const Program *Parent, StringRef Donor) {
  const std::optional<Input> Second = storedInput(Donor);
  return Mutations.mutate(Parent, Second ? &*Second : nullptr);
}

} // namespace lanefuzz
