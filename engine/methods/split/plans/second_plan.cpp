// Plan `split/2`. Each task is one batch.
#include <algorithm>

#include "engine/methods/split/frozen/second_rule.hpp"
#include "engine/methods/split/plans/batch_worker.hpp"

namespace nqueens::split {
namespace {

class SecondPlan final : public SplitPlan {
 public:
  SecondPlan(const RowBoard& board, const Limits& limits, std::vector<LayerTasks> layers,
             PlainRule* plain_rule)
      : SplitPlan(board, limits, plain_rule), layers_(std::move(layers)) {
    Facts facts{.name = "split/2", .divisor = kWeightDivisor};
    double work = 0;
    for (const LayerTasks& tasks : layers_) {
      const LayerTactics tactics(board, tasks.layer, limits);
      if (tasks.is_lopsided && !facts.first_light_task) facts.first_light_task = facts.tasks;
      const Part& part =
          parts_.emplace_back(Part{facts.tasks, work, work_in_a_box(tasks, tactics)});
      work += part.before_arc.back() * static_cast<double>(tasks.boxes);
      facts.tasks += tasks.tasks();
      facts.bytes_per_thread =
          std::max(facts.bytes_per_thread, tactics.bytes(tasks.box(0).size() + 1));
    }
    parts_.push_back({facts.tasks, work, {0, 0}});
    describe(std::move(facts));
  }

  [[nodiscard]] Batch batch_of(u64 task) const override {
    const std::size_t layer = layer_of(task);
    return layers_[layer].batch(task - parts_[layer].first_task);
  }

  [[nodiscard]] double work_before(u64 task) const override {
    const auto& [first_task, work_before, before_arc] = parts_[layer_of(task)];
    const u64 arcs = before_arc.size() - 1;
    const u64 boxes = (task - first_task) / arcs;
    return work_before + before_arc.back() * static_cast<double>(boxes) +
           before_arc[(task - first_task) % arcs];
  }

  [[nodiscard]] std::unique_ptr<Worker> fast_worker(const kernels::Joins& joins,
                                                    const Poll& poll) const override {
    return std::make_unique<SecondWorker>(*this, joins, poll);
  }

 private:
  /// A layer's place in the plan. A last one with no tasks marks the end.
  struct Part {
    u64 first_task;
    double work_before;
    std::vector<double> before_arc;  ///< Within one box. The last is for the whole box.
  };

  class SecondWorker final : public Worker {
   public:
    SecondWorker(const SecondPlan& plan, const kernels::Joins& joins, const Poll& poll)
        : plan_(plan),
          joins_(joins),
          poll_(poll),
          counter_(plan.board(), joins, poll, plan.limits()) {}

    Count run(u64 task) override { return total(counter_.count(plan_.batch_of(task))); }

    Sample sample(u64 task, std::mt19937_64& random) override {
      return sample_of(plan_, plan_.batch_of(task), counter_, joins_, poll_, random);
    }

   private:
    const SecondPlan& plan_;
    const kernels::Joins& joins_;
    const Poll& poll_;
    Counter counter_;
  };

  /// Every box is taken to have an equal share of the members that an arc admits.
  static std::vector<double> work_in_a_box(const LayerTasks& tasks, const LayerTactics& tactics) {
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

  [[nodiscard]] std::size_t layer_of(u64 task) const {
    return std::ranges::upper_bound(parts_, task, {}, &Part::first_task) - parts_.begin() - 1;
  }

  std::vector<LayerTasks> layers_;
  std::vector<Part> parts_;
};

}  // namespace

std::unique_ptr<SplitPlan> second_plan(const RowBoard& board, const Limits& limits) {
  const RowBoard turned = turned_for_arcs(board);
  return std::make_unique<SecondPlan>(turned, limits, second_rule_layers(turned),
                                      second_plain_weight);
}

std::unique_ptr<SplitPlan> unreduced_plan(const RowBoard& board, const Limits& limits) {
  return std::make_unique<SecondPlan>(board, limits, unreduced_layers(board),
                                      [](const RowBoard& /*board*/) -> PlainWeight {
                                        return [](Cell /*cell*/) { return kWeightDivisor; };
                                      });
}

}  // namespace nqueens::split
