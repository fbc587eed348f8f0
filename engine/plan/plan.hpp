// Every count has one shape: a plan of numbered, independent tasks, whose sums add up exactly.
//
// A plan is a pure function of its name, the problem and the question, never of the threads, the
// instruction set or the machine. Journals rely on that: any change to what a unit's sum is needs a
// new plan name.
//
// A difference of counts has a range of tasks whose sums are taken away instead.
//
// The plan of a table has several answers, its entries. Each unit adds to exactly one of them.
#pragma once

#include <functional>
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

  /// What the piece takes in a whole run, where that is less than the call took. A worker that
  /// prepares something for many tasks would otherwise be charged for it at every sample.
  std::optional<double> seconds{};

  /// The factor by which `parts` may be out, where a model of cost has given it.
  double doubt = 1;

  /// What the piece takes beyond `seconds`, if the task before it was not its neighbour.
  double set_up_seconds = 0;
};

/// One of the parts that a task can be cut into, for threads that would otherwise be idle. Their
/// number is a power of two, and part i is the same as parts 2i and 2i + 1 of twice as many.
struct TaskPart {
  u32 index = 0;
  u32 count = 1;
};

/// One thread's means of running tasks. It may keep whatever neighbouring tasks share.
class Worker {
 public:
  virtual ~Worker() = default;

  /// The task's weighted sum.
  virtual Count run(u64 task) = 0;

  /// The sums of a task's parts add up to its own. How it is cut may change freely.
  virtual Count run_part(u64 task, TaskPart part) { return part.index == 0 ? run(task) : 0; }

  /// A piece of the task that takes well under a second, where the whole would not.
  virtual Sample sample(u64 task, std::mt19937_64& /*random*/) { return {run(task)}; }
};

/// Gives a task's sum. One thread has it, so it may keep state.
using TaskFunction = std::function<Count(u64 task)>;

std::unique_ptr<Worker> worker_of(TaskFunction function);

struct TaskRange {
  u64 first = 0;
  u64 end = 0;

  [[nodiscard]] bool empty() const { return first == end; }
  [[nodiscard]] bool contains(u64 task) const { return first <= task && task < end; }
};

enum class UnitLengths : u8 {
  kEven,
  kGrowing,  ///< Only the first are short, so threads take them in order.
  kEndless,  ///< Likewise, but even the first may never end.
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

    u32 entries = 1;

    /// The units come in runs of this many. One of a run costs as much alone as all do together.
    u32 linked_units = 1;

    /// No unit has tasks on both sides of either end.
    TaskRange subtracted{};

    UnitLengths lengths = UnitLengths::kEven;

    /// Whether `work_before` is good enough to tell users how far a count has come.
    bool is_work_known = true;
  };

  virtual ~Plan() = default;

  [[nodiscard]] const Facts& facts() const { return facts_; }

  /// The worker refers to the plan and to both arguments.
  [[nodiscard]] virtual std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                                       const Poll& poll) const = 0;

  /// The expected work of all tasks before this one, in any unit. It guides forecasts and shares,
  /// and changes no sum.
  [[nodiscard]] virtual double work_before(u64 task) const { return static_cast<double>(task); }

  /// Into how many parts the task is worth cutting, at most.
  [[nodiscard]] virtual u32 most_parts(u64 /*task*/) const { return 1; }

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
  explicit Sums(const Plan& plan)
      : plan_(&plan), added_(plan.facts().entries), subtracted_(added_) {}

  void add(u32 unit, Count sum);
  void add(const Sums& other);

  /// The answer of each entry, once every unit has been added. A remainder is a fault, and so is an
  /// answer below 0.
  [[nodiscard]] std::vector<Count> answers() const;

 private:
  const Plan* plan_;
  std::vector<Count> added_;
  std::vector<Count> subtracted_;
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
