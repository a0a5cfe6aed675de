#include "store/Format1.h"

#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

void upgradeFromFormat1(Finding &Record, const json::Object &Stored) {
  auto Text = [&](StringRef Key) { return Stored.getString(Key).value_or(""); };
  Record.KeepsId = true;
  Record.Like.Key =
      (Format1Key +
       (Text("variant_of").empty() ? Record.Id : Text("variant_of")))
          .str();
  // A user's own file stood in for one that was written. It is in original.c.
  if (Record.Reach.CSource == Text("original_source"))
    Record.Reach.CSource.clear();
  // The commands named some tools by their paths.
  Record.Code.DemoCommands =
      replaceAll(Record.Code.DemoCommands, R"((?m)(^|[ '])/\S*/)", R"(\1)");
  if (Record.Kind == Verdict::Miscompile && !Text("culprit").empty())
    Record.Fault.Evidence =
        ("It is first wrong after the pass " + Text("culprit") + ".").str();
}

} // namespace lanefuzz
