#include "engine/count/checks.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/board/frozen/symmetry.hpp"
#include "engine/count/counting.hpp"
#include "engine/count/monte_carlo.hpp"
#include "engine/plan/plain.hpp"
#include "engine/planner/answer.hpp"
#include "engine/planner/choice.hpp"
#include "engine/run/recount.hpp"
#include "engine/run/shares.hpp"

namespace nqueens {
namespace {

void check_crossable(const Puzzle& puzzle, const CountOptions& options) {
  if (options.by != By::kNothing) {
    refuse("a cross-check does not go with a table; a double check compares two methods");
  }
  if (options.symmetry != Turn::kNone) refuse("a cross-check does not go with a symmetry");
  if (options.double_check) refuse("choose either a cross-check or a double check");
  if (!options.plan.empty()) refuse("a cross-check chooses its two plans, so it takes no plan");
  if (options.sample == 0) refuse("a cross-check needs a sample of at least 1");
  check_monte_carlo(puzzle, "a cross-check");
  if (options.unique) check_width(puzzle, kMaxCountSize, "a cross-check of unique solutions");
}

/// The plain version is up to this many times as slow.
constexpr u64 kPlainSlowness = 1000;

/// Beside that of the other plan of its method. Only those of `split` measure their work alike.
double work_of(const Job& job) {
  const double work = job.plan->work_before(job.plan->facts().tasks);
  return job.row->method == CountMethod::kSplit && work > 0 ? work : 1;
}

/// The sums of a seeded sample of a plan's units, as the count found them.
class WatchedUnits {
 public:
  WatchedUnits(const Job& job, const CountOptions& options) : job_(job) {
    // This costs at most about one count.
    const u64 usual = std::clamp<u64>(job.plan->units() / kPlainSlowness, 8, 32);
    // A search uses no kernel, so its plain version would only repeat it.
    const u64 size = job.row->method == CountMethod::kSearch ? 0 : options.sample.value_or(usual);
    for (const u32 unit : sample_of(all_units(*job.plan), size, options.seed)) sums_[unit] = 0;
  }

  [[nodiscard]] u64 size() const { return sums_.size(); }

  /// That of counting them plainly, as `work_of` measures it, and at most that of one count.
  [[nodiscard]] double work() const {
    const auto units = static_cast<double>(std::max<u32>(job_.plan->units(), 1));
    return work_of(job_) * std::min(static_cast<double>(size() * kPlainSlowness) / units, 1.0);
  }

  /// From any thread. It changes no key, and each unit comes once, so it needs no lock.
  void watch(const UnitResult& result) {
    if (const auto found = sums_.find(result.unit); found != sums_.end()) {
      found->second = result.sum;
    }
  }

  void check_plainly(Session& session) const {
    std::vector<u32> units;
    units.reserve(sums_.size());
    for (const auto& [unit, sum] : sums_) units.push_back(unit);
    session.begin_stage(UnitList(*job_.plan, units).work());
    for (const auto& [unit, again] : recount(*job_.plan, units, plain_kernels(), session)) {
      if (again == sums_.at(unit)) continue;
      fail(Failure::kCheckFailed,
           "the cross-check failed: unit {} of {} has {}, but the plain version gives {}", unit,
           job_.row->name, to_string(sums_.at(unit)), to_string(again));
    }
  }

 private:
  const Job& job_;
  std::map<u32, Count> sums_;
};

/// Undoes Burnside's lemma, where the count is of classes.
Count all_solutions(const Job& job, Count count, Session& session) {
  const std::vector<Symmetry> group = group_for(job.puzzle, job.question.unique);
  Count all = exact_product(count, group.size());
  for (const Symmetry symmetry : group) {
    const bool fixes_none = count == 0 || (symmetry.is_reflection() && job.puzzle.n() >= 2);
    if (symmetry == kIdentity || fixes_none) continue;
    all -= run_plan(*fixed_points(job.puzzle, symmetry, session), session);
  }
  return all;
}

}  // namespace

CountResult double_checked(const Problem& problem, const CountOptions& options, Session& session) {
  if (options.symmetry != Turn::kNone || options.by == By::kPieces) {
    refuse("a double check needs two methods, and only one counts a symmetry or a range of pieces");
  }
  Counting counting(problem, options, session);
  const Job& job = counting.job();
  const Job other = counting.job_by(second_method(job.puzzle, job.row->method));
  const Testimony first{to_string(job.row->method), counting.sum_of(job).answers()};
  check_agreement("the double check", first,
                  {to_string(other.row->method), counting.sum_of(other).answers()});
  return counting.result(first.entries);
}

CountResult cross_checked(const Problem& problem, const CountOptions& options, Session& session) {
  // The plans of `split` have the least in common, and up to this size they are quick on any board.
  constexpr int kAlwaysSplit = 16;
  check_crossable(Puzzle(problem), options);
  CountOptions chosen = options;
  if (options.method == CountMethod::kAuto && problem.n <= kAlwaysSplit) {
    chosen.method = CountMethod::kSplit;
  }
  Counting counting(problem, chosen, session);
  const Job& job = counting.job();
  const Job other = counting.job_by(job.row->method, job.row->partner);

  // The plain version is slow, so it gets the plan with the smaller units.
  const Job& finer = job.plan->units() > other.plan->units() ? job : other;
  WatchedUnits watched(finer, options);
  const double all_work = work_of(job) + work_of(other) + watched.work();
  double begun = 0;
  const auto begin = [&](double work) {
    session.narrow_progress(begun / all_work, (begun + work) / all_work);
    begun += work;
  };
  const auto testify = [&](const Job& each) -> Testimony {
    begin(work_of(each));
    const auto watch = [&](const UnitResult& result) {
      if (&each == &finer) watched.watch(result);
    };
    return {each.row->name, counting.sum_of(each, {.watch = watch}).answers()};
  };
  const Testimony first = testify(job);
  const Testimony second = testify(other);
  begin(watched.work());
  watched.check_plainly(session);
  begin(0);
  check_agreement("the cross-check", first, second);

  // The runs grow with the count, and stay a small part of its cost.
  const u64 runs = std::clamp<u64>(other.plan->facts().tasks / 4, 100, 200'000);
  const Approximation estimate = check_against_estimate(
      all_solutions(job, first.entries.front(), session), runs, [&](u64 size) {
        return monte_carlo(job.puzzle, {.seed = options.seed + size, .runs = size}, session);
      });
  CountResult result = counting.result(first.entries);
  result.cross_check = {.plans = {result.plan, std::string(other.row->name)},
                        .plain_units = watched.size(),
                        .log10 = estimate.log10,
                        .log10_error = estimate.log10_error};
  if (other.row == job.row) result.cross_check->plans.pop_back();
  return result;
}

Approximation check_against_estimate(Count count, u64 runs,
                                     const std::function<Approximation(u64 runs)>& approximate) {
  const auto is_within = [&](const Approximation& estimate, double errors) {
    if (count == 0) return !estimate.met_solution;
    return !estimate.log10 || std::abs(*estimate.log10 - std::log10(static_cast<double>(count))) <=
                                  errors * estimate.log10_error;
  };
  if (const Approximation first = approximate(runs); is_within(first, 4)) return first;
  // Chance must not fail a right count, so a far larger estimate decides.
  const Approximation second = approximate(30 * runs);
  if (is_within(second, 6)) return second;
  fail(Failure::kCheckFailed, "the cross-check failed: both plans gave {} solutions, but {}",
       to_string(count),
       count == 0 ? "a random search met one"
                  : fmt::format("the estimate is {:.6g}", std::pow(10, second.log10.value_or(0))));
}

}  // namespace nqueens
