// What the operating system lets this process use. oneTBB follows the affinity mask but ignores
// cgroup quotas, so a container would otherwise run far more threads than it has cores.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace nqueens {

/// The tightest limits on this process's cgroup and its ancestors, in version 1 or 2. `root` is
/// where /proc and /sys are found.
std::optional<double> cgroup_cpu_quota(const std::filesystem::path& root = "/");
std::optional<double> cgroup_memory_bytes(const std::filesystem::path& root = "/");

/// The logical CPUs in the calling thread's affinity mask.
std::vector<int> allowed_cpus();

/// Sets the mask of a thread, by default the calling one. Returns false if that is not permitted.
bool allow_cpus(std::span<const int> cpus, int thread = 0);

/// The same CPUs, grouped by the physical core that they share.
std::vector<std::vector<int>> allowed_cores();

int default_threads();
std::uint64_t usable_memory_bytes();

}  // namespace nqueens
