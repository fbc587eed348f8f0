// The sets of rows and columns that the dark queens may use, and the symmetry rule on them.
//
// A solution's dark queens use even rows Re, odd rows Ro, even columns Ce and odd columns Co. The
// board's symmetries permute these four sets, so each set gets a *key*, and a table cell is counted
// only when none of its sets has a lower key than Re. Ties mean smaller orbits, hence lower
// weights. Re is called the *lead*. docs/algorithms.md gives the rule in full.
#pragma once

#include <array>
#include <vector>

#include "engine/core/board/row_board.hpp"

namespace nqueens::split {

/// Weights are in thirds: three tied sets share an orbit's weight of 8.
inline constexpr u32 kWeightDivisor = 3;

struct LineSet {
  u32 lines = 0;
  u32 key = 0;
  int ties = 0;  ///< How many it has on its own, by being its own mirror image.
};

/// Sets of one size, by falling key. The first few are therefore those that a given Re admits.
using LineSets = std::vector<LineSet>;

/// How many sets have at least this key, given that the first `known` do.
u32 admitted(const LineSets& sets, u32 key, u32 known = 0);

/// The row and column sets of one parity.
struct Axis {
  LineSets rows;
  LineSets columns;
};

/// Everything for one number of dark queens on even rows. Arrays are indexed by parity.
struct Layer {
  std::array<int, 2> dark_queens{};
  std::array<Axis, 2> axes;
};

/// Without the column sets that a more restricted board cannot use.
Layer with_columns_of(Layer layer, const RowBoard& board);

class Layers {
 public:
  explicit Layers(const RowBoard& board);

  [[nodiscard]] const std::vector<Layer>& all() const { return layers_; }

  /// The ties that `set` adds to a table cell whose even rows are `lead`.
  [[nodiscard]] int ties(const LineSet& set, const LineSet& lead) const {
    return set.ties + (symmetric_ && set.key == lead.key ? 1 : 0);
  }

  [[nodiscard]] u32 weight(int ties) const;

  /// Sets compare by this. It puts first the sets that hold the central lines.
  [[nodiscard]] u32 order(u32 lines, int parity) const;

 private:
  [[nodiscard]] LineSet keyed(u32 lines, int parity) const;
  void add_sets(const RowBoard& board, int parity);

  int n_;
  bool symmetric_;
  std::array<std::vector<u16>, 2> centrality_;
  std::vector<Layer> layers_;
};

}  // namespace nqueens::split
