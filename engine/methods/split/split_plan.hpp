// Method `split`. A diagonal keeps its colour, so dark and light queens meet only through rows and
// columns. The method counts each colour alone for every choice of rows and columns, and
// multiplies. No solution is ever visited. docs/algorithms.md explains it from the start.
//
// To read the sources, begin with plain.cpp, which is the whole method at its simplest. `plans`
// cuts the sum into tasks, and `counter` makes those fast.
#pragma once

#include <memory>
#include <optional>

#include "engine/board/row_board.hpp"
#include "engine/methods/split/counter/tactics.hpp"
#include "engine/methods/split/plain.hpp"
#include "engine/plan/plan.hpp"

namespace nqueens::split {

using PlainRule = PlainWeight(const RowBoard& board);

/// What both versions of the plan have in common. A task is a batch.
class SplitPlan : public Plan {
 public:
  [[nodiscard]] virtual Batch batch_of(u64 task) const = 0;

  /// With the plain kernels, the worker is the plain version.
  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const final;

  /// The task's sum by the plain version, which shares no kernel and no weight with the workers.
  [[nodiscard]] Count plain_sum(u64 task, const Poll& poll) const {
    return plain_sum(batch_of(task), poll);
  }

  /// The same for the cells that a batch's layer has, which may be only some of the plan's.
  [[nodiscard]] Count plain_sum(const Batch& batch, const Poll& poll) const {
    return plain_sum(batch, board_, poll);
  }

  /// The same on a board that has more conditions than the plan's.
  [[nodiscard]] Count plain_sum(const Batch& batch, const RowBoard& board, const Poll& poll) const;

  [[nodiscard]] const RowBoard& board() const { return board_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

 protected:
  SplitPlan(const RowBoard& board, const Limits& limits, PlainRule* plain_rule)
      : board_(board), limits_(limits), plain_rule_(plain_rule) {}

 private:
  [[nodiscard]] virtual std::unique_ptr<Worker> fast_worker(const kernels::Joins& joins,
                                                            const Poll& poll) const = 0;

  RowBoard board_;
  Limits limits_;
  PlainRule* plain_rule_;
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
