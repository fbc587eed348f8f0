// How a layer is counted, and what that should cost. These are choices of speed and memory, and
// none of them changes any sum. They are made once, and all threads share them.
#pragma once

#include <array>

#include "engine/methods/split/counter/chooser.hpp"
#include "engine/methods/split/counter/probe_cache.hpp"
#include "engine/methods/split/frozen/batch.hpp"

namespace nqueens::split {

/// All that the expected work of a batch depends on.
struct Outline {
  u32 lead_key = 0;
  double members = 1;
  double steps = 1;
  double outwardness = 0;  ///< Of the dark rows.
};

Outline outline_of(const Batch& batch);

/// The mean over the members' odd rows.
double outwardness(std::span<const Batch::Member> members, int n);

class Tactics {
 public:
  /// It refers to the layer.
  Tactics(const RowBoard& board, const Layer& layer, const Limits& limits);

  [[nodiscard]] const OrderedBoard& board() const { return board_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// The axis of a colour's targets, which is that of the other colour's probes.
  [[nodiscard]] const Axis& axis_of(Colour colour) const { return axes_[colour]; }

  [[nodiscard]] Colour colour(Pass pass) const { return pass == kTally ? first_ : other(first_); }
  [[nodiscard]] const JoinModel& model(Pass pass) const { return models_[pass]; }

  /// By pass.
  [[nodiscard]] std::array<const JoinKind*, 2> kinds_for(const Batch& batch) const;

  /// How many members of a batch have tables at one time.
  [[nodiscard]] std::size_t most_seats() const {
    return std::max<std::size_t>(most_tables_ / 2, 1);
  }

  /// How many steps one join may weigh, where so many members have tables.
  [[nodiscard]] std::size_t longest_slide(std::size_t seats) const;

  /// Whether a batch's tables fit the caches, so that a few more of them cost little.
  [[nodiscard]] bool has_small_tables() const { return layer_->n <= 20; }

  /// Whether nearly all the counts of a tally fit one byte.
  [[nodiscard]] bool has_small_counts() const;

  /// Whether probes are worth keeping between batches.
  [[nodiscard]] bool keeps_probes() const { return keeps_probes_; }

  [[nodiscard]] ProbePool& pool() const { return pool_; }

  [[nodiscard]] Work work(const Outline& outline) const;
  [[nodiscard]] Work work(const Batch& batch) const { return work(outline_of(batch)); }

  /// About the most that a thread holds, where a batch has up to this many members.
  [[nodiscard]] u64 bytes(std::size_t members, bool has_steps) const;

 private:
  [[nodiscard]] JoinSize size_of(Pass pass, const Outline& outline) const;
  [[nodiscard]] Chooser chooser_for(Pass pass) const;
  [[nodiscard]] double mean_count() const { return model(kTally).matches / model(kTally).ranks; }
  [[nodiscard]] double table_bytes() const;
  [[nodiscard]] double probe_bytes() const;

  OrderedBoard board_;
  const Layer* layer_;
  Limits limits_;
  std::array<Axis, 2> axes_;  ///< By owner.
  Colour first_;
  std::array<JoinModel, 2> models_;  ///< By pass.
  std::size_t most_tables_;
  std::array<Chooser, 2> choosers_;  ///< By pass.
  bool keeps_probes_;
  mutable ProbePool pool_;
};

}  // namespace nqueens::split
