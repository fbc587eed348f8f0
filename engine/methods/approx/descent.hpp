// One run of the Monte Carlo count. It places queens at random, and multiplies the reciprocals of
// their chances, which on average gives the number of solutions (Knuth's estimator). The last few
// rows are counted exactly.
//
// Most of the luck is in the late choices, which are also the cheapest. So a run forks as its board
// empties, and takes the mean of its branches.
#pragma once

#include <deque>

#include "engine/methods/approx/remainder.hpp"

namespace nqueens::approx {

/// One thread's means of making runs. It refers to both arguments.
class Descent {
 public:
  Descent(const Remainder& board, const Poll& poll) : board_(board), poll_(poll) {}

  /// Whether the board needs no random choice, so that every run gives the exact count.
  [[nodiscard]] static bool is_exact(const Remainder& board) {
    return board.is_stuck() || board.squares() <= Remainder::kFewSquares;
  }

  /// An unbiased estimate of the board's solutions, which depends on the seed alone.
  Ways run(u64 seed);

 private:
  Ways fork(const Remainder& from, std::size_t forks);
  Ways branch(const Remainder& from, std::size_t forks);

  const Remainder& board_;
  const Poll& poll_;
  std::mt19937_64 random_;

  /// After each number of forks, a branch goes back and forth between two remainders.
  std::deque<std::array<Remainder, 2>> by_forks_;
};

}  // namespace nqueens::approx
