#include "cli/Rows.h"

#include "cli/Inputs.h"
#include "cli/Output.h"

using namespace llvm;

namespace lanefuzz {

json::Object rowOf(const std::string &Path, const Flags *Config,
                   const Diagnosis &Found) {
  const bool IsUnjudged =
      Found.outcome() == Outcome::NotJudged && !Found.IsOptimizersFault;
  const StringRef Word = Found.IsOptimizersFault ? "optimizer-fault"
                         : IsUnjudged            ? "cannot-tell"
                                                 : nameOf(Found.Kind);
  const std::string Title =
      !IsUnjudged ? Found.Title
                  : (Found.WasRun && !Found.wasDeclinedFor(Cause::OptionLeftOut)
                         ? "not executed: "
                         : "") +
                        describeUnjudged(Found);
  json::Array Skipped;
  for (const auto &[Function, Why, Message, Blocks] : Found.Skipped)
    if (Why != Cause::OptionLeftOut)
      Skipped.push_back(
          json::Object{{"function", jsonText(Function)},
                       {"cause", jsonText(Message)},
                       {"blocks", json::Array(map_range(Blocks, jsonText))}});
  return json::Object{{"input", jsonText(Path)},
                      {"flags", jsonText(Config ? Config->str() : "")},
                      {"verdict", Word},
                      {"excuse", Found.Excuse ? Found.Excuse->Name : ""},
                      {"signature", jsonText(Found.Signature)},
                      {"title", jsonText(Title)},
                      {"probe_only", Found.ProbeOnly},
                      {"executed", Found.WasRun && Skipped.empty()},
                      {"not_executed", json::Array(Skipped)}};
}

int printRow(const json::Object &Row, bool NamesFlags, bool Json) {
  auto Field = [&](StringRef Key) { return Row.getString(Key).value_or(""); };
  const std::optional<Verdict> Kind = parseName<Verdict>(Field("verdict"));
  if (Json)
    printJson(json::Object(Row));
  else if (Kind != Verdict::Invalid)
    outs() << Field("input") << (Field("function").empty() ? "" : " @")
           << Field("function")
           << (NamesFlags ? " (" + Field("flags").str() + ")" : "") << ": "
           << Field("verdict") << (Field("title").empty() ? "" : ": ")
           << Field("title") << "\n";
  if (Kind == Verdict::Invalid) {
    printError(failure(Field("title")));
    return exit_status::Error;
  }
  return (Kind && isFinding(*Kind)) || Field("verdict") == "optimizer-fault"
             ? exit_status::Finding
             : exit_status::Success;
}

} // namespace lanefuzz
