#include "engine/methods/split/frozen/layer.hpp"

#include <algorithm>

namespace nqueens::split {
namespace {

/// `columns` are those that the owner's queens take.
u32 twin_of(u32 columns, int width, int parity, Twins twins) {
  if (twins == Twins::kNone) return columns;
  if (twins == Twins::kByBoardMirror) return reversed(columns, width);
  const bool takes_edge = has_bit(columns, parity == 0 ? 0 : width - 1);
  return takes_edge ? columns : edge_mirrored(columns, width, parity);
}

}  // namespace

u32 edge_mirrored(u32 set, int width, int parity) {
  const u32 flipped = reversed(set, width);
  const int left = parity == 0 ? 1 : width - 1;
  return (flipped << left | flipped >> (width - left)) & low_bits(width);
}

Axis::Axis(std::vector<KeyedSet> sets, int n, int parity, Colour owner, Twins twins)
    : sets_(std::move(sets)) {
  std::ranges::sort(sets_, {}, [](KeyedSet set) { return std::pair(~set.key, set.lines); });
  const int width = half_width(n, parity);
  const u32 all = low_bits(width);
  rank_of_.assign(all + 1, kernels::kNoRank);
  const auto owned = [&](const KeyedSet& set) {
    return owner == kDark ? set.lines : all ^ set.lines;
  };
  for (const KeyedSet& set : sets_) {
    rank_of_[all ^ owned(set)] = static_cast<Rank>(probe_columns_.size());
    probe_columns_.push_back(static_cast<u16>(all ^ owned(set)));
  }

  for (std::size_t rank = 0; rank < sets_.size(); ++rank) {
    const u32 columns = owned(sets_[rank]);
    const u32 twin = twin_of(columns, width, parity, twins);
    if (twin < columns) continue;
    target_columns_.push_back(static_cast<u16>(columns));
    images_[0][0].push_back(static_cast<Rank>(rank));
    if (twins == Twins::kNone) continue;
    const auto find = [&](u32 image) {
      assert(sets_.at(index_of(rank_of_[all ^ image])).key == sets_[rank].key);
      return rank_of_[all ^ image];
    };
    images_[0][1].push_back(find(reversed(columns, width)));
    images_[1][0].push_back(twin == columns ? kernels::kNoRank : find(twin));
    images_[1][1].push_back(twin == columns ? kernels::kNoRank : find(reversed(twin, width)));
  }
}

Admitted<Rank> Axis::ranks(u32 lead_key) const {
  const auto tied = std::ranges::equal_range(sets_, lead_key, std::greater(), &KeyedSet::key);
  return {static_cast<Rank>(tied.begin() - sets_.begin()),
          static_cast<Rank>(tied.end() - sets_.begin())};
}

Admitted<Slot> Axis::slots(u32 lead_key) const {
  const std::span<const Rank> kept = images(false, false);
  const auto first_from = [&](Rank rank) {
    return static_cast<Slot>(std::ranges::lower_bound(kept, rank) - kept.begin());
  };
  const auto [first_tied, end] = ranks(lead_key);
  return {first_from(first_tied), first_from(end)};
}

Layer::Layer(int n, int dark_odd_rows, std::array<std::vector<KeyedSet>, 2> columns, Twins twins)
    : n(n), twins(twins), queens{} {
  for (const int parity : {0, 1}) {
    queens[kDark][parity] = dark_lines(n, dark_odd_rows, parity);
    queens[kLight][parity] = half_width(n, parity) - queens[kDark][parity];
  }
  for (const Colour owner : {kDark, kLight}) {
    const int parity = column_parity(0, owner);
    axes[owner] = Axis(std::move(columns[parity]), n, parity, owner, twins);
  }
}

}  // namespace nqueens::split
