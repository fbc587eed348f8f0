// One piece in each row and column, as an exact cover of the rows and columns that the given pieces
// leave. Only open squares are stored, so a huge board with few pieces missing is a small problem.
//
// Both plans depend on how cells, rows and columns are numbered, which is in reading order.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/board/puzzle.hpp"

namespace nqueens {

class Cover {
 public:
  /// The puzzle is of Family::kRows, with no obstacle.
  Cover(const Puzzle& puzzle, const Poll& poll);

  [[nodiscard]] u32 missing() const { return missing_; }
  [[nodiscard]] u32 cells() const { return static_cast<u32>(squares_.size()); }

  /// Lines 0 to missing() - 1 are the rows, the next as many the columns. Those need exactly one
  /// piece. Every other line is a set of cells that attack each other, and takes at most one.
  [[nodiscard]] std::span<const u32> cells_of(u32 line) const { return cells_.at(line); }

  /// Its row, its column, then the others.
  [[nodiscard]] std::span<const u32> lines_of(u32 cell) const { return lines_.at(cell); }

  /// The given pieces and those on these cells, sorted.
  [[nodiscard]] std::vector<Square> pieces(std::span<const u32> chosen) const;

 private:
  struct Lists {
    std::vector<u32> starts{0};
    std::vector<u32> items;

    [[nodiscard]] std::span<const u32> at(u32 index) const {
      return {items.data() + starts[index], items.data() + starts[index + 1]};
    }
    [[nodiscard]] Lists inverted(std::size_t size) const;
  };

  void find_open_squares(const Puzzle& puzzle, const Poll& poll);
  void add_lines(const Rules& rules, const Poll& poll);

  std::vector<Square> given_;
  u32 missing_;
  std::array<std::vector<int>, 2> free_;  ///< Rows, then columns.
  std::vector<Square> squares_;           ///< By cell, sorted.
  Lists cells_;
  Lists lines_;
};

/// One thread's place in the search of a cover.
class CoverState {
 public:
  static constexpr u32 kNone = ~u32{0};

  explicit CoverState(const Cover& cover);

  [[nodiscard]] const std::vector<u32>& path() const { return path_; }
  [[nodiscard]] bool is_solved() const { return path_.size() == cover_.missing(); }

  void place(u32 cell);
  u32 take_back();

  /// Takes back and places until `path` stands.
  void move_to(std::span<const u32> path);

  /// The open cells of a row or column. A filled one counts as having more than any other.
  [[nodiscard]] int choices_in(u32 line) const { return counts_[line]; }

  /// The unfilled row or column with the fewest open cells. A line with none fails at once, and one
  /// with a single cell is forced, so this choice is also the propagation. No plan depends on it.
  u32 scarcest_line();
  [[nodiscard]] u32 first_unfilled_row() const;

  /// The line's first open cell after `cell`, or from its start for kNone.
  [[nodiscard]] u32 next_open(u32 line, u32 cell = kNone) const;
  [[nodiscard]] std::vector<u32> open_cells(u32 line) const;

 private:
  static constexpr std::int16_t kFilled = 1 << 12;
  static_assert(kFilled > kMostMissingPieces);

  const Cover& cover_;
  std::vector<u8> is_open_;
  std::vector<std::int16_t> counts_;  ///< Open cells of each row and column, or kFilled.
  std::vector<u32> path_;
  std::vector<u32> scarcest_{kNone};  ///< At each step of the path, once it has been asked for.
  std::vector<u32> closed_;           ///< The cells that the path has closed, in order.
  std::vector<u32> marks_{0};         ///< How many of those there were after each piece.
};

}  // namespace nqueens
