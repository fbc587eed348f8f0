// The Monte Carlo count on a session's threads, for calls that do more than that.
#pragma once

#include "engine/board/puzzle.hpp"
#include "engine/run/session.hpp"
#include "nqueens/approx.hpp"

namespace nqueens {

/// Whether the puzzle is N queens on a flat board that is not too wide.
bool suits_monte_carlo(const Puzzle& puzzle);

/// Refuses any other puzzle, in a message that starts with `call`.
void check_monte_carlo(const Puzzle& puzzle, std::string_view call);

struct RunsWanted {
  u64 seed = 0;
  std::optional<u64> runs{};
  double end = 0;  ///< Without `runs`, none starts once the session's clock is past this.
};

Approximation monte_carlo(const Puzzle& puzzle, const RunsWanted& wanted, Session& session);

}  // namespace nqueens
