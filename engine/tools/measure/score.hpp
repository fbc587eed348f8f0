// The scores of a result, and how far any of its figures can be trusted.
#pragma once

#include "nqueens/measure.hpp"

namespace nqueens {

/// A run with the kernel "score" for each number of threads that both kernels ran on, rising. Its
/// speed and each of its samples is the geometric mean of theirs.
std::vector<BenchRun> score_runs(const BenchReport& report);

/// How far the logarithm of a run's speed may be, either way, from what is usual for its machine.
double log_error(const BenchReport& report, const BenchRun& run);

}  // namespace nqueens
