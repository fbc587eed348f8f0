#include "engine/run/runner.hpp"

#include <algorithm>
#include <numeric>

#include "engine/fail.hpp"

namespace nqueens {

Count Runner::run_unit(u32 unit) {
  std::unique_ptr<Worker>& worker = workers_.local();
  if (!worker) worker = plan_.worker(kernels_, session_.poll());
  Count sum = 0;
  const u64 end = plan_.first_task(unit + 1);
  for (u64 task = plan_.first_task(unit); task < end; ++task) {
    session_.poll()();
    sum = exact_sum(sum, worker->run(task));
  }
  return sum;
}

// A thread works through neighbouring units, which share set-up, and a thief takes the largest
// stretch left. Each theft costs that set-up again, so threads start from equal shares.
Count Runner::run(std::span<const u32> units, const UnitSink& sink) {
  tbb::enumerable_thread_specific<Count> totals(0);
  session_.for_each_index(equal_shares(plan_, units, session_.threads()), [&](std::size_t index) {
    const u32 unit = units[index];
    const Count sum = run_unit(unit);
    if (sink) sink({unit, sum, kernels_.isa});
    session_.advance(plan_.work_of_unit(unit));
    Count& total = totals.local();
    total = exact_sum(total, sum);
  });
  return std::accumulate(totals.begin(), totals.end(), Count{0}, exact_sum);
}

std::vector<u32> all_units(const Plan& plan) {
  std::vector<u32> units(plan.units());
  std::iota(units.begin(), units.end(), 0);
  return units;
}

double work_of(const Plan& plan, std::span<const u32> units) {
  double work = 0;
  for (std::size_t first = 0, last = 0; first < units.size(); first = ++last) {
    while (last + 1 < units.size() && units[last + 1] == units[last] + 1) ++last;
    work += plan.work_before(plan.first_task(units[last] + 1)) -
            plan.work_before(plan.first_task(units[first]));
  }
  return work;
}

std::vector<std::size_t> equal_shares(const Plan& plan, std::span<const u32> units, int threads) {
  // Two points a thread are enough to follow the work, and cost little before the threads start.
  const std::size_t step = 1 + units.size() / (2 * static_cast<std::size_t>(threads) + 64);
  std::vector<double> work_before{0};
  for (std::size_t first = 0; first < units.size(); first += step) {
    work_before.push_back(
        work_before.back() +
        work_of(plan, units.subspan(first, std::min(step, units.size() - first))));
  }
  std::vector<std::size_t> starts{0};
  for (int share = 1; share < threads && work_before.back() > 0; ++share) {
    const double wanted = work_before.back() * share / threads;
    const auto after = std::ranges::upper_bound(work_before, wanted);
    const double within = (wanted - after[-1]) / (*after - after[-1]);
    const double place = static_cast<double>(after - work_before.begin() - 1) + within;
    starts.push_back(
        std::min(units.size(), static_cast<std::size_t>(place * static_cast<double>(step))));
  }
  starts.push_back(units.size());
  return starts;
}

Count run_plan(const Plan& plan, Session& session) {
  session.begin_stage(plan.work_before(plan.facts().tasks));
  return plan.answer(Runner(plan, session).run(all_units(plan)));
}

}  // namespace nqueens
