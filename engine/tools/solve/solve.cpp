// The public calls that deal in solutions. Each picks the solver for its puzzle.
#include "nqueens/solve.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/board/fault.hpp"
#include "engine/board/outlook.hpp"
#include "engine/board/turn.hpp"
#include "engine/methods/cover/cover_search.hpp"
#include "engine/methods/find.hpp"
#include "engine/methods/graph/graph_search.hpp"
#include "engine/methods/turn/frozen/fixed_plan.hpp"
#include "engine/tools/solve/construct.hpp"
#include "engine/tools/solve/repair.hpp"
#include "engine/tools/solve/row_list.hpp"

namespace nqueens {
namespace {

using BoardVisit = std::function<bool(const Board&)>;

void list_by_kernel(const Puzzle& puzzle, const std::vector<Symmetry>& group, Session& session,
                    const BoardVisit& visit) {
  // A weaker piece than the queen may complete k rows in nearly k! ways.
  const int kernel_rows = puzzle.piece().includes_queen() ? kernels::kMaxListedRows : 7;
  Board board = puzzle.board_of({});
  list_rows(puzzle.row_board(), kernel_rows, group, session, [&](std::span<const u8> columns) {
    board.columns.assign(columns.begin(), columns.end());
    return visit(board);
  });
}

/// The more columns are to spare, the more ways there are to complete a few rows.
void list_rectangle(const Puzzle& puzzle, Session& session, const BoardVisit& visit) {
  const int kernel_rows = std::clamp(9 - (puzzle.n() - puzzle.pieces()), 2, 7);
  Board board = puzzle.board_of({});
  list_rows(puzzle.row_board(), kernel_rows, {kIdentity}, session,
            [&](std::span<const u8> columns) {
              board.scattered.clear();
              for (int row = 0; const int column : columns) {
                board.scattered.push_back({row++, column});
              }
              return visit(board);
            });
}

void list_in_order(const Listing& listing, Session& session, const Visit& visit) {
  const TaskLister lister = listing.make_lister(session.poll());
  for (u64 task = 0; task < listing.tasks && lister(task, visit); ++task) session.poll()();
}

/// The few minimum dominating sets are found in no order, so they are gathered and sorted.
void list_sorted(const Puzzle& puzzle, Session& session, const Visit& visit) {
  std::vector<std::vector<Square>> found;
  list_in_order(listing_of(puzzle, session.memory()), session,
                [&](const std::vector<Square>& queens, const auto& /*pawns*/) {
                  found.push_back(queens);
                  return true;
                });
  std::ranges::sort(found);
  for (const std::vector<Square>& queens : found) {
    if (!visit(queens, {})) return;
  }
}

void list_symmetric(const Puzzle& puzzle, Turn turn, Session& session, const BoardVisit& visit) {
  const Puzzle closed = closed_under(puzzle, turn);
  if (closed.obstacle()) return;
  if (puzzle.family() == Family::kRows) {
    Board board = puzzle.board_of({});
    list_fixed(closed.row_board(), symmetry_of(turn), session.poll(), [&](const auto& columns) {
      board.columns = columns;
      return visit(board);
    });
  } else {
    list_in_order(
        graph_listing(closed, symmetry_of(turn), session.memory()), session,
        [&](const auto& pieces, const auto& /*pawns*/) { return visit(puzzle.board_of(pieces)); });
  }
}

bool can_repair(const Puzzle& puzzle) { return puzzle.is_classic() && !puzzle.has_conditions(); }

SolveMethod method_for(const Puzzle& puzzle, const SolveOptions& options) {
  if (options.method != SolveMethod::kAuto) return options.method;
  if (options.seed != 0) return can_repair(puzzle) ? SolveMethod::kRepair : SolveMethod::kSearch;
  return has_formula(puzzle) ? SolveMethod::kConstruct : SolveMethod::kSearch;
}

void check_method(const Puzzle& puzzle, SolveMethod method, bool has_seed) {
  if (method == SolveMethod::kConstruct && !has_formula(puzzle)) {
    refuse(
        "method construct takes only queens with no conditions: on a flat board, a torus, or a "
        "cube whose size has no prime factor below 11");
  }
  if (method == SolveMethod::kRepair && !can_repair(puzzle)) {
    refuse("method repair takes only N queens on a flat board with no conditions");
  }
  if (has_seed && puzzle.family() != Family::kRows) {
    refuse("a seed needs one piece in each row and column; other problems take no random choices");
  }
  if (has_seed && method == SolveMethod::kConstruct) {
    refuse("method construct is a formula, so it takes no seed; methods repair and search do");
  }
}

}  // namespace

void list(const Problem& problem, const BoardVisit& visit, const ListOptions& options) {
  public_call([&] {
    Session session(options.run);
    const Puzzle asked(problem);
    check_turn(asked, options.symmetry, options.unique);
    const Puzzle puzzle = settled(asked, session);
    const std::vector<Symmetry> group = group_for(puzzle, options.unique);
    if (warn_of_obstacle(puzzle, session)) return;
    const Visit visit_least = [&](const std::vector<Square>& pieces,
                                  const std::vector<Square>& pawns) {
      if (options.unique && !is_least(group, puzzle.n(), pieces, pawns)) return true;
      Board board = puzzle.board_of(pieces);
      board.pawns = pawns;
      return visit(board);
    };
    // Where a listing uses one thread, the whole of it is one callback, which is cheaper.
    if (options.symmetry != Turn::kNone) {
      session.call_back([&] { list_symmetric(puzzle, options.symmetry, session, visit); });
    } else if (puzzle.family() == Family::kDomination) {
      session.call_back([&] { list_sorted(puzzle, session, visit_least); });
    } else if (puzzle.is_rectangle() && !options.unique) {
      list_rectangle(puzzle, session, visit);
    } else if (puzzle.family() != Family::kRows) {
      session.call_back(
          [&] { list_in_order(listing_of(puzzle, session.memory()), session, visit_least); });
    } else if (needs_search(puzzle)) {
      list_covers(puzzle, session, [&](const auto& pieces) {
        return session.call_back([&] { return visit_least(pieces, {}); });
      });
    } else {
      list_by_kernel(puzzle, group, session, visit);
    }
  });
}

std::string_view to_string(SolveMethod method) {
  constexpr std::array<std::string_view, 4> kNames{"auto", "construct", "repair", "search"};
  return kNames.at(static_cast<std::size_t>(method));
}

SolveResult solve(const Problem& problem, const SolveOptions& options) {
  return public_call([&]() -> SolveResult {
    Session session(options.run);
    const Puzzle puzzle = settled(Puzzle(problem), session);
    SolveResult result{.method = method_for(puzzle, options)};
    check_method(puzzle, result.method, options.seed != 0);
    const int n = puzzle.n();
    if (warn_of_obstacle(puzzle, session)) return result;
    if (result.method == SolveMethod::kConstruct) {
      result.solution = construct(puzzle);
    } else if (result.method == SolveMethod::kSearch) {
      result.solution = find_solution(puzzle, options.seed, session);
    } else if (n != 2 && n != 3) {
      Repaired repaired = repair(n, options.seed, session.poll());
      result.solution = Board{n, std::move(repaired.columns)};
      result.steps = repaired.steps;
    }
    session.poll()();
    if (const auto fault =
            result.solution ? find_fault(puzzle, *result.solution, session.poll()) : std::nullopt) {
      fail(Failure::kCheckFailed, "method {} gave a wrong solution: {}", to_string(result.method),
           *fault);
    }
    result.seconds = session.seconds();
    return result;
  });
}

Verifier::Verifier(const Problem& problem, const RunOptions& run) {
  public_call([&] {
    Puzzle puzzle(problem);
    if (!puzzle.is_settled() && puzzle.family() != Family::kDomination) {
      Session session(run);
      puzzle = settled(puzzle, session);
    }
    fault_ = [puzzle = std::move(puzzle)](const Board& board) {
      return public_call([&] { return find_fault(puzzle, board); });
    };
  });
}

std::optional<std::string> verify(const Board& board) {
  return public_call([&] { return find_fault(Puzzle(Problem{board.n}), board); });
}

}  // namespace nqueens
