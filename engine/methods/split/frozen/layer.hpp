// A layer is all the cells with one number of dark queens. Its two axes list the sets of even and
// of odd columns that those queens may use, and a cell is one set from each.
//
// Each set has a key, which a plan's symmetry rule gives it. A task counts only the cells whose
// keys are at least that of its lead, so an axis is sorted by falling key, and a task uses a first
// part of it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/methods/split/frozen/lines.hpp"
#include "kernels/join/table.hpp"

namespace nqueens::split {

using kernels::index_of;
using kernels::Rank;
using kernels::Slot;

/// The key of a set that the symmetry rule does not compare with the lead.
inline constexpr u32 kAboveEveryLead = ~u32{0};

struct KeyedSet {
  u32 lines = 0;  ///< The dark ones, as a half mask.
  u32 key = 0;
};

/// A mirror that leaves one colour's counts as they are. It maps a set of that colour's target
/// columns to its twin, and reverses the set on the other axis. Only one of two twins is counted.
enum class Twins : u8 {
  kNone,

  /// The left-right mirror of an odd board, which keeps each square's colour.
  kByBoardMirror,

  /// On an open even board, a colour that leaves an edge column empty lies within the other
  /// N - 1 columns, and the mirror of those keeps each square's colour.
  kByEdgeMirror,
};

/// The image of some lines of one parity in the mirror of the board less its edge line of that
/// parity. The edge line stays where it is.
u32 edge_mirrored(u32 set, int width, int parity);

/// The sets that a lead admits come before `end`. Those from `first_tied` have the lead's own key.
template <class Index>
struct Admitted {
  Index first_tied{};
  Index end{};
};

/// The column sets of one parity. One colour, its owner, has its targets on these columns, and the
/// other colour has its probes on them.
class Axis {
 public:
  Axis() = default;

  /// Twins and reversed sets must be among `sets`, and have equal keys.
  Axis(std::vector<KeyedSet> sets, int n, int parity, Colour owner, Twins twins);

  /// By rank.
  [[nodiscard]] std::span<const KeyedSet> sets() const { return sets_; }

  /// The columns that the other colour's probes take, by rank.
  [[nodiscard]] std::span<const u16> probe_columns() const { return probe_columns_; }

  /// The inverse of that, for every set of columns. Those that are not on the axis have kNoRank.
  [[nodiscard]] std::span<const Rank> ranks_by_columns() const { return rank_of_; }

  /// The columns that the owner's targets take, by slot.
  [[nodiscard]] std::span<const u16> target_columns() const { return target_columns_; }

  [[nodiscard]] Admitted<Rank> ranks(u32 lead_key) const;
  [[nodiscard]] Admitted<Slot> slots(u32 lead_key) const;

  /// For each slot, the rank of its set or of that set's twin, reversed or not. A set that is its
  /// own twin has kNoRank for one.
  [[nodiscard]] std::span<const Rank> images(bool twin, bool is_reversed) const {
    return images_[twin ? 1 : 0][is_reversed ? 1 : 0];
  }

  [[nodiscard]] bool has_twins() const { return target_columns_.size() < probe_columns_.size(); }

 private:
  std::vector<KeyedSet> sets_;
  std::vector<u16> probe_columns_;
  std::vector<Rank> rank_of_;
  std::vector<u16> target_columns_;
  std::array<std::array<std::vector<Rank>, 2>, 2> images_;
};

struct Layer {
  /// `columns` has the keyed sets of each parity, in any order.
  Layer(int n, int dark_odd_rows, std::array<std::vector<KeyedSet>, 2> columns, Twins twins);

  /// The axis of a colour's targets, which is that of the other colour's probes. Targets are on
  /// even rows, so the dark ones are on even columns.
  [[nodiscard]] const Axis& axis_of(Colour colour) const { return axes[colour]; }

  int n;

  Twins twins;

  /// How many queens each colour has on the rows of each parity.
  std::array<std::array<int, 2>, 2> queens;

  std::array<Axis, 2> axes;
};

/// How many dark queens are on the lines of a parity, if `dark_odd_rows` are on odd rows.
///
/// The light queens fill the other even rows from odd columns, and the other odd rows from even
/// columns. That balances only if the dark queens on even rows are as many, or one more for odd n.
constexpr int dark_lines(int n, int dark_odd_rows, int parity) {
  return dark_odd_rows + (parity == 0 ? n % 2 : 0);
}

}  // namespace nqueens::split
