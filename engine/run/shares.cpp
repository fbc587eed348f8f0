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

UnitList::UnitList(const Plan& plan, std::span<const u32> units)
    : plan_(plan), units_(units), series_{{0, 0}} {
  for (std::size_t first = 0, last = 0; first < units.size(); first = ++last) {
    while (last + 1 < units.size() && units[last + 1] == units[last] + 1) ++last;
    series_.push_back({last + 1, work() + std::max(work_between(first, last), 0.0)});
  }
}

/// Of the units from `first` to `last`, both included, in one series.
double UnitList::work_between(std::size_t first, std::size_t last) const {
  return plan_.work_before(plan_.first_task(units_[last] + 1)) -
         plan_.work_before(plan_.first_task(units_[first]));
}

/// Never falls as `index` rises, even if rounding makes the work fall: where two searches part, the
/// one for more work takes the later half. So the parts cover every unit once.
std::size_t UnitList::start(std::size_t index, std::size_t parts) const {
  if (index == 0) return 0;
  const double wanted = work() * static_cast<double>(index) / static_cast<double>(parts);
  const auto after = std::ranges::upper_bound(series_, wanted, {}, &Series::work_before);
  if (index == parts || after == series_.end()) return units_.size();
  const Series& series = after[-1];
  std::size_t start = series.start;
  for (std::size_t end = after->start; start < end;) {
    const std::size_t middle = std::midpoint(start, end);
    if (series.work_before + work_between(series.start, middle) <= wanted) {
      start = middle + 1;
    } else {
      end = middle;
    }
  }
  return start;
}

std::span<const u32> UnitList::part(std::size_t index, std::size_t parts) const {
  const std::size_t first = start(index, parts);
  return units_.subspan(first, start(index + 1, parts) - first);
}

Shares::Shares(const Plan& plan, std::span<const u32> units)
    : Shares(plan, units, heavy_units(plan, units)) {}

Shares::Shares(const Plan& plan, std::span<const u32> units, std::size_t first_light)
    : heavy_(plan, units.first(first_light)), light_(plan, units.subspan(first_light)) {}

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
