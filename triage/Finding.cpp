#include "triage/Finding.h"

#include "compat/Version.h"
#include "support/Files.h"

#include "absl/time/time.h"

#include <random>

using namespace llvm;

namespace lanefuzz {

std::string findingId(StringRef Signature, StringRef Variety) {
  return contentName(
      (Signature + (Variety.empty() ? "" : "\n") + Variety).str(), 10);
}

/// Shards start in the same second, on machines that know nothing of each
/// other.
static std::string uniqueName(const Clock &Time) {
  return absl::FormatTime("%Y%m%d-%H%M%S-", Time.now(), absl::UTCTimeZone()) +
         contentName(Time.timestamp() + std::to_string(std::random_device()()),
                     8);
}

Remark Remark::at(const Clock &Time) {
  return {uniqueName(Time), Time.timestamp()};
}

RunRecord RunRecord::start(StringRef Command, StringRef Batch,
                           const Clock &Time) {
  const std::string Id = uniqueName(Time);
  return {Id, Command.str(), Batch.empty() ? Id : Batch.str(), Time.timestamp(),
          llvmVersion()};
}

// Each record's keys are listed once, for reading and for writing.
static void forEachField(auto &R, auto Visit)
  requires std::same_as<std::remove_cvref_t<decltype(R)>, Finding>
{
  Visit("id", R.Id);
  Visit("verdict", R.Kind);
  Visit("signature", R.Signature);
  Visit("title", R.Title);
  Visit("headline", R.Headline);
  Visit("log", R.Log);
  Visit("assembly", R.Assembly);
  Visit("culprit", R.Culprit);
  Visit("tools", R.Tools);
  Visit("cause", R.Cause);
  Visit("operations", R.Operations);
  Visit("variant_of", R.VariantOf);
  Visit("varieties", R.Varieties);
  Visit("reach", R.Reach);
  Visit("reach_evidence", R.ReachEvidence);
  Visit("c_source", R.CSource);
  Visit("original_source", R.OriginalSource);

  Visit("demo_source", R.DemoSource);
  Visit("demo_commands", R.DemoCommands);
  Visit("target", R.Target);
  Visit("llvm", R.Llvm);
  Visit("assertions", R.Assertions);
  Visit("llc", R.Llc);
  Visit("needs_llc", R.NeedsLlc);
  Visit("attempts", R.Attempts);
  Visit("attempted_by", R.AttemptedBy);
  Visit("recorded", R.Recorded);
  Visit("reduced", R.Reduced);
  Visit("origin", R.Origin);
  Visit("confirmation", R.Confirmation);
  Visit("priority", R.Priority);
  Visit("priority_reason", R.PriorityReason);
  Visit("essence", R.ReducedHash);
  Visit("fails_with", R.FailsWith);
  Visit("passes_with", R.PassesWith);
  Visit("scope", R.Scope);
  Visit("baseline", R.Baseline);
  Visit("versions", R.Versions);
}

static void forEachField(auto &R, auto Visit)
  requires std::same_as<std::remove_cvref_t<decltype(R)>, RunRecord>
{
  Visit("id", R.Id);
  Visit("command", R.Command);
  Visit("batch", R.Batch);
  Visit("started", R.Started);
  Visit("llvm", R.Llvm);
  Visit("seconds", R.Seconds);
  Visit("inputs", R.Inputs);
  Visit("unreadable", R.Unreadable);
  Visit("unfinished", R.Unfinished);
  Visit("tried", R.Tried);
  Visit("hits", R.Hits);
  Visit("declined", R.Declined);
  Visit("passed", R.Passed);
  Visit("regressions", R.Regressions);
  Visit("progress", R.Progress);
}

static void forEachField(auto &R, auto Visit)
  requires std::same_as<std::remove_cvref_t<decltype(R)>, Remark>
{
  Visit("id", R.Id);
  Visit("made", R.Made);
  Visit("llvm", R.Llvm);
  Visit("answers", R.Answers);
  Visit("muted", R.Muted);
  Visit("unmuted", R.Unmuted);
}

static json::Value valueOf(const std::string &Text) { return jsonText(Text); }
static json::Value valueOf(const auto &Field) { return Field; }

template <typename T>
static json::Value valueOf(const std::map<std::string, T> &Fields) {
  json::Object Result;
  for (const auto &[Key, Field] : Fields)
    Result[Key] = valueOf(Field);
  return Result;
}

template <typename T> static json::Value write(const T &Record) {
  json::Object Fields;
  forEachField(Record, [&](StringLiteral Key, const auto &Field) {
    Fields[Key] = valueOf(Field);
  });
  return Fields;
}

/// A key may be missing, so that later versions can add some.
template <typename T>
static bool read(const json::Value &Json, T &Record, json::Path Path) {
  json::ObjectMapper Mapper(Json, Path);
  bool Valid = Mapper && Mapper.map("id", Record.Id);
  forEachField(Record, [&](StringLiteral Key, auto &Field) {
    Valid = Valid && Mapper.mapOptional(Key, Field);
  });
  return Valid;
}

json::Value toJSON(const Finding &Record) { return write(Record); }
json::Value toJSON(const RunRecord &Record) { return write(Record); }
bool fromJSON(const json::Value &Json, Finding &Record, json::Path Path) {
  return read(Json, Record, Path);
}
bool fromJSON(const json::Value &Json, RunRecord &Record, json::Path Path) {
  return read(Json, Record, Path);
}

json::Value toJSON(const Remark &Record) { return write(Record); }

bool fromJSON(const json::Value &Json, Remark &Record, json::Path Path) {
  return read(Json, Record, Path);
}

} // namespace lanefuzz
