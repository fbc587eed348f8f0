// The CPU benchmark and the soak test. docs/benchmark.md defines the workload.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

struct BenchRun {
  std::string kernel{};  ///< "scalar" or "vector".
  int threads = 0;
  double nodes_per_second = 0;    ///< The median of the samples.
  double spread = 0;              ///< Half their interquartile range, over the median.
  std::vector<double> samples{};  ///< In nodes a second.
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
};

struct BenchOptions {
  RunOptions run{};            ///< Its `threads` is not used.
  std::vector<int> threads{};  ///< By default, one and all.
  bool quick = false;
  bool pin = false;
};

/// A wrong count fails the check, and gives no score.
NQUEENS_API BenchReport bench(const BenchOptions& options = {});

/// Whether the run's samples are too far apart for its score to be trusted.
NQUEENS_API bool is_noisy(const BenchRun& run);

/// One line of JSON.
NQUEENS_API std::string to_json(const BenchReport& report);

/// Reads what `to_json` wrote. Refuses another workload than this version's.
NQUEENS_API BenchReport read_bench_report(std::string_view text);

struct BenchRatio {
  std::string kernel{};
  int threads = 0;
  int saved_threads = 0;
  double ratio = 0;        ///< The new score over the saved one.
  double uncertainty = 0;  ///< About two standard errors, from both sets of samples.
};

/// Pairs the runs with equal threads, and each kernel's runs on the most threads.
NQUEENS_API std::vector<BenchRatio> compare(const BenchReport& now, const BenchReport& saved);

struct StressInterval {
  double seconds = 0;  ///< At its end, since the start.
  double nodes_per_second = 0;
};

struct StressOptions {
  RunOptions run{};  ///< Its time-out is how long to run, and reaching it is success.
  std::function<void(const StressInterval&)> on_interval{};
};

struct StressReport {
  double seconds = 0;
  int threads = 0;
  std::uint64_t tasks = 0;  ///< Each was checked.
  double nodes_per_second = 0;
};

/// Fails the check at the first wrong result, naming the CPU.
NQUEENS_API StressReport stress(const StressOptions& options);

}  // namespace nqueens
