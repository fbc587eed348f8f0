// Method `split`. A diagonal keeps its colour, so dark and light queens meet only through rows and
// columns. The method counts each colour alone for every choice of rows and columns, and
// multiplies. No solution is ever visited. docs/algorithms.md explains it from the start.
//
// To read the sources, begin with formula.hpp, and then plain.cpp, which adds the weights. `frozen`
// numbers and weighs the tasks: journals rely on that, so a change there needs a new plan.
// `counter` makes the tasks fast, and `plans` puts the two together. Those two may change in any
// way that keeps each task's number and sum.
#pragma once

#include <map>
#include <memory>

#include "engine/methods/split/counter/tactics.hpp"
#include "engine/methods/split/plain.hpp"
#include "engine/plan/plan.hpp"

namespace nqueens::split {

using PlainRule = PlainWeight(const RowBoard& board);

/// Some of the batch's steps with some of its members. The sums of all parts add up to the batch's.
Batch part_of(Batch batch, TaskPart part);

/// What both versions of the plan have in common. A task is a batch.
class SplitPlan : public Plan {
 public:
  [[nodiscard]] virtual Batch batch_of(u64 task) const = 0;
  [[nodiscard]] const Tactics& tactics_of(const Batch& batch) const {
    return tactics_.at(batch.layer);
  }

  [[nodiscard]] u32 most_parts(u64 task) const final;

  /// With the plain kernels, the worker is the plain version.
  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const final;

  /// The batch's sum by the plain version, which shares no kernel and no weight with the counter.
  /// The board is the plan's, or has more conditions.
  [[nodiscard]] Count plain_sum(const Batch& batch, const RowBoard& board, const Poll& poll) const {
    return split::plain_sum(board, batch, plain_rule_(board_), poll);
  }

  [[nodiscard]] const RowBoard& board() const { return board_; }

 protected:
  SplitPlan(const RowBoard& board, PlainRule* plain_rule)
      : board_(board), plain_rule_(plain_rule) {}

  const Tactics& add_layer(const Layer& layer, const Limits& limits) {
    return tactics_.try_emplace(&layer, board_, layer, limits).first->second;
  }

 private:
  [[nodiscard]] virtual std::unique_ptr<Worker> fast_worker(const kernels::Joins& joins,
                                                            const Poll& poll) const = 0;

  RowBoard board_;
  PlainRule* plain_rule_;
  std::map<const Layer*, Tactics> tactics_;
};

/// The plans `split/1` and `split/2`. The board must be for queens.
std::unique_ptr<SplitPlan> first_plan(const RowBoard& board, const Limits& limits = {});
std::unique_ptr<SplitPlan> second_plan(const RowBoard& board, const Limits& limits = {});

/// The batches of `split/2` with no symmetry and no mirror, for sums that those would not keep.
std::unique_ptr<SplitPlan> unreduced_plan(const RowBoard& board, const Limits& limits = {});

/// `second_plan`, or a difference of several where that is less work.
std::unique_ptr<Plan> second_plan_or_difference(const RowBoard& board);

/// The plan `split/2+shared/1`. Entry i counts the solutions with a queen on squares[i]. There is
/// at least one square.
std::unique_ptr<Plan> shared_plan(const RowBoard& board, std::span<const Square> squares,
                                  const Limits& limits = {});

}  // namespace nqueens::split
