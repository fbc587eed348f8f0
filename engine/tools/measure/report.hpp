// The format of saved benchmark results. Later versions only add fields to it.
#pragma once

#include <string_view>

namespace nqueens {

inline constexpr int kReportFormat = 1;

/// The workload and the kernel of a timed count.
inline constexpr std::string_view kCountName = "count";

}  // namespace nqueens
