// The one way from a problem to a plan: check the question, settle the puzzle's numbers, choose a
// row of the table of plans, and have that row make the plan.
#pragma once

#include <memory>
#include <optional>

#include "engine/planner/frozen/table.hpp"

namespace nqueens {

/// What a count asks about its puzzle's solutions. A puzzle and a question fix the answer, whatever
/// the plan. All but the last field are those of CountOptions.
struct Question {
  bool unique = false;
  Turn symmetry = Turn::kNone;
  By by = By::kNothing;
  int fewest_pieces = 0;

  /// Only whether there is a solution, as a step in the search for a number of pieces or pawns.
  bool is_trial = false;

  bool operator==(const Question&) const = default;
};

Question question_of(const CountOptions& options);

/// For messages: nothing for a plain count, and otherwise such as ", half turn, by square".
std::string summary(const Question& question);

/// A count that is ready to run.
struct Job {
  Puzzle asked;
  Puzzle puzzle;  ///< With the numbers of pieces and pawns settled.
  Question question;
  const PlanRow* row;
  std::unique_ptr<Plan> plan;
};

/// Finds the numbers that a puzzle leaves open, as `settled` does.
using Settle = std::function<Puzzle(const Puzzle&)>;

/// Of the options, it reads the question, `method` and `plan`.
Job make_job(const Puzzle& asked, const CountOptions& options, Session& session,
             const Settle& settle = {});

/// The job of a journal, from the name that the journal gives its plan. The caller must still
/// compare the two plans, since the name may be of a later release.
Job recorded_job(const Puzzle& asked, const Puzzle& puzzle, const Question& question,
                 CountMethod method, std::string_view plan_name, Session& session);

/// A job whose sums are all 0 exactly if `candidate`, a settled form of `asked`, has no solution.
Job trial_job(const Puzzle& asked, const Puzzle& candidate, Session& session);

/// The same count under the plan that is named, or else under the method's default.
Job job_under(const Job& job, CountMethod method, std::string_view plan, Session& session);

/// The same count under its sliced plan, if it has one and there is anything to count.
std::optional<Job> in_slices(const Job& job, Session& session);

/// Likewise, but only if that has shorter units.
std::optional<Job> in_shorter_units(const Job& job, Session& session);

}  // namespace nqueens
