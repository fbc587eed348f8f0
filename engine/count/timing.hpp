// Times random pieces of a plan, each drawn in proportion to its expected work.
#pragma once

#include <span>

#include "engine/count/mean.hpp"
#include "engine/run/session.hpp"

namespace nqueens {

/// Fewer samples than this, or values so uneven that they are worth fewer, give no figure.
inline constexpr double kFewestEffectiveSamples = 5;

/// Each sample is an independent estimate for all the tasks that were drawn from.
struct Timings {
  Mean seconds;  ///< Of CPU time.
  Mean sums;
  double log_doubt = 0;  ///< Of Sample::doubt, as a mean by the samples' shares of `seconds`.

  /// Of the time spent, the share in pieces that did not end. Those are the long ones.
  double dropped_share = 0;

  double cpu_seconds = 0;  ///< That all the threads spent.
};

/// How long an estimate may work. On a busy machine a thread gets less than the time of the clock.
struct TimeBudget {
  double seconds;  ///< Of each thread's CPU time.
  double latest;   ///< On the session's clock.
};

/// Draws from the units on all threads, until it has spent the budget or a good part of what all
/// the tasks would take. It waits for the budget's CPU time only while it has few samples.
Timings time_pieces(const Plan& plan, std::span<const u32> units, u64 seed, TimeBudget budget,
                    Session& session);

/// Pieces under way at the end have this long to finish: dropping them would favour the short ones.
inline constexpr double kSamplingGrace = 0.5;

}  // namespace nqueens
