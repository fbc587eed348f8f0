#include "engine/methods/split/counter/tactics.hpp"

#include <algorithm>
#include <cmath>

#include "engine/methods/split/counter/probes.hpp"

namespace nqueens::split {
namespace {

constexpr double kBytesPerProbe = 5;

int queens_of(const Layer& layer, Colour colour) {
  return layer.queens[colour][0] + layer.queens[colour][1];
}

// Weighing costs less than tallying, so it is kept for the colour with more queens.
Colour best_to_weigh(const Layer& layer) {
  return queens_of(layer, kDark) <= queens_of(layer, kLight) ? kLight : kDark;
}

double size_of(std::span<const u16> sets) { return static_cast<double>(sets.size()); }

}  // namespace

LayerTactics::LayerTactics(const RowBoard& board, const Layer& layer, const Limits& limits)
    : layer_(&layer),
      limits_(limits),
      first_(other(limits.weighed_colour.value_or(best_to_weigh(layer)))),
      models_{JoinModel(board, layer, first_), JoinModel(board, layer, other(first_))},
      by_turn_{choose(kTally), choose(kWeigh)},
      most_seats_(static_cast<std::size_t>(
          std::max(1.0, static_cast<double>(limits.table_bytes) / table_bytes()))),
      // Where a few members' probes would fill the budget, they cost little beside their joins.
      keeps_probes_(8 * probe_bytes() < static_cast<double>(limits.band_bytes)) {}

/// Of one member.
double LayerTactics::probe_bytes() const {
  double bytes = 0;
  for (const Turn turn : {kTally, kWeigh}) {
    if (!by_turn_[turn].is_sparse) bytes += kBytesPerProbe * models_[turn].probes();
  }
  return bytes;
}

Tactics LayerTactics::choose(Turn turn) const {
  constexpr double kUsualMembers = 32;
  const JoinModel& model = models_[turn];
  const int rows = layer_->queens[colour(turn)][1];
  const double slots = size_of(layer_->axis_of(colour(turn)).target_columns());
  const double ranks = size_of(layer_->axis_of(other(colour(turn))).probe_columns());
  const bool is_sparse_faster = model.sparse(slots, kUsualMembers).seconds() <
                                model.dense(turn, slots, ranks, kUsualMembers).seconds();
  if (rows < 2 || limits_.is_sparse[turn].value_or(is_sparse_faster)) {
    // Its matches fall all over a tile, so it takes the narrowest.
    return {.is_sparse = true, .widest_tile = kernels::kMaxVectorBytes};
  }
  const int suffix_rows = std::min(rows, limits_.suffix_rows[turn].value_or(kLongestSuffix));
  constexpr double kLeastBytesPerPrefix = 64;
  // Two members' tiles must fit the cache, and a layer with many ranks has long slots to fill
  // blocks.
  constexpr double kManyRanks = 800;
  const std::size_t tile = ranks > kManyRanks ? kernels::kWidestTile / 2 : kernels::kWidestTile;
  return {.widest_tile = limits_.widest_tile.value_or(tile),
          .prefix_rows = rows - suffix_rows,
          .bytes_per_prefix =
              static_cast<std::size_t>(kLeastBytesPerPrefix + kBytesPerProbe * model.probes() /
                                                                  std::max(model.prefixes(), 1.0))};
}

/// Of one member's two tables. The largest count is about 50 times the mean, and folding adds up a
/// few of them.
double LayerTactics::table_bytes() const {
  const auto digits = [&](double times_mean) {
    return 1 + std::floor(
                   std::log2(std::max(1.0, times_mean * models_[kTally].matches_per_cell())) / 8);
  };
  const auto cells = [&](Colour colour) {
    return (size_of(layer_->axis_of(colour).target_columns()) + kernels::kWidestTile / 2.0) *
           (size_of(layer_->axis_of(other(colour)).probe_columns()) + 1);
  };
  return cells(first_) * digits(50) + cells(other(first_)) * digits(150);
}

Work LayerTactics::work(u32 lead_key, double members, double steps) const {
  const double seats = std::clamp(members, 1.0, static_cast<double>(most_seats_));
  Work work;
  for (const Turn turn : {kTally, kWeigh}) {
    const auto slots = static_cast<double>(layer_->axis_of(colour(turn)).slots(lead_key).end);
    const auto ranks =
        static_cast<double>(layer_->axis_of(other(colour(turn))).ranks(lead_key).end);
    // A later step changes this colour as often as this colour has its edge row.
    const double joins =
        1 + (steps - 1) * queens_of(*layer_, colour(turn)) / std::max(layer_->n, 1);
    work.add(by_turn_[turn].is_sparse ? models_[turn].sparse(slots, seats)
                                      : models_[turn].dense(turn, slots, ranks, seats),
             members * joins);
    if (turn == kTally) work.times[kCells] = members * steps * slots * ranks;
  }
  return work;
}

Work LayerTactics::work(const Batch& batch) const {
  return work(batch.lead.key, static_cast<double>(batch.members.size()),
              static_cast<double>(batch.steps.size()));
}

u64 LayerTactics::bytes(std::size_t members) const {
  constexpr double kFixed = 2 << 20;
  constexpr double kPerTarget = 40;  // The lists that lead to it, and its narrowed copies.
  const auto seats = static_cast<double>(std::min(members, most_seats_));
  const double targets = std::max(models_[kTally].targets(), models_[kWeigh].targets());
  const double probes = probe_bytes();
  const auto at_most = [](double value, std::size_t limit) {
    return std::min(value, static_cast<double>(limit));
  };
  constexpr double kKeptPerMember = 4;  // For the rows as they are at different steps.
  const double kept = keeps_probes_ ? kKeptPerMember * probes * static_cast<double>(members) : 0;
  return static_cast<u64>(
      kFixed + seats * table_bytes() + kPerTarget * at_most(targets, limits_.chunk) +
      at_most(seats * probes, limits_.probe_bytes) + at_most(kept, limits_.band_bytes));
}

}  // namespace nqueens::split
