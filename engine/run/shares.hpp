// Divides a list of units among threads by their expected work.
//
// Neighbouring units share set-up. So each thread starts from a stretch of the list, its share, and
// an idle thread steals the end of what another has left. Near the end of a run, a whole unit would
// keep the others waiting. It is then halved, as often as need be, and they can steal the halves.
#pragma once

#include <array>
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

  /// The share of the tasks that do not follow their neighbour. There must be a unit.
  [[nodiscard]] double share_after_gaps() const;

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

/// What a thread counts in one go: a unit, some of its tasks, or a part of one task.
struct Portion {
  TaskRange tasks;
  TaskPart part{};
  double work = 0;

  static Portion of(const Plan& plan, TaskRange tasks) {
    return {tasks, {}, plan.work_before(tasks.end) - plan.work_before(tasks.first)};
  }
  static Portion of(const Plan& plan, u32 unit) {
    return of(plan, {plan.first_task(unit), plan.first_task(unit + 1)});
  }

  Count count(Worker& worker, const Poll& poll) const;

  /// Nothing if the portion should stay whole. `waiting` is the work that no thread has begun, with
  /// this portion's own.
  [[nodiscard]] std::optional<std::array<Portion, 2>> halves(const Plan& plan, double waiting,
                                                             std::size_t threads) const;
};

}  // namespace nqueens
