#include "engine/plan/plan.hpp"

#include <algorithm>
#include <numeric>

#include "engine/base/fail.hpp"

namespace nqueens {

u64 Plan::tasks_per_unit() const {
  // Enough units for hundreds of threads, each brief, unless that makes too many.
  constexpr u64 kEnoughUnits = u64{1} << 14;
  return std::max({u64{1}, std::min(facts_.tasks / kEnoughUnits, facts_.brief_tasks),
                   divide_up(facts_.tasks, kMostUnits)});
}

u32 Plan::units() const { return static_cast<u32>(divide_up(facts_.tasks, tasks_per_unit())); }

u64 Plan::first_task(u32 unit) const { return std::min(facts_.tasks, unit * tasks_per_unit()); }

void Sums::add(u32 unit, Count sum) {
  const bool is_subtracted = plan_->facts().subtracted.contains(plan_->first_task(unit));
  Count& total = (is_subtracted ? subtracted_ : added_).at(plan_->entry_of(unit));
  total = exact_sum(total, sum);
}

void Sums::add(const Sums& other) {
  std::ranges::transform(added_, other.added_, added_.begin(), exact_sum);
  std::ranges::transform(subtracted_, other.subtracted_, subtracted_.begin(), exact_sum);
}

std::vector<Count> Sums::answers() const {
  const Count divisor = plan_->facts().divisor;
  std::vector<Count> answers = added_;
  for (std::size_t entry = 0; Count & sum : answers) {
    const Count less = subtracted_[entry++];
    if (less > sum) {
      fail(Failure::kCheckFailed, "the difference {} - {} is below 0: a part is wrong",
           to_string(sum), to_string(less));
    }
    sum -= less;
    if (sum % divisor != 0) {
      fail(Failure::kCheckFailed, "the weighted sum {} is not a multiple of {}: a part is wrong",
           to_string(sum), to_string(divisor));
    }
    sum /= divisor;
  }
  return answers;
}

// Steps of the golden ratio, 0.618..., spread most evenly. Integers keep it the same everywhere.
Interleaving::Interleaving(u64 size)
    : size_(std::max(size, u64{1})),
      stride_(static_cast<u64>(Count{size_} * 0x9e3779b97f4a7c15 >> 64)) {
  while (std::gcd(stride_, size_) != 1) ++stride_;
}

}  // namespace nqueens
