#include "engine/methods/split/counter/cost.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/methods/split/counter/fitted.hpp"
#include "engine/methods/split/counter/probes.hpp"

namespace nqueens::split {
namespace {

static_assert(kNanoseconds.size() == kOperations);

/// A colour's quarter on the rows of one parity, less the rows and columns of its given queens.
struct FreeQuarter {
  FreeQuarter(const RowBoard& board, const Layer& layer, Colour colour, int row_parity) {
    const int parity = column_parity(row_parity, colour);
    rows = layer.queens(colour, row_parity);
    u32 columns = 0;
    double lines = 0;
    double squares = 0;
    for (int row = row_parity; row < board.n(); row += 2) {
      const u32 open = half_mask(board.open(row), parity);
      if (open != 0 && std::has_single_bit(board.open(row))) {
        rows = std::max(rows - 1, 0);
      } else if (open != 0) {
        columns |= open;
        ++lines;
        squares += std::popcount(open);
      }
    }
    width = std::max({std::popcount(columns), rows, 1});
    open_share = lines == 0 ? 1 : squares / lines / width;
    full_width = half_width(board.n(), parity);
  }

  /// About how many placements its first few rows have. Two queens on different rows and columns
  /// share a diagonal about 1.5 times in the full width.
  [[nodiscard]] double placements(int queens) const {
    const double peaceful = 1 - 1.5 / std::max(full_width, 2);
    double ways = 1;
    double chance = open_share;
    for (int row = 0; row < queens; ++row, chance *= peaceful) ways *= (width - row) * chance;
    return ways;
  }

  int rows;
  int width;
  int full_width;
  double open_share;
};

double choose(int n, int k) {
  double ways = 1;
  for (int i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

/// The granules of a list whose length varies about this mean.
double granules_of(double targets) {
  return targets / kernels::kGranule + std::min(0.45, 0.55 * targets);
}

}  // namespace

void Work::add(const Work& other, double factor) {
  for (std::size_t operation = 0; operation < kOperations; ++operation) {
    times[operation] += other.times[operation] * factor;
  }
}

double Work::seconds() const {
  return 1e-9 * std::inner_product(times.begin(), times.end(), kNanoseconds.begin(), 0.0);
}

double outwardness(u32 lines, int parity, int n) {
  const int width = half_width(n, parity);
  double taken = 0;
  double all = 0;
  for (int line = 0; line < width; ++line) {
    const double from_centre = 2 * line + parity - (n - 1) / 2.0;
    all += from_centre * from_centre;
    if (has_bit(lines, line)) taken += from_centre * from_centre;
  }
  return lines == 0 ? 0 : (taken - all * std::popcount(lines) / width) / (n * n / 12.0);
}

double JoinModel::by_outwardness(double outwardness, double share) const {
  constexpr double kPowerPerQueen = 0.36;  // From the times of single batches of N=18 to 23.
  const double spread = std::max(1 + outwardness / std::max(queens, 1.0), 0.1);
  return std::pow(spread, kPowerPerQueen * queens * share);
}

// The shares that survive are from counts on sampled cells of N=18 to 28. The first queen of a
// probe needs two free diagonals, and each later one finds the survivors a little more in its way.
JoinModel::JoinModel(const RowBoard& board, const Layer& layer, Colour colour,
                     std::span<const Axis, 2> axes)
    : slots(static_cast<double>(axes[colour].target_columns().size())),
      ranks(std::max(1.0, static_cast<double>(axes[other(colour)].probe_columns().size()))) {
  // Each level of a tree of rows has about this share of the nodes of the level below it.
  constexpr double kParentsPerNode = 0.4;
  const FreeQuarter even(board, layer, colour, 0);
  const FreeQuarter odd(board, layer, colour, 1);
  const double n = std::max(board.n(), 1);
  const int prefix_rows = std::max(odd.rows - kLongestSuffix, 0);
  queens = even.rows + odd.rows;
  targets = even.placements(even.rows) / choose(even.width, even.rows);
  listed = granules_of(targets);
  probes = odd.placements(odd.rows);
  prefixes = odd.placements(prefix_rows);

  double left = targets;  // Those that fit the probe's queens so far.
  for (int row = 0; row < odd.rows; ++row) {
    if (row < prefix_rows) narrowed += odd.placements(row + 1) * granules_of(left);
    if (row == prefix_rows) granules = granules_of(left);
    lone_sprouts += left * odd.placements(row);
    sprouts += left * odd.placements(row) * std::pow(kParentsPerNode, odd.rows - 1 - row);
    left *= std::pow(1 - 1.42 * even.rows / n, 2) * std::max(1 - 1.8 * row / n, 0.0);
  }
  matches = left * probes;
}

}  // namespace nqueens::split
