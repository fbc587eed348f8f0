// Finds the slow CPUs of a soak test.
#pragma once

#include <span>

#include "nqueens/measure.hpp"

namespace nqueens {

/// Sets each CPU's share of its peers' median speed, and marks the slow ones. `threads` says how
/// many ran on each. Peers are of the same kind and have the same load, on themselves and on their
/// cores, so that neither an efficiency core nor a busy sibling looks like a fault. The CPUs of a
/// core with no like core beside it get no share, since they would be slow together.
void judge_among_peers(std::span<StressCore> cores, std::span<const int> threads);

}  // namespace nqueens
