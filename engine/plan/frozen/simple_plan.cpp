#include "engine/plan/frozen/simple_plan.hpp"

namespace nqueens {
namespace {

class SimplePlan final : public Plan {
 public:
  SimplePlan(Facts facts, MakeTaskFunction make_function)
      : order_(facts.tasks), make_function_(std::move(make_function)) {
    describe(std::move(facts));
  }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const override {
    return worker_of(
        [this, sum_of = make_function_(kernels, poll)](u64 task) { return sum_of(order_(task)); });
  }

 private:
  Interleaving order_;
  MakeTaskFunction make_function_;
};

}  // namespace

std::unique_ptr<Plan> simple_plan(Plan::Facts facts, MakeTaskFunction make_function) {
  return std::make_unique<SimplePlan>(std::move(facts), std::move(make_function));
}

}  // namespace nqueens
