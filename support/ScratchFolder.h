// A temporary folder, which goes with the object.

#ifndef LANEFUZZ_SUPPORT_SCRATCHFOLDER_H
#define LANEFUZZ_SUPPORT_SCRATCHFOLDER_H

#include "support/Status.h"
#include "llvm/Support/FileSystem.h"

namespace lanefuzz {

class ScratchFolder {
public:
  ScratchFolder() {
    Problem = llvm::sys::fs::createUniqueDirectory("lanefuzz", Root);
  }
  ~ScratchFolder() {
    if (!Problem)
      std::ignore = llvm::sys::fs::remove_directories(Root);
  }
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;

  absl::Status status() const {
    return Problem
               ? failure("cannot make a temporary folder: " + Problem.message())
               : absl::OkStatus();
  }
  std::string path(const llvm::Twine &Name) const {
    return (Root + "/" + Name).str();
  }

private:
  llvm::SmallString<128> Root;
  std::error_code Problem;
};

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_SCRATCHFOLDER_H
