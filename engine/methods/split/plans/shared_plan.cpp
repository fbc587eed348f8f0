// Plan `split/2+shared/1`, which counts the solutions with a queen on each of many squares.
//
// A queen takes no diagonal from the other colour. So that colour is tallied once for a batch, and
// the queen's own colour is weighed against it for one square after another.
//
// A worker finds all the sums of a round at once, and keeps them for the tasks that follow.
#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/methods/split/frozen/shared_rule.hpp"
#include "engine/methods/split/plans/batch_timer.hpp"
#include "engine/plan/plain.hpp"

namespace nqueens::split {
namespace {

class SharedPlan final : public Plan {
 public:
  SharedPlan(const RowBoard& board, std::span<const Square> squares, Limits limits)
      : rule_(board, squares) {
    Facts facts = rule_.facts();
    facts.bytes_per_thread = 0;
    for (const Colour colour : {kDark, kLight}) {
      Side side;
      for (u32 entry = 0; entry < squares.size(); ++entry) {
        if (colour_of(rule_.images()[entry]) != colour) continue;
        side.squares.push_back(rule_.images()[entry]);
        side.entries.push_back(entry);
      }
      if (side.squares.empty()) continue;
      side.queens = queens_on(side.squares, board);
      limits.weighed_colour = colour;
      side.plan = unreduced_plan(board, limits);
      // Each queen adds its own probes to those that are kept.
      const u64 bytes = side.plan->facts().bytes_per_thread;
      facts.bytes_per_thread += bytes + std::min<u64>(limits.band_bytes, bytes * squares.size());
      sides_.push_back(std::move(side));
    }
    describe(std::move(facts));
  }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const override {
    if (!is_plain(kernels)) return std::make_unique<SharedWorker>(*this, kernels.joins, poll);
    return worker_of([this, &poll](u64 task) { return plain_sum(task, poll); });
  }

  [[nodiscard]] double work_before(u64 task) const override {
    const auto before = [&](u64 round) { return batches().work_before(rule_.first_batch(round)); };
    return std::lerp(before(rule_.round_of(task)), before(divide_up(task, facts().entries)),
                     static_cast<double>(rule_.entry_of(task)) / facts().entries);
  }

  [[nodiscard]] u32 entry_of(u32 unit) const override { return rule_.entry_of(unit); }

 private:
  /// The squares of one colour.
  struct Side {
    std::vector<Square> squares;
    std::vector<Counter::Queen> queens;
    std::vector<u32> entries;
    std::unique_ptr<SplitPlan> plan;
  };

  class SharedWorker final : public Worker {
   public:
    SharedWorker(const SharedPlan& plan, const kernels::Joins& joins, const Poll& poll)
        : rule_(plan.rule_), sides_(plan.sides_), joins_(joins), poll_(poll) {
      while (counters_.size() < sides_.size()) counters_.emplace_back(joins, poll);
    }

    Count run(u64 task) override {
      if (const u64 round = rule_.round_of(task); round != round_) {
        sums_ = sums_of(round);
        round_ = round;
      }
      return sums_[rule_.entry_of(task)];
    }

    /// A task has an equal share of its round.
    Sample sample(u64 task, std::mt19937_64& random) override {
      const u64 first = rule_.first_batch(rule_.round_of(task));
      const u64 batches = rule_.first_batch(rule_.round_of(task) + 1) - first;
      const u64 batch = first + random() % batches;
      double seconds = 0;
      double doubt = 1;
      for (std::size_t i = 0; const Side& side : sides_) {
        const BatchTimer timer{*side.plan, joins_, poll_, side.squares};
        const Sample piece = timer.sample_of(side.plan->batch_of(batch), counters_[i++], random);
        seconds += piece.seconds.value_or(0) * piece.parts;
        doubt = std::max(doubt, piece.doubt);
      }
      return {.parts = static_cast<double>(batches) / static_cast<double>(rule_.images().size()),
              .seconds = seconds,
              .doubt = doubt};
    }

   private:
    std::vector<Count> sums_of(u64 round) {
      std::vector<Count> sums(rule_.images().size());
      for (std::size_t i = 0; const auto& [squares, queens, entries, plan] : sides_) {
        Counter& counter = counters_[i++];
        for (u64 task = rule_.first_batch(round); task < rule_.first_batch(round + 1); ++task) {
          poll_();
          const Batch batch = plan->batch_of(task);
          const auto found = counter.count_with(queens, batch, plan->tactics_of(batch));
          for (std::size_t queen = 0; const Count sum : found) sums[entries[queen++]] += sum;
        }
      }
      return sums;
    }

    const SharedRule& rule_;
    const std::vector<Side>& sides_;
    const kernels::Joins& joins_;
    const Poll& poll_;
    std::deque<Counter> counters_;  ///< By side.
    std::optional<u64> round_;
    std::vector<Count> sums_;  ///< Of `round_`, by entry.
  };

  [[nodiscard]] Count plain_sum(u64 task, const Poll& poll) const {
    RowBoard board = batches().board();
    board.require(rule_.images()[rule_.entry_of(task)]);
    const u64 round = rule_.round_of(task);
    Count sum = 0;
    for (u64 batch = rule_.first_batch(round); batch < rule_.first_batch(round + 1); ++batch) {
      sum += batches().plain_sum(batches().batch_of(batch), board, poll);
    }
    return sum;
  }

  /// The sides have the same batches, and differ only in how they count them.
  [[nodiscard]] const SplitPlan& batches() const { return *sides_.front().plan; }

  SharedRule rule_;
  std::vector<Side> sides_;
};

}  // namespace

std::unique_ptr<Plan> shared_plan(const RowBoard& board, std::span<const Square> squares,
                                  const Limits& limits) {
  return std::make_unique<SharedPlan>(board, squares, limits);
}

}  // namespace nqueens::split
