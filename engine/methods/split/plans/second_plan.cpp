// Plan `split/2`. Each task is one batch.
#include <algorithm>

#include "engine/methods/split/frozen/difference.hpp"
#include "engine/methods/split/frozen/second_rule.hpp"
#include "engine/methods/split/plans/batch_worker.hpp"
#include "engine/plan/frozen/sum_plan.hpp"

namespace nqueens::split {
namespace {

class SecondPlan final : public SplitPlan {
 public:
  SecondPlan(SecondRule rule, const Limits& limits, PlainRule* plain_rule)
      : SplitPlan(rule.board(), plain_rule), rule_(std::move(rule)) {
    Facts facts = rule_.facts();
    for (const LayerTasks& tasks : rule_.layers()) {
      const Tactics& tactics = add_layer(tasks.layer, limits);
      const double box = before_arc_.emplace_back(work_in_a_box(tasks, tactics)).back();
      before_layer_.push_back(before_layer_.back() + box * static_cast<double>(tasks.boxes));
      facts.bytes_per_thread =
          std::max(facts.bytes_per_thread, tactics.bytes(tasks.box(0).size() + 1));
    }
    describe(std::move(facts));
  }

  [[nodiscard]] Batch batch_of(u64 task) const override { return rule_.batch_of(task); }

  [[nodiscard]] double work_before(u64 task) const override {
    if (task == facts().tasks) return before_layer_.back();
    const std::size_t layer = rule_.layer_of(task);
    const LayerTasks& tasks = rule_.layers()[layer];
    const u64 boxes = (task - tasks.first_task) / tasks.arcs.size();
    return before_layer_[layer] + before_arc_[layer].back() * static_cast<double>(boxes) +
           before_arc_[layer][(task - tasks.first_task) % tasks.arcs.size()];
  }

  [[nodiscard]] std::unique_ptr<Worker> fast_worker(const kernels::Joins& joins,
                                                    const Poll& poll) const override {
    return std::make_unique<BatchWorker>(*this, joins, poll);
  }

 private:
  /// Every box is taken to have an equal share of the members that an arc admits.
  static std::vector<double> work_in_a_box(const LayerTasks& tasks, const Tactics& tactics) {
    std::vector<u32> keys;
    keys.reserve(tasks.members.size());
    for (const Batch::Member& member : tasks.members) keys.push_back(member.rows.key);
    std::ranges::sort(keys);
    std::vector<double> before_arc{0};
    for (const Arc& arc : tasks.arcs) {
      const auto admitted =
          static_cast<double>(keys.end() - std::ranges::lower_bound(keys, arc.lead.key));
      const double members = std::max(admitted, 1.0) / static_cast<double>(tasks.boxes);
      const double steps = arc.steps_before + 1 + arc.steps_after;
      before_arc.push_back(before_arc.back() +
                           tactics.work(arc.lead.key, members, steps).seconds());
    }
    return before_arc;
  }

  SecondRule rule_;
  std::vector<double> before_layer_{0};

  /// By layer, the work before each arc of one box. The last is that of the whole box.
  std::vector<std::vector<double>> before_arc_;
};

}  // namespace

std::unique_ptr<SplitPlan> second_plan(const RowBoard& board, const Limits& limits) {
  return std::make_unique<SecondPlan>(SecondRule(board, Reduction::kBySymmetry), limits,
                                      second_plain_weight);
}

std::unique_ptr<SplitPlan> unreduced_plan(const RowBoard& board, const Limits& limits) {
  return std::make_unique<SecondPlan>(SecondRule(board, Reduction::kNone), limits,
                                      unreduced_plain_weight);
}

std::unique_ptr<Plan> second_plan_or_difference(const RowBoard& board) {
  std::vector<std::unique_ptr<Plan>> plans;
  for (const RowBoard& term : difference_terms(board)) plans.push_back(second_plan(term));
  return plans.size() == 1 ? std::move(plans.front()) : difference_plan(std::move(plans));
}

}  // namespace nqueens::split
