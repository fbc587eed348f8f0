// A Metropolis chain on permutations. A step swaps the columns of two rows, and each attack that it
// adds must pass a test of chance. All solutions then weigh the same, so the chain, watched only
// while it is on one, tends to the uniform distribution. How fast it does so is not proven.
#include "engine/tools/solve/chain.hpp"

#include <algorithm>
#include <random>

#include "engine/base/pacer.hpp"

namespace nqueens {
namespace {

class Chain {
 public:
  Chain(const Puzzle& puzzle, std::vector<int> start, u64 seed)
      : n_(puzzle.n()),
        columns_(std::move(start)),
        is_blocked_(static_cast<std::size_t>(n_) * n_),
        on_diagonal_(2 * columns_.size()),
        on_antidiagonal_(2 * columns_.size()),
        random_(seed) {
    for (const Square square : puzzle.problem().blocked) {
      is_blocked_[square.row * n_ + square.column] = true;
    }
    for (int row = 0; row < n_; ++row) {
      put(row);
      if (!std::ranges::binary_search(puzzle.problem().placed, Square{row, columns_[row]})) {
        free_rows_.push_back(row);
      }
    }
  }

  [[nodiscard]] bool can_move() const { return free_rows_.size() > 1; }
  [[nodiscard]] bool is_solved() const { return attacks_ == 0; }
  [[nodiscard]] const std::vector<int>& columns() const { return columns_; }

  /// The two rows of the next step, or nothing if they may not swap.
  std::optional<std::pair<int, int>> propose() {
    const u64 bits = random_();
    const int a = free_rows_[(bits >> 32) * free_rows_.size() >> 32];
    const int b = free_rows_[(bits & ~u32{0}) * free_rows_.size() >> 32];
    if (a == b || is_blocked_[a * n_ + columns_[b]] || is_blocked_[b * n_ + columns_[a]]) {
      return std::nullopt;
    }
    return std::pair(a, b);
  }

  /// There are some N times as many placements with one attack as with none, which sets the odds.
  bool try_swap(int a, int b) {
    const int before = attacks_;
    swap(a, b);
    bool passes = true;
    for (int added = before; added < attacks_ && passes; ++added) {
      passes = random_() % (kOdds * n_) == 0;
    }
    if (!passes) swap(a, b);
    return passes;
  }

 private:
  static constexpr u64 kOdds = 2;

  void put(int row) {
    attacks_ += on_diagonal_[row + columns_[row]]++ + on_antidiagonal_[row + n_ - columns_[row]]++;
  }
  void lift(int row) {
    attacks_ -= --on_diagonal_[row + columns_[row]] + --on_antidiagonal_[row + n_ - columns_[row]];
  }

  void swap(int a, int b) {
    lift(a);
    lift(b);
    std::swap(columns_[a], columns_[b]);
    put(a);
    put(b);
  }

  int n_;
  std::vector<int> columns_;
  std::vector<bool> is_blocked_;
  std::vector<int> free_rows_;
  std::vector<int> on_diagonal_;
  std::vector<int> on_antidiagonal_;
  int attacks_ = 0;
  std::mt19937_64 random_;
};

}  // namespace

std::vector<int> wander(const Puzzle& puzzle, std::vector<int> start, u64 seed, const Poll& poll) {
  // The chain ends after so many steps on solutions. On a tight board it may lose its way, so all
  // its steps are limited too.
  const u64 wanted = u64{2000} * puzzle.n();
  const u64 most = 50 * wanted;
  Chain chain(puzzle, start, seed);
  Pacer pacer(poll);
  for (u64 steps = 0, solved = 0; solved < wanted && steps < most && chain.can_move(); ++steps) {
    pacer.step();
    const auto rows = chain.propose();
    if (rows && chain.try_swap(rows->first, rows->second) && chain.is_solved()) {
      start = chain.columns();
    }
    solved += chain.is_solved() ? 1 : 0;
  }
  return start;
}

}  // namespace nqueens
