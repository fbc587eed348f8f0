// The format of saved benchmark results. Later versions only add fields to it.
#pragma once

#include "nqueens/measure.hpp"

namespace nqueens {

inline constexpr int kReportFormat = 1;

/// A result that version 1.0.0 saved, which tells nothing of the conditions that it was taken in.
inline bool lacks_setting(const BenchReport& report) { return report.round_ends.empty(); }

}  // namespace nqueens
