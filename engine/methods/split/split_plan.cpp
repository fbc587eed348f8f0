#include "engine/methods/split/split_plan.hpp"

#include "engine/core/plan/plain.hpp"

namespace nqueens::split {

std::unique_ptr<Worker> SplitPlan::worker(const kernels::Kernels& kernels, const Poll& poll) const {
  if (!is_plain(kernels)) return fast_worker(kernels.joins, poll);
  return worker_of([this, &poll](u64 task) { return plain_sum(task, poll); });
}

Count SplitPlan::plain_sum(const Batch& batch, const RowBoard& board, const Poll& poll) const {
  Count sum = 0;
  for (const Step& step : batch.steps) {
    for (const Batch::Member& member : batch.members) {
      for (const KeyedSet even : batch.layer->axis_of(kDark).sets()) {
        for (const KeyedSet odd : batch.layer->axis_of(kLight).sets()) {
          const Cell cell{batch.dark_rows(member, step),
                          full_mask(even.lines, 0) | full_mask(odd.lines, 1)};
          sum += plain_term(board, cell, plain_weight_(board_, cell), poll);
        }
      }
    }
  }
  return sum;
}

}  // namespace nqueens::split
