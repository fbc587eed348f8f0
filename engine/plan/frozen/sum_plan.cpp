#include "engine/plan/frozen/sum_plan.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "engine/base/fail.hpp"

namespace nqueens {
namespace {

struct Addend {
  std::unique_ptr<Plan> plan;
  Count factor = 1;  ///< Of the sums of its tasks.
  double work = 1;
  u32 entry = 0;
};

/// Plans one after another, each adding to one entry.
class SumPlan final : public Plan {
 public:
  /// `facts` has the name, the divisor, the entries and any tasks that this plan itself subtracts.
  /// A unit is `joined` units of one addend.
  SumPlan(Facts facts, std::vector<Addend> addends, u32 joined) : joined_(joined) {
    for (Addend& addend : addends) {
      const Facts& own = addend.plan->facts();
      const double own_work = addend.plan->work_before(own.tasks);
      const double scale = own_work == 0 ? 0 : addend.work / own_work;
      facts.bytes_per_thread = std::max(facts.bytes_per_thread, own.bytes_per_thread);
      facts.lengths = std::max(facts.lengths, own.lengths);
      facts.is_work_known &= own.is_work_known;
      if (!own.subtracted.empty()) {
        assert(facts.subtracted.empty() && joined == 1);
        facts.subtracted = {facts.tasks + own.subtracted.first, facts.tasks + own.subtracted.end};
      }
      const auto own_units = static_cast<u32>(divide_up(u64{addend.plan->units()}, u64{joined}));
      parts_.push_back(
          {std::move(addend.plan), addend.factor, addend.entry, facts.tasks, units_, work_, scale});
      if (__builtin_add_overflow(facts.tasks, own.tasks, &facts.tasks)) {
        refuse("this count has over 2^64 tasks, which is the limit");
      }
      units_ += own_units;
      work_ += own_work * scale;
    }
    describe(std::move(facts));
  }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const override {
    return std::make_unique<SumWorker>(*this, kernels, poll);
  }

  [[nodiscard]] double work_before(u64 task) const override {
    if (task == facts().tasks) return work_;
    const Part& part = part_with(task, &Part::first_task);
    return part.work_before + part.work_scale * part.plan->work_before(task - part.first_task);
  }

  [[nodiscard]] u32 most_parts(u64 task) const override {
    const Part& part = part_with(task, &Part::first_task);
    return part.plan->most_parts(task - part.first_task);
  }

  [[nodiscard]] u32 units() const override { return units_; }

  [[nodiscard]] u64 first_task(u32 unit) const override {
    if (unit == units_) return facts().tasks;
    const Part& part = part_with(unit, &Part::first_unit);
    return part.first_task + part.plan->first_task((unit - part.first_unit) * joined_);
  }

  [[nodiscard]] u32 entry_of(u32 unit) const override {
    return part_with(unit, &Part::first_unit).entry;
  }

 private:
  struct Part {
    std::unique_ptr<Plan> plan;
    Count factor;
    u32 entry;
    u64 first_task;
    u32 first_unit;
    double work_before;
    double work_scale;
  };

  /// Holds the worker of one part at a time.
  class SumWorker final : public Worker {
   public:
    SumWorker(const SumPlan& plan, const kernels::Kernels& kernels, const Poll& poll)
        : plan_(plan), kernels_(kernels), poll_(poll) {}

    Count run(u64 task) override {
      const Part& part = enter(task);
      return exact_product(worker_->run(task - part.first_task), part.factor);
    }

    Count run_part(u64 task, TaskPart some) override {
      const Part& part = enter(task);
      return exact_product(worker_->run_part(task - part.first_task, some), part.factor);
    }

    Sample sample(u64 task, std::mt19937_64& random) override {
      const Part& part = enter(task);
      Sample piece = worker_->sample(task - part.first_task, random);
      piece.sum = exact_product(piece.sum, part.factor);
      return piece;
    }

   private:
    const Part& enter(u64 task) {
      const Part& part = plan_.part_with(task, &Part::first_task);
      if (&part != part_) {
        worker_.reset();
        worker_ = part.plan->worker(kernels_, poll_);
        part_ = &part;
      }
      return part;
    }

    const SumPlan& plan_;
    const kernels::Kernels& kernels_;
    const Poll& poll_;
    const Part* part_ = nullptr;
    std::unique_ptr<Worker> worker_;
  };

  template <class Number>
  [[nodiscard]] const Part& part_with(Number number, Number Part::* first) const {
    return *std::prev(std::ranges::upper_bound(parts_, number, {}, first));
  }

  std::vector<Part> parts_;
  u32 joined_;
  u32 units_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<Plan> sum_plan(std::vector<Term> terms, u64 divisor) {
  constexpr double kWorkOfLaterTerms = 0.005;
  Count common = 1;
  for (const Term& term : terms) common *= term.plan->facts().divisor;
  std::string formula;
  std::vector<Addend> addends;
  for (Term& term : terms) {
    const Plan::Facts& own = term.plan->facts();
    formula += fmt::format("{}{}*{}", addends.empty() ? "" : "+", term.factor, own.name);
    addends.push_back({std::move(term.plan), term.factor * common / own.divisor,
                       addends.empty() ? 1 : kWorkOfLaterTerms});
  }
  Plan::Facts facts{.name = fmt::format("({})/{}", formula, divisor), .divisor = common * divisor};
  return std::make_unique<SumPlan>(std::move(facts), std::move(addends), 1);
}

std::unique_ptr<Plan> difference_plan(std::vector<std::unique_ptr<Plan>> plans) {
  Plan::Facts facts{.divisor = plans.front()->facts().divisor,
                    .subtracted = {.first = plans.front()->facts().tasks}};
  std::vector<Addend> addends;
  for (auto& plan : plans) {
    const Plan::Facts& own = plan->facts();
    assert(own.divisor == facts.divisor);
    facts.name += fmt::format("{}{}", addends.empty() ? "" : "-", own.name);
    facts.subtracted.end += own.tasks;
    const double work = plan->work_before(own.tasks);
    addends.push_back({.plan = std::move(plan), .work = work});
  }
  facts.name = fmt::format("({})", facts.name);
  return std::make_unique<SumPlan>(std::move(facts), std::move(addends), 1);
}

std::unique_ptr<Plan> table_plan(Plan::Facts facts, std::vector<std::unique_ptr<Plan>> plans) {
  const auto entries = static_cast<u32>(plans.size());
  u64 common = 1;
  u64 units = 0;
  for (const auto& plan : plans) {
    common = std::lcm(common, static_cast<u64>(plan->facts().divisor));
    units += plan->units();
  }
  std::vector<Addend> addends;
  for (u32 entry = 0; entry < entries; ++entry) {
    const Count factor = common / plans[entry]->facts().divisor;
    addends.push_back({.plan = std::move(plans[entry]), .factor = factor, .entry = entry});
  }
  // Each entry may end with a unit that is not full.
  const u64 joined = std::max<u64>(1, divide_up(units, Plan::kMostUnits - entries));
  facts.divisor = common;
  facts.entries = entries;
  return std::make_unique<SumPlan>(std::move(facts), std::move(addends), static_cast<u32>(joined));
}

}  // namespace nqueens
