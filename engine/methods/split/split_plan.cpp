#include "engine/methods/split/split_plan.hpp"

#include "engine/plan/plain.hpp"

namespace nqueens::split {

std::unique_ptr<Worker> SplitPlan::worker(const kernels::Kernels& kernels, const Poll& poll) const {
  if (!is_plain(kernels)) return fast_worker(kernels.joins, poll);
  return worker_of([this, &poll](u64 task) { return plain_sum(batch_of(task), board_, poll); });
}

Count SplitPlan::plain_sum(const Batch& batch, const RowBoard& board, const Poll& poll) const {
  Cells cells;
  for (const Step& step : batch.steps) {
    for (const Batch::Member& member : batch.members) {
      cells.rows.push_back(batch.dark_rows(member, step));
    }
  }
  const auto& [even, odd] = batch.layer->columns;
  for (const KeyedSet set : even) cells.even_columns.push_back(full_mask(set.lines, 0));
  for (const KeyedSet set : odd) cells.odd_columns.push_back(full_mask(set.lines, 1));
  return split::plain_sum(board, cells, plain_rule_(board_), poll);
}

}  // namespace nqueens::split
