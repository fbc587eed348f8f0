// The tasks of plan `split/2+shared/1`, which counts the solutions with a queen on each of many
// squares. A round is a few consecutive batches of the unreduced rule, and has a task for each
// square. That task's sum is the sum of those batches with a queen on an image of the square.
#pragma once

#include <algorithm>
#include <span>
#include <tuple>

#include "engine/methods/split/frozen/second_rule.hpp"

namespace nqueens::split {

class SharedRule {
 public:
  SharedRule(const RowBoard& board, std::span<const Square> squares)
      : batches_(SecondRule(board, Reduction::kNone).facts().tasks),
        rounds_(std::min<u64>(batches_, Plan::kMostUnits / squares.size())) {
    // If all images are dark, only one colour needs a tally. A queen on an even row is in the lead,
    // so a whole batch either has its row or lacks it.
    const auto cost = [](Square one) { return std::tuple(colour_of(one), one.row % 2, one); };
    const std::vector<Symmetry> group = board.symmetries();
    for (const Square square : squares) {
      Square& image = images_.emplace_back(square);
      for (const Symmetry symmetry : group) {
        image = std::ranges::min(image, symmetry.image(square, board.n()), {}, cost);
      }
    }
  }

  /// The tasks are never more than a plan may have units, so each is a unit.
  [[nodiscard]] Plan::Facts facts() const {
    const auto entries = static_cast<u32>(images_.size());
    return {.name = "split/2+shared/1",
            .tasks = rounds_ * entries,
            .divisor = kWeightDivisor,
            .entries = entries,
            .linked_units = entries};
  }

  /// By entry, the square that stands in.
  [[nodiscard]] const std::vector<Square>& images() const { return images_; }

  [[nodiscard]] u32 entry_of(u64 task) const { return static_cast<u32>(task % images_.size()); }
  [[nodiscard]] u64 round_of(u64 task) const { return task / images_.size(); }
  [[nodiscard]] u64 first_batch(u64 round) const {
    return round * batches_ / std::max<u64>(rounds_, 1);
  }

 private:
  u64 batches_;
  u64 rounds_;
  std::vector<Square> images_;
};

}  // namespace nqueens::split
