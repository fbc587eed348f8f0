#include "engine/planner/planner.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/board/matching.hpp"
#include "engine/methods/find.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"
#include "engine/planner/check.hpp"
#include "engine/planner/choice.hpp"
#include "engine/planner/frozen/square_table.hpp"

namespace nqueens {
namespace {

/// One row counts a whole range of pieces, so it must not rely on one piece in each row of the
/// board. It is chosen for this puzzle, which has a piece too many for that.
Puzzle typical_of(const Puzzle& puzzle, const Question& question) {
  return question.by == By::kPieces ? puzzle.with(puzzle.n() + 1, puzzle.problem().pawns) : puzzle;
}

/// Pieces that move as rooks take a row each, so their whole range ends at N with no search.
bool ends_at_n(const Puzzle& asked, const Question& question) {
  return question.by == By::kPieces && asked.pieces() == kMostPieces &&
         asked.with(asked.n(), asked.problem().pawns).family() == Family::kRows;
}

/// A sum is named as its formula, such as "(1*split/1+2*fixed/1)/8" or "(split/2-split/2)", and a
/// table as in "split/1+squares/1". The first term of either is the name of its row, unless the
/// plan is empty or that of turn/1. Those are found as their method's default.
std::string_view first_term(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of("(*0123456789"), name.size()));
  return name.substr(0, name.find_first_of("+-)"));
}

const PlanRow& choose_row(const Puzzle& puzzle, Turn turn, CountMethod method,
                          std::string_view plan) {
  if (plan.empty()) {
    if (method == CountMethod::kAuto) method = fastest_method(puzzle, turn);
    check_method(puzzle, turn, method);
  }
  std::vector<std::string_view> others;
  for (const PlanRow& row : plan_rows()) {
    if (!row.suits(puzzle, turn)) continue;
    if (plan.empty() ? row.method == method : row.name == plan) return row;
    others.push_back(row.name);
  }
  refuse("plan {} cannot count this problem{}, which takes {}", plan,
         turn == Turn::kNone && plan.starts_with("turn/") ? " without a symmetry" : "",
         fmt::join(others, " or "));
}

Job plan_job(const Puzzle& asked, const Puzzle& puzzle, const Question& question,
             CountMethod method, std::string_view plan, Session& session) {
  const Puzzle typical = typical_of(puzzle, question);
  const PlanRow& row = choose_row(typical, question.symmetry, method, plan);
  check_size_for(typical, row);
  Job job{asked, puzzle, question, &row, nullptr};
  const Request request{puzzle, session, question.unique, question.symmetry};
  if (question.by == By::kNothing) {
    job.plan = plan_for_total(row, request);
  } else if (question.by == By::kPieces) {
    job.plan = plan_for_pieces(row, request, question.fewest_pieces);
  } else {
    job.plan = plan_for_squares(row, request,
                                SquareTable(puzzle, question.by, question.symmetry).counted());
  }
  return job;
}

}  // namespace

Question question_of(const CountOptions& options) {
  return {options.unique, options.symmetry, options.by, options.fewest_pieces};
}

std::string summary(const Question& question) {
  std::string words = question.unique ? ", unique" : "";
  if (question.symmetry != Turn::kNone) {
    words += fmt::format(", {} turn", to_string(question.symmetry));
  }
  if (question.by != By::kNothing) words += fmt::format(", by {}", to_string(question.by));
  if (question.by == By::kPieces) words += fmt::format(" from {}", question.fewest_pieces);
  return question.is_trial ? ", as a trial of that number" : words;
}

Job make_job(const Puzzle& asked, const CountOptions& options, Session& session,
             const Settle& settle) {
  const Question question = question_of(options);
  check_question(asked, question, options.method, options.plan);
  const auto search = [&] { return settle ? settle(asked) : settled(asked, session); };
  const Puzzle puzzle =
      ends_at_n(asked, question) ? asked.with(asked.n(), asked.problem().pawns) : search();
  const Puzzle typical = typical_of(puzzle, question);
  const std::optional<std::string> reason = why_unsolvable(typical);
  std::string_view plan = options.plan;
  if (plan.empty() && reason && !typical.obstacle()) {
    if (options.method != CountMethod::kAuto) {
      check_method(typical, question.symmetry, options.method);
    }
    plan = kUnmatched;
  }
  Job job = plan_job(asked, puzzle, question, options.method, plan, session);
  if (reason) session.warn(*reason);
  return job;
}

Job recorded_job(const Puzzle& asked, const Puzzle& puzzle, const Question& question,
                 CountMethod method, std::string_view plan_name, Session& session) {
  check_question(asked, question, method, "");
  const std::string_view term = first_term(plan_name);
  const bool names_row = std::ranges::any_of(plan_rows(), [&](const PlanRow& row) {
    return row.name == term && row.suits(typical_of(puzzle, question), question.symmetry);
  });
  return plan_job(asked, puzzle, question, method, names_row ? term : "", session);
}

// No plan of method search takes a sum away, so one unit with a sum is proof of a solution.
Job trial_job(const Puzzle& asked, const Puzzle& candidate, Session& session) {
  const std::string_view plan = why_unmatched(candidate) ? kUnmatched : "";
  Job job = plan_job(asked, candidate, {.is_trial = true}, CountMethod::kSearch, plan, session);
  return in_shorter_units(job, session).value_or(std::move(job));
}

Job job_under(const Job& job, CountMethod method, std::string_view plan, Session& session) {
  if (job.row->name == kUnmatched) plan = kUnmatched;
  return plan_job(job.asked, job.puzzle, job.question, method, plan, session);
}

std::optional<Job> in_slices(const Job& job, Session& session) {
  if (job.row->sliced.empty() || job.plan->units() == 0) return std::nullopt;
  return job_under(job, job.row->method, job.row->sliced, session);
}

std::optional<Job> in_shorter_units(const Job& job, Session& session) {
  std::optional<Job> sliced = in_slices(job, session);
  if (!sliced || sliced->plan->facts().lengths != UnitLengths::kEven) return sliced;
  // Even a tiny count has the fewest slices for each symmetry of each entry.
  const u64 tiny = u64{kFewestSlices} * kSymmetries.size() * job.plan->facts().entries;
  if (sliced->plan->units() <= std::max<u64>(tiny, job.plan->units())) sliced.reset();
  return sliced;
}

}  // namespace nqueens
