#include "engine/methods/split/split_plan.hpp"

#include <algorithm>

#include "engine/plan/plain.hpp"

namespace nqueens::split {
namespace {

class PlainBatchWorker final : public Worker {
 public:
  PlainBatchWorker(const SplitPlan& plan, const Poll& poll) : plan_(plan), poll_(poll) {}

  Count run(u64 task) override { return run_part(task, {}); }
  Count run_part(u64 task, TaskPart part) override {
    return plan_.plain_sum(part_of(plan_.batch_of(task), part), plan_.board(), poll_);
  }

 private:
  const SplitPlan& plan_;
  const Poll& poll_;
};

template <class Item>
void keep_half(std::vector<Item>& items, bool is_second) {
  const auto middle = items.begin() + divide_up(items.size(), 2);
  items.erase(is_second ? items.begin() : middle, is_second ? middle : items.end());
}

}  // namespace

// A cut between two steps costs each member one more join. A cut between two members has the
// targets of every join listed twice, and that is worth avoiding while the arc is long.
Batch part_of(Batch batch, TaskPart part) {
  constexpr std::size_t kLongArc = 4;
  for (u32 half = part.count / 2; half != 0; half /= 2) {
    if (batch.steps.size() >= kLongArc || batch.members.size() == 1) {
      keep_half(batch.steps, (part.index & half) != 0);
    } else {
      keep_half(batch.members, (part.index & half) != 0);
    }
  }
  return batch;
}

u32 SplitPlan::most_parts(u64 task) const {
  const Batch batch = batch_of(task);
  const double brief_parts =
      (work_before(task + 1) - work_before(task)) / tactics_of(batch).limits().part_seconds;
  return static_cast<u32>(
      std::min(static_cast<double>(batch.members.size() * batch.steps.size()), brief_parts));
}

std::unique_ptr<Worker> SplitPlan::worker(const kernels::Kernels& kernels, const Poll& poll) const {
  if (is_plain(kernels)) return std::make_unique<PlainBatchWorker>(*this, poll);
  return fast_worker(kernels.joins, poll);
}

}  // namespace nqueens::split
