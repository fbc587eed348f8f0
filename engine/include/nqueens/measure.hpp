// The CPU benchmark and the soak test. docs/benchmark.md defines the workload, the scores and their
// intervals.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/count.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// The speeds of a timed count are in whole counts a second, where those of a score are in nodes.
struct BenchRun {
  std::string kernel{};  ///< "scalar", "vector" or "count".
  int threads = 0;
  double nodes_per_second = 0;    ///< The median of the samples.
  double spread = 0;              ///< Half their interquartile range, over the median.
  std::vector<double> samples{};  ///< In nodes a second, one for each round.
  double waiting = 0;             ///< The share of a typical sample that its threads had no CPU.
  std::optional<double> gigahertz{};  ///< The clock speed, as measured after each sample.
};

/// The conditions of a benchmark. What the system does not tell is empty.
struct BenchSetting {
  std::string date{};  ///< In UTC, as in 2026-01-31T12:00:00Z.
  std::string os{};
  std::string governor{};
  std::optional<bool> has_smt{};
  std::optional<bool> has_boost{};
  std::optional<bool> is_virtual{};
  std::optional<double> stolen_seconds{};  ///< By a hypervisor, added up over the usable CPUs.
};

/// The largest board whose count is published, and can therefore be timed.
inline constexpr int kMaxTimedSize = 27;

struct TimedCount {
  int n = 0;
  Count count = 0;  ///< As computed. It was then found equal to the published one.
  std::string plan{};
};

struct BenchReport {
  std::string workload{};       ///< Its name and version.
  std::uint64_t signature = 0;  ///< Its nodes, as counted in this run.
  std::string version{};
  Machine machine{};
  std::string isa{};
  bool is_pinned = false;
  bool is_quick = false;
  std::vector<BenchRun> runs{};
  std::string label{};
  BenchSetting setting{};
  std::vector<double> round_ends{};   ///< In seconds from the start. Version 1.0.0 saved none.
  std::optional<TimedCount> timed{};  ///< If it is the time of a count, which has no scores.
};

struct BenchOptions {
  RunOptions run{};            ///< Its `threads` is not used.
  std::vector<int> threads{};  ///< By default, one and all, or for a count only all.
  bool quick = false;
  bool pin = false;
  std::optional<double> duration_seconds{};  ///< Takes the place of a fixed number of rounds.
  std::string label{};
  std::optional<int> count_size{};  ///< Times the count of this N, in place of the workload.
};

/// A wrong count fails the check, and gives no score.
NQUEENS_API BenchReport bench(const BenchOptions& options = {});

/// Whether the run's samples are too far apart for its score to be trusted.
NQUEENS_API bool is_noisy(const BenchRun& run);

/// Whether other work kept the run's threads from their CPUs.
NQUEENS_API bool was_crowded(const BenchRun& run);

/// A measured value, and the interval that another run on the same machine should overlap.
struct BenchFigure {
  int threads = 0;
  double value = 0;
  double low = 0;
  double high = 0;
};

/// The speed of one of the report's runs, in nodes a second.
NQUEENS_API BenchFigure speed_of(const BenchReport& report, const BenchRun& run);

/// The time of one count in such a run, in seconds.
NQUEENS_API BenchFigure seconds_of(const BenchReport& report, const BenchRun& run);

/// A score is the geometric mean of the two kernels' speeds, in million nodes a second.
struct BenchHeadline {
  std::optional<BenchFigure> single{};  ///< On one thread, if that was run.
  std::optional<BenchFigure> multi{};   ///< On the most threads that were run.
};

NQUEENS_API BenchHeadline headline(const BenchReport& report);

struct BenchPeriod {
  double seconds = 0;  ///< At its end, since the start.
  std::optional<double> score_single{};
  double score_multi = 0;
};

/// The scores of up to ten successive parts of the benchmark.
NQUEENS_API std::vector<BenchPeriod> timeline(const BenchReport& report);

/// The share of its first score on the most threads that the machine had lost by the end, or 0 if
/// it did not clearly lose any.
NQUEENS_API double fall_of(const BenchReport& report);

/// One line of JSON.
NQUEENS_API std::string to_json(const BenchReport& report);

