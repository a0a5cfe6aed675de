#include "cli/InOrder.h"

#include "cli/Output.h"
#include "support/Children.h"
#include "support/Parallel.h"
#include "support/Process.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

absl::Status InOrder::run() const {
  StatusLine Progress;
  if (Jobs == 1 || Items == 1) {
    const Task Work = MakeTask();
    for (size_t Item = 0; Item < Items && !stopRequested(); ++Item) {
      const json::Value Result = Work(Item);
      Progress.clear();
      OnResult(Item, Result);
      if (Item + 1 < Items)
        Progress.showProgress(Item + 1, Items, Noun);
    }
    return absl::OkStatus();
  }
  // A result comes in pieces, each after its item. An empty one is the last.
  std::map<size_t, std::string> Partial, Complete;
  size_t Next = 0, Done = 0;
  auto Finish = [&](size_t Item, std::string Text) {
    Complete[Item] = std::move(Text);
    ++Done;
    for (; Complete.contains(Next); Complete.erase(Next++)) {
      Progress.clear();
      OnResult(
          Next,
          expectedToOptional(json::parse(Complete[Next])).value_or(nullptr));
    }
    if (Done < Items)
      Progress.showProgress(Done, Items, Noun);
  };
  outs().flush();
  return ParallelWork{
      .Items = Items,
      .Jobs = static_cast<unsigned>(Jobs),
      .MakeTask =
          [&](const ParallelWork::Send &Send) {
            return [Send, Work = MakeTask()](size_t Item) {
              constexpr size_t Piece = Children::MaxMessage / 2;
              const std::string Text = formatv("{0}", Work(Item)),
                                Head = std::to_string(Item) + " ";
              for (size_t Start = 0; Start < Text.size(); Start += Piece)
                Send(Head + Text.substr(Start, Piece));
              Send(Head);
              return absl::OkStatus();
            };
          },
      .OnMessage =
          [&](StringRef Message) {
            const auto [Number, Piece] = Message.split(' ');
            const size_t Item = std::stoul(Number.str());
            Partial[Item] += Piece;
            if (Piece.empty())
              Finish(Item, std::move(Partial.extract(Item).mapped()));
          },
      .OnDeath = [&](size_t Item) { Finish(Item, ""); }}
      .run();
}

} // namespace lanefuzz
