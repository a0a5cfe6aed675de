// Plots as inline SVG.

#include "report/Site.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace lanefuzz {

using Points = std::vector<std::pair<double, double>>;

/// A round step that divides 0 to \p Most into two to five parts.
static double tickStep(double Most) {
  const double Decade = std::pow(10, std::floor(std::log10(Most)));
  return Decade * (Most >= 5 * Decade ? 2 : Most >= 2 * Decade ? 1 : 0.5);
}

static std::string plot(StringRef Title, ArrayRef<Points> Lines) {
  constexpr double Left = 56, Top = 10, Width = 390, Height = 140;
  double MaxX = 1, MaxY = 2;
  for (const Points &Line : Lines)
    for (const auto &[X, Y] : Line)
      std::tie(MaxX, MaxY) = std::pair(std::max(MaxX, X), std::max(MaxY, Y));
  auto Across = [&](double X) { return Left + Width * X / MaxX; };
  auto Down = [&](double Y) { return Top + Height * (1 - Y / MaxY); };
  const auto [Seconds, Unit] = MaxX >= 7200  ? std::pair(3600, "hours")
                               : MaxX >= 120 ? std::pair(60, "minutes")
                                             : std::pair(1, "seconds");

  std::string Marks, Path;
  for (int Tick = 0; Tick * tickStep(MaxY) <= MaxY; ++Tick)
    Marks += formatv("<path class=\"axis\" d=\"M{0} {1:F1}h{2}\"/><text "
                     "class=\"y\" x=\"50\" y=\"{1:F1}\">{3:F0}</text>",
                     Left, Down(Tick * tickStep(MaxY)), Width,
                     Tick * tickStep(MaxY));
  const double Step = tickStep(MaxX / Seconds);
  for (int Tick = 0; Tick * Step * Seconds <= MaxX; ++Tick)
    Marks += formatv("<path class=\"axis\" d=\"M{0:F1} 150v5\"/><text "
                     "x=\"{0:F1}\" y=\"168\">{1}</text>",
                     Across(Tick * Step * Seconds), format("%g", Tick * Step));
  for (const Points &Line : Lines) {
    Path += "<polyline points=\"";
    for (const auto &[X, Y] : Line)
      Path += formatv("{0:F1},{1:F1} ", Across(X), Down(Y));
    Path += "\"/>";
  }
  return formatv(
      "<figure><figcaption>{0}</figcaption><svg viewBox=\"0 0 460 190\" "
      "role=\"img\" aria-label=\"{0}\">{1}{2}"
      "<text x=\"250\" y=\"185\">{3} of fuzzing</text></svg></figure>\n",
      Title, Marks, Path, Unit);
}

static absl::Time timeOf(const std::string &Timestamp) {
  absl::Time Time;
  absl::ParseTime(absl::RFC3339_full, Timestamp, &Time, nullptr);
  return Time;
}

std::string renderPlots(const Overview &Night) {
  // Batches follow each other on the axis. Of shards that ran side by side, the
  // one that covered most stands for them all.
  std::vector<const RunRecord *> Leaders;
  auto Covered = [](const RunRecord &Run) { return Run.Progress.back()[2]; };
  for (const RunRecord &Run : Night.Runs) {
    if (Run.Progress.empty() || any_of(Run.Progress, [](const auto &Point) {
          return Point.size() < 4;
        }))
      continue;
    if (Leaders.empty() || Leaders.back()->Batch != Run.Batch)
      Leaders.push_back(&Run);
    else if (Covered(Run) > Covered(*Leaders.back()))
      Leaders.back() = &Run;
  }
  std::vector<absl::Time> Found;
  for (const Entry &Each : Night.Entries)
    if (Each.Record.isConfirmed())
      Found.push_back(timeOf(Each.Record.Recorded));
  sort(Found);

  // Each run starts from nothing while it replays the corpus, so it has a line
  // of its own.
  std::vector<Points> Coverage;
  Points Findings = {{0, 0}};
  double Elapsed = 0;
  for (const RunRecord *Run : Leaders) {
    Coverage.push_back({{Elapsed, 0}});
    for (const std::vector<int64_t> &Point : Run->Progress) {
      const double Time = Elapsed + static_cast<double>(Point[0]);
      Coverage.back().emplace_back(Time, Point[2]);
      Findings.emplace_back(
          Time,
          upper_bound(Found, timeOf(Run->Started) + absl::Seconds(Point[0])) -
              Found.begin());
    }
    Elapsed += Run->Seconds;
  }
  Findings.emplace_back(Elapsed, Found.size());
  return "<div class=\"plots\">" +
         plot("Coverage of each run, in features reached", Coverage) +
         plot("Findings, in bugs", Findings) + "</div>\n";
}

} // namespace lanefuzz
