// RE2 on LLVM's strings.

#ifndef LANEFUZZ_SUPPORT_PATTERN_H
#define LANEFUZZ_SUPPORT_PATTERN_H

#include "llvm/ADT/StringMap.h"

#include <re2/re2.h>

namespace lanefuzz {

/// Compiles a pattern from one of our tables, once.
inline const RE2 &compiled(llvm::StringRef Pattern) {
  static llvm::StringMap<RE2> Known;
  return Known.try_emplace(Pattern, Pattern.str()).first->second;
}

/// Whether \p Pattern occurs in \p Text. Its groups are stored in \p Groups.
template <typename... T>
bool occurs(llvm::StringRef Text, const RE2 &Pattern, T &...Groups) {
  return RE2::PartialMatch({Text.data(), Text.size()}, Pattern, &Groups...);
}

/// Whether \p Pattern matches the whole of \p Text.
template <typename... T>
bool matches(llvm::StringRef Text, const RE2 &Pattern, T &...Groups) {
  return RE2::FullMatch({Text.data(), Text.size()}, Pattern, &Groups...);
}

/// Like occurs(), and drops the match and all before it from \p Text.
template <typename... T>
bool consumeNext(llvm::StringRef &Text, const RE2 &Pattern, T &...Groups) {
  re2::StringPiece Rest(Text.data(), Text.size());
  const bool Found = RE2::FindAndConsume(&Rest, Pattern, &Groups...);
  Text = {Rest.data(), Rest.size()};
  return Found;
}

inline std::string replaceAll(std::string Text, const RE2 &Pattern,
                              const char *Rewrite) {
  RE2::GlobalReplace(&Text, Pattern, Rewrite);
  return Text;
}

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_PATTERN_H
