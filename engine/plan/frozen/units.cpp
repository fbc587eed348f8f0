// How tasks are joined into units, and the order that spreads them evenly.
#include <algorithm>
#include <numeric>

#include "engine/plan/plan.hpp"

namespace nqueens {

u64 Plan::tasks_per_unit() const {
  // Enough units for hundreds of threads, each brief, unless that makes too many.
  constexpr u64 kEnoughUnits = u64{1} << 14;
  return std::max({u64{1}, std::min(facts_.tasks / kEnoughUnits, facts_.brief_tasks),
                   divide_up(facts_.tasks, kMostUnits)});
}

u32 Plan::units() const { return static_cast<u32>(divide_up(facts_.tasks, tasks_per_unit())); }

u64 Plan::first_task(u32 unit) const { return std::min(facts_.tasks, unit * tasks_per_unit()); }

// Steps of the golden ratio, 0.618..., spread most evenly. Integers keep it the same everywhere.
Interleaving::Interleaving(u64 size)
    : size_(std::max(size, u64{1})),
      stride_(static_cast<u64>(Count{size_} * 0x9e3779b97f4a7c15 >> 64)) {
  while (std::gcd(stride_, size_) != 1) ++stride_;
}

}  // namespace nqueens
