#include "engine/core/job/job.hpp"

#include <numeric>

#include "engine/core/fail.hpp"
#include "engine/core/job/square_table.hpp"
#include "engine/methods/method.hpp"

namespace nqueens {
namespace {

/// One planner counts a whole range of pieces, so it must not rely on one piece in each row. It is
/// chosen for this puzzle, which has a piece too many for that.
Puzzle typical_of(const Puzzle& puzzle, const Question& question) {
  return question.by == By::kPieces ? puzzle.with(puzzle.n() + 1, puzzle.problem().pawns) : puzzle;
}

/// Pieces that move as rooks take a row each, so their whole range ends at N with no search.
Puzzle settled_for(const Puzzle& asked, const Question& question, Session& session) {
  const Puzzle one_a_row = asked.with(asked.n(), asked.problem().pawns);
  const bool ends_at_n = question.by == By::kPieces && asked.pieces() == kMostPieces &&
                         one_a_row.family() == Family::kRows;
  return ends_at_n ? one_a_row : settled_for_planning(asked, session);
}

}  // namespace

const Planner* planner_asked(const CountOptions& options) {
  if (options.symmetry != Turn::kNone) {
    const Planner& planner = turn_planner(options.symmetry);
    if ((options.method != CountMethod::kAuto && options.method != planner.method) ||
        (!options.plan.empty() && options.plan != planner.name)) {
      refuse("a symmetry is counted only by method {}, with plan {}", to_string(planner.method),
             planner.name);
    }
    return &planner;
  }
  if (options.plan.empty()) return nullptr;
  const Planner& planner = planner_named(options.plan);
  if (options.method != CountMethod::kAuto && options.method != planner.method) {
    refuse("plan {} belongs to method {}, not {}", planner.name, to_string(planner.method),
           to_string(options.method));
  }
  return &planner;
}

const Planner& planner_for(const Puzzle& puzzle, const Question& question, CountMethod method) {
  const Puzzle typical = typical_of(puzzle, question);
  return default_planner(typical, method == CountMethod::kAuto ? fastest_method(typical) : method);
}

std::unique_ptr<Plan> plan_for(const Puzzle& puzzle, const Question& question,
                               const Planner& planner, Session& session) {
  check_question(puzzle, question);
  if (question.by == By::kNothing) return make_plan(puzzle, planner, question.unique, session);
  check_plannable(typical_of(puzzle, question), planner);
  if (question.by == By::kPieces) {
    return plan_for_pieces(puzzle, question.fewest_pieces, planner, question.unique, session);
  }
  return plan_for_squares(puzzle, SquareTable(puzzle, question).counted(), planner, session);
}

Job make_job(const Puzzle& asked, const CountOptions& options, Session& session) {
  // All that can be refused without the search is refused before it.
  const Question question = question_of(options);
  const Planner* planner = planner_asked(options);
  check_question(asked, question);
  if (question.by == By::kPieces && options.method != CountMethod::kAuto &&
      options.method != CountMethod::kSearch) {
    refuse("a range of pieces is counted by method search, not {}", to_string(options.method));
  }
  if (asked.is_settled()) check_countable(asked, options.method);

  Puzzle puzzle = settled_for(asked, question, session);
  if (planner == nullptr) planner = &planner_for(puzzle, question, options.method);
  auto plan = plan_for(puzzle, question, *planner, session);
  if (const auto obstacle = typical_of(puzzle, question).obstacle()) session.warn(*obstacle);
  return {asked, std::move(puzzle), planner, question, std::move(plan)};
}

Answer answer_of(const Job& job, const std::vector<Count>& entries) {
  if (job.question.by == By::kNothing) return {entries.front()};
  CountTable table = job.question.by == By::kPieces
                         ? CountTable{entries}
                         : SquareTable(job.puzzle, job.question).filled(entries);
  const Count total = std::accumulate(table[0].begin(), table[0].end(), Count{0}, exact_sum);
  return {total, std::move(table)};
}

}  // namespace nqueens
