#include "engine/methods/find.hpp"

#include "engine/base/fail.hpp"
#include "engine/board/matching.hpp"
#include "engine/methods/cover/cover_search.hpp"
#include "engine/methods/domination/frozen/domination.hpp"
#include "engine/methods/graph/graph_search.hpp"
#include "engine/methods/pawns/frozen/pawn_search.hpp"

namespace nqueens {
namespace {

/// Ends a task whose solution could no longer be the first.
struct Overtaken {};

/// Threads take the tasks in turn. The solution is that of the earliest task that has one.
std::optional<Board> first_of(const Puzzle& puzzle, const Listing& listing, Session& session) {
  const Interleaving mixed(listing.tasks);
  std::atomic<u64> next = 0;
  std::atomic<u64> winner = listing.tasks;
  std::optional<Board> solution;
  session.begin_stage(static_cast<double>(listing.tasks));
  session.for_each_index(session.threads(), [&](std::size_t /*thread*/) {
    u64 turn = 0;
    const Poll poll = [&] {
      session.poll()();
      if (winner < turn) throw Overtaken();
    };
    const Visit keep = [&](const std::vector<Square>& pieces, const std::vector<Square>& pawns) {
      session.exclusively([&] {
        if (winner < turn) return;
        winner = turn;
        solution = puzzle.board_of(pieces);
        solution->pawns = pawns;
      });
      return false;
    };
    const TaskLister lister = listing.make_lister(poll);
    try {
      for (turn = next++; turn < winner; turn = next++) {
        poll();
        lister(listing.has_hard_first_tasks ? mixed((turn + 1) % listing.tasks) : turn, keep);
        session.advance(1);
      }
    } catch (const Overtaken&) {
      return;
    }
  });
  return solution;
}

}  // namespace

Listing listing_of(const Puzzle& puzzle, const MemoryBudget& memory) {
  switch (puzzle.family()) {
    case Family::kPawns: return pawn_listing(puzzle);
    case Family::kDomination: return domination_listing(puzzle);
    default: return graph_listing(puzzle, kIdentity, memory);
  }
}

std::optional<Board> find_solution(const Puzzle& puzzle, u64 seed, Session& session) {
  if (why_unsolvable(puzzle)) return std::nullopt;
  if (puzzle.family() != Family::kRows) {
    return first_of(puzzle, listing_of(puzzle, session.memory()), session);
  }
  auto pieces = find_cover(puzzle, seed, session);
  return pieces ? std::optional(puzzle.board_of(std::move(*pieces))) : std::nullopt;
}

Puzzle settled(const Puzzle& puzzle, Session& session) {
  return settled(puzzle,
                 [&](const Puzzle& one) { return find_solution(one, 0, session).has_value(); });
}

Puzzle settled(const Puzzle& puzzle, const std::function<bool(const Puzzle&)>& is_solvable) {
  // The first that has a solution, of `number` to `last` by `step`. Failing that, the last.
  const auto first_solvable = [&](int number, int last, int step, const auto& make) {
    while (number != last && !is_solvable(make(number))) number += step;
    return make(number);
  };
  const int n = puzzle.n();
  const int pawns = puzzle.problem().pawns;
  if (puzzle.family() == Family::kDomination) {
    if (puzzle.is_settled()) refuse("domination finds the number of queens itself, so takes none");
    return first_solvable(0, n, 1, [&](int queens) { return puzzle.with(queens, 0); });
  }
  if (puzzle.is_settled()) return puzzle;
  if (pawns == kFewestPawns) {
    check_width(puzzle, kernels::kMaxWidth, "pawns");
    // No pawn can part neighbours, so a board holds no more queens than kings.
    const int most_queens = (n + 1) / 2 * ((n + 1) / 2);
    if (puzzle.pieces() > most_queens) return puzzle.with(puzzle.pieces(), 0);
    return first_solvable(std::max(0, puzzle.pieces() - n), n * n - puzzle.pieces(), 1,
                          [&](int fewest) { return puzzle.with(puzzle.pieces(), fewest); });
  }
  const auto given = static_cast<int>(puzzle.problem().placed.size());
  const int most = pawns == 0 ? graph_bound(puzzle)
                              : n + std::min(pawns, kernels::kMaxWidth * kernels::kMaxWidth);
  return first_solvable(std::max(most, given), given, -1,
                        [&](int pieces) { return puzzle.with(pieces, pawns); });
}

bool warn_of_obstacle(const Puzzle& puzzle, Session& session) {
  const auto obstacle = why_unsolvable(puzzle);
  if (obstacle) session.warn(*obstacle);
  return obstacle.has_value();
}

}  // namespace nqueens
