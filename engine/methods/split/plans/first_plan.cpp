// Plan `split/1`. Its tasks are single sets of rows, which are too small a batch to be fast. So a
// worker that is going through the tasks in order counts the next few with the one asked for.
#include <algorithm>

#include "engine/methods/split/frozen/first_rule.hpp"
#include "engine/methods/split/plans/batch_worker.hpp"

namespace nqueens::split {
namespace {

class FirstPlan final : public SplitPlan {
 public:
  FirstPlan(const RowBoard& board, const Limits& limits)
      : SplitPlan(board, first_plain_weight), rule_(board) {
    Facts facts = rule_.facts();
    for (const FirstRule::LayerRows& rows : rule_.layers()) {
      const Tactics& tactics = add_layer(rows.layer, limits);
      const std::size_t members = std::min(kLongestBatch, rows.odd_rows.size());
      facts.bytes_per_thread = std::max(facts.bytes_per_thread, tactics.bytes(members, false));
      LayerWork& work = works_.emplace_back();
      for (std::size_t lead = 0; lead < rows.leads.size(); ++lead) {
        const auto batch = static_cast<double>(std::max<std::size_t>(members, 1));
        const double each = tactics.work(Outline{rows.leads[lead].key, batch}).seconds() / batch;
        work.one_each.push_back(work.one_each.back() + each);
        work.all_admitted.push_back(work.all_admitted.back() + each * rows.admitted[lead]);
      }
    }
    for (const FirstRule::Band& band : rule_.bands()) {
      before_band_.push_back(before_band_.back() +
                             work_in(band, rule_.layers()[band.layer].leads.size()));
    }
    describe(std::move(facts));
  }

  [[nodiscard]] Batch batch_of(u64 task) const override {
    return rule_.batch(rule_.group_of(task), task, 1);
  }

  [[nodiscard]] double work_before(u64 task) const override {
    if (task == facts().tasks) return before_band_.back();
    const FirstRule::Group group = rule_.group_of(task);
    const std::vector<double>& one_each = works_[group.layer].one_each;
    return before_band_[group.band] + work_in(rule_.bands()[group.band], group.lead) +
           (one_each[group.lead + 1] - one_each[group.lead]) *
               static_cast<double>(task - group.first_task);
  }

  [[nodiscard]] std::unique_ptr<Worker> fast_worker(const kernels::Joins& joins,
                                                    const Poll& poll) const override {
    return std::make_unique<FirstWorker>(*this, joins, poll);
  }

 private:
  static constexpr std::size_t kLongestBatch = 64;

  /// For each lead, sums over the earlier leads: of the work of one task, and of all their tasks.
  struct LayerWork {
    std::vector<double> one_each{0};
    std::vector<double> all_admitted{0};
  };

  class FirstWorker final : public BatchWorker {
   public:
    FirstWorker(const FirstPlan& plan, const kernels::Joins& joins, const Poll& poll)
        : BatchWorker(plan, joins, poll), rule_(plan.rule_) {}

    Count run(u64 task) override {
      if (task - first_known_ >= known_.size()) {
        // After a leap it may well leap again, so it looks ahead only as far as it has come since.
        const u64 ahead = task == first_known_ + known_.size() ? in_order_ : 0;
        known_ = count(batch_from(task, std::clamp<u64>(3 * ahead, 1, kLongestBatch)));
        first_known_ = task;
        in_order_ = ahead + known_.size();
      }
      return known_[task - first_known_];
    }

    /// It runs the batch that a run in order would have had the task in.
    Sample sample(u64 task, std::mt19937_64& random) override {
      const FirstRule::Group group = rule_.group_of(task);
      const u64 size = equal_part(group.tasks, kLongestBatch);
      const Batch batch = batch_from(task - (task - group.first_task) % size, size);
      Sample sample = sample_of(batch, random);
      sample.parts /= static_cast<double>(batch.members.size());
      return sample;
    }

   private:
    /// Up to `most` tasks from this one, so that those left in its group make equal batches.
    [[nodiscard]] Batch batch_from(u64 task, u64 most) const {
      const FirstRule::Group group = rule_.group_of(task);
      const u64 left = group.first_task + group.tasks - task;
      return rule_.batch(group, task, equal_part(left, most));
    }

    const FirstRule& rule_;
    u64 first_known_ = 0;
    std::vector<Count> known_;  ///< The sums of the tasks from `first_known_`.
    u64 in_order_ = 0;          ///< How many tasks it has counted since its last leap.
  };

  /// The work of the band's tasks that have an earlier lead.
  [[nodiscard]] double work_in(const FirstRule::Band& band, std::size_t lead) const {
    const auto& [one_each, all_admitted] = works_[band.layer];
    const std::size_t first = band.first_partial;
    const std::size_t partial_end = std::min<std::size_t>(lead, band.first_whole);
    return all_admitted[partial_end] - all_admitted[first] -
           band.first_set * (one_each[partial_end] - one_each[first]) +
           band.size * (one_each[lead] - one_each[partial_end]);
  }

  FirstRule rule_;
  std::vector<LayerWork> works_;  ///< By layer.
  std::vector<double> before_band_{0};
};

}  // namespace

std::unique_ptr<SplitPlan> first_plan(const RowBoard& board, const Limits& limits) {
  return std::make_unique<FirstPlan>(board, limits);
}

}  // namespace nqueens::split
