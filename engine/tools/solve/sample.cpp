// Random solutions: exactly uniform on small boards, and from a Markov chain on large ones.
#include <random>

#include "engine/base/fail.hpp"
#include "engine/board/fault.hpp"
#include "engine/count/counting.hpp"
#include "engine/methods/find.hpp"
#include "engine/tools/solve/chain.hpp"
#include "engine/tools/solve/repair.hpp"
#include "engine/tools/solve/uniform.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

using Placements = std::vector<std::vector<int>>;

Placements exact_sample(const Puzzle& puzzle, const SampleOptions& options, Session& session) {
  const Count solutions = Counting(puzzle.problem(), {}, session).count_whole().count;
  if (solutions == 0) return {};
  return uniform_sample(puzzle.row_board(), solutions, options.size, options.seed, session);
}

/// Each solution has a chain of its own, from a start of its own.
Placements chain_sample(const Puzzle& puzzle, const SampleOptions& options, Session& session) {
  std::vector<u64> seeds(options.size);
  std::ranges::generate(seeds, std::mt19937_64(options.seed));
  Placements placements(options.size);
  for (std::size_t i = 0; i < seeds.size() && puzzle.has_conditions(); ++i) {
    const std::optional<Board> start = find_solution(puzzle, seeds[i], session);
    if (!start) return {};
    placements[i] = start->columns;
  }
  session.begin_stage(static_cast<double>(options.size));
  session.for_each_index(seeds.size(), [&](std::size_t i) {
    if (!puzzle.has_conditions()) {
      placements[i] = repair(puzzle.n(), seeds[i], session.poll()).columns;
    }
    placements[i] = wander(puzzle, placements[i], ~seeds[i], session.poll());
    session.advance(1);
  });
  return placements;
}

}  // namespace

SampleResult sample(const Problem& problem, const SampleOptions& options) {
  return public_call([&]() -> SampleResult {
    const Puzzle puzzle(problem);
    if (!puzzle.is_classic()) refuse("a sample is of N queens on a flat board");
    check_width(puzzle, kMaxSampledSize, "a sample");
    if (const u64 most = kMaxSampledQueens / std::max(problem.n, kMaxUniformSize);
        options.size > most) {
      refuse("a sample of this board holds up to {} solutions, not {}", most, options.size);
    }
    Session session(options.run);
    SampleResult result{.is_exact = problem.n <= kMaxUniformSize};
    if (warn_of_obstacle(puzzle, session)) return result;
    Board board = puzzle.board_of({});
    for (std::vector<int>& columns :
         (result.is_exact ? exact_sample : chain_sample)(puzzle, options, session)) {
      board.columns = std::move(columns);
      if (const auto fault = find_fault(puzzle, board, session.poll())) {
        fail(Failure::kCheckFailed, "the sample has a wrong solution: {}", *fault);
      }
      result.solutions.push_back(board);
    }
    return result;
  });
}

}  // namespace nqueens
