// Enums whose values users see, as words. Such an enum has a function
// namesOf(), which lists the words in the order of the values.

#ifndef LANEFUZZ_SUPPORT_NAMES_H
#define LANEFUZZ_SUPPORT_NAMES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

#include <optional>

namespace lanefuzz {

template <typename E>
concept NamedEnum = requires(E Value) { namesOf(Value); };

template <NamedEnum E> llvm::StringRef nameOf(E Value) {
  return namesOf(Value)[static_cast<size_t>(Value)];
}

template <NamedEnum E> std::vector<std::string> allNames() {
  const auto Names = namesOf(E());
  return {Names.begin(), Names.end()};
}

template <NamedEnum E> std::optional<E> parseName(llvm::StringRef Name) {
  const auto Names = namesOf(E());
  const auto Found = llvm::find(Names, Name);
  if (Found == Names.end())
    return std::nullopt;
  return static_cast<E>(Found - Names.begin());
}

template <NamedEnum E> llvm::json::Value toJSON(E Value) {
  return nameOf(Value);
}

template <NamedEnum E>
bool fromJSON(const llvm::json::Value &Json, E &Value, llvm::json::Path Path) {
  const std::optional<E> Parsed =
      parseName<E>(Json.getAsString().value_or("?"));
  if (!Parsed)
    Path.report("unknown word");
  Value = Parsed.value_or(Value);
  return Parsed.has_value();
}

/// \p Text as JSON can hold it. Paths and logs need not be UTF-8.
inline std::string jsonText(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

} // namespace lanefuzz

#endif
