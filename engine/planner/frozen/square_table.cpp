#include "engine/planner/frozen/square_table.hpp"

#include <algorithm>
#include <map>

#include "engine/base/fail.hpp"

namespace nqueens {
namespace {

/// The one square that is counted for all that must have the same count as `square`.
Square stand_in(Square square, const Puzzle& puzzle, Turn turn, std::span<const Symmetry> group) {
  const Problem& problem = puzzle.problem();
  // Shifting an open torus takes any square to any other, but moves the centre of a turn.
  if (problem.shape == Shape::kTorus && !puzzle.has_conditions() && turn == Turn::kNone) return {};
  // Every solution has a piece on every given square.
  if (std::ranges::binary_search(problem.placed, square)) return problem.placed.front();
  Square first = square;
  for (const Symmetry symmetry : group) first = std::min(first, symmetry.image(square, problem.n));
  return first;
}

bool is_closed(Square square, const Puzzle& puzzle) {
  const auto attacks_it = [&](Square given) { return puzzle.rules().attacks(given, square); };
  return std::ranges::binary_search(puzzle.problem().blocked, square) ||
         std::ranges::any_of(puzzle.problem().placed, attacks_it);
}

void check_line_sums(const CountTable& table) {
  const std::size_t n = table.size();
  std::vector<Count> sums(2 * n);  // The rows, then the columns.
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t column = 0; column < n; ++column) {
      for (const std::size_t line : {row, n + column}) {
        sums[line] = exact_sum(sums[line], table[row][column]);
      }
    }
  }
  for (std::size_t line = 1; line < sums.size(); ++line) {
    if (sums[line] == sums[0]) continue;
    fail(Failure::kCheckFailed, "the table is wrong: row 1 adds up to {}, but {} {} to {}",
         to_string(sums[0]), line < n ? "row" : "column", line % n + 1, to_string(sums[line]));
  }
}

}  // namespace

SquareTable::SquareTable(const Puzzle& puzzle, By by, Turn turn)
    : entries_(by == By::kSquare ? puzzle.n() : 1) {
  if (puzzle.family() != Family::kRows) {
    refuse(
        "a table by {} needs one piece in each row and column: N queens or the like, with no pawns "
        "or cube",
        to_string(by));
  }
  const std::vector<Symmetry> group = symmetries_of(puzzle.problem());
  std::map<Square, std::size_t> entry_of;
  for (Square square; square.row < std::ssize(entries_); ++square.row) {
    for (square.column = 0; square.column < puzzle.n(); ++square.column) {
      std::optional<std::size_t>& entry = entries_[square.row].emplace_back();
      if (is_closed(square, puzzle)) continue;
      const auto [found, is_new] =
          entry_of.try_emplace(stand_in(square, puzzle, turn, group), counted_.size());
      if (is_new) counted_.push_back(square);
      entry = found->second;
    }
  }
  if (std::ssize(counted_) > kMaxTableCounts) {
    refuse("a table counts at most {} open squares, and this board has {}", kMaxTableCounts,
           counted_.size());
  }
}

CountTable SquareTable::filled(std::span<const Count> counts) const {
  CountTable table;
  for (const auto& entries : entries_) {
    std::vector<Count>& row = table.emplace_back();
    for (const auto entry : entries) row.push_back(entry ? counts[*entry] : 0);
  }
  if (table.size() > 1) check_line_sums(table);
  return table;
}

}  // namespace nqueens
