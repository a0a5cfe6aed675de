#include "fuzzers/campaign/Backlog.h"

#include "support/Process.h"

#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

Backlog::Backlog(const JobContext &Context) : Context(Context) {
  for (const std::string &Path :
       listDirectory(Context.Store.directory().path("pending")))
    if (Context.owns(sys::path::stem(Path)))
      Paths.insert({2, {Path, false}});
}

void Backlog::add(const Input &In, StringRef Likeness, bool IsWrongCode) {
  if (Judging && In.encode() == Current) {
    Judging = false;
    return;
  }
  const unsigned Before = Likeness.empty() ? 0 : Alike[Likeness]++;
  if (Before >= (IsWrongCode ? 8 : 2))
    return;
  const WorkDirectory &Directory = Context.Store.directory();
  const std::string Path = Directory.pendingPath(In);
  if (!sys::fs::exists(Path) && Context.require(Directory.addToPending(In))) {
    Paths.insert({2 * Before + !IsWrongCode, {Path, true}});
    ++Context.State.Unexamined;
  }
}

void Backlog::takeNext(function_ref<void(const Input &)> Judge) {
  const auto [Path, IsOfThisRun] = Paths.extract(Paths.begin()).mapped();
  Context.State.Unexamined -= IsOfThisRun;
  const absl::StatusOr<Input> In = loadInput(Path);
  // It has to be there until it has been judged, and may have to wait again.
  Judging = true;
  Current = In.ok() ? In->encode() : "";
  if (In.ok())
    Judge(*In);
  if (std::exchange(Judging, false) && !stopRequested())
    unlink(Path.c_str());
}

} // namespace lanefuzz
