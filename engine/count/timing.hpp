// Times random pieces of a plan, each drawn in proportion to its expected work.
#pragma once

#include <span>

#include "engine/count/mean.hpp"
#include "engine/run/session.hpp"

namespace nqueens {

/// Each sample is an independent estimate for all the tasks that were drawn from.
struct Timings {
  Mean seconds;  ///< On one thread.
  Mean sums;
  double log_doubt = 0;  ///< Of Sample::doubt, as a mean by the samples' shares of `seconds`.

  /// Of the time spent, the share in pieces that did not end. Those are the long ones.
  double dropped_share = 0;
};

/// Draws from the units on all threads. It stops when the session's clock passes `end`, or once
/// it has spent a good part of what all the tasks would take.
Timings time_pieces(const Plan& plan, std::span<const u32> units, u64 seed, double end,
                    Session& session);

/// Pieces under way at the end have this long to finish: dropping them would favour the short ones.
inline constexpr double kSamplingGrace = 0.5;

}  // namespace nqueens
