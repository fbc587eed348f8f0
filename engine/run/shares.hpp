// Divides a list of units among threads by their expected work.
//
// A thread works through neighbouring units, which share set-up, and a thief takes the end of what
// another has left. Each theft costs that set-up again. So threads start from equal shares, and
// every share ends with some of the plan's light tasks, if it has any. Where shares do not
// suit, the threads take units from one queue instead.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/plan/plan.hpp"

namespace nqueens {

/// A rising list of units, laid end to end by their expected work. It refers to both arguments.
class UnitList {
 public:
  UnitList(const Plan& plan, std::span<const u32> units);

  [[nodiscard]] double work() const { return work_before_.back(); }

  /// The task that is under way once this share of the work is done. There must be a unit.
  [[nodiscard]] u64 task_at(double share) const;

  /// One of `parts` consecutive parts of about equal work.
  [[nodiscard]] std::span<const u32> part(std::size_t index, std::size_t parts) const;

 private:
  const Plan& plan_;
  std::span<const u32> units_;
  std::vector<TaskRange> stretches_;    ///< The tasks of units that follow each other.
  std::vector<double> work_before_{0};  ///< By stretch. The last is all the work.
};

/// Each thread finds its own share, so that hundreds need not wait for one.
class Shares {
 public:
  Shares(const Plan& plan, std::span<const u32> units);

  [[nodiscard]] std::vector<u32> of(std::size_t thread, std::size_t threads) const;

 private:
  UnitList heavy_;
  UnitList light_;
};

/// The units in the order of that queue, or nothing if the threads should start from shares.
std::optional<std::vector<u32>> queue_of(const Plan& plan, std::span<const u32> units,
                                         std::size_t threads);

}  // namespace nqueens
