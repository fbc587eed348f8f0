#include "engine/methods/split/counter/axis.hpp"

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

Axis::Axis(const Layer& layer, Colour owner) : sets_(layer.columns[column_parity(0, owner)]) {
  std::ranges::sort(sets_, {}, [](KeyedSet set) { return std::pair(~set.key, set.lines); });
  const int parity = column_parity(0, owner);
  const int width = half_width(layer.n, parity);
  const u32 all = low_bits(width);
  std::vector<Rank> rank_of(all + 1, kernels::kNoRank);
  const auto owned = [&](const KeyedSet& set) {
    return owner == kDark ? set.lines : all ^ set.lines;
  };
  for (const KeyedSet& set : sets_) {
    rank_of[owned(set)] = static_cast<Rank>(probe_columns_.size());
    probe_columns_.push_back(static_cast<u16>(all ^ owned(set)));
  }

  for (std::size_t rank = 0; rank < sets_.size(); ++rank) {
    const u32 columns = owned(sets_[rank]);
    const u32 twin = twin_of(columns, width, parity, layer.twins);
    if (twin < columns) continue;
    target_columns_.push_back(static_cast<u16>(columns));
    images_[0][0].push_back(static_cast<Rank>(rank));
    if (layer.twins == Twins::kNone) continue;
    const auto find = [&](u32 image) {
      assert(sets_.at(index_of(rank_of[image])).key == sets_[rank].key);
      return rank_of[image];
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
  const std::vector<Rank>& kept = images_[0][0];
  const auto first_from = [&](Rank rank) {
    return static_cast<Slot>(std::ranges::lower_bound(kept, rank) - kept.begin());
  };
  const auto [first_tied, end] = ranks(lead_key);
  return {first_from(first_tied), first_from(end)};
}

}  // namespace nqueens::split
