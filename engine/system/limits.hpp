// How much processor time and memory the operating system lets this process use. Before version
// 2022.3 oneTBB ignores cgroup quotas, so a container would run far more threads than it has cores.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "engine/system/cpus.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// In cores.
std::optional<double> cpu_quota();

std::uint64_t usable_memory_bytes();

inline int default_threads() {
  const auto cores = static_cast<double>(allowed_cpus().size());
  const double usable = std::min(cores, std::ceil(cpu_quota().value_or(cores)));
  return std::clamp(static_cast<int>(usable), 1, kMaxThreads);
}

}  // namespace nqueens
