#include "store/Finding.h"

#include "store/Fields.h"
#include "store/Format1.h"
#include "support/Files.h"

using namespace llvm;

namespace lanefuzz {

std::string idOf(StringRef Key) { return contentName(Key, 10); }

std::vector<std::string> Finding::proofs() const {
  std::vector<std::string> All = {Like.Key};
  // A regression is set apart from the old bug at its step on purpose.
  if (StringRef(Like.Key).ends_with("\nagain"))
    return All;
  append_range(All, Like.LaterKeys);
  if (!Fault.Site.empty() && isReduced())
    All.push_back(Fault.Site);
  return All;
}

/// What an observation and a finding have in common.
constexpr auto SharedFields = [](auto &R, auto Visit) {
  Visit("verdict", R.Kind);
  Visit("signature", R.Signature);
  Visit("log", R.Log);
  Visit("recorded", R.Recorded);
  Visit("origin", R.Origin);
  Visit("llvm", R.On.Llvm);
  Visit("assertions", R.On.Assertions);
  Visit("llc", R.On.Llc);
};

constexpr auto FindingFields = [](auto &R, auto Visit) {
  SharedFields(R, Visit);
  Visit("id", R.Id);
  Visit("former_ids", R.FormerIds);
  Visit("keeps_id", R.KeepsId);
  Visit("title", R.Title);
  Visit("headline", R.Headline);
  Visit("llc_output", R.LlcOutput);
  Visit("target", R.Target);
  Visit("excuse", R.Excuse);
  Visit("confirmation", R.Confirmation);
  Visit("priority", R.Priority);
  Visit("priority_reason", R.PriorityReason);
  Visit("everyday", R.IsEveryday);
  Visit("baseline", R.Baseline);
  Visit("versions", R.Versions);
  Visit("tool_suffix", R.On.ToolSuffix);
  Visit("key", R.Like.Key);
  Visit("later_keys", R.Like.LaterKeys);
  Visit("followed_on", R.Like.FollowedOn);
  Visit("broad_key", R.Like.BroadKey);
  Visit("condition", R.Extent.Condition);
  Visit("variety", R.Like.Variety);
  Visit("essence", R.Like.ReducedIr);
  Visit("cause", R.Like.Cause);
  Visit("reduced", R.Reduction.Finished);
  Visit("partly_reduced", R.Reduction.IsPartial);
  Visit("attempts", R.Reduction.Attempts);
  Visit("attempted_by", R.Reduction.AttemptedBy);
  Visit("cut_after_seconds", R.Reduction.CutAfterSeconds);
  Visit("reach", R.Reach.Kind);
  Visit("reach_evidence", R.Reach.Evidence);
  Visit("c_source", R.Reach.CSource);
  Visit("fails_with", R.Extent.FailsWith);
  Visit("passes_with", R.Extent.PassesWith);
  Visit("scope", R.Extent.Summary);
  Visit("assembly", R.Code.Assembly);
  Visit("demo_source", R.Code.DemoSource);
  Visit("demo_driver", R.Code.DemoDriver);
  Visit("demo_commands", R.Code.DemoCommands);
  Visit("blame", R.Fault);
};

json::Value toJSON(const Observation &Record) {
  return fields::write(Record, SharedFields);
}
json::Value toJSON(const Finding &Record) {
  return fields::write(Record, FindingFields);
}

bool fromJSON(const json::Value &Json, Observation &Record, json::Path Path) {
  return fields::read(Json, Record, Path, SharedFields);
}

bool fromJSON(const json::Value &Json, Finding &Record, json::Path Path) {
  if (!fields::read(Json, Record, Path, FindingFields))
    return false;
  if (!Json.getAsObject()->get("key"))
    upgradeFromFormat1(Record, *Json.getAsObject());
  return true;
}

} // namespace lanefuzz
