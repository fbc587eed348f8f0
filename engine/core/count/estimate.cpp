// Estimates a count by timing random tasks, each drawn in proportion to its expected work.
#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "engine/core/fail.hpp"
#include "engine/core/job/job.hpp"

namespace nqueens {
namespace {

/// Independent estimates of one total.
class Estimates {
 public:
  void add(double value) {
    ++size_;
    sum_ += value;
    squares_ += value * value;
  }

  [[nodiscard]] u64 size() const { return static_cast<u64>(size_); }
  [[nodiscard]] double mean() const { return size_ == 0 ? 0 : sum_ / size_; }

  /// Two standard errors of the mean. With one value, the value itself.
  [[nodiscard]] double error() const {
    if (size_ < 2) return mean();
    return 2 * std::sqrt(std::max(0.0, squares_ - sum_ * mean()) / (size_ - 1) / size_);
  }

 private:
  double size_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

struct TimeIsUp {};

struct Totals {
  double seconds = 0;
  double sum = 0;
  bool is_modelled = false;
};

class Sampler {
 public:
  Sampler(const Plan& plan, const kernels::Kernels& kernels, const Poll& poll, u64 seed)
      : plan_(plan), workers_{plan.worker(kernels, poll)}, random_(seed) {
    if (!plan.facts().subtracted.empty()) workers_[1] = plan.worker(kernels, poll);
  }

  /// What the whole plan would come to. The two sides of a difference are sampled apart, since one
  /// task from either side would say little about the answer.
  Totals sample() {
    const TaskRange subtracted = plan_.facts().subtracted;
    const double start = plan_.work_before(subtracted.first);
    const double gap = plan_.work_before(subtracted.end) - start;
    const double rest = plan_.work_before(plan_.facts().tasks) - gap;
    const double point = random_below(rest);
    const Totals added = sample(task_at(point < start ? point : point + gap), rest);
    if (subtracted.empty()) return added;
    const Totals less = sample(task_at(start + random_below(gap)), gap);
    return {added.seconds + less.seconds, added.sum - less.sum,
            added.is_modelled || less.is_modelled};
  }

 private:
  double random_below(double end) {
    return std::uniform_real_distribution<double>(0, end)(random_);
  }

  /// What this much work would come to, if it were all like the task.
  Totals sample(u64 task, double work) {
    Worker& worker = *workers_[plan_.facts().subtracted.contains(task) ? 1 : 0];
    const Stopwatch clock;
    const Sample piece = worker.sample(task, random_);
    const double scale =
        piece.parts * work / (plan_.work_before(task + 1) - plan_.work_before(task));
    return {piece.seconds.value_or(clock.seconds()) * scale, static_cast<double>(piece.sum) * scale,
            piece.is_modelled};
  }

  [[nodiscard]] u64 task_at(double work) const {
    u64 low = 0;
    for (u64 high = plan_.facts().tasks; high - low > 1;) {
      const u64 middle = low + (high - low) / 2;
      (plan_.work_before(middle) <= work ? low : high) = middle;
    }
    return low;
  }

  const Plan& plan_;

  /// Each side of a difference has its own, since a change of term would add set-up to the times.
  std::array<std::unique_ptr<Worker>, 2> workers_;
  std::mt19937_64 random_;
};

}  // namespace

Estimate estimate(const Problem& problem, const CountOptions& options) {
  // Timings drift by about this much between runs, however many samples there are.
  constexpr double kDrift = 0.1;
  // A model that scales pieces up errs alike for all of them. It has been out by a factor of two.
  constexpr double kModelError = 0.9;
  constexpr u64 kEnoughRounds = 4;
  if (options.double_check) refuse("an estimate is for one method, so it takes no double check");
  if (!options.journal.empty()) refuse("an estimate is for a whole count, so it takes no journal");
  if (options.by != By::kNothing) refuse("an estimate is for one count, so it takes no table");
  const double duration = options.run.timeout_seconds.value_or(3);
  // Samples under way at the end may finish: dropping them would favour the short ones.
  const double grace = 0.8;
  RunOptions run = options.run;
  run.timeout_seconds = duration + grace;
  Session session(run, options.memory_bytes);
  const Job job = make_job(Puzzle(problem), options, session);
  const Plan& plan = *job.plan;
  session.memory().check(plan);

  Estimates seconds;
  Estimates sums;
  double modelled_seconds = 0;  // The sum of the samples that a model scaled.
  const Poll poll = [&] {
    if (session.seconds() > duration + grace * 0.9) throw TimeIsUp();
    session.poll()();
  };
  session.for_each_index(plan.facts().tasks == 0 ? 0 : session.threads(), [&](std::size_t thread) {
    Sampler sampler(plan, session.kernels(), poll, thread);
    try {
      for (bool wants_more = true; wants_more;) {
        poll();
        const Totals totals = sampler.sample();
        session.exclusively([&] {
          seconds.add(totals.seconds);
          if (totals.is_modelled) modelled_seconds += totals.seconds;
          sums.add(totals.sum / static_cast<double>(plan.facts().divisor));
          const bool is_exhausted = sums.size() > 1000 + kEnoughRounds * plan.facts().tasks;
          wants_more = session.seconds() < duration && !is_exhausted;
        });
      }
    } catch (const TimeIsUp&) {
      return;
    }
  });
  if (sums.size() == 0 && plan.facts().tasks != 0) {
    fail(Failure::kUnfinished, "no task ended in the time for sampling; give a longer timeout");
  }
  const double modelled = modelled_seconds / std::max(static_cast<double>(sums.size()), 1.0);
  const double threads = std::clamp<double>(plan.units(), 1, session.threads());
  return {
      .seconds = seconds.mean() / threads,
      .seconds_error =
          std::hypot(seconds.error(), kDrift * seconds.mean(), kModelError * modelled) / threads,
      .count = std::max(sums.mean(), 0.0),
      .count_error = sums.error(),
      .memory_bytes = session.memory().needed_by(plan),
      .method = job.planner->method,
      .isa = std::string(session.kernels().isa),
      .threads = session.threads(),
      .tasks = plan.facts().tasks,
      .samples = sums.size(),
      .plan = std::string(job.planner->name)};
}

}  // namespace nqueens
