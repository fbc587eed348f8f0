// How much processor time and memory the operating system lets this process use. Before version
// 2022.3 oneTBB ignores cgroup quotas, so a container would run far more threads than it has cores.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace nqueens {

/// The tightest limits on this process's cgroup and its ancestors, in version 1 or 2. `root` is
/// where /proc and /sys are found.
std::optional<double> cgroup_cpu_quota(const std::filesystem::path& root = "/");
std::optional<double> cgroup_memory_bytes(const std::filesystem::path& root = "/");

int default_threads();
std::uint64_t usable_memory_bytes();

}  // namespace nqueens
