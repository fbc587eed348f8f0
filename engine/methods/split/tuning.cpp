#include "engine/methods/split/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "engine/methods/split/schedule.hpp"

namespace nqueens::split {
namespace {

double choose(int n, int k) {
  double ways = 1;
  for (int i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

/// What to expect of a quarter of an open board.
struct Side {
  int rows;
  int row_parity;
  int column_parity;
  int width;
  double placements;
  double cells;

  /// Those of every level of its listing.
  [[nodiscard]] double listed() const {
    double all = 0;
    for (int depth = 1; depth <= rows; ++depth) {
      all += expected_placements(depth, width) + 8 * choose(width, depth);
    }
    return all;
  }
};

Side side_of(int n, Colour colour, std::array<int, 2> dark_queens, int row_parity) {
  const int dark = dark_queens[row_parity];
  const int rows = colour == kDark ? dark : half_width(n, row_parity) - dark;
  const int column_parity = colour == kDark ? row_parity : 1 - row_parity;
  const int width = half_width(n, column_parity);
  return {rows,
          row_parity,
          column_parity,
          width,
          expected_placements(rows, width),
          choose(width, rows)};
}

/// The share of a side's placements that a board leaves, on its most open rows. Rows with only one
/// colour left are in every task. Diagonals are ignored, so this errs high.
double share_left(const RowBoard& board, const Side& side) {
  if (board.is_unrestricted()) return 1;
  std::vector<std::pair<bool, int>> rows;  // Whether it has only this colour, and its squares.
  u32 columns = 0;
  for (int row = side.row_parity; row < board.n(); row += 2) {
    const u32 open = half_mask(board.open(row), side.column_parity);
    rows.emplace_back(half_mask(board.open(row), 1 - side.column_parity) == 0, std::popcount(open));
    if (std::popcount(board.open(row)) > 1) columns |= open;
  }
  std::ranges::sort(rows, std::greater());
  double placements = 1;
  for (double taken = 0; const auto& [is_forced, squares] : std::span(rows).first(side.rows)) {
    if (squares > 1) {
      placements *= squares * std::max(0.1, 1 - taken++ / std::max(std::popcount(columns), 1));
    }
  }
  return std::min(1.0, placements / std::max(side.placements, 1.0));
}

/// Each further row multiplies the lists by about the width, and each list must still fill its
/// granules and serve enough probes. The tally gains less, since it adds to the table once a group.
int prefix_rows_for(int n, Turn turn, double pairs) {
  if (n % 2 == 1) pairs /= 4;  // The symmetry rule admits few cells there.
  if (turn == kFirst) return pairs < 1e9 ? 0 : 1;
  constexpr std::array<double, kMaxPrefixRows> kLeastPairs{3e5, 6e7, 8e10};
  return static_cast<int>(std::ranges::upper_bound(kLeastPairs, pairs) - kLeastPairs.begin());
}

/// What to expect of one colour's join on an open board.
struct Join {
  Join(int n, Colour colour, Turn its_turn, std::array<int, 2> dark_queens)
      : turn(its_turn),
        targets(side_of(n, colour, dark_queens, 0)),
        probes(side_of(n, colour, dark_queens, 1)),
        prefix_rows(prefix_rows_for(n, turn, targets.placements * probes.placements)),
        groups(expected_placements(prefix_rows, probes.width)),
        kept(std::pow(1 - 1.3 * targets.rows / std::max(n, 1), 2)) {}

  /// The places that a cell's targets take after this many queens, with their granule's fillers.
  [[nodiscard]] double places(int queens) const {
    return targets.placements / std::max(targets.cells, 1.0) * std::pow(kept, queens) + 3;
  }

  Turn turn;
  Side targets;
  Side probes;
  int prefix_rows;
  double groups;
  double kept;  ///< The share of targets that one queen leaves.
};

std::array<Join, 2> joins_of(int n, std::array<int, 2> dark_queens) {
  const Colour first = 2 * (dark_queens[0] + dark_queens[1]) <= n ? kDark : kLight;
  return {Join(n, first, kFirst, dark_queens), Join(n, other(first), kSecond, dark_queens)};
}

/// A join costs its blocks, the last half empty, times the cost of a block: recipes, then probes.
void add_cost(const Join& join, double factor, LayerCost& cost) {
  const Side& probes = join.probes;
  const double blocks_per_set = join.places(join.prefix_rows) / 512;
  const double recipes =
      factor * join.groups * (join.prefix_rows == 0 ? 2.0 : 0.9) * probes.width * probes.width;
  // The tally's probes are the cheaper, until their recipe outgrows the cache.
  const double per_probe =
      join.turn == kSecond ? 1.1 : std::min(0.7 + probes.placements / 8000, 1.6);
  const double per_set =
      factor * (per_probe * probes.placements / std::max(probes.cells, 1.0) + 1.5);
  cost.per_task += recipes / 2;
  cost.per_column_set[probes.column_parity] += per_set / 2;
  cost.per_column_set[join.targets.column_parity] += recipes * blocks_per_set;
  cost.per_cell += per_set * blocks_per_set;

  const double narrowed =
      join.groups * join.targets.cells * join.places(std::max(join.prefix_rows - 1, 0));
  cost.per_lead += 0.8 * join.targets.listed() + 0.4 * narrowed;
  cost.per_odd_set += 1.2 * probes.listed() + 13 * probes.placements;
}

}  // namespace

Limits limits_for(int n) {
  // On wider boards hardly any probes fit the budget, and they cost little beside their join.
  return n <= 26 ? Limits{} : Limits{.band_bytes = 0};
}

int prefix_rows(int n, Colour colour, Turn turn, std::array<int, 2> dark_queens,
                const Quarter& probes) {
  // The targets are taken to be as blocked as the probes.
  const double placements = probes.expected_placements();
  const double share = placements / std::max(side_of(n, colour, dark_queens, 1).placements, 1.0);
  const double targets = side_of(n, colour, dark_queens, 0).placements * share;
  const int rows = std::min(prefix_rows_for(n, turn, targets * placements), probes.size());

  // These rows need an index of their own, which pays only if a few Ro start on them.
  constexpr double kLeastSharers = 4;
  if (rows < 2) return rows;
  return choose(probes.rows_beyond(rows - 1), probes.size() - rows) < kLeastSharers ? rows - 1
                                                                                    : rows;
}

std::vector<Part> parts_for(const Quarter& quarter, int prefix_rows, double probes) {
  constexpr double kStepCost = 2.5;                     // In loads.
  constexpr double kMostSteps = 1000;                   // About a level 1 cache.
  const double peaceful = std::pow(0.85, prefix_rows);  // The chance that a queen fits the prefix.
  const int rows = quarter.size() - prefix_rows;
  const int width = quarter.width();
  const double in_group = probes / expected_placements(prefix_rows, width);
  std::vector<Part> best = cut_into_parts(prefix_rows, quarter.size(), std::max(rows, 1));
  double least = in_group * rows;
  for (int count = rows - 1; count > 0; --count) {
    std::vector<Part> parts = cut_into_parts(prefix_rows, quarter.size(), count);
    if (!has_room(parts, width)) break;
    double steps = 0;
    for (const Part part : parts) {
      for (int size = 2; size <= part.rows; ++size) {
        steps += expected_placements(size, width - prefix_rows) * std::pow(peaceful, size);
      }
    }
    const double cost = in_group * count + kStepCost * steps;
    if (steps <= kMostSteps && cost < least) {
      least = cost;
      best = std::move(parts);
    }
  }
  return best;
}

// Fitted to the times of single tasks from N=18 to 22.
LayerCost layer_cost(int n, std::array<int, 2> dark_queens) {
  LayerCost cost{.per_task = 300};
  const int light_surplus = n - 2 * (dark_queens[0] + dark_queens[1]);
  // On an odd board few of the even columns are admitted, which leaves the light groups thin.
  const double thinness = n % 2 == 1 && light_surplus > 0 ? 1.3 : 1;
  for (const Join& join : joins_of(n, dark_queens)) add_cost(join, thinness, cost);
  const double slope = std::clamp(0.06 * light_surplus, -0.6, 0.6);
  for (int row = 0; row < n; ++row) {
    const double outwards = 1.0 * off_centre(row, n) / n - 0.5;
    cost.per_dark_row[row % 2][row / 2] = std::exp(-slope * outwards);
  }
  return cost;
}

double LayerCost::of_rows(u32 dark_rows, int parity) const {
  double factor = 1;
  for (; dark_rows != 0; dark_rows &= dark_rows - 1) {
    factor *= per_dark_row[parity][std::countr_zero(dark_rows)];
  }
  return factor;
}

u64 layer_bytes(const RowBoard& board, const Layer& layer, const Limits& limits) {
  constexpr double kFixed = 1 << 20;
  constexpr double kPerCell = 2;
  constexpr double kPerTarget = 32;    // Two levels of its listing, and its narrowed lists.
  constexpr double kPerIndexed = 7;    // Its planes.
  constexpr double kPerProbe = 7;      // Its parts.
  constexpr double kPerRawProbe = 56;  // Two levels of its listing, and its sorted copy.
  const auto placements = [&](const Side& side) {
    return side.placements * share_left(board, side);
  };
  const auto held = [&](const Side& side) {
    return std::min(placements(side), static_cast<double>(limits.chunk));
  };
  const auto cells =
      static_cast<double>(layer.axes[0].columns.size() * layer.axes[1].columns.size());
  double bytes = kFixed + kPerCell * cells;
  double band = 0;
  const auto joins = joins_of(board.n(), layer.dark_queens);
  for (const Join& join : joins) {
    const double indexed = join.groups * join.targets.cells * join.places(join.prefix_rows) *
                           share_left(board, join.targets);
    bytes += kPerTarget * held(join.targets) +
             std::min(kPerIndexed * indexed, static_cast<double>(limits.index_bytes));
    band += kPerProbe * placements(join.probes) * widest_band(board.n());
  }
  return static_cast<u64>(bytes + (kPerRawProbe + kPerProbe) * held(joins[kSecond].probes) +
                          std::min(band, static_cast<double>(limits.band_bytes)));
}

double open_share(const RowBoard& board, const Layer& layer) {
  double most = 0;
  for (const Join& join : joins_of(board.n(), layer.dark_queens)) {
    most = std::max(most, share_left(board, join.targets) * share_left(board, join.probes));
  }
  return most;
}

}  // namespace nqueens::split
