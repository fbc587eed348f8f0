#include "engine/count/checks.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/board/frozen/symmetry.hpp"
#include "engine/count/counting.hpp"
#include "engine/count/monte_carlo.hpp"
#include "engine/plan/plain.hpp"
#include "engine/planner/choice.hpp"
#include "engine/run/recount.hpp"
#include "engine/run/shares.hpp"

namespace nqueens {
namespace {

/// The units of the first are small enough for the plain version at every size.
constexpr std::array<std::string_view, 2> kCrossPlans{"split/1", "split/2"};

void check_crossable(const Problem& problem, const CountOptions& options) {
  constexpr std::string_view kAdvice = "a double check compares two methods";
  if (options.by != By::kNothing) refuse("a cross-check does not go with a table; {}", kAdvice);
  if (options.method != CountMethod::kAuto && options.method != CountMethod::kSplit) {
    refuse("a cross-check does not go with a method other than split; {}", kAdvice);
  }
  if (options.symmetry != Turn::kNone) refuse("a cross-check does not go with a symmetry");
  if (options.double_check) refuse("choose either a cross-check or a double check");
  if (!options.plan.empty()) refuse("a cross-check counts under both plans, so it takes no plan");
  if (options.sample == 0) refuse("a cross-check needs a sample of at least 1");
  check_monte_carlo(Puzzle(problem), "a cross-check");
}

/// The sums of a seeded sample of a plan's units, as the count found them.
class WatchedUnits {
 public:
  WatchedUnits(const Plan& plan, const CountOptions& options) : plan_(plan) {
    // The plain version is up to a thousand times as slow, so this costs at most about one count.
    const u64 usual = std::clamp<u64>(plan.units() / 1000, 8, 32);
    for (const u32 unit :
         sample_of(all_units(plan), options.sample.value_or(usual), options.seed)) {
      sums_[unit] = 0;
    }
  }

  [[nodiscard]] u64 size() const { return sums_.size(); }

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
    session.begin_stage(UnitList(plan_, units).work());
    for (const auto& [unit, again] : recount(plan_, units, plain_kernels(), session)) {
      if (again == sums_.at(unit)) continue;
      fail(Failure::kCheckFailed,
           "the cross-check failed: unit {} of {} has {}, but the plain version gives {}", unit,
           kCrossPlans.front(), to_string(sums_.at(unit)), to_string(again));
    }
  }

 private:
  const Plan& plan_;
  std::map<u32, Count> sums_;
};

/// Undoes Burnside's lemma, where the count is of classes.
Count all_solutions(const Job& job, Count count, Session& session) {
  const std::vector<Symmetry> group = group_for(job.puzzle, job.question.unique);
  Count all = exact_product(count, group.size());
  for (const Symmetry symmetry : group) {
    const bool fixes_none = count == 0 || (symmetry.is_reflection() && job.puzzle.n() >= 2);
    if (symmetry == kIdentity || fixes_none) continue;
    all -= run_plan(*fixed_points_plan(job.puzzle, symmetry, session), session);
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
  const Job other = counting.job_by(second_method(job.puzzle, job.planner->method));
  const Testimony first{to_string(job.planner->method), counting.sum_of(job).answers()};
  check_agreement("the double check", first,
                  {to_string(other.planner->method), counting.sum_of(other).answers()});
  return counting.result(first.entries);
}

CountResult cross_checked(const Problem& problem, const CountOptions& options, Session& session) {
  check_crossable(problem, options);
  CountOptions chosen = options;
  chosen.plan = kCrossPlans.back();
  Counting counting(problem, chosen, session);
  const Job& job = counting.job();
  const Job other = counting.job_by(CountMethod::kSplit, kCrossPlans.front());

  const Testimony first{job.planner->name, counting.sum_of(job).answers()};
  WatchedUnits watched(*other.plan, options);
  const Sums second = counting.sum_of(other, {.watch = [&](const auto& r) { watched.watch(r); }});
  watched.check_plainly(session);
  check_agreement("the cross-check", first, {other.planner->name, second.answers()});

  // The runs grow with the count, and stay a small part of its cost.
  const u64 runs = std::clamp<u64>(other.plan->facts().tasks / 4, 100, 200'000);
  const Approximation estimate = check_against_estimate(
      all_solutions(job, first.entries.front(), session), runs, [&](u64 size) {
        return monte_carlo(job.puzzle, {.seed = options.seed + size, .runs = size}, session);
      });
  CountResult result = counting.result(first.entries);
  result.cross_check = {.plans = {result.plan, std::string(other.planner->name)},
                        .plain_units = watched.size(),
                        .log10 = estimate.log10,
                        .log10_error = estimate.log10_error};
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
