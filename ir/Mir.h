// MIR as an input. Its program is the IR at its head, which holds the MIR as
// metadata. Only llc compiles it.

#ifndef LANEFUZZ_IR_MIR_H
#define LANEFUZZ_IR_MIR_H

#include "ir/Input.h"

namespace lanefuzz {

/// Whether \p Text is a file of MIR, and not IR or prose.
bool looksLikeMir(llvm::StringRef Text);
inline bool isMir(const Flags &Config) { return Config.get("x") == "mir"; }

/// The documents of a file of MIR.
struct MirFile {
  static MirFile split(llvm::StringRef Text);
  static MirFile of(const Program &P);

  /// Not indented. May be empty.
  std::string Ir;
  struct Function {
    std::string Name, Document;
  };
  std::vector<Function> Functions;

  /// With no RUN line.
  std::string text() const;
  /// The same, of one function of \p P, whose MIR this is. It gets the name \p
  /// NewName.
  MirFile only(const Program &P, const Function &Kept,
               const std::string &NewName) const;
  /// Makes this the MIR of \p M, and gives each function that has no IR a stub.
  void attachTo(llvm::Module &M) const;
};

/// The passes that \p Config runs by themselves, with commas between; or
/// nothing.
inline llvm::StringRef passesOf(const Flags &Config) {
  return Config.get("run-pass");
}

} // namespace lanefuzz

#endif // LANEFUZZ_IR_MIR_H
