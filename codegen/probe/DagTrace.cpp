#include "codegen/probe/DagTrace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace lanefuzz {

template <typename T> static json::Value write(T &Field) {
  json::Array Parts;
  if constexpr (std::is_same_v<T, std::string>)
    return json::isUTF8(Field) ? Field : json::fixUTF8(Field);
  else if constexpr (std::is_scalar_v<T>)
    return static_cast<int64_t>(Field);
  else if constexpr (requires { Field.fields(); })
    std::apply([&](auto &...Each) { (Parts.push_back(write(Each)), ...); },
               Field.fields());
  else
    for (auto &Each : Field)
      Parts.push_back(write(Each));
  return Parts;
}

/// \p Json is what write() gave.
template <typename T> static void read(const json::Value &Json, T &Field) {
  if constexpr (std::is_same_v<T, std::string>) {
    Field = Json.getAsString().value_or("");
  } else if constexpr (std::is_scalar_v<T>) {
    Field = static_cast<T>(Json.getAsInteger().value_or(0));
  } else if constexpr (requires { Field.fields(); }) {
    auto Next = Json.getAsArray()->begin();
    std::apply([&](auto &...Each) { (read(*Next++, Each), ...); },
               Field.fields());
  } else {
    Field.clear();
    for (const json::Value &Each : *Json.getAsArray())
      read(Each, Field.emplace_back());
  }
}

/// What has been moved from is empty.
static bool isTorn(const DagTrace &Trace) {
  return Trace.Terms.empty() ||
         any_of(
             drop_begin(Trace.Terms),
             [](const DagTrace::Term &Each) { return Each.Types.empty(); }) ||
         any_of(Trace.Steps, [](const DagTrace::Step &Each) {
           return !Each.isMark() && Each.New.empty();
         });
}

unsigned DagTrace::add(Term Added, StringMap<unsigned> &ByText) {
  std::string Text = join_items(' ', Added.Name, join(Added.Types, ","),
                                Added.Detail, join(Added.Traits, ","));
  raw_string_ostream Stream(Text);
  interleaveComma(Added.Numbers, Stream);
  for (const Value Operand : Added.Operands)
    Stream << ' ' << Operand.Term << ':' << Operand.Result;
  const auto [Entry, IsNew] = ByText.try_emplace(Text, Terms.size());
  if (IsNew)
    Terms.push_back(std::move(Added));
  return Entry->second;
}

std::string DagTrace::serialize() { return formatv("{0}", write(*this)); }

std::optional<DagTrace> DagTrace::parse(StringRef Text) {
  const std::optional<json::Value> Json = expectedToOptional(json::parse(Text));
  if (!Json)
    return std::nullopt;
  DagTrace Trace;
  read(*Json, Trace);
  return isTorn(Trace) ? std::nullopt : std::optional(std::move(Trace));
}

} // namespace lanefuzz
