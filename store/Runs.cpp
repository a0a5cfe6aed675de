#include "store/Runs.h"

#include "compat/Version.h"
#include "store/Fields.h"
#include "support/Files.h"
#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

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

constexpr auto MarkFields = [](auto &R, auto Visit) {
  Visit("edition", R.Edition);
  Visit("target", R.Target);
  Visit("stage", R.Stage);
  Visit("shard", R.Shard);
  Visit("shards", R.Shards);
  Visit("blocks", R.Blocks);
  Visit("programs", R.Programs);
  Visit("done", R.Done);
  Visit("fruitful", R.Fruitful);
};

json::Value toJSON(const SweepMark &Mark) {
  return fields::write(Mark, MarkFields);
}

bool fromJSON(const json::Value &Json, SweepMark &Mark, json::Path Path) {
  return fields::read(Json, Mark, Path, MarkFields);
}

constexpr auto RunFields = [](auto &R, auto Visit) {
  Visit("id", R.Id);
  Visit("command", R.Command);
  Visit("batch", R.Batch);
  Visit("started", R.Started);
  Visit("llvm", R.Llvm);
  Visit("baseline", R.Baseline);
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
  Visit("swept", R.Swept);
  Visit("sweep_marks", R.Sweep);
};

constexpr auto RemarkFields = [](auto &R, auto Visit) {
  Visit("id", R.Id);
  Visit("made", R.Made);
  Visit("llvm", R.Llvm);
  Visit("answers", R.Answers);
  Visit("muted", R.Muted);
  Visit("unmuted", R.Unmuted);
  Visit("linked", R.Linked);
  Visit("unlinked", R.Unlinked);
};

json::Value toJSON(const RunRecord &Record) {
  return fields::write(Record, RunFields);
}
json::Value toJSON(const Remark &Record) {
  return fields::write(Record, RemarkFields);
}

bool fromJSON(const json::Value &Json, RunRecord &Record, json::Path Path) {
  return fields::read(Json, Record, Path, RunFields);
}

bool fromJSON(const json::Value &Json, Remark &Record, json::Path Path) {
  return fields::read(Json, Record, Path, RemarkFields);
}

bool isIssueAddress(StringRef Url) {
  static const RE2 Address(R"(https?://[\w.:-]+(/[\w.~%/?#=&+:,@-]*)?)");
  return matches(Url, Address);
}

} // namespace lanefuzz
