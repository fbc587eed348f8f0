// Counts that check themselves. docs/long-counts.md says which faults each check catches.
#pragma once

#include "engine/run/session.hpp"
#include "nqueens/approx.hpp"

namespace nqueens {

/// Counts by two methods.
CountResult double_checked(const Problem& problem, const CountOptions& options, Session& session);

/// Counts under a plan that suits the board and under its partner, counts a sample again plainly,
/// and compares with an estimate.
CountResult cross_checked(const Problem& problem, const CountOptions& options, Session& session);

/// Fails the check if `count` is far from what `approximate` gives with that many runs. It returns
/// the estimate that decided.
Approximation check_against_estimate(Count count, u64 runs,
                                     const std::function<Approximation(u64 runs)>& approximate);

}  // namespace nqueens
