#include "engine/methods/approx/descent.hpp"

namespace nqueens::approx {

Ways Descent::run(u64 seed) {
  if (is_exact(board_)) return board_.is_stuck() ? 0 : static_cast<double>(board_.completions());
  random_.seed(seed);
  return branch(board_, 0);
}

Ways Descent::fork(const Remainder& from, std::size_t forks) {
  const Ways first = branch(from, forks + 1);
  return (first + branch(from, forks + 1)) / 2;
}

Ways Descent::branch(const Remainder& from, std::size_t forks) {
  // A branch forks when it has this share of its squares left. Below a half, each level of forks
  // costs less than the one before.
  constexpr double kShareAtFork = 0.25;
  constexpr std::size_t kSquaresWorthAPoll = 2000;
  if (by_forks_.size() == forks) by_forks_.emplace_back();
  const auto at_fork = static_cast<std::size_t>(kShareAtFork * static_cast<double>(from.squares()));
  Ways ways = 1;
  const Remainder* before = &from;
  for (std::size_t step = 0;; ++step) {
    if (before->squares() >= kSquaresWorthAPoll) poll_();
    Remainder& after = by_forks_[forks][step % 2];
    ways = ways * after.follow(*before, random_);
    if (!ways.is_positive()) return 0;
    if (is_exact(after)) return ways * static_cast<double>(after.completions());
    if (after.squares() <= at_fork) return ways * fork(after, forks);
    before = &after;
  }
}

}  // namespace nqueens::approx
