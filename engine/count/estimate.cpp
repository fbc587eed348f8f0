// What a count will cost, from timed pieces of it, and what it will come to. `scripts/trials` tests
// the allowances here against real counts.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/fail.hpp"
#include "engine/board/frozen/symmetry.hpp"
#include "engine/count/monte_carlo.hpp"
#include "engine/count/timing.hpp"
#include "engine/planner/answer.hpp"
#include "engine/run/frozen/shard.hpp"
#include "engine/run/runner.hpp"
#include "engine/run/shares.hpp"
#include "engine/system/clock.hpp"
#include "engine/system/limits.hpp"

namespace nqueens {
namespace {

/// The seconds that one thread would take, and their likely range.
struct Cost {
  explicit Cost(double seconds = 0, double factor = 1)
      : seconds(seconds), least(seconds / factor), most(seconds * factor) {}

  double seconds;
  double least;
  double most;
};

/// However many samples there are, a machine's speed drifts by about this factor.
constexpr double kDriftFactor = 1.35;

/// Two standard errors of the mean, as a share of it. A few samples understate their spread.
double relative_error(const Mean& samples) {
  return static_cast<double>(2 * samples.error() / samples.mean()) *
         (1 + 4 / samples.effective_size());
}

Cost cost_from(const Timings& timings) {
  constexpr double kMostDropped = 1.0 / 3;
  if (timings.seconds.effective_size() < kFewestEffectiveSamples ||
      timings.dropped_share > kMostDropped) {
    fail(Failure::kUnfinished,
         "too little evidence for an estimate after {} samples; give a longer timeout",
         timings.seconds.size());
  }
  return Cost(static_cast<double>(timings.seconds.mean()),
              std::exp(std::hypot(relative_error(timings.seconds), std::log(kDriftFactor),
                                  timings.log_doubt)));
}

/// The estimate of one job, or of a shard of it.
class Estimator {
 public:
  Estimator(const Job& job, std::optional<Shard> shard, u64 seed, Session& session)
      : job_(job),
        units_(shard ? units_of(*shard, *job.plan) : all_units(*job.plan)),
        is_whole_(units_.size() == job.plan->units()),
        seed_(seed),
        session_(session) {}

  [[nodiscard]] std::size_t units() const { return units_.size(); }
  [[nodiscard]] u64 samples() const { return timings_.seconds.size(); }

  /// The share of the work in the longest unit and those linked to it. It may look at only some.
  [[nodiscard]] double longest_share() const {
    constexpr std::size_t kMostLookedAt = 4096;
    if (units_.empty()) return 1;
    double longest = 0;
    for (std::size_t i = 0; i < units(); i += divide_up(units(), kMostLookedAt)) {
      longest = std::max(longest, job_.plan->work_of_unit(units_[i]));
    }
    longest *= job_.plan->facts().linked_units;
    return longest > 0 ? std::min(1.0, longest / UnitList(*job_.plan, units_).work()) : 1;
  }

  /// Pieces miss the set-up that is most of a very short count, and what the tasks of a graph's
  /// search learn from each other. So such counts get a chance to run whole.
  Cost time_within(TimeBudget budget) {
    constexpr double kShortSeconds = 0.3;
    if (units_.empty()) return Cost();
    const bool shares_tables = suits_graph(job_.puzzle);
    const double part = shares_tables ? 0.5 : 1;
    const double start = session_.seconds();
    sample({part * budget.seconds, part * budget.latest});

    // The whole run gets the CPU time that is left, as far as the clock allows at the samples'
    // pace.
    const double spent = timings_.cpu_seconds / session_.threads();
    const double pace = std::clamp(spent / (session_.seconds() - start), 0.1, 1.0);
    const double left =
        std::min(budget.seconds - spent, pace * (budget.latest - session_.seconds()));
    const auto guess = static_cast<double>(timings_.seconds.mean()) / session_.threads();
    const bool is_short = samples() > 0 && guess < std::min(kShortSeconds, left / 2);
    if (left > 0 && (is_short || shares_tables)) {
      if (const auto cost = time_whole(left / pace)) return *cost;
    }
    Cost cost = cost_from(timings_);
    // The pieces then give only an upper bound, and the run that did not end gives the lower.
    if (shares_tables) {
      cost.least = std::min(cost.least, std::max(left, 0.0) * session_.threads());
      cost.most = std::max(cost.most, kDriftFactor * 4 * left * session_.threads());
    }
    return cost;
  }

  /// Of the whole count, also for a shard.
  void add_count(double seconds, Estimate& result) const {
    if (job_.plan->units() == 0) {
      result.has_count = true;
    } else if (!add_monte_carlo(seconds, result) && !add_sampled(result)) {
      result.has_count = exact_.has_value();
      result.count = static_cast<double>(exact_.value_or(0));
    }
  }

 private:
  std::optional<Cost> time_whole(double seconds) {
    constexpr double kShortFactor = 1.6;
    std::atomic<double> cpu_seconds = 0;
    const bool has_ended = session_.attempt(seconds, [&](Session& brief) {
      const Sums sums = Runner(*job_.plan, brief).run(units_, [&](const UnitResult& unit) {
        cpu_seconds += unit.seconds;
      });
      if (is_whole_) exact_ = answer_of(job_, sums.answers()).count;
    });
    return has_ended ? std::optional(Cost(cpu_seconds, kShortFactor)) : std::nullopt;
  }

