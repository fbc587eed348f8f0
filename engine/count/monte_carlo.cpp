// Makes numbered runs of the Monte Carlo count on all threads, and takes their mean.
#include "engine/count/monte_carlo.hpp"

#include <numbers>

#include "engine/base/fail.hpp"
#include "engine/count/mean.hpp"
#include "engine/methods/approx/descent.hpp"

namespace nqueens {
namespace {

/// What the puzzle is of, if that is not N queens on a flat board.
std::optional<std::string> other_kind(const Puzzle& puzzle) {
  const Problem& problem = puzzle.problem();
  if (!puzzle.piece().is_queen()) return puzzle.plural();
  if (problem.shape == Shape::kTorus) return "a torus";
  if (puzzle.is_cube()) return "a cube";
  if (problem.pawns != 0) return "queens with pawns";
  if (problem.goal != Goal::kPeace) return "dominating queens";
  if (!puzzle.is_classic()) return "another number of pieces";
  return std::nullopt;
}

/// The runs are averaged before the logarithm is taken, since only their mean is unbiased.
void add_figure(const Mean& runs, Approximation& result) {
  constexpr double kFewestEffectiveRuns = 10;
  const double effective = runs.effective_size();
  if (effective < kFewestEffectiveRuns) return;
  const auto relative = static_cast<double>(runs.error() / runs.mean());
  // The logarithm of a mean is too low on average, by half of its variance.
  result.log10 = runs.mean().log10() + relative * relative / 2 / std::numbers::ln10;
  // A few runs understate their spread, as Student's t allows for. Skewed ones do so more, since
  // they tend to lack the rare large values. The factor was fitted on boards with known counts.
  constexpr double kDoubt = 4;
  // The spread says nothing of a branch that no run drew, whose chance may be a few in `effective`.
  constexpr double kUnseen = 3;
  result.log10_error =
      std::hypot(relative * (1 + kDoubt / effective), kUnseen / effective) / std::numbers::ln10;
}

struct RunsAreOver {};

}  // namespace

bool suits_monte_carlo(const Puzzle& puzzle) {
  return !other_kind(puzzle) && puzzle.n() <= kMaxApproxSize;
}

void check_monte_carlo(const Puzzle& puzzle, std::string_view call) {
  if (const auto kind = other_kind(puzzle)) {
    refuse("{} is of N queens on a flat board, not of {}", call, *kind);
  }
  check_width(puzzle, kMaxApproxSize, call);
}

Approximation monte_carlo(const Puzzle& puzzle, const RunsWanted& wanted, Session& session) {
  // Runs under way at the end have this long to finish: dropping them would favour the short ones.
  constexpr double kGrace = 0.5;
  constexpr double kRoundingError = 1e-9;
  Approximation result{.runs = 1, .threads = session.threads()};
  if (puzzle.obstacle()) return result;

  const approx::Remainder board(puzzle, session.poll());
  const Poll poll = [&] {
    if (!wanted.runs && session.seconds() > wanted.end + kGrace) throw RunsAreOver();
    session.poll()();
  };
  if (approx::Descent::is_exact(board)) {
    const auto ways = static_cast<double>(approx::Descent(board, poll).run(0));
    result.met_solution = ways > 0;
    if (result.met_solution) {
      result.log10 = std::log10(ways);
      result.log10_error = kRoundingError;
    }
    result.seconds = session.seconds();
    return result;
  }

  Mean runs;
  std::atomic<u64> next_run = 0;
  const u64 first_seed = std::mt19937_64(wanted.seed)();
  const auto is_wanted = [&](u64 number) {
    return wanted.runs ? number < *wanted.runs : session.seconds() < wanted.end;
  };
  session.begin_stage(wanted.runs ? static_cast<double>(*wanted.runs)
                                  : (wanted.end - session.seconds()) * session.threads());
  session.for_each_thread([&](std::size_t /*thread*/) {
    approx::Descent descent(board, poll);
    Mean own;
    try {
      for (u64 number = next_run++; is_wanted(number); number = next_run++) {
        const Stopwatch clock;
        poll();
        own.add(descent.run(first_seed + number));
        session.advance(wanted.runs ? 1 : clock.seconds());
      }
    } catch (const RunsAreOver&) {  // NOLINT(bugprone-empty-catch): the finished runs still count.
    }
    session.exclusively([&] { runs.add(own); });
  });
  result.runs = runs.size();
  result.met_solution = runs.mean().is_positive();
  add_figure(runs, result);
  result.seconds = session.seconds();
  return result;
}

Approximation approximate(const Problem& problem, const ApproxOptions& options) {
  return public_call([&] {
    const Puzzle puzzle(problem);
    check_monte_carlo(puzzle, "an approximate count");
    if (options.runs == 0) refuse("an approximate count needs at least 1 run");
    const double duration = options.run.timeout_seconds.value_or(3);
    if (!(duration >= 0)) refuse("the timeout must not be negative");
    RunOptions run = options.run;
    if (!options.runs) run.timeout_seconds.reset();
    Session session(run);
    if (const auto obstacle = puzzle.obstacle()) session.warn(*obstacle);
    return monte_carlo(puzzle, {options.seed, options.runs, duration}, session);
  });
}

}  // namespace nqueens
