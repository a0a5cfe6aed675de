// LLVM's command-line options, which are global state. From 24 on, some are not
// a cl::opt, and are read from the LLVMContext.

#ifndef LANEFUZZ_COMPAT_OPTIONS_H
#define LANEFUZZ_COMPAT_OPTIONS_H

#include "absl/status/status.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/LLVMContext.h"

#include <string>

namespace lanefuzz::compat {

/// Registers the options that llc asks the libraries for.
void registerLlcOptions();

enum class OptionKind : uint8_t { Unknown, Switch, NeedsValue };
/// \p Name has no dashes.
OptionKind kindOfOption(llvm::StringRef Name);

/// Gives every option its default.
void resetOptions();
/// The same, but faster, if only the options \p Names have been set.
void resetOptions(llvm::ArrayRef<llvm::StringRef> Names);

/// Sets the options of this process, from words such as "-a=b".
absl::Status parseOptions(llvm::ArrayRef<std::string> Words);
/// The same, but faster, for words that parseOptions() has taken before.
absl::Status setOptions(llvm::ArrayRef<std::string> Words);
/// Makes \p Context see the options that parseOptions() last set.
void shareOptions(llvm::LLVMContext &Context);

} // namespace lanefuzz::compat

#endif // LANEFUZZ_COMPAT_OPTIONS_H
