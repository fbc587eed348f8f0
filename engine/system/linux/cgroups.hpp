// The tightest limits on this process's cgroup and its ancestors, in version 1 or 2. `root` is
// where /proc and /sys are found.
#pragma once

#include <filesystem>
#include <optional>

namespace nqueens {

std::optional<double> cgroup_cpu_quota(const std::filesystem::path& root = "/");
std::optional<double> cgroup_memory_bytes(const std::filesystem::path& root = "/");

}  // namespace nqueens
