// The benchmark: the frozen workload on both its kernels, or the real count.
#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "engine/base/fail.hpp"
#include "engine/count/counting.hpp"
#include "engine/system/limits.hpp"
#include "engine/system/setting.hpp"
#include "engine/tools/measure/loads.hpp"
#include "engine/tools/measure/report.hpp"
#include "engine/tools/measure/rounds.hpp"

namespace nqueens {
namespace {

// OEIS A000170. They only check what was computed.
// clang-format off
constexpr std::array<u64, kMaxTimedSize + 1> kPublishedCounts{
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
    666090624, 4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440,
    227514171973736, 2207893435808352, 22317699616364044, 234907967154122528};
// clang-format on

Effort effort_for(const BenchOptions& options, std::size_t trials) {
  constexpr Effort kFull{.rounds = 15, .sample_seconds = 0.2};
  constexpr Effort kQuick{.rounds = 5, .sample_seconds = 0.05};
  Effort effort = options.quick ? kQuick : kFull;
  if (options.duration_seconds) {
    const double seconds = *options.duration_seconds;
    if (!(seconds > 0) || !std::isfinite(seconds)) refuse("the duration must be above 0");
    // A long run takes longer samples, so that its result stays small.
    constexpr double kRounds = 100;
    constexpr double kLongestSample = 600;
    const double sample_seconds = seconds / kRounds / static_cast<double>(trials);
    effort = {3, std::clamp(sample_seconds, kQuick.sample_seconds, kLongestSample), seconds};
  }
  constexpr double kLongestWaitForCounts = 15;
  if (options.count_size) effort.most_seconds = kLongestWaitForCounts * static_cast<double>(trials);
  return effort;
}

std::vector<int> thread_counts(const BenchOptions& options) {
  std::vector<int> counts = options.threads;
  if (counts.empty()) counts = {options.count_size ? default_threads() : 1, default_threads()};
  std::ranges::sort(counts);
  counts.erase(std::ranges::unique(counts).begin(), counts.end());
  if (counts.front() < 1) {
    refuse("the number of threads must be 1 to {}, not {}", kMaxThreads, counts.front());
  }
  return counts;
}

/// A sample is a whole number of workloads for each thread, so any number are kept equally busy.
Load walking(const Workload& workload, Workload::Kernel kernel) {
  const auto run = [&workload, kernel](Session& session, std::size_t repeats) {
    const std::size_t workloads = repeats * session.threads();
    session.for_each_index(workloads * workload.tasks(), [&](std::size_t index) {
      session.poll()();
      workload.walk(kernel, index % workload.tasks());
    });
    return static_cast<double>(workload.signature() * workloads);
  };
  return {to_string(kernel), run};
}

/// Each repeat plans and counts afresh, as `count` does, and fills in `timed`.
Load counting(TimedCount& timed) {
  if (timed.n < 0 || timed.n > kMaxTimedSize) {
    refuse("a timed count is checked against the published one, so N must be 0 to {}, not {}",
           kMaxTimedSize, timed.n);
  }
  const auto run = [&timed](Session& session, std::size_t repeats) {
    const CountOptions options;
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
      const CountResult result = Counting({timed.n}, options, session).count_whole();
      if (result.count != kPublishedCounts.at(timed.n)) {
        fail(Failure::kCheckFailed, "wrong result: the count of N={} gave {}, not {}", timed.n,
             to_string(result.count), kPublishedCounts.at(timed.n));
      }
      timed = {timed.n, result.count, result.plan};
    }
    return static_cast<double>(repeats);
  };
  return {kCountName, run, false};
}

}  // namespace

BenchReport bench(const BenchOptions& options, const Workload::Tamper& tamper) {
  // Either the whole benchmark shows its progress, or each count does.
  RunOptions whole = options.run;
  RunOptions each = options.run;
  whole.threads = 0;
  (options.count_size ? whole : each).on_progress = nullptr;
  Session session(whole);
  const Topology topology;
  const std::vector<int> counts = thread_counts(options);
  const Effort effort =
      effort_for(options, counts.size() * (options.count_size ? 1 : Workload::kKernels.size()));
  const std::vector<int> cpus = allowed_cpus();
  BenchReport report{.workload = std::string(options.count_size ? kCountName : Workload::kName),
                     .version = version(),
                     .machine = this_machine(),
                     .isa = std::string(session.kernels().isa),
                     .is_pinned = options.pin,
                     .is_quick = options.quick,
                     .label = options.label,
                     .setting = {fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                                 system_name(), governors_of(cpus), topology.has_smt(),
                                 boost_is_allowed(), is_virtual_machine()}};

  std::optional<Workload> workload;
  std::list<Trial> trials;
  const auto add_trials = [&](const Load& load) {
    for (const int threads : counts) {
      trials.emplace_back(load, threads, each, session);
      if (options.pin) trials.back().pin(topology);
    }
  };
  if (options.count_size) {
    add_trials(counting(report.timed.emplace(TimedCount{*options.count_size})));
  } else {
    report.signature = workload.emplace(session, tamper).signature();
    for (const Workload::Kernel kernel : Workload::kKernels) add_trials(walking(*workload, kernel));
  }

  const std::optional<double> stolen_before = stolen_seconds_of(cpus);
  report.round_ends = run_rounds(trials, effort, session);
  if (const std::optional<double> stolen = stolen_seconds_of(cpus); stolen && stolen_before) {
    report.setting.stolen_seconds = std::round(1000 * (*stolen - *stolen_before)) / 1000;
  }
  for (const Trial& trial : trials) report.runs.push_back(trial.result());
  return report;
}

BenchReport bench(const BenchOptions& options) {
  return public_call([&] { return bench(options, std::identity()); });
}

}  // namespace nqueens
