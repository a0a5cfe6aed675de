// The options that llc is given for one input.

#ifndef LANEFUZZ_TARGETS_FLAGS_H
#define LANEFUZZ_TARGETS_FLAGS_H

#include "support/Status.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/TargetParser/Triple.h"

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

class Flags {
public:
  struct Option {
    /// Without dashes. -O2 has the name "O" and the value "2".
    std::string Name;
    std::optional<std::string> Value;

    bool operator==(const Option &) const = default;
  };

  /// Reads llc's arguments. Those that only name its input or discard its
  /// output are left out. Fails on an unknown option, and on one that would
  /// touch a file or load a plugin; with \p Dropped, such an option is left out
  /// and listed there instead.
  static absl::StatusOr<Flags>
  parse(llvm::ArrayRef<std::string> Arguments,
        std::vector<std::string> *Dropped = nullptr);

  /// Reads back what str() wrote, unchecked. An unknown option, perhaps from
  /// another LLVM, fails only when it is compiled.
  static Flags fromString(llvm::StringRef Text);

  /// Quoted for a shell or a RUN line.
  std::string str() const;
  std::vector<std::string> arguments() const;
  llvm::ArrayRef<Option> options() const { return Options; }

  bool has(llvm::StringRef Name) const;
  /// Empty if the option is absent or has no value.
  llvm::StringRef get(llvm::StringRef Name) const;
  /// Whether a boolean option is given, and is not turned off.
  bool isOn(llvm::StringRef Name) const;
  void set(llvm::StringRef Name,
           std::optional<std::string> Value = std::nullopt);
  void erase(llvm::StringRef Name);

  /// The entries of -mattr, each with its sign.
  std::vector<std::string> features() const;
  void setFeatures(llvm::ArrayRef<std::string> Features);

  /// The triple that llc would use for a module that has \p ModuleTriple.
  llvm::Triple triple(llvm::StringRef ModuleTriple = "") const;

  /// These flags with \p Winner's added. In a clash, Winner's stay.
  Flags overriddenBy(const Flags &Winner) const;

  /// Fails if an option is unknown or is one that parse() refuses.
  absl::Status validate() const;

  bool operator==(const Flags &) const = default;

private:
  void add(const Option &Added);

  std::vector<Option> Options;
};

/// Whether llc defines the option itself, so that LLVM's libraries lack it.
bool isDriverOption(llvm::StringRef Name);

} // namespace lanefuzz

#endif // LANEFUZZ_TARGETS_FLAGS_H
