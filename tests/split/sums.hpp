// What the tests of the split method share: a plan's sums task by task, and boards to try.
#pragma once

#include "engine/board/puzzle.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/run/runner.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {

inline const Poll kNeverStops = [] {};

inline constexpr std::array kBothDense{&split::kDenseJoin, &split::kDenseJoin};
inline constexpr std::array kBothSparse{&split::kSparseJoin, &split::kSparseJoin};

inline std::vector<Count> plain_sums(const split::SplitPlan& plan) {
  std::vector<Count> sums(plan.facts().tasks);
  for (u64 task = 0; task < sums.size(); ++task) {
    sums[task] = plan.plain_sum(plan.batch_of(task), plan.board(), kNeverStops);
  }
  return sums;
}

inline std::vector<Count> fast_sums(const Plan& plan, const std::string& isa = "") {
  const auto worker = plan.worker(kernels_named(isa), kNeverStops);
  std::vector<Count> sums(plan.facts().tasks);
  for (u64 task = 0; task < sums.size(); ++task) sums[task] = worker->run(task);
  return sums;
}

/// The ten subgroups of the board's symmetries, each by two of `kSymmetries` that generate it.
inline constexpr std::array<std::array<int, 2>, 10> kSubgroups{
    {{0, 0}, {2, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}, {1, 0}, {4, 5}, {6, 7}, {1, 4}}};

/// Blocks a few random squares and all their images.
inline reference::Masks symmetric_masks(int n, std::array<int, 2> subgroup, std::mt19937& random) {
  reference::Masks masks = reference::open_masks(n);
  std::vector<Square> blocked(1 + random() % (n / 2));
  for (Square& square : blocked) {
    square = {static_cast<int>(random() % n), static_cast<int>(random() % n)};
  }
  while (!blocked.empty()) {
    const Square square = blocked.back();
    blocked.pop_back();
    if (!has_bit(masks[square.row], square.column)) continue;
    masks[square.row] ^= bit_at(square.column);
    for (const int symmetry : subgroup) blocked.push_back(kSymmetries[symmetry].image(square, n));
  }
  return masks;
}

inline RowBoard board_of(const reference::Masks& masks) {
  return Puzzle(problem_of(masks)).row_board();
}

}  // namespace nqueens::testing
