// Plan `split/2+shared/1`, which counts the solutions with a queen on each of many squares.
//
// A queen takes no diagonal from the other colour. So that colour is tallied once for a batch, and
// the queen's own colour is weighed against it for one square after another.
//
// A round is a few consecutive batches, and has a task for each square. A worker finds all the sums
// of a round at once, and keeps them for the tasks that follow. Journals rely on the rounds and on
// the squares that stand in, so both are frozen.
#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/plan/plain.hpp"

namespace nqueens::split {
namespace {

/// The image of a square that is the least work. If all are dark, only one colour needs a tally.
/// A queen on an even row is in the lead, so a whole batch either has its row or lacks it.
Square cheapest_image(Square square, const std::vector<Symmetry>& group, int n) {
  std::vector<Square> all;
  all.reserve(group.size());
  for (const Symmetry symmetry : group) all.push_back(symmetry.image(square, n));
  return std::ranges::min(
      all, {}, [](Square image) { return std::tuple(colour_of(image), image.row % 2, image); });
}

class SharedPlan final : public Plan {
 public:
  SharedPlan(const RowBoard& board, std::span<const Square> squares, Limits limits) {
    const std::vector<Symmetry> group = board.symmetries();
    std::array<Side, 2> by_colour;
    for (u32 entry = 0; const Square square : squares) {
      const Square image = cheapest_image(square, group, board.n());
      images_.push_back(image);
      by_colour[colour_of(image)].queens.emplace_back(board, image);
      by_colour[colour_of(image)].entries.push_back(entry++);
    }
    Facts facts{.name = "split/2+shared/1",
                .divisor = kWeightDivisor,
                .bytes_per_thread = 0,
                .entries = static_cast<u32>(squares.size()),
                .linked_units = static_cast<u32>(squares.size())};
    for (const Colour colour : {kDark, kLight}) {
      if (by_colour[colour].queens.empty()) continue;
      Side& side = sides_.emplace_back(std::move(by_colour[colour]));
      limits.weighed_colour = colour;
      side.plan = unreduced_plan(board, limits);
      // Each queen adds its own probes to those that are kept.
      const u64 bytes = side.plan->facts().bytes_per_thread;
      facts.bytes_per_thread += bytes + std::min<u64>(limits.band_bytes, bytes * squares.size());
    }
    rounds_ = std::min(batches().facts().tasks, kMostUnits / facts.entries);
    facts.tasks = rounds_ * facts.entries;
    describe(std::move(facts));
  }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const override {
    if (!is_plain(kernels)) return std::make_unique<SharedWorker>(*this, kernels.joins, poll);
    return worker_of([this, &poll](u64 task) { return plain_sum(task, poll); });
  }

  [[nodiscard]] double work_before(u64 task) const override {
    const u64 entries = facts().entries;
    const auto before = [&](u64 round) { return batches().work_before(first_batch(round)); };
    return std::lerp(before(task / entries), before(divide_up(task, entries)),
                     static_cast<double>(task % entries) / static_cast<double>(entries));
  }

  [[nodiscard]] u32 units() const override { return static_cast<u32>(facts().tasks); }
  [[nodiscard]] u64 first_task(u32 unit) const override { return unit; }
  [[nodiscard]] u32 entry_of(u32 unit) const override { return unit % facts().entries; }

 private:
  /// The squares of one colour.
  struct Side {
    std::vector<Counter::Queen> queens;
    std::vector<u32> entries;
    std::unique_ptr<SplitPlan> plan;
  };

  class SharedWorker final : public Worker {
   public:
    SharedWorker(const SharedPlan& plan, const kernels::Joins& joins, const Poll& poll)
        : plan_(plan), poll_(poll) {
      for (const Side& side : plan.sides_) {
        counters_.emplace_back(side.plan->board(), joins, poll, side.plan->limits());
      }
    }

    Count run(u64 task) override {
      const u64 round = task / plan_.facts().entries;
      if (round != round_) {
        sums_ = sums_of(round);
        round_ = round;
      }
      return sums_[task % sums_.size()];
    }

   private:
    std::vector<Count> sums_of(u64 round) {
      std::vector<Count> sums(plan_.facts().entries);
      for (std::size_t i = 0; const Side& side : plan_.sides_) {
        Counter& counter = counters_[i++];
        for (u64 task = plan_.first_batch(round); task < plan_.first_batch(round + 1); ++task) {
          poll_();
          const std::vector<Count> found =
              counter.count_with(side.queens, side.plan->batch_of(task));
          for (std::size_t queen = 0; queen < found.size(); ++queen) {
            sums[side.entries[queen]] += found[queen];
          }
        }
      }
      return sums;
    }

    const SharedPlan& plan_;
    const Poll& poll_;
    std::deque<Counter> counters_;  ///< By side.
    std::optional<u64> round_;
    std::vector<Count> sums_;  ///< Of `round_`, by entry.
  };

  [[nodiscard]] Count plain_sum(u64 task, const Poll& poll) const {
    RowBoard board = batches().board();
    board.require(images_[task % images_.size()]);
    const u64 round = task / images_.size();
    Count sum = 0;
    for (u64 batch = first_batch(round); batch < first_batch(round + 1); ++batch) {
      sum += batches().plain_sum(batches().batch_of(batch), board, poll);
    }
    return sum;
  }

  /// The sides have the same batches, and differ only in how they count them.
  [[nodiscard]] const SplitPlan& batches() const { return *sides_.front().plan; }

  [[nodiscard]] u64 first_batch(u64 round) const {
    return round * batches().facts().tasks / std::max<u64>(rounds_, 1);
  }

  std::vector<Square> images_;  ///< By entry, the square that stands in.
  std::vector<Side> sides_;
  u64 rounds_ = 0;
};

}  // namespace

std::unique_ptr<Plan> shared_plan(const RowBoard& board, std::span<const Square> squares,
                                  const Limits& limits) {
  return std::make_unique<SharedPlan>(board, squares, limits);
}

}  // namespace nqueens::split
