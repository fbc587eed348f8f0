// A machine's speed wanders on every scale of time, so more samples do not average its error away.
// The error of a run therefore has three parts, none of which shrinks with their number:
//
// - The scatter among blocks spread over the run. The whole run counts as one more such block.
// - An allowance for drift that is slower than the run, which no block can show.
// - The time that the threads waited for a CPU. That can only have lowered the speed.
#include "engine/tools/measure/score.hpp"

#include <numbers>
#include <numeric>

#include "engine/base/fail.hpp"
#include "engine/tools/measure/samples.hpp"

namespace nqueens {
namespace {

constexpr double kNodesPerPoint = 1e6;

/// The standard deviation of the logarithms of the blocks' medians.
double scatter_of(std::span<const double> samples) {
  constexpr std::size_t kBlocks = 5;
  std::vector<double> logs;
  for (const auto block : blocks_of(samples, kBlocks)) logs.push_back(std::log(median(block)));
  if (logs.size() < 2) return 0;
  const auto size = static_cast<double>(logs.size());
  const double mean = std::reduce(logs.begin(), logs.end()) / size;
  double squares = 0;
  for (const double value : logs) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / (size - 1));
}

/// False only if the result shows that it had real hardware to itself.
bool may_be_shared(const BenchReport& report) {
  return report.setting.is_virtual.value_or(true) || std::ranges::any_of(report.runs, was_crowded);
}

/// A neighbour on the other half of a core takes no time from us and yet slows us, for minutes on
/// end. The constants are the ratios by which two runs that each look steady may differ, and each
/// run gets its half of that variance. docs/benchmark.md gives the reasons for them.
double drift_allowance(const BenchReport& report) {
  constexpr double kAlone = 1.03;
  constexpr double kShared = 1.4;
  return std::log(may_be_shared(report) ? kShared : kAlone) / std::numbers::sqrt2;
}

BenchRun score_run(const BenchRun& scalar, const BenchRun& vector) {
  const auto mean = [](double a, double b) { return std::sqrt(a) * std::sqrt(b); };
  BenchRun score{.kernel = "score",
                 .threads = scalar.threads,
                 .nodes_per_second = mean(scalar.nodes_per_second, vector.nodes_per_second),
                 .waiting = 1 - mean(1 - scalar.waiting, 1 - vector.waiting)};
  const std::size_t rounds = std::min(scalar.samples.size(), vector.samples.size());
  for (std::size_t round = 0; round < rounds; ++round) {
    score.samples.push_back(mean(scalar.samples[round], vector.samples[round]));
  }
  return score;
}

BenchFigure points_of(const BenchReport& report, const BenchRun& score) {
  const BenchFigure speed = speed_of(report, score);
  return {speed.threads, speed.value / kNodesPerPoint, speed.low / kNodesPerPoint,
          speed.high / kNodesPerPoint};
}

}  // namespace

std::vector<BenchRun> score_runs(const BenchReport& report) {
  std::vector<BenchRun> scores;
  for (const BenchRun& scalar : report.runs) {
    for (const BenchRun& vector : report.runs) {
      if (scalar.kernel != "scalar" || vector.kernel != "vector") continue;
      if (scalar.threads != vector.threads) continue;
      scores.insert(std::ranges::upper_bound(scores, scalar.threads, {}, &BenchRun::threads),
                    score_run(scalar, vector));
      break;
    }
  }
  return scores;
}

double log_error(const BenchReport& report, const BenchRun& run) {
  return std::hypot(2 * scatter_of(run.samples), drift_allowance(report));
}

bool is_noisy(const BenchRun& run) {
  constexpr double kQuietSpread = 0.03;
  return run.spread > kQuietSpread;
}

bool was_crowded(const BenchRun& run) {
  constexpr double kUsualWaiting = 0.05;  // Threads also wait a little as a sample starts and ends.
  return run.waiting > kUsualWaiting;
}

BenchFigure speed_of(const BenchReport& report, const BenchRun& run) {
  return public_call([&]() -> BenchFigure {
    const double factor = std::exp(log_error(report, run));
    const double speed = run.nodes_per_second;
    return {run.threads, speed, speed / factor, speed * factor / (1 - run.waiting)};
  });
}

BenchFigure seconds_of(const BenchReport& report, const BenchRun& run) {
  const BenchFigure speed = speed_of(report, run);
  return {run.threads, 1 / speed.value, 1 / speed.high, 1 / speed.low};
}

BenchHeadline headline(const BenchReport& report) {
  return public_call([&]() -> BenchHeadline {
    const std::vector<BenchRun> scores = score_runs(report);
    if (scores.empty()) return {};
    BenchHeadline both{.multi = points_of(report, scores.back())};
    if (scores.front().threads == 1) both.single = points_of(report, scores.front());
    return both;
  });
}

std::vector<BenchPeriod> timeline(const BenchReport& report) {
  return public_call([&]() -> std::vector<BenchPeriod> {
    constexpr std::size_t kPeriods = 10;
    const std::vector<BenchRun> scores = score_runs(report);
    if (scores.empty()) return {};
    const auto ends = blocks_of(report.round_ends, kPeriods);
    const auto narrowest = blocks_of(scores.front().samples, kPeriods);
    const auto widest = blocks_of(scores.back().samples, kPeriods);
    std::vector<BenchPeriod> periods(std::min({ends.size(), narrowest.size(), widest.size()}));
    for (std::size_t at = 0; at < periods.size(); ++at) {
      periods[at] = {.seconds = ends[at].back(),
                     .score_multi = median(widest[at]) / kNodesPerPoint};
      if (scores[0].threads == 1) periods[at].score_single = median(narrowest[at]) / kNodesPerPoint;
    }
    return periods;
  });
}

// A CPU may spend its boost in the first minute, so the start is taken to be short.
double fall_of(const BenchReport& report) {
  return public_call([&]() -> double {
    constexpr std::size_t kFewestRounds = 3;
    constexpr double kSteady = 0.97;
    const std::vector<BenchRun> scores = score_runs(report);
    if (scores.empty() || scores.back().samples.size() < 3 * kFewestRounds) return 0;
    const std::span<const double> samples = scores.back().samples;
    const auto start = samples.first(std::max(kFewestRounds, samples.size() / 10));
    const auto end = samples.last(samples.size() / 3);
    const bool is_clear = quantile(end, 0.75) < kSteady * quantile(start, 0.25);
    return is_clear ? 1 - median(end) / median(start) : 0;
  });
}

}  // namespace nqueens
