#include "engine/split/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "engine/split/schedule.hpp"

namespace nqueens::split {
namespace {

double choose(int n, int k) {
  double ways = 1;
  for (int i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

/// What to expect of one colour's join on an open board.
struct Join {
  int queens;
  double targets;
  double probes;
  double pairs_per_cell;
  std::array<double, 2> nodes;  ///< Visited to list the targets, and the probes.
};

Join join_of(int n, Colour colour, std::array<int, 2> dark_queens) {
  std::array<double, 2> placements{};
  std::array<double, 2> nodes{};
  double cells = 1;
  int queens = 0;
  for (int parity = 0; parity < 2; ++parity) {
    const int rows =
        colour == kDark ? dark_queens[parity] : half_width(n, parity) - dark_queens[parity];
    const int width = half_width(n, colour == kDark ? parity : 1 - parity);
    placements[parity] = expected_placements(rows, width);
    for (int depth = 1; depth <= rows; ++depth) nodes[parity] += expected_placements(depth, width);
    cells *= choose(width, rows);
    queens += rows;
  }
  return {queens, placements[0], placements[1], placements[0] * placements[1] / cells, nodes};
}

/// The tally costs by the pair and the sieve by the match. Matches thin out as a colour fills up.
int sieve_rows_for(int n, const Join& join) {
  const bool is_crowded = 2 * join.queens >= n + 3;
  if (join.pairs_per_cell < (is_crowded ? 500 : 2000)) return 0;
  // Each further row makes about `width` times as many lists, which enough probes must share.
  if (join.probes < 1500) return 1;
  return join.probes < 50'000 ? 2 : kMaxSieveRows;
}

/// The first colour, then the second.
std::array<Join, 2> joins_of(int n, std::array<int, 2> dark_queens) {
  const Join dark = join_of(n, kDark, dark_queens);
  const Join light = join_of(n, kLight, dark_queens);
  return dark.queens <= light.queens ? std::array{dark, light} : std::array{light, dark};
}

}  // namespace

Limits limits_for(int n) {
  // On wider boards hardly any probes fit the budget, and they cost little beside their join.
  return n <= 26 ? Limits{} : Limits{.band_bytes = 0};
}

int sieve_rows(int n, Colour colour, std::array<int, 2> dark_queens, double probes) {
  Join join = join_of(n, colour, dark_queens);
  const double open_share = probes / std::max(join.probes, 1.0);
  join.pairs_per_cell *= open_share * open_share;
  join.probes = probes;
  return sieve_rows_for(n, join);
}

int parts_for(int rows, int width, std::size_t probes) {
  constexpr double kStepCost = 2.5;    // In loads.
  constexpr double kMostSteps = 1000;  // About a level 1 cache.
  int best = std::max(rows, 1);
  double least = static_cast<double>(probes) * rows;
  for (int parts = rows - 1; parts > 0 && 3 * parts >= rows; --parts) {
    double steps = 0;
    for (int part = 0; part < parts; ++part) {
      for (int size = 2; size <= (rows + part) / parts; ++size) {
        steps += expected_placements(size, width);
      }
    }
    const double cost = static_cast<double>(probes) * parts + kStepCost * steps;
    if (steps <= kMostSteps && cost < least) {
      least = cost;
      best = parts;
    }
  }
  return best;
}

// Fitted to the times of each layer from N=17 to 22.
LayerCost layer_cost(int n, std::array<int, 2> dark_queens) {
  const auto [first, second] = joins_of(n, dark_queens);
  const auto tally = [](const Join& join) { return 0.0064 * join.pairs_per_cell; };
  const double sieve = 2 + 0.09 * std::sqrt(second.pairs_per_cell) + 0.0003 * second.pairs_per_cell;
  const double per_cell =
      1 + tally(first) + (sieve_rows_for(n, second) == 0 ? tally(second) : sieve);
  return {.per_cell = 0.8 * per_cell,
          .per_column_set = 10 * per_cell,
          .per_lead = 22 * (first.nodes[0] + second.nodes[0]),
          .per_odd_set = 28 * (first.nodes[1] + second.nodes[1]),
          .slope = n % 2 == 0 && sieve_rows_for(n, second) > 0 ? 0.9 : 0};
}

u64 layer_bytes(int n, std::array<int, 2> dark_queens, double cells, const Limits& limits) {
  constexpr double kFixed = 1 << 20;
  constexpr double kPerCell = 6;     // Two tables, or one and its weighted copy.
  constexpr double kPerTarget = 24;  // Its masks, and its planes or narrowed lists.
  constexpr double kPerProbe = 12;
  constexpr double kPerRawProbe = 16;
  const auto held = [&](double size) { return std::min(size, static_cast<double>(limits.chunk)); };
  const auto [first, second] = joins_of(n, dark_queens);
  const double index = kPerTarget * second.targets * std::pow(2.5, sieve_rows_for(n, second));
  const double band = kPerProbe * (first.probes + second.probes) * widest_band(n);
  return static_cast<u64>(kFixed + kPerCell * cells +
                          kPerTarget * (held(first.targets) + held(second.targets)) +
                          (kPerRawProbe + kPerProbe) * held(second.probes) +
                          std::min(index, static_cast<double>(limits.index_bytes)) +
                          std::min(band, static_cast<double>(limits.band_bytes)));
}

}  // namespace nqueens::split
