// The format of saved benchmark results. Later versions only add fields to it.
#pragma once

namespace nqueens {

inline constexpr int kReportFormat = 1;

}  // namespace nqueens
