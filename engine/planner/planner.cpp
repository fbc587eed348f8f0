#include "engine/planner/planner.hpp"

#include <algorithm>
#include <numeric>

#include "engine/base/fail.hpp"
#include "engine/board/frozen/symmetry.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"
#include "engine/planner/choice.hpp"
#include "engine/planner/frozen/square_table.hpp"

namespace nqueens {
namespace {

/// One planner counts a whole range of pieces, so it must not rely on one piece in each row. It is
/// chosen for this puzzle, which has a piece too many for that.
Puzzle typical_of(const Puzzle& puzzle, const Question& question) {
  return question.by == By::kPieces ? puzzle.with(puzzle.n() + 1, puzzle.problem().pawns) : puzzle;
}

/// Pieces that move as rooks take a row each, so their whole range ends at N with no search.
Puzzle settled_for(const Puzzle& asked, const Question& question, bool has_journal,
                   Session& session) {
  Puzzle one_a_row = asked.with(asked.n(), asked.problem().pawns);
  const bool ends_at_n = question.by == By::kPieces && asked.pieces() == kMostPieces &&
                         one_a_row.family() == Family::kRows;
  if (ends_at_n) return one_a_row;
  if (has_journal && !asked.is_settled()) {
    session.warn(fmt::format(
        "the search for the number of {} cannot be saved; the journal begins once it is found",
        asked.problem().pawns == kFewestPawns ? "pawns" : asked.plural()));
  }
  return settled_for_planning(asked, session);
}

}  // namespace

const Planner* sliced_planner(const Job& job) {
  const std::string_view name = job.planner->sliced;
  if (name.empty() || job.plan->units() == 0) return nullptr;
  const Turn turn = job.question.symmetry;
  return turn == Turn::kNone ? &planner_named(name) : &turn_planner(turn, name);
}

void shorten_units(Job& job, Session& session) {
  const Planner* planner = sliced_planner(job);
  if (planner == nullptr) return;
  auto plan = plan_for(job.puzzle, job.question, *planner, session);
  // Even a tiny count has the fewest slices for each symmetry of each entry.
  const u64 tiny = u64{kFewestSlices} * kSymmetries.size() * plan->facts().entries;
  if (plan->facts().lengths != UnitLengths::kEven ||
      plan->units() > std::max<u64>(tiny, job.plan->units())) {
    job.planner = planner;
    job.plan = std::move(plan);
  }
}

const Planner* planner_asked(const CountOptions& options) {
  if (options.symmetry != Turn::kNone) {
    const Planner& planner = turn_planner(options.symmetry, options.plan);
    if ((options.method != CountMethod::kAuto && options.method != planner.method) ||
        (!options.plan.empty() && options.plan != planner.name)) {
      refuse("a symmetry is counted only by method {}, with plan turn/1 or turn/2",
             to_string(planner.method));
    }
    return options.plan.empty() ? nullptr : &planner;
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
  if (question.symmetry != Turn::kNone) return turn_planner(question.symmetry);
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

Job plan_job(const Puzzle& asked, const Puzzle& puzzle, const CountOptions& options,
             Session& session) {
  const Question question = question_of(options);
  const Planner* named = planner_asked(options);
  const Planner& planner =
      named != nullptr ? *named : planner_for(puzzle, question, options.method);
  Job job{asked, puzzle, &planner, question, plan_for(puzzle, question, planner, session)};
  if (options.journal.empty()) return job;
  if (named == nullptr) shorten_units(job, session);
  if (job.plan->facts().lengths == UnitLengths::kEndless) {
    session.warn(
        "this count is too large to cut into units that end, so the journal may save nothing");
  }
  return job;
}

Job make_job(const Puzzle& asked, const CountOptions& options, Session& session) {
  // All that can be refused without the search is refused before it.
  const Question question = question_of(options);
  planner_asked(options);
  check_question(asked, question);
  if (question.by == By::kPieces && options.method != CountMethod::kAuto &&
      options.method != CountMethod::kSearch) {
    refuse("a range of pieces is counted by method search, not {}", to_string(options.method));
  }
  if (asked.is_settled()) check_countable(asked, options.method);

  const Puzzle puzzle = settled_for(asked, question, !options.journal.empty(), session);
  Job job = plan_job(asked, puzzle, options, session);
  if (const auto obstacle = typical_of(puzzle, question).obstacle()) session.warn(*obstacle);
  return job;
}

Answer answer_of(const Job& job, const std::vector<Count>& entries) {
  if (job.question.by == By::kNothing) return {entries.front()};
  CountTable table = job.question.by == By::kPieces
                         ? CountTable{entries}
                         : SquareTable(job.puzzle, job.question).filled(entries);
  const Count total = std::accumulate(table[0].begin(), table[0].end(), Count{0}, exact_sum);
  return {total, std::move(table)};
}

void check_agreement(std::string_view what, const Testimony& first, const Testimony& second) {
  if (first.entries == second.entries) return;
  const auto [own, others] = std::ranges::mismatch(first.entries, second.entries);
  const auto text = [](auto place, const Testimony& of) {
    return place == of.entries.end() ? "nothing" : to_string(*place);
  };
  fail(Failure::kCheckFailed, "{} failed: {} gave {}, but {} gave {}", what, first.source,
       text(own, first), second.source, text(others, second));
}

}  // namespace nqueens
