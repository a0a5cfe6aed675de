// Reads and writes a record whose keys are listed once, in a function that
// calls its visitor with each key and field. Internal to this folder.

#ifndef LANEFUZZ_STORE_FIELDS_H
#define LANEFUZZ_STORE_FIELDS_H

#include "support/Names.h"

#include <map>

namespace lanefuzz {

namespace fields {

inline llvm::json::Value valueOf(const std::string &Text) {
  return jsonText(Text);
}
llvm::json::Value valueOf(const auto &Field) { return Field; }

template <typename T>
llvm::json::Value valueOf(const std::map<std::string, T> &Fields) {
  llvm::json::Object Result;
  for (const auto &[Key, Field] : Fields)
    Result[Key] = valueOf(Field);
  return Result;
}

llvm::json::Value write(const auto &Record, auto ForEach) {
  llvm::json::Object Fields;
  ForEach(Record, [&](llvm::StringLiteral Key, const auto &Field) {
    Fields[Key] = valueOf(Field);
  });
  return Fields;
}

/// A key may be missing, so that later versions can add some.
bool read(const llvm::json::Value &Json, auto &Record, llvm::json::Path Path,
          auto ForEach) {
  llvm::json::ObjectMapper Mapper(Json, Path);
  bool Valid = !!Mapper;
  if constexpr (requires { Record.Id; })
    Valid = Valid && Mapper.map("id", Record.Id);
  ForEach(Record, [&](llvm::StringLiteral Key, auto &Field) {
    Valid = Valid && Mapper.mapOptional(Key, Field);
  });
  return Valid;
}

} // namespace fields

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_FIELDS_H
