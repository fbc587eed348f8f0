#include "engine/methods/approx/remainder.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "engine/plan/plan.hpp"

namespace nqueens::approx {
namespace {

/// The squares of an end game as bits. Each has the masks of its row and of all that it attacks.
struct EndGame {
  struct Reach {
    u64 row = 0;
    u64 attacks = 0;
  };

  [[nodiscard]] u64 completions(u64 open, std::size_t rows) const {
    if (rows == 0) return 1;
    u64 scarcest = open;
    std::size_t open_rows = 0;
    for (u64 left = open; left != 0; ++open_rows) {
      const u64 row = left & reach[std::countr_zero(left)].row;
      if (std::popcount(row) < std::popcount(scarcest)) scarcest = row;
      left ^= row;
    }
    if (open_rows < rows) return 0;
    u64 found = 0;
    for (; scarcest != 0; scarcest &= scarcest - 1) {
      found += completions(open & ~reach[std::countr_zero(scarcest)].attacks, rows - 1);
    }
    return found;
  }

  std::array<Reach, Remainder::kFewSquares> reach{};
};

}  // namespace

Remainder::Remainder(const Puzzle& puzzle, const Poll& poll) {
  constexpr int kRoundsOfBalance = 16;
  const Problem& problem = puzzle.problem();
  const int n = problem.n;
  Remainder board;
  board.n_ = n_ = n;
  weights_.assign(5 * static_cast<std::size_t>(n), 1);
  std::vector<bool> is_filled(n);
  for (const Square queen : problem.placed) {
    is_filled[queen.row] = true;
    for (const int first : {0, diagonal(queen.row), antidiagonal(queen.row)}) {
      weights_[first + queen.column] = 0;
    }
  }
  // Rows that are filled together lie all over the board, so that they upset the balance least.
  const Interleaving order(n);
  for (int place = 0; place < n; ++place) {
    const auto row = static_cast<int>(order(place));
    if (is_filled[row]) continue;
    const auto first = static_cast<u32>(board.columns_.size());
    for (int column = 0; column < n; ++column) {
      if (std::ranges::binary_search(problem.blocked, Square{row, column})) continue;
      board.columns_.push_back(static_cast<u16>(column));
    }
    board.rows_.push_back({row, first, static_cast<u32>(board.columns_.size()) - first});
  }
  board.squares_ = board.columns_.size();
  for (int round = 0; round < kRoundsOfBalance && !is_stuck_; ++round) {
    poll();
    keep_open(board, 0);
  }
}

Ways Remainder::follow(const Remainder& before, std::mt19937_64& random) {
  n_ = before.n_;
  weights_ = before.weights_;
  Ways ways = 1;
  const std::size_t queens = before.queens_at_once();
  for (const Row& row : std::span(before.rows_).first(queens)) {
    ways = ways * place(row.row, before.columns_of(row), random);
    if (!ways.is_positive()) return 0;
  }
  keep_open(before, queens);
  return is_stuck_ ? 0 : ways;
}

/// The weights stay good while the board changes little, and rows keep most of their squares.
std::size_t Remainder::queens_at_once() const {
  constexpr std::size_t kRowsPerQueen = 16;
  return std::max<std::size_t>(
      1, std::min<std::size_t>(rows_.size() / kRowsPerQueen, rows_.front().size / 2));
}

/// Puts a queen on one of the columns. Returns one over its chance, or 0 if none is open.
double Remainder::place(int row, std::span<const u16> columns, std::mt19937_64& random) {
  grow(chances_, columns.size());
  double* const down = &weights_[diagonal(row)];
  double* const up = &weights_[antidiagonal(row)];
  const auto weight_of = [&](u16 column) { return weights_[column] * down[column] * up[column]; };
  double sum = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) chances_[i] = sum += weight_of(columns[i]);
  if (sum == 0) return 0;
  // The point is above 0 and at most the sum, so it never falls on a closed square.
  const double point = sum * static_cast<double>((random() >> 11) + 1) * 0x1p-53;
  const std::span sums(chances_.data(), columns.size());
  const u16 column = columns[std::ranges::lower_bound(sums, point) - sums.begin()];
  const double ways = sum / weight_of(column);
  weights_[column] = down[column] = up[column] = 0;
  return ways;
}

/// Takes the squares of `before` that are still open, after its first rows, and balances once.
void Remainder::keep_open(const Remainder& before, std::size_t filled_rows) {
  rows_.clear();
  grow(columns_, before.squares_);
  grow(chances_, n_);
  loads_.assign(weights_.size(), 0);
  squares_ = 0;
  is_stuck_ = false;
  for (const Row& row : std::span(before.rows_).subspan(filled_rows)) {
    const int down = diagonal(row.row);
    const int up = antidiagonal(row.row);
    u16* const kept = columns_.data() + squares_;
    u32 size = 0;
    double sum = 0;
    for (const u16 column : before.columns_of(row)) {
      const double weight = weights_[column] * weights_[down + column] * weights_[up + column];
      kept[size] = column;
      chances_[size] = weight;
      sum += weight;
      size += weight > 0 ? 1 : 0;
    }
    is_stuck_ = size == 0;
    if (is_stuck_) return;
    const double scale = 1 / sum;
    for (u32 i = 0; i < size; ++i) {
      const double chance = chances_[i] * scale;
      for (const int first : {0, down, up}) loads_[first + kept[i]] += chance;
    }
    rows_.push_back({row.row, static_cast<u32>(squares_), size});
    squares_ += size;
  }
  if (rows_.empty()) return;
  std::swap(rows_.front(), *std::ranges::min_element(rows_, {}, &Row::size));
  balance();
}

void Remainder::balance() {
  // On a board with no solution the weights would drift without end.
  constexpr double kLeast = 1e-6;
  for (int column = 0; column < n_; ++column) {
    if (weights_[column] == 0) continue;
    is_stuck_ = loads_[column] == 0;
    if (is_stuck_) return;
    weights_[column] = std::clamp(weights_[column] / loads_[column], kLeast, 1 / kLeast);
  }
  for (std::size_t line = n_; line < weights_.size(); ++line) {
    weights_[line] /= weights_[line] + loads_[line] + kLeast;
  }
}

u64 Remainder::completions() const {
  assert(squares_ <= kFewSquares && !is_stuck_);
  std::vector<u64> squares_on(weights_.size());
  for (const Row& row : rows_) {
    for (u32 square = row.first; square < row.first + row.size; ++square) {
      for (const int first : {0, diagonal(row.row), antidiagonal(row.row)}) {
        squares_on[first + columns_[square]] |= u64{1} << square;
      }
    }
  }
  EndGame game;
  u64 open = 0;
  for (const Row& row : rows_) {
    const u64 own = ~u64{0} >> (kFewSquares - row.size) << row.first;
    open |= own;
    for (u32 square = row.first; square < row.first + row.size; ++square) {
      game.reach[square] = {own, own};
      for (const int first : {0, diagonal(row.row), antidiagonal(row.row)}) {
        game.reach[square].attacks |= squares_on[first + columns_[square]];
      }
    }
  }
  return game.completions(open, rows_.size());
}

}  // namespace nqueens::approx
