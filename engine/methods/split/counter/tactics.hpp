// The counter's choices of speed and memory. None of them changes any sum.
#pragma once

#include <array>
#include <optional>

#include "engine/methods/split/counter/cost.hpp"
#include "engine/methods/split/frozen/batch.hpp"

namespace nqueens::split {

/// What one thread may hold. Tests lower these, to take small boards down the paths of large ones.
struct Limits {
  std::size_t chunk = 400'000;  ///< Targets that are listed at once.
  std::size_t sprouts = 4096;   ///< Sprouts that are branched at once.
  std::size_t blocks = 64;      ///< Blocks that are sliced at once, if vectors have 512 bits.

  std::size_t probe_bytes = std::size_t{24} << 20;  ///< Of the probes in use.
  std::size_t band_bytes = std::size_t{64} << 20;   ///< Of the probes kept for the next batch.
  std::size_t table_bytes = std::size_t{128} << 20;

  /// By turn. These override the counter's own choices, where the quarter has enough rows.
  std::array<std::optional<bool>, 2> is_sparse{};
  std::array<std::optional<int>, 2> suffix_rows{};
  std::optional<std::size_t> widest_tile{};

  /// Unless this is set, it is the colour with more queens in each layer.
  std::optional<Colour> weighed_colour{};
};

/// How one colour of a layer is joined.
struct Tactics {
  bool is_sparse = false;
  std::size_t widest_tile = kernels::kWidestTile;

  // For the dense join.
  int prefix_rows = 0;
  std::size_t bytes_per_prefix = 1;  ///< About what one member's probes take.
};

/// How a layer is counted, and what that should cost.
class LayerTactics {
 public:
  LayerTactics(const RowBoard& board, const Layer& layer, const Limits& limits);

  [[nodiscard]] Colour colour(Turn turn) const { return turn == kTally ? first_ : other(first_); }
  [[nodiscard]] const Tactics& of(Turn turn) const { return by_turn_[turn]; }

  /// How many members of a batch have tables at one time.
  [[nodiscard]] std::size_t most_seats() const { return most_seats_; }

  /// Whether probes are worth keeping between batches.
  [[nodiscard]] bool keeps_probes() const { return keeps_probes_; }

  /// The work of a batch with this many members and steps.
  [[nodiscard]] Work work(u32 lead_key, double members, double steps) const;
  [[nodiscard]] Work work(const Batch& batch) const;

  /// About the most that a thread holds, where a batch has up to this many members.
  [[nodiscard]] u64 bytes(std::size_t members) const;

 private:
  [[nodiscard]] Tactics choose(Turn turn) const;
  [[nodiscard]] double table_bytes() const;
  [[nodiscard]] double probe_bytes() const;

  const Layer* layer_;
  Limits limits_;
  Colour first_;
  std::array<JoinModel, 2> models_;  ///< By turn.
  std::array<Tactics, 2> by_turn_;
  std::size_t most_seats_;
  bool keeps_probes_;
};

}  // namespace nqueens::split
