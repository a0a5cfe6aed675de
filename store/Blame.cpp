#include "store/Blame.h"

using namespace llvm;

namespace lanefuzz {

constexpr std::pair<StringLiteral, std::string Blame::*> TextFields[] = {
    {"pass", &Blame::Pass},         {"function", &Blame::Function},
    {"file", &Blame::File},         {"node", &Blame::Node},
    {"before", &Blame::Before},     {"after", &Blame::After},
    {"evidence", &Blame::Evidence}, {"place", &Blame::Place},
    {"rewrite", &Blame::Rewrite},   {"site", &Blame::Site}};

static json::Value orNull(StringRef Text) {
  return Text.empty() ? json::Value(nullptr) : jsonText(Text);
}

json::Value toJSON(const Blame &Fault) {
  json::Object Fields{{"stage", orNull(nameOf(Fault.In))},
                      {"confidence", orNull(nameOf(Fault.Sureness))},
                      {"callers", Fault.Callers},
                      {"line", Fault.Line ? json::Value(Fault.Line) : nullptr}};
  for (const auto &[Key, Member] : TextFields)
    Fields[Key] = orNull(Fault.*Member);
  return Fields;
}

bool fromJSON(const json::Value &Json, Blame &Fault, json::Path Path) {
  const json::Object *Fields = Json.getAsObject();
  if (!Fields)
    return false;
  auto Text = [&](StringRef Key) {
    return Fields->getString(Key).value_or("");
  };
  for (const auto &[Key, Member] : TextFields)
    Fault.*Member = Text(Key);
  Fault.In = parseName<Stage>(Text("stage")).value_or(Stage::Unknown);
  Fault.Sureness =
      parseName<Confidence>(Text("confidence")).value_or(Confidence::None);
  Fault.Line = Fields->getInteger("line").value_or(0);
  return json::ObjectMapper(Json, Path).mapOptional("callers", Fault.Callers);
}

} // namespace lanefuzz
