// An axis is a layer's sets of columns of one parity, by falling key, so that the sets that a lead
// admits come first. One colour, its owner, has its targets on these columns, and the other colour
// has its probes on them. Targets are on even rows, so the dark ones are on even columns.
#pragma once

#include <span>

#include "engine/methods/split/frozen/layer.hpp"
#include "kernels/join/table.hpp"

namespace nqueens::split {

using kernels::index_of;
using kernels::Rank;
using kernels::Slot;

/// The sets that a lead admits come before `end`. Those from `first_tied` have the lead's own key.
template <class Index>
struct Admitted {
  Index first_tied{};
  Index end{};
};

class Axis {
 public:
  Axis(const Layer& layer, Colour owner);

  /// The columns that the other colour's probes take, by rank.
  [[nodiscard]] std::span<const u16> probe_columns() const { return probe_columns_; }

  /// The columns that the owner's targets take, by slot.
  [[nodiscard]] std::span<const u16> target_columns() const { return target_columns_; }

  [[nodiscard]] Admitted<Rank> ranks(u32 lead_key) const;
  [[nodiscard]] Admitted<Slot> slots(u32 lead_key) const;

  /// For each admitted slot, the rank of its set or of that set's twin, reversed or not. A set that
  /// is its own twin has kNoRank for one.
  [[nodiscard]] std::span<const Rank> images(Slot end, bool twin, bool is_reversed) const {
    return std::span(images_[twin ? 1 : 0][is_reversed ? 1 : 0]).first(index_of(end));
  }

  [[nodiscard]] bool has_twins() const { return target_columns_.size() < probe_columns_.size(); }

 private:
  std::vector<KeyedSet> sets_;
  std::vector<u16> probe_columns_;
  std::vector<u16> target_columns_;
  std::array<std::array<std::vector<Rank>, 2>, 2> images_;
};

}  // namespace nqueens::split
