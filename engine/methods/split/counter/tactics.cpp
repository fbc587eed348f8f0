#include "engine/methods/split/counter/tactics.hpp"

#include <algorithm>
#include <cmath>

#include "engine/methods/split/counter/slide.hpp"

namespace nqueens::split {
namespace {

int queens_of(const Layer& layer, Colour colour) {
  return layer.queens(colour, 0) + layer.queens(colour, 1);
}

// Weighing costs less than tallying, so it is kept for the colour with more queens.
Colour best_to_weigh(const Layer& layer) {
  return queens_of(layer, kDark) <= queens_of(layer, kLight) ? kLight : kDark;
}

}  // namespace

double outwardness(std::span<const Batch::Member> members, int n) {
  double sum = 0;
  for (const Batch::Member& member : members) sum += outwardness(member.rows.lines, 1, n);
  return members.empty() ? 0 : sum / static_cast<double>(members.size());
}

// The rows are taken as they are at the middle step of the whole arc.
Outline outline_of(const Batch& batch) {
  const int n = batch.layer->n;
  return {batch.lead.key, static_cast<double>(batch.members.size()),
          static_cast<double>(batch.steps.size()),
          outwardness(batch.lead.lines, 0, n) + outwardness(batch.members, n)};
}

Tactics::Tactics(const RowBoard& board, const Layer& layer, const Limits& limits)
    : board_(board),
      layer_(&layer),
      limits_(limits),
      axes_{Axis(layer, kDark), Axis(layer, kLight)},
      first_(other(limits.weighed_colour.value_or(best_to_weigh(layer)))),
      models_{JoinModel(board, layer, first_, axes_),
              JoinModel(board, layer, other(first_), axes_)},
      most_tables_(
          static_cast<std::size_t>(static_cast<double>(limits.table_bytes) / table_bytes())),
      choosers_{chooser_for(kTally), chooser_for(kWeigh)},
      // Where a few members' probes would fill the budget, they cost little beside their joins.
      keeps_probes_(8 * probe_bytes() < static_cast<double>(limits.band_bytes)) {}

// A seat holds two tables, or one for each step of a longer slide. Only the plan of an open even
// board has steps that can slide.
std::size_t Tactics::longest_slide(std::size_t seats) const {
  if (layer_->twins != Twins::kByEdgeMirror) return 1;
  return std::clamp<std::size_t>(most_tables_ / seats, 2, has_small_tables() ? kLongestSlide : 2);
}

bool Tactics::has_small_counts() const {
  constexpr double kSmallMean = 4;
  return mean_count() < kSmallMean;
}

/// Of one member.
double Tactics::probe_bytes() const {
  const auto bytes = [&](Pass pass) {
    return std::ranges::max(choosers_[pass].kinds(), {}, &JoinKind::bytes_per_probe)
               ->bytes_per_probe *
           model(pass).probes;
  };
  return bytes(kTally) + bytes(kWeigh);
}

Chooser Tactics::chooser_for(Pass pass) const {
  constexpr double kUsualMembers = 32;
  return {model(pass), size_of(pass, {.members = kUsualMembers}), layer_->queens(colour(pass), 1),
          limits_.kinds[pass]};
}

std::array<const JoinKind*, 2> Tactics::kinds_for(const Batch& batch) const {
  const auto kind = [&](Pass pass) {
    const Chooser& chooser = choosers_[pass];
    return chooser.kinds().size() == 1 ? chooser.kinds()[0]
                                       : chooser.fastest(size_of(pass, outline_of(batch)));
  };
  return {kind(kTally), kind(kWeigh)};
}

/// Of one table, which may serve either pass. The largest count is about 50 times the mean, and
/// folding adds up a few of them.
double Tactics::table_bytes() const {
  const auto bytes = [&](Pass pass, double largest) {
    const double digits = 1 + std::floor(std::log2(std::max(1.0, largest)) / 8);
    return (model(pass).slots + kernels::kWidestTile / 2.0) * (model(pass).ranks + 1) * digits;
  };
  return std::max(bytes(kTally, 50 * mean_count()), bytes(kWeigh, 150 * mean_count()));
}

JoinSize Tactics::size_of(Pass pass, const Outline& outline) const {
  const double seats = std::clamp(outline.members, 1.0, static_cast<double>(most_seats()));
  // A later step changes this colour as often as this colour has its edge row. Half of those
  // changes keep its targets, and may stay within a slide.
  const double changes =
      (outline.steps - 1) * queens_of(*layer_, colour(pass)) / std::max(layer_->n, 1);
  const bool slides = pass == kWeigh && longest_slide(static_cast<std::size_t>(seats)) > 1;
  return {.pass = pass,
          .slots = static_cast<double>(axis_of(colour(pass)).slots(outline.lead_key).end),
          .ranks = static_cast<double>(axis_of(other(colour(pass))).ranks(outline.lead_key).end),
          .members = slides ? seats * (1 + changes) / (1 + changes / 2) : seats,
          .joins = outline.members * (1 + changes),
          .outwardness = colour(pass) == kDark ? outline.outwardness : -outline.outwardness};
}

Work Tactics::work(const Outline& outline) const {
  const JoinSize tally = size_of(kTally, outline);
  Work work = choosers_[kTally].work(tally);
  work.add(choosers_[kWeigh].work(size_of(kWeigh, outline)), 1);
  work.times[kCells] = outline.members * outline.steps * tally.slots * tally.ranks;
  return work;
}

u64 Tactics::bytes(std::size_t members, bool has_steps) const {
  constexpr double kFixed = 2 << 20;
  constexpr double kPerTarget = 40;  // The lists that lead to it, and its narrowed copies.
  const std::size_t seats = std::min(members, most_seats());
  // A batch with fewer members may have longer slides.
  const std::size_t participants =
      std::min(seats * longest_slide(1), std::max(most_tables_, 2 * seats));
  // While a later step is folded, its seat holds one table more.
  const std::size_t tables = std::max(participants, 2 * seats) + (has_steps ? 1 : 0);
  const double targets = std::max(model(kTally).targets * model(kTally).slots,
                                  model(kWeigh).targets * model(kWeigh).slots);
  const double probes = probe_bytes();
  const auto at_most = [](double value, std::size_t limit) {
    return std::min(value, static_cast<double>(limit));
  };
  constexpr double kKeptPerMember = 4;  // For the rows as they are at different steps.
  const double kept = keeps_probes_ ? kKeptPerMember * probes * static_cast<double>(members) : 0;
  return static_cast<u64>(kFixed + static_cast<double>(tables) * table_bytes() +
                          kPerTarget * at_most(targets, limits_.chunk) +
                          at_most(static_cast<double>(participants) * probes, limits_.probe_bytes) +
                          at_most(kept, limits_.band_bytes));
}

}  // namespace nqueens::split
