// Plan `split/2`. Each task is one batch.
#include <algorithm>

#include "engine/methods/split/frozen/difference.hpp"
#include "engine/methods/split/frozen/second_rule.hpp"
#include "engine/methods/split/plans/batch_worker.hpp"
#include "engine/plan/frozen/sum_plan.hpp"

namespace nqueens::split {
namespace {

/// The expected work of a layer's tasks. They are too many to go through, so each is taken to have
/// the work of its arc in a usual box, times a factor for its box.
class LayerWork {
 public:
  LayerWork(const LayerTasks& tasks, const Tactics& tactics) {
    const int n = tasks.layer.n;
    const auto seconds = [&](const Outline& outline) { return tactics.work(outline).seconds(); };
    std::vector<u32> keys;
    keys.reserve(tasks.members.size());
    for (const Batch::Member& member : tasks.members) keys.push_back(member.rows.key);
    std::ranges::sort(keys);
    const auto in_a_box = [&](u32 lead_key) {
      const auto admitted = keys.end() - std::ranges::lower_bound(keys, lead_key);
      return std::max(static_cast<double>(admitted), 1.0) / static_cast<double>(tasks.boxes);
    };
    for (const Arc& arc : tasks.arcs) {
      const double steps = arc.steps_before + 1 + arc.steps_after;
      const Outline outline{arc.lead.key, in_a_box(arc.lead.key), steps,
                            outwardness(arc.lead.lines, 0, n)};
      before_arc_.push_back(before_arc_.back() + seconds(outline));
    }
    const Outline usual{.members = in_a_box(0)};
    const double usual_seconds = seconds(usual);
    for (u64 box = 0; box < tasks.boxes; ++box) {
      const Outline own{.members = usual.members, .outwardness = outwardness(tasks.box(box), n)};
      before_box_.push_back(before_box_.back() + seconds(own) / usual_seconds);
    }
  }

  [[nodiscard]] double total() const { return before_box_.back() * before_arc_.back(); }

  /// The task is counted from the layer's first.
  [[nodiscard]] double before(u64 task) const {
    const std::size_t arcs = before_arc_.size() - 1;
    const std::size_t box = task / arcs;
    const double factor = before_box_[box + 1] - before_box_[box];
    return before_box_[box] * before_arc_.back() + factor * before_arc_[task % arcs];
  }

 private:
  std::vector<double> before_arc_{0};  ///< Seconds, in a usual box. The last is for all arcs.
  std::vector<double> before_box_{0};  ///< The sum of the factors.
};

class SecondPlan final : public SplitPlan {
 public:
  SecondPlan(SecondRule rule, const Limits& limits, PlainRule* plain_rule)
      : SplitPlan(rule.board(), plain_rule), rule_(std::move(rule)) {
    Facts facts = rule_.facts();
    for (const LayerTasks& tasks : rule_.layers()) {
      const Tactics& tactics = add_layer(tasks.layer, limits);
      const LayerWork& work = work_.emplace_back(tasks, tactics);
      before_layer_.push_back(before_layer_.back() + work.total());
      const bool has_steps =
          std::ranges::any_of(tasks.arcs, [](const Arc& arc) { return arc.steps_after > 0; });
      facts.bytes_per_thread =
          std::max(facts.bytes_per_thread, tactics.bytes(tasks.box(0).size() + 1, has_steps));
    }
    describe(std::move(facts));
  }

  [[nodiscard]] Batch batch_of(u64 task) const override { return rule_.batch_of(task); }

  [[nodiscard]] double work_before(u64 task) const override {
    if (task == facts().tasks) return before_layer_.back();
    const std::size_t layer = rule_.layer_of(task);
    return before_layer_[layer] + work_[layer].before(task - rule_.layers()[layer].first_task);
  }

  [[nodiscard]] std::unique_ptr<Worker> fast_worker(const kernels::Joins& joins,
                                                    const Poll& poll) const override {
    return std::make_unique<BatchWorker>(*this, joins, poll);
  }

 private:
  SecondRule rule_;
  std::vector<double> before_layer_{0};
  std::vector<LayerWork> work_;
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
