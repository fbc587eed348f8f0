// The split method's choices of speed and memory. None of them changes any task's sum.
#pragma once

#include <array>
#include <optional>

#include "engine/methods/split/line_sets.hpp"
#include "engine/methods/split/recipe.hpp"

namespace nqueens::split {

/// Which of a task's two joins a colour takes: the tally, or the one that uses its table.
enum Turn : u8 { kFirst, kSecond };

/// Tests lower these, to take small boards down the paths of large ones.
struct Limits {
  std::size_t chunk = 1'000'000;  ///< Placements of one quarter that are held at once.

  /// What is kept for the next task: of each colour's targets for the second turn (and a quarter as
  /// much for the first), and of a band's probes.
  std::size_t index_bytes = std::size_t{24} << 20;
  std::size_t band_bytes = std::size_t{96} << 20;

  /// A cell that reaches this is counted again, in 64 bits.
  u32 cell = kernels::Table::kLeastFullCell;

  std::array<std::optional<int>, 2> prefix_rows{};  ///< By turn. Overrides the function below.
};

Limits limits_for(int n);

inline constexpr int kMaxPrefixRows = 3;

/// By how many of their first queens the probes on this quarter narrow the targets.
int prefix_rows(int n, Colour colour, Turn turn, std::array<int, 2> dark_queens,
                const Quarter& probes);

/// How to cut the rows after the prefix, for this many probes in all. The parts have room.
std::vector<Part> parts_for(const Quarter& quarter, int prefix_rows, double probes);

/// A model of a layer's tasks, in about nanoseconds.
struct LayerCost {
  double per_task = 0;
  std::array<double, 2> per_column_set{};  ///< By parity.
  double per_cell = 0;
  double per_lead = 0;     ///< To prepare the targets of an Re, once a band.
  double per_odd_set = 0;  ///< To prepare the probes of an Ro, once.
  /// By parity and row, the factor by which making that row dark changes a task's cost. The second
  /// colour has fewer placements, and narrows better, on central rows.
  std::array<std::array<double, kMaxHalfWidth>, 2> per_dark_row{};

  [[nodiscard]] double of_rows(u32 dark_rows, int parity) const;

  [[nodiscard]] double of_task(double even_sets, double odd_sets) const {
    return per_task + per_column_set[0] * even_sets + per_column_set[1] * odd_sets +
           per_cell * even_sets * odd_sets;
  }
};

LayerCost layer_cost(int n, std::array<int, 2> dark_queens);

/// About the most that a thread holds while it works on this layer.
u64 layer_bytes(const RowBoard& board, const Layer& layer, const Limits& limits);

/// About the most that a task of this layer costs, as a share of its cost on an open board.
double open_share(const RowBoard& board, const Layer& layer);

}  // namespace nqueens::split
