#include <numeric>

#include "engine/base/fail.hpp"
#include "engine/planner/frozen/formulas.hpp"
#include "engine/run/runner.hpp"
#include "engine/tools/study/plain_nodes.hpp"
#include "nqueens/study.hpp"

namespace nqueens {
namespace {

/// Walks the whole tree, but only one of each pair of mirror images near the root.
std::vector<u64> count_nodes(int n, Session& session) {
  constexpr int kTopRows = 3;
  std::vector<u64> nodes(n + 1);
  std::vector<kernels::PlainNode> roots{{}};
  nodes[0] = 1;
  const bool is_mirrored = n > kTopRows;
  const int top = std::min(n, kTopRows);
  for (int depth = 1; depth <= top; ++depth) {
    roots = children_of(roots, n);
    nodes[depth] = roots.size();
  }
  // In lexicographic order the second half mirrors the first, and no node is its own image.
  roots.resize(is_mirrored ? roots.size() / 2 : 0);
  const Interleaving order(roots.size());
  session.begin_stage(static_cast<double>(roots.size()));
  PerThread<Scratch<u32>> scratches;
  session.for_each_index(roots.size(), [&](std::size_t i) {
    kernels::NodesByDepth below{};
    scratches.use([&](Scratch<u32>& scratch) {
      below = session.kernels().walk(n, roots[order(i)], scratch, session.poll());
    });
    session.exclusively([&] {
      for (int depth = top + 1; depth <= n; ++depth) nodes[depth] += 2 * below[depth - top - 1];
    });
    session.advance(1);
  });
  return nodes;
}

/// The product of `factors` numbers from `first` on, by `step`.
Magnitude product(int first, int step, int factors) {
  Magnitude result;
  for (int i = 0; i < factors; ++i) {
    result.approximate *= first + i * step;
    if (result.exact && __builtin_mul_overflow(*result.exact, first + i * step, &*result.exact)) {
      result.exact.reset();
    }
  }
  return result;
}

/// It fits 128 bits at every step, up to kMaxStatsSize.
Magnitude choose(int from, int k) {
  Count ways = 1;
  for (int i = 0; i < k; ++i) ways = exact_product(ways, from - i) / (i + 1);
  return {static_cast<double>(ways), ways};
}

}  // namespace

Stats stats(int n, const RunOptions& run) {
  return public_call([&]() -> Stats {
    if (n < 0 || n > kMaxStatsSize) {
      refuse("N must be 0 to {} for statistics, not {}", kMaxStatsSize, n);
    }
    Session session(run);
    const Puzzle puzzle(Problem{n});
    const auto fixed_by = [&](Symmetry symmetry) {
      return run_plan(*fixed_points(puzzle, symmetry, session), session);
    };
    const Count half_turn = fixed_by(kHalfTurn);
    const Count quarter_turn = fixed_by(kQuarterTurn);
    const Count mirrored = fixed_by({.transposes = true});

    Stats stats{.nodes_by_depth = count_nodes(n, session)};
    stats.solutions = stats.nodes_by_depth.back();
    stats.nodes = std::reduce(stats.nodes_by_depth.begin(), stats.nodes_by_depth.end());
    // A solution with a mirror symmetry has them all; one with a quarter turn has the half turn
    // too.
    for (const auto& [size, solutions] :
         {std::pair(8, stats.solutions - half_turn), std::pair(4, half_turn - quarter_turn),
          std::pair(2, quarter_turn - mirrored), std::pair(1, mirrored)}) {
      if (solutions % size != 0) {
        fail(Failure::kCheckFailed, "the solutions do not form whole classes");
      }
      if (solutions != 0) stats.classes.push_back({size, solutions / size});
      stats.unique += solutions / size;
    }
    stats.any_squares = product(n * n, 0, n);
    stats.distinct_squares = product(n * n, -1, n);
    stats.square_sets = choose(n * n, n);
    stats.one_per_row = product(n, 0, n);
    stats.permutations = product(n, -1, n);
    stats.squares_tried = (stats.nodes - stats.nodes_by_depth.back()) * n;
    stats.chance = static_cast<double>(stats.solutions) / stats.square_sets.approximate;
    return stats;
  });
}

}  // namespace nqueens
