// Monte Carlo estimates of a count, for boards far too large to count exactly.
#pragma once

#include <cstdint>
#include <optional>

#include "nqueens/export.h"
#include "nqueens/problem.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

inline constexpr int kMaxApproxSize = 1000;

struct ApproxOptions {
  /// Without `runs`, its timeout says how long to work, and is three seconds by default.
  RunOptions run{};
  std::uint64_t seed = 0;

  /// Make exactly this many runs. The result then depends on the seed, and not on the threads or
  /// the clock, except in its rounding. A timeout is then a failure, as in other calls.
  std::optional<std::uint64_t> runs{};
};

struct Approximation {
  /// The estimate of the count's logarithm. There is none if no run met a solution, or if too few
  /// did for an error that can be trusted.
  std::optional<double> log10{};
  double log10_error = 0;  ///< One standard error of `log10`.

  bool met_solution = false;  ///< If not, the board may still have some.
  std::uint64_t runs = 0;     ///< Each is an independent estimate.
  int threads = 0;
  double seconds = 0;
};

/// Takes N queens on a flat board, with any given and blocked squares, and refuses other problems.
NQUEENS_API Approximation approximate(const Problem& problem, const ApproxOptions& options = {});

}  // namespace nqueens
