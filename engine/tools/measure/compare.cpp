// Ratios between two results, each with an interval and a verdict.
#include <algorithm>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/tools/measure/score.hpp"

namespace nqueens {
namespace {

int most_threads(const std::vector<BenchRun>& runs) {
  int most = 0;
  for (const BenchRun& run : runs) most = std::max(most, run.threads);
  return most;
}

/// Waiting for a CPU can only have lowered a speed, so it widens one end of the interval.
BenchRatio ratio_of(const BenchRun& run, const BenchRun& old, double error) {
  const double ratio = run.nodes_per_second / old.nodes_per_second;
  const double low = ratio / std::exp(error) * (1 - old.waiting);
  const double high = ratio * std::exp(error) / (1 - run.waiting);
  BenchVerdict verdict = BenchVerdict::kUnclear;
  if (low > 1) verdict = BenchVerdict::kFaster;
  if (high < 1) verdict = BenchVerdict::kSlower;
  const double uncertainty = std::max(high - ratio, ratio - low);
  return {run.kernel, run.threads, old.threads, ratio, uncertainty, low, high, verdict};
}

std::vector<BenchRatio> ratios_of(const BenchReport& now, const std::vector<BenchRun>& runs,
                                  const BenchReport& saved, const std::vector<BenchRun>& olds) {
  if (now.timed.has_value() != saved.timed.has_value()) {
    refuse("the time of a count cannot be compared with a score");
  }
  if (now.timed && saved.timed && now.timed->n != saved.timed->n) {
    refuse("a count of N={} cannot be compared with one of N={}", now.timed->n, saved.timed->n);
  }
  if (now.workload != saved.workload || now.signature != saved.signature) {
    refuse("the saved result is of another workload: its signature is {}, not {}", saved.signature,
           now.signature);
  }
  const int widest = most_threads(runs);
  const int old_widest = most_threads(olds);
  std::vector<BenchRatio> ratios;
  for (const BenchRun& run : runs) {
    const auto pair_with = [&](int threads) {
      const auto old = std::ranges::find_if(olds, [&](const BenchRun& other) {
        return other.kernel == run.kernel && other.threads == threads;
      });
      if (old == olds.end()) return;
      ratios.push_back(
          ratio_of(run, *old, std::hypot(log_error(now, run), log_error(saved, *old))));
    };
    pair_with(run.threads);
    if (run.threads == widest && widest != old_widest) pair_with(old_widest);
  }
  return ratios;
}

}  // namespace

std::string_view to_string(BenchVerdict verdict) {
  if (verdict == BenchVerdict::kUnclear) return "unclear";
  return verdict == BenchVerdict::kFaster ? "faster" : "slower";
}

std::vector<BenchRatio> compare(const BenchReport& now, const BenchReport& saved) {
  return public_call([&] { return ratios_of(now, now.runs, saved, saved.runs); });
}

std::vector<BenchRatio> compare_scores(const BenchReport& now, const BenchReport& saved) {
  return public_call([&] { return ratios_of(now, score_runs(now), saved, score_runs(saved)); });
}

std::vector<std::string> comparison_warnings(const BenchReport& now, const BenchReport& saved) {
  return public_call([&]() -> std::vector<std::string> {
    std::vector<std::string> warnings;
    const auto expect_same = [&](std::string_view what, std::string_view one,
                                 std::string_view old) {
      if (one != old) warnings.push_back(fmt::format("{}: {} against {}", what, one, old));
    };
    const auto pinning = [](const BenchReport& one) {
      return one.is_pinned ? "pinned" : "not pinned";
    };
    if (now.timed) expect_same("the versions differ", now.version, saved.version);
    expect_same("the compilers differ", now.machine.compiler, saved.machine.compiler);
    expect_same("the instruction sets differ", now.isa, saved.isa);
    expect_same("the pinning differs", pinning(now), pinning(saved));
    if (now.machine.logical_cores == saved.machine.logical_cores) {
      expect_same("the most threads differ, on equally many CPUs",
                  std::to_string(most_threads(now.runs)), std::to_string(most_threads(saved.runs)));
    }
    if (now.round_ends.empty() || saved.round_ends.empty()) {
      warnings.emplace_back(
          "a result of version 1.0.0 does not say whether its machine was shared, so the intervals "
          "allow for that");
    }
    if (std::ranges::any_of(now.runs, was_crowded) ||
        std::ranges::any_of(saved.runs, was_crowded)) {
      warnings.emplace_back("other work was using the CPUs, so the intervals are made wider");
    }
    return warnings;
  });
}

}  // namespace nqueens
