#include "fuzzers/campaign/Backlog.h"

#include "support/Process.h"

#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

Backlog::Backlog(const JobContext &Context) : Context(Context) {
  for (const std::string &Path :
       listDirectory(Context.Store.directory().path("pending")))
    if (Context.owns(sys::path::stem(Path)))
      Paths.push_back(Path);
}

void Backlog::add(const Input &In) {
  if (Judging && In.encode() == Current) {
    Judging = false;
    return;
  }
  const WorkDirectory &Directory = Context.Store.directory();
  const std::string Path = Directory.pendingPath(In);
  if (!sys::fs::exists(Path) && Context.require(Directory.addToPending(In))) {
    Paths.push_back(Path);
    ++Added;
    ++Context.State.Unexamined;
  }
}

void Backlog::takeNext(function_ref<void(const Input &)> Judge) {
  const std::string Path = std::move(Paths.front());
  Context.State.Unexamined -= Added >= Paths.size();
  Added -= Added >= Paths.size();
  Paths.pop_front();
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
