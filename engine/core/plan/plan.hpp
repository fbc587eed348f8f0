// Every count has one shape: a plan of numbered, independent tasks, whose sums add up exactly.
//
// A plan is a pure function of the problem and the method, never of the threads, the instruction
// set or the machine. Journals rely on that: any change to what a unit's sum is needs a new plan
// name.
//
// The plan of a table has several answers, its entries. Each unit adds to exactly one of them.
#pragma once

#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "kernels/kernels.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// One of `parts` similar pieces of a task, chosen at random.
struct Sample {
  Count sum = 0;
  double parts = 1;
};

/// One thread's means of running tasks. It may keep whatever neighbouring tasks share.
class Worker {
 public:
  virtual ~Worker() = default;

  /// The task's weighted sum.
  virtual Count run(u64 task) = 0;

  /// A piece of the task that takes well under a second, where the whole would not.
  virtual Sample sample(u64 task, std::mt19937_64& /*random*/) { return {run(task)}; }
};

class Plan {
 public:
  /// A journal has a line for each unit, and should not pass about a million lines.
  static constexpr u64 kMostUnits = u64{1} << 20;

  struct Facts {
    std::string name{};  ///< With its version, as journals record it.
    u64 tasks = 0;
    u64 brief_tasks = 1;  ///< About how many take a fifth of a second.
    Count divisor = 1;    ///< An entry's answer is the sum of its tasks over this.
    u64 bytes_per_thread = u64{1} << 20;
    u64 warm_up_tasks = 0;  ///< A worker is at full speed after this many neighbours.

    /// The tasks from here on need little set-up, so threads keep them for last, when they steal.
    std::optional<u64> first_light_task{};

    u32 entries = 1;
  };

  virtual ~Plan() = default;

  [[nodiscard]] const Facts& facts() const { return facts_; }

  /// The worker refers to the plan and to both arguments.
  [[nodiscard]] virtual std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                                       const Poll& poll) const = 0;

  /// The expected work of all tasks before this one, in any unit. It guides forecasts and shares,
  /// and changes no sum.
  [[nodiscard]] virtual double work_before(u64 task) const { return static_cast<double>(task); }

  /// A unit is a few consecutive tasks: what a thread takes at once, and what a journal records.
  [[nodiscard]] virtual u32 units() const;

  /// For `units()` itself, the number of tasks.
  [[nodiscard]] virtual u64 first_task(u32 unit) const;

  /// The entry that all of the unit's tasks add to. Units of different entries may come in any
  /// order, and an entry with no unit has the answer 0.
  [[nodiscard]] virtual u32 entry_of(u32 /*unit*/) const { return 0; }

  [[nodiscard]] double work_of_unit(u32 unit) const {
    return work_before(first_task(unit + 1)) - work_before(first_task(unit));
  }

 protected:
  void describe(Facts facts) { facts_ = std::move(facts); }

 private:
  [[nodiscard]] u64 tasks_per_unit() const;

  Facts facts_;
};

/// The exact sums of some of a plan's units, by entry. It refers to the plan.
class Sums {
 public:
  explicit Sums(const Plan& plan) : plan_(&plan), by_entry_(plan.facts().entries) {}

  void add(u32 unit, Count sum);
  void add(const Sums& other);

  /// The answer of each entry, once every unit has been added. A remainder is a fault.
  [[nodiscard]] std::vector<Count> answers() const;

 private:
  const Plan* plan_;
  std::vector<Count> by_entry_;
};

/// A fixed order of 0 to size - 1 in which every stretch is a fair sample of the whole.
class Interleaving {
 public:
  explicit Interleaving(u64 size = 1);
  [[nodiscard]] u64 operator()(u64 index) const {
    return static_cast<u64>(Count{index} * stride_ % size_);
  }

 private:
  u64 size_;
  u64 stride_;
};

}  // namespace nqueens