  /// A search is timed through its sliced plan, whose pieces are short at every size.
  void sample(TimeBudget budget) {
    const std::optional<Job> sliced = in_slices(job_, session_);
    const Plan& plan = sliced ? *sliced->plan : *job_.plan;
    timings_ = time_pieces(plan, sliced ? all_units(plan) : units_, seed_, budget, session_);
    divisor_ = static_cast<double>(plan.facts().divisor);
    if (sliced && !is_whole_) {
      timings_.seconds.scale(UnitList(*job_.plan, units_).work() /
                             job_.plan->work_before(job_.plan->facts().tasks));
    }
  }

  bool add_monte_carlo(double seconds, Estimate& result) const {
    if (!suits_monte_carlo(job_.puzzle) || job_.question.symmetry != Turn::kNone) return false;
    const double end = session_.seconds() + (exact_ ? std::min(seconds, 0.02) : seconds);
    const Approximation all = monte_carlo(job_.puzzle, {.seed = seed_, .end = end}, session_);
    if (!all.log10) return false;
    const auto group = static_cast<double>(group_for(job_.puzzle, job_.question.unique).size());
    const double solutions = std::pow(10, *all.log10);
    // Symmetric solutions make smaller classes. They are at most about the root of all in number.
    const double symmetric = group > 1 ? 2 * std::sqrt(solutions) : 0;
    result.has_count = true;
    result.count = (solutions + symmetric / 2) / group;
    result.count_error = (2 * all.log10_error * std::numbers::ln10 * solutions + symmetric) / group;
    return true;
  }

  /// The pieces of `split` are only timed, and those of a shard or a table are not of the whole.
  bool add_sampled(Estimate& result) const {
    if (exact_ || !is_whole_ || job_.question.by != By::kNothing ||
        job_.row->method == CountMethod::kSplit ||
        timings_.sums.effective_size() < 2 * kFewestEffectiveSamples) {
      return false;
    }
    result.has_count = true;
    result.count = static_cast<double>(timings_.sums.mean()) / divisor_;
    result.count_error = result.count * relative_error(timings_.sums);
    return true;
  }

  const Job& job_;
  std::vector<u32> units_;
  bool is_whole_;
  u64 seed_;
  Session& session_;
  Timings timings_;
  double divisor_ = 1;
  std::optional<Count> exact_;
};

void check_estimable(const CountOptions& options) {
  if (options.double_check || options.cross_check) {
    refuse("an estimate is for one method, so it takes no double check or cross-check");
  }
  if (!options.journal.empty()) refuse("an estimate is for a whole count, so it takes no journal");
  if (options.by == By::kPieces) refuse("an estimate takes one number of pieces, not a range");
  if (options.run.threads > kMaxThreads) {
    refuse("the number of threads must be 1 to {}, not {}", kMaxThreads, options.run.threads);
  }
  if (!(options.run.timeout_seconds.value_or(0) >= 0)) refuse("the timeout must not be negative");
}

Estimate estimate_part(const Problem& problem, std::optional<Shard> shard, CountOptions options) {
  constexpr double kShareForTiming = 0.85;  // The rest is for the Monte Carlo count.
  constexpr double kStartSeconds = 0.005;   // What starting threads and touching memory may add.
  check_estimable(options);
  const double duration = options.run.timeout_seconds.value_or(3);
  const double latest = options.run.timeout_seconds.value_or(10 * duration);
  const int threads = options.run.threads == 0 ? default_threads() : options.run.threads;
  options.run.threads = std::min(threads, default_threads());
  options.run.timeout_seconds = latest + 2 * kSamplingGrace;
  Session session(options.run, options.memory_bytes);
  const ThreadClock planner_clock;
  Job job = make_job(Puzzle(problem), options, session);
  if (shard && options.plan.empty()) {
    job = in_shorter_units(job, session).value_or(std::move(job));  // As its journal will.
  }
  const MemoryBudget memory(threads, options.memory_bytes);
  memory.check_limit(*job.plan);
  const double planning = planner_clock.seconds();

  Estimator estimator(job, shard, options.seed, session);
  const Cost cost = estimator.time_within({kShareForTiming * duration, kShareForTiming * latest});
  const double busy = std::clamp<double>(static_cast<double>(estimator.units()), 1, threads);
  // No run ends before its longest unit, and other threads may stand idle while that one goes on.
  const double longest = estimator.longest_share();
  const double seconds = planning + cost.seconds * std::max(1 / busy, longest);
  const double tail = cost.most * longest * (1 - 1 / busy);
  Estimate result{.seconds = seconds,
                  .memory_bytes = memory.needed_by(*job.plan),
                  .method = job.row->method,
                  .isa = std::string(session.kernels().isa),
                  .threads = threads,
                  .tasks = job.plan->facts().tasks,
                  .samples = estimator.samples(),
                  .plan = std::string(job.row->name),
                  .least_seconds = cost.least / busy,
                  .most_seconds = 2 * planning + cost.most / busy + tail + kStartSeconds,
                  .core_hours = cost.seconds / 3600};
  estimator.add_count(std::min((1 - kShareForTiming) * duration, 1.0), result);
  return result;
}

}  // namespace

Estimate estimate(const Problem& problem, const CountOptions& options) {
  return public_call([&] { return estimate_part(problem, std::nullopt, options); });
}

Estimate estimate_shard(const Problem& problem, Shard shard, const CountOptions& options) {
  return public_call([&] {
    check_exists(shard);
    return estimate_part(problem, shard, options);
  });
}

}  // namespace nqueens
