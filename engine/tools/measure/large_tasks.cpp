#include "engine/tools/measure/large_tasks.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/system/cpus.hpp"
#include "engine/tools/measure/workload.hpp"

namespace nqueens {
namespace {

/// The fastest of the others. Where there is none, the other cores are the only witnesses.
const kernels::Kernels& witness_for(const kernels::Kernels& kernels) {
  const auto all = kernels::supported();
  const auto other = std::ranges::find_if(all, [&](auto& set) { return set.isa != kernels.isa; });
  return other == all.end() ? kernels : *other;
}

std::unique_ptr<split::SplitPlan> largest_plan(const MemoryBudget& memory) {
  constexpr int kLargest = 24;
  constexpr int kSmallest = 14;
  for (int n = kLargest;; --n) {
    auto plan =
        split::second_plan(RowBoard(n), {.band_bytes = 0});  // So that no thread shares its probes.
    if (n == kSmallest) memory.check(*plan);
    if (n == kSmallest || memory.allows(*plan)) return plan;
  }
}

}  // namespace

// The tasks with the most work have the largest tables, and one step of each fills those.
LargeTasks::LargeTasks(const Session& session)
    : kernels_(session.kernels()),
      witness_(witness_for(kernels_)),
      plan_(largest_plan(session.memory())) {
  constexpr u64 kCandidates = 200;
  constexpr std::size_t kKept = 4;
  const u64 tasks = plan_->facts().tasks;
  const Interleaving leap(tasks);
  for (u64 i = 0; i < std::min(kCandidates, tasks); ++i) {
    batches_.push_back(plan_->batch_of(leap(i)));
    batches_.back().steps.resize(1);
  }
  std::ranges::sort(batches_, std::greater(), [&](const split::Batch& batch) {
    return plan_->tactics_of(batch).work(batch).times[split::kCells];
  });
  batches_.resize(std::min(kKept, batches_.size()));
  sums_.resize(batches_.size());
}

std::optional<std::string> LargeTasks::Hand::count(std::size_t turn) {
  const std::size_t task = turn % tasks_.batches_.size();
  const split::Batch& batch = tasks_.batches_[task];
  const auto sum_by = [&](split::Counter& counter) {
    return split::total(counter.count(batch, tasks_.plan_->tactics_of(batch)));
  };
  const int first_cpu = current_cpu();
  std::unique_lock lock(tasks_.mutex_);
  std::optional<Count> right = tasks_.sums_[task];
  lock.unlock();
  if (!right) {
    counter_.reset();  // Two counters at once would take twice the memory.
    split::Counter witness(tasks_.witness_.joins, poll_);
    right = sum_by(witness);
  }
  if (!counter_) counter_.emplace(tasks_.kernels_.joins, poll_);
  if (const Count sum = sum_by(*counter_); sum != *right) {
    return fmt::format("wrong result on {}: a task of split gave the sum {}, not {}",
                       cpus_since(first_cpu), to_string(sum), to_string(*right));
  }
  lock.lock();
  tasks_.sums_[task] = right;
  return std::nullopt;
}

}  // namespace nqueens
