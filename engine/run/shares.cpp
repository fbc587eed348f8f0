#include "engine/run/shares.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace nqueens {
namespace {

std::size_t heavy_units(const Plan& plan, std::span<const u32> units) {
  const u64 first_light = plan.facts().first_light_task.value_or(plan.facts().tasks);
  const auto is_heavy = [&](u32 unit) { return plan.first_task(unit) < first_light; };
  return std::ranges::partition_point(units, is_heavy) - units.begin();
}

}  // namespace

UnitList::UnitList(const Plan& plan, std::span<const u32> units) : plan_(plan), units_(units) {
  for (std::size_t first = 0, last = 0; first < units.size(); first = ++last) {
    while (last + 1 < units.size() && units[last + 1] == units[last] + 1) ++last;
    const TaskRange tasks{plan.first_task(units[first]), plan.first_task(units[last] + 1)};
    stretches_.push_back(tasks);
    work_before_.push_back(
        work() + std::max(plan.work_before(tasks.end) - plan.work_before(tasks.first), 0.0));
  }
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

Shares::Shares(const Plan& plan, std::span<const u32> units)
    : heavy_(plan, units.first(heavy_units(plan, units))),
      light_(plan, units.subspan(heavy_units(plan, units))) {}

std::vector<u32> Shares::of(std::size_t thread, std::size_t threads) const {
  std::vector<u32> share;
  for (const UnitList* list : {&heavy_, &light_}) {
    std::ranges::copy(list->part(thread, threads), std::back_inserter(share));
  }
  return share;
}

/// With only a few units a thread, a long one that starts late costs more than the set-up that
/// neighbours would share. So the longest go first.
std::optional<std::vector<u32>> queue_of(const Plan& plan, std::span<const u32> units,
                                         std::size_t threads) {
  constexpr std::size_t kFewUnits = 12;  // About where the two ways tie in the simulation.
  if (plan.facts().lengths != UnitLengths::kEven) return std::vector(units.begin(), units.end());
  const bool are_few = threads > 1 && units.size() < kFewUnits * threads;
  if (!are_few || plan.facts().linked_units > 1) return std::nullopt;
  std::vector queue(units.begin(), units.end());
  std::ranges::sort(queue, {}, [&](u32 unit) { return std::pair(-plan.work_of_unit(unit), unit); });
  return queue;
}

}  // namespace nqueens
