// Times the workload. A sample is a whole number of workloads for each thread, so every thread
// count is kept equally busy. Samples of all runs take turns, so that drift falls on all alike.
#include <algorithm>
#include <cmath>
#include <list>

#include "engine/core/fail.hpp"
#include "engine/core/system/limits.hpp"
#include "engine/extras/measure/loads.hpp"
#include "engine/extras/measure/pinning.hpp"
#include "engine/extras/measure/samples.hpp"

namespace nqueens {
namespace {

struct Effort {
  int samples;
  double sample_seconds;
};

constexpr Effort kFull{.samples = 9, .sample_seconds = 0.4};
constexpr Effort kQuick{.samples = 3, .sample_seconds = 0.1};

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

/// One kernel on one number of threads.
class Trial {
 public:
  Trial(Workload::Kernel kernel, int threads, const BenchOptions& options)
      : kernel_(kernel),
        pins_(options.pin),
        session_(
            {.threads = threads, .isa = options.run.isa, .on_warning = options.run.on_warning}) {}

  /// Also sets how many workloads make a sample.
  void warm_up(const Workload& workload, const Workload::Walk& walk, const Poll& poll,
               Effort effort) {
    repeats_ = std::max(1.0, std::round(effort.sample_seconds / time(workload, walk, poll)));
  }

  void sample(const Workload& workload, const Workload::Walk& walk, const Poll& poll) {
    const double nodes = static_cast<double>(workload.signature()) * repeats_ * session_.threads();
    samples_.push_back(nodes / time(workload, walk, poll));
  }

  [[nodiscard]] BenchRun result() const {
    return {std::string(to_string(kernel_)), session_.threads(), median(samples_), spread(samples_),
            samples_};
  }

 private:
  double time(const Workload& workload, const Workload::Walk& walk, const Poll& poll) {
    std::optional<Pinning> pinning;
    if (pins_) pinning.emplace(session_, topology_);
    const Stopwatch clock;
    const auto workloads = static_cast<std::size_t>(repeats_) * session_.threads();
    session_.for_each_index(workloads * workload.tasks(), [&](std::size_t index) {
      poll();
      static_cast<void>(workload.checked(walk, kernel_, index % workload.tasks()));
    });
    const double seconds = clock.seconds();
    if (pinning) pinning->check();
    return seconds;
  }

  Workload::Kernel kernel_;
  bool pins_;
  Topology topology_;
  Session session_;
  double repeats_ = 1;
  std::vector<double> samples_;
};

}  // namespace

BenchReport bench(const BenchOptions& options, const Tamper& tamper) {
  const Effort effort = options.quick ? kQuick : kFull;
  const std::vector<int> counts = thread_counts(options);
  RunOptions run = options.run;
  run.threads = 0;
  Session session(run);
  std::list<Trial> trials;
  for (const Workload::Kernel kernel : {Workload::kScalar, Workload::kVector}) {
    for (const int threads : counts) trials.emplace_back(kernel, threads, options);
  }
  Workload workload;
  const Workload::Walk walk = tamper(workload.walk_with(session.kernels()));
  workload.calibrate(walk, session);

  session.begin_stage(static_cast<double>(trials.size()) * effort.samples);
  for (Trial& trial : trials) trial.warm_up(workload, walk, session.poll(), effort);
  for (int round = 0; round < effort.samples; ++round) {
    for (Trial& trial : trials) {
      trial.sample(workload, walk, session.poll());
      session.advance(1);
    }
  }
  BenchReport report{
      std::string(Workload::kName),       workload.signature(), version(),    this_machine(),
      std::string(session.kernels().isa), options.pin,          options.quick};
  for (const Trial& trial : trials) report.runs.push_back(trial.result());
  return report;
}

BenchReport bench(const BenchOptions& options) { return bench(options, std::identity()); }

}  // namespace nqueens
