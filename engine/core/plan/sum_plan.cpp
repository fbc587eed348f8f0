#include "engine/core/plan/sum_plan.hpp"

#include <algorithm>

#include "engine/core/fail.hpp"

namespace nqueens {
namespace {

class SumPlan final : public Plan {
 public:
  SumPlan(std::vector<Term> terms, u64 divisor) {
    Facts facts;
    Count common = 1;
    for (const Term& term : terms) common *= term.plan->facts().divisor;
    for (Term& term : terms) {
      const Facts& own = term.plan->facts();
      const double own_work = term.plan->work_before(own.tasks);
      constexpr double kShareOfLaterTerms = 0.005;
      const double scale = own_work == 0 ? 0 : (parts_.empty() ? 1 : kShareOfLaterTerms) / own_work;
      facts.name += fmt::format("{}{}*{}", parts_.empty() ? "" : "+", term.factor, own.name);
      facts.bytes_per_thread = std::max(facts.bytes_per_thread, own.bytes_per_thread);
      facts.warm_up_tasks = std::max(facts.warm_up_tasks, own.warm_up_tasks);
      const u32 own_units = term.plan->units();
      parts_.push_back({std::move(term.plan), term.factor * common / own.divisor, facts.tasks,
                        units_, work_, scale});
      facts.tasks += own.tasks;
      units_ += own_units;
      work_ += own_work * scale;
    }
    facts.name = fmt::format("({})/{}", facts.name, divisor);
    facts.divisor = common * divisor;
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

  [[nodiscard]] u32 units() const override { return units_; }

  [[nodiscard]] u64 first_task(u32 unit) const override {
    if (unit == units_) return facts().tasks;
    const Part& part = part_with(unit, &Part::first_unit);
    return part.first_task + part.plan->first_task(unit - part.first_unit);
  }

 private:
  struct Part {
    std::unique_ptr<Plan> plan;
    Count factor;
    u64 first_task;
    u32 first_unit;
    double work_before;
    double work_scale;
  };

  /// Holds the worker of one term at a time.
  class SumWorker final : public Worker {
   public:
    SumWorker(const SumPlan& plan, const kernels::Kernels& kernels, const Poll& poll)
        : plan_(plan), kernels_(kernels), poll_(poll) {}

    Count run(u64 task) override {
      const Part& part = enter(task);
      return exact_product(worker_->run(task - part.first_task), part.factor);
    }

    Sample sample(u64 task, std::mt19937_64& random) override {
      const Part& part = enter(task);
      const Sample piece = worker_->sample(task - part.first_task, random);
      return {exact_product(piece.sum, part.factor), piece.parts};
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
  u32 units_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<Plan> sum_plan(std::vector<Term> terms, u64 divisor) {
  return std::make_unique<SumPlan>(std::move(terms), divisor);
}

std::string_view leading_plan(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of("(*0123456789"), name.size()));
  return name.substr(0, name.find_first_of("+)"));
}

}  // namespace nqueens
