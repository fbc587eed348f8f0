#include "engine/tools/measure/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/system/clock.hpp"
#include "engine/system/limits.hpp"
#include "engine/tools/measure/samples.hpp"
#include "kernels/cycles.hpp"

namespace nqueens {

Trial::Trial(Load load, int threads, const RunOptions& run, Session& whole)
    : load_(std::move(load)),
      whole_(whole),
      session_({.threads = threads,
                .isa = run.isa,
                .on_progress = run.on_progress,
                .on_warning = run.on_warning}),
      usable_cpus_(std::min({static_cast<double>(session_.threads()),
                             static_cast<double>(allowed_cpus().size()),
                             cpu_quota().value_or(kMaxThreads)})) {
  constexpr double kPollPeriod = 0.02;
  session_.add_chore(this, kPollPeriod, whole.poll());
}

void Trial::sample(double seconds) {
  constexpr double kNeedsNoWarming = 1;
  constexpr double kGlance = 0.001;
  constexpr double kLookForOthers = 0.03;
  double amount = 0;
  const auto work = [&] { amount = load_.run(session_, std::max<std::size_t>(repeats_, 1)); };
  Timing timing = time(work);
  if (repeats_ == 0) {
    repeats_ = std::max<std::size_t>(std::lround(seconds / timing.seconds), 1);
    if (timing.seconds < kNeedsNoWarming) timing = time(work);
  }
  const Timing spin =
      time([&] { measure_clock(load_.keeps_threads_busy ? kGlance : kLookForOthers); });
  speeds_.push_back(amount / timing.seconds);
  waits_.push_back(load_.keeps_threads_busy ? timing.waiting : spin.waiting);
}

BenchRun Trial::result() const {
  return {.kernel = std::string(load_.name),
          .threads = session_.threads(),
          .nodes_per_second = median(speeds_),
          .spread = spread(speeds_),
          .samples = speeds_,
          .waiting = median(waits_),
          .gigahertz = median(clocks_)};
}

Trial::Timing Trial::time(const std::function<void()>& work) {
  whole_.poll()();
  const auto cpu_start = process_cpu_time();
  const Stopwatch clock;
  work();
  const double seconds = clock.seconds();
  const double cpu_seconds = std::chrono::duration<double>(process_cpu_time() - cpu_start).count();
  if (pinning_) pinning_->check();
  return {seconds, std::clamp(1 - cpu_seconds / (seconds * usable_cpus_), 0.0, 0.99)};
}

/// Keeps every thread busy for so long, and notes the speed of each at the end.
void Trial::measure_clock(double seconds) {
  const Stopwatch clock;
  session_.for_each_thread([&](std::size_t /*thread*/) {
    double speed = kernels::gigahertz();
    while (clock.seconds() < seconds) speed = kernels::gigahertz();
    session_.exclusively([&] { clocks_.push_back(speed); });
  });
}

// The last round is the one that ends nearest to the time that was asked for.
std::vector<double> run_rounds(std::list<Trial>& trials, const Effort& effort, Session& whole) {
  whole.begin_stage(1);
  const auto fewest_samples = static_cast<double>(effort.rounds * trials.size());
  std::vector<double> ends;
  const auto wants_another = [&](double round) {
    if (ends.size() < effort.rounds && ends.back() < effort.most_seconds) return true;
    return ends.back() + round / 2 < effort.seconds;
  };
  for (double round = 0; ends.empty() || wants_another(round);) {
    const Stopwatch clock;
    for (Trial& trial : trials) {
      const Stopwatch own;
      trial.sample(effort.sample_seconds);
      whole.advance(effort.seconds > 0 ? own.seconds() / effort.seconds : 1 / fewest_samples);
    }
    round = clock.seconds();
    ends.push_back(whole.seconds());
  }
  return ends;
}

}  // namespace nqueens
