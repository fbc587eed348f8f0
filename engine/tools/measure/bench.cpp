// Times the workload. A sample is a whole number of workloads for each thread, so every thread
// count is kept equally busy. A round takes one sample of each kernel on each number of threads, so
// that the samples of all are spread over the whole run, and drift falls on all alike.
#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <list>

#include "engine/base/fail.hpp"
#include "engine/system/limits.hpp"
#include "engine/system/setting.hpp"
#include "engine/tools/measure/loads.hpp"
#include "engine/tools/measure/pinning.hpp"
#include "engine/tools/measure/samples.hpp"

namespace nqueens {
namespace {

struct Effort {
  std::size_t rounds;  ///< The fewest.
  double sample_seconds;
  double seconds = 0;  ///< Rounds go on for this long.
};

Effort effort_for(const BenchOptions& options, std::size_t trials) {
  constexpr Effort kFull{.rounds = 15, .sample_seconds = 0.2};
  constexpr Effort kQuick{.rounds = 5, .sample_seconds = 0.05};
  if (!options.duration_seconds) return options.quick ? kQuick : kFull;
  const double seconds = *options.duration_seconds;
  if (!(seconds > 0) || !std::isfinite(seconds)) refuse("the duration must be above 0");
  // A long run takes longer samples, so that its result stays small.
  constexpr double kRounds = 100;
  constexpr double kLongestSample = 600;
  const double sample_seconds = seconds / kRounds / static_cast<double>(trials);
  return {3, std::clamp(sample_seconds, kQuick.sample_seconds, kLongestSample), seconds};
}

std::vector<int> thread_counts(const BenchOptions& options) {
  std::vector<int> counts =
      options.threads.empty() ? std::vector{1, default_threads()} : options.threads;
  std::ranges::sort(counts);
  counts.erase(std::ranges::unique(counts).begin(), counts.end());
  if (counts.front() < 1) {
    refuse("the number of threads must be 1 to {}, not {}", kMaxThreads, counts.front());
  }
  return counts;
}

/// What all the trials of a benchmark share.
struct Rig {
  const Workload& workload;
  const Poll& poll;
  double usable_cpus;
};

/// One kernel on one number of threads.
class Trial {
 public:
  Trial(Workload::Kernel kernel, int threads, const RunOptions& run)
      : kernel_(kernel),
        session_({.threads = threads, .isa = run.isa, .on_warning = run.on_warning}) {}

  void pin(const Topology& topology) { pinning_.emplace(session_, topology); }

  /// Also sets how many workloads make a sample.
  void warm_up(const Rig& rig, double sample_seconds) {
    repeats_ = std::max(1.0, std::round(sample_seconds / time(rig).seconds));
  }

  void sample(const Rig& rig) {
    const double threads = session_.threads();
    const double nodes = static_cast<double>(rig.workload.signature()) * repeats_ * threads;
    const Timing timing = time(rig);
    samples_.push_back(nodes / timing.seconds);
    const double due_seconds = timing.seconds * std::min(threads, rig.usable_cpus);
    waits_.push_back(std::clamp(1 - timing.cpu_seconds / due_seconds, 0.0, 0.99));
  }

  [[nodiscard]] BenchRun result() const {
    return {.kernel = std::string(to_string(kernel_)),
            .threads = session_.threads(),
            .nodes_per_second = median(samples_),
            .spread = spread(samples_),
            .samples = samples_,
            .waiting = median(waits_)};
  }

 private:
  struct Timing {
    double seconds;
    double cpu_seconds;
  };

  Timing time(const Rig& rig) {
    const std::size_t tasks = rig.workload.tasks();
    const auto workloads = static_cast<std::size_t>(repeats_) * session_.threads();
    const std::clock_t cpu_start = std::clock();
    const Stopwatch clock;
    session_.for_each_index(workloads * tasks, [&](std::size_t index) {
      rig.poll();
      rig.workload.walk(kernel_, index % tasks);
    });
    const double seconds = clock.seconds();
    if (pinning_) pinning_->check();
    return {seconds, static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC};
  }

  Workload::Kernel kernel_;
  Session session_;
  std::optional<Pinning> pinning_;
  double repeats_ = 1;
  std::vector<double> samples_;
  std::vector<double> waits_;
};

/// Returns the time at the end of each round.
std::vector<double> run_rounds(std::list<Trial>& trials, const Rig& rig, Effort effort,
                               Session& session) {
  session.begin_stage(1);
  for (Trial& trial : trials) trial.warm_up(rig, effort.sample_seconds);
  const auto fewest_samples = static_cast<double>(effort.rounds * trials.size());
  std::vector<double> ends;
  // The last round is the one that ends nearest to the time that was asked for.
  while (ends.size() < effort.rounds ||
         ends.back() + (ends.back() - ends[ends.size() - 2]) / 2 < effort.seconds) {
    for (Trial& trial : trials) {
      const Stopwatch clock;
      trial.sample(rig);
      session.advance(effort.seconds > 0 ? clock.seconds() / effort.seconds : 1 / fewest_samples);
    }
    ends.push_back(session.seconds());
  }
  return ends;
}

}  // namespace

BenchReport bench(const BenchOptions& options, const Workload::Tamper& tamper) {
  RunOptions run = options.run;
  run.threads = 0;
  Session session(run);
  const Topology topology;
  std::list<Trial> trials;
  for (const Workload::Kernel kernel : Workload::kKernels) {
    for (const int threads : thread_counts(options)) {
      trials.emplace_back(kernel, threads, run);
      if (options.pin) trials.back().pin(topology);
    }
  }
  const Effort effort = effort_for(options, trials.size());
  const Workload workload(session, tamper);

  const std::vector<int> cpus = allowed_cpus();
  BenchReport report{.workload = std::string(Workload::kName),
                     .signature = workload.signature(),
                     .version = version(),
                     .machine = this_machine(),
                     .isa = std::string(session.kernels().isa),
                     .is_pinned = options.pin,
                     .is_quick = options.quick,
                     .label = options.label,
                     .setting = {fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                                 system_name(), governors_of(cpus), topology.has_smt(),
                                 boost_is_allowed(), is_virtual_machine()}};
  const auto cpu_count = static_cast<double>(cpus.size());
  const Rig rig{workload, session.poll(),
                std::min(cpu_count, report.machine.cpu_quota.value_or(cpu_count))};
  const std::optional<double> stolen_before = stolen_seconds_of(cpus);
  report.round_ends = run_rounds(trials, rig, effort, session);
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