/// Reads what `to_json` wrote, in UTF-8. Refuses another workload than this version's.
NQUEENS_API BenchReport read_bench_report(std::string_view text);

/// The measured results that ship with the library.
NQUEENS_API std::vector<BenchReport> reference_results();

enum class BenchVerdict : std::uint8_t { kUnclear, kFaster, kSlower };

NQUEENS_API std::string_view to_string(BenchVerdict verdict);

struct BenchRatio {
  std::string kernel{};  ///< Or "score".
  int threads = 0;
  int saved_threads = 0;
  double ratio = 0;        ///< The new score over the saved one.
  double uncertainty = 0;  ///< The distance to the farther end of the interval.
  double low = 0;
  double high = 0;
  BenchVerdict verdict = BenchVerdict::kUnclear;  ///< Unclear if the interval holds 1.
};

/// Pairs the runs with equal threads, and each kernel's runs on the most threads. Refuses two
/// sizes of count, and a count against a score.
NQUEENS_API std::vector<BenchRatio> compare(const BenchReport& now, const BenchReport& saved);

/// Likewise for the scores.
NQUEENS_API std::vector<BenchRatio> compare_scores(const BenchReport& now,
                                                   const BenchReport& saved);

/// The reasons why such ratios may show something other than the two machines, a sentence each.
NQUEENS_API std::vector<std::string> comparison_warnings(const BenchReport& now,
                                                         const BenchReport& saved);

struct WorkOptions {
  RunOptions run{};
  std::uint64_t workloads = 1;  ///< The threads share them. At most kMaxWorkloads.
  std::string kernel{};         ///< "scalar" or "vector". Empty: each workload is done by both.
  bool pin = false;
};

inline constexpr int kMaxWorkloads = 1'000'000'000;

struct WorkReport {
  std::string workload{};
  double seconds = 0;  ///< Without the preparation.
  int threads = 0;
  std::string isa{};
};

/// Times a fixed amount of work, all of which is checked.
NQUEENS_API WorkReport time_work(const WorkOptions& options);

struct StressCore {
  int cpu = 0;   ///< Its number in the operating system.
  int core = 0;  ///< CPUs that share a physical core have the same number here.
  int package = 0;
  int kind = 0;  ///< 0, but for the slower cores of a hybrid CPU.
  std::uint64_t tasks = 0;
  std::uint64_t errors = 0;
  double nodes_per_second = 0;

  /// Its speed over the median of the CPUs like it. Empty if no other core is like its own.
  std::optional<double> share_of_peers{};
  bool is_slow = false;
};

struct StressInterval {
  double seconds = 0;  ///< At its end, since the start.
  double nodes_per_second = 0;
  std::vector<StressCore> cores{};  ///< With `per_core`, what each CPU did in this interval.
  std::optional<double> gigahertz{};
  std::optional<double> celsius{};  ///< Of the warmest sensor of the CPU, if the system has any.
};

struct StressReport {
  double seconds = 0;
  int threads = 0;
  std::uint64_t tasks = 0;  ///< Each was checked.
  double nodes_per_second = 0;
  std::uint64_t errors = 0;
  std::vector<StressCore> cores{};  ///< With `per_core`, in the order of their numbers.
  std::uint64_t split_tasks = 0;    ///< Those of `tasks` that were of the method `split`.
};

struct StressOptions {
  RunOptions run{};  ///< Reaching its time-out is success. With none, it runs until cancelled.
  std::function<void(const StressInterval&)> on_interval{};
  bool pin = false;       ///< Otherwise threads are pinned only if there is one for each CPU.
  bool per_core = false;  ///< Pins, and goes on after a wrong result, to count them on each CPU.

  /// Gets what was done so far, before the call fails for a wrong result or a cancellation, or
  /// ends with a callback's exception after a wrong result.
  std::function<void(const StressReport&)> on_failure{};

  /// For all threads together. The tasks of `split` then come from a board that is small enough.
  std::optional<std::uint64_t> memory_bytes{};
};

/// Fails the check if any result is wrong, naming the CPU.
NQUEENS_API StressReport stress(const StressOptions& options);

}  // namespace nqueens
