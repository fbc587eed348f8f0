#include "engine/plan/plan.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"

namespace nqueens {

std::string to_string(Count count) {
  return public_call([&] { return fmt::to_string(count); });
}

std::unique_ptr<Worker> worker_of(TaskFunction function) {
  struct FunctionWorker final : Worker {
    TaskFunction function;
    Count run(u64 task) override { return function(task); }
  };
  auto worker = std::make_unique<FunctionWorker>();
  worker->function = std::move(function);
  return worker;
}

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

}  // namespace nqueens
