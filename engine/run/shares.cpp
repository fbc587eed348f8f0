#include "engine/run/shares.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/fail.hpp"

namespace nqueens {

UnitList::UnitList(const Plan& plan, std::span<const u32> units) : plan_(plan), units_(units) {
  for (std::size_t first = 0, last = 0; first < units.size(); first = ++last) {
    while (last + 1 < units.size() && units[last + 1] == units[last] + 1) ++last;
    const TaskRange tasks{plan.first_task(units[first]), plan.first_task(units[last] + 1)};
    stretches_.push_back(tasks);
    work_before_.push_back(work() + std::max(Portion::of(plan, tasks).work, 0.0));
  }
}

double UnitList::share_after_gaps() const {
  u64 tasks = 0;
  for (const TaskRange& stretch : stretches_) tasks += stretch.end - stretch.first;
  return static_cast<double>(stretches_.size()) / static_cast<double>(tasks);
}

/// Never falls as `share` rises, even if rounding makes the work fall: where two searches part, the
/// one for more work takes the later half. So the parts cover every unit once.
u64 UnitList::task_at(double share) const {
  const double done = share * work();
  const auto before = std::upper_bound(work_before_.begin(), work_before_.end() - 1, done) - 1;
  auto [task, end] = stretches_[before - work_before_.begin()];
  const double wanted = plan_.work_before(task) + (done - *before);
  while (end - task > 1) {
    const u64 middle = std::midpoint(task, end);
    (plan_.work_before(middle) <= wanted ? task : end) = middle;
  }
  return task;
}

std::span<const u32> UnitList::part(std::size_t index, std::size_t parts) const {
  const auto start_of = [&](std::size_t part) {
    if (part == 0) return units_.begin();
    if (part == parts || units_.empty()) return units_.end();
    const u64 task = task_at(static_cast<double>(part) / static_cast<double>(parts));
    return std::ranges::partition_point(
        units_, [&](u32 unit) { return plan_.first_task(unit + 1) <= task; });
  };
  return {start_of(index), start_of(index + 1)};
}

Count Portion::count(Worker& worker, const Poll& poll) const {
  Count sum = 0;
  for (u64 task = tasks.first; task < tasks.end; ++task) {
    poll();
    sum = exact_sum(sum, part.count == 1 ? worker.run(task) : worker.run_part(task, part));
  }
  return sum;
}

// Each cut repeats some work, so a portion stays whole if it should end well before the work runs
// out. For the same reason a part takes longer than its share of the work. Both numbers were
// chosen by the simulation in bench/scaling.cpp.
std::optional<std::array<Portion, 2>> Portion::halves(const Plan& plan, double waiting,
                                                      std::size_t threads) const {
  constexpr double kMargin = 1.5;
  constexpr double kGrowthWithParts = 0.3;
  const double expected = work * std::pow(part.count, kGrowthWithParts);
  if (threads == 1 || kMargin * expected * static_cast<double>(threads) <= waiting) {
    return std::nullopt;
  }
  if (tasks.end - tasks.first > 1) {
    const u64 middle = std::midpoint(tasks.first, tasks.end);
    return std::array{of(plan, {tasks.first, middle}), of(plan, {middle, tasks.end})};
  }
  if (2 * part.count > plan.most_parts(tasks.first)) return std::nullopt;
  return std::array{Portion{tasks, {2 * part.index, 2 * part.count}, work / 2},
                    Portion{tasks, {2 * part.index + 1, 2 * part.count}, work / 2}};
}

}  // namespace nqueens
