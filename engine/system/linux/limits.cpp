#include "engine/system/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "engine/system/linux/cgroups.hpp"

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// The number at this place in a file, from 0. "No limit" is spelt "max" or -1, and gives nothing.
std::optional<double> limit_in(const fs::path& file, int place = 0) {
  std::ifstream in(file);
  double number = 0;
  for (int at = 0; at <= place; ++at) in >> number;
  return in && number > 0 ? std::optional(number) : std::nullopt;
}

/// The least that `read` finds in any folder from this process's cgroup up to the root. A container
/// may see only the top of that path, so missing folders are passed over.
template <class Read>
std::optional<double> tightest(const fs::path& root, const std::string& controller, Read read) {
  std::optional<double> least;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is id:controllers:path. Version 2 names no controllers.
  for (std::string id, names, path; std::getline(groups, id, ':') &&
                                    std::getline(groups, names, ':') &&
                                    std::getline(groups, path);) {
    if (!names.empty() && ("," + names + ",").find("," + controller + ",") == std::string::npos) {
      continue;
    }
    const fs::path mount = root / "sys/fs/cgroup" / (names.empty() ? "" : controller);
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      if (const auto limit = read(mount / group)) least = std::min(*limit, least.value_or(*limit));
      if (group.empty()) break;
    }
  }
  return least;
}

}  // namespace

std::optional<double> cgroup_cpu_quota(const fs::path& root) {
  static constexpr double kUsualPeriod = 100'000;
  return tightest(root, "cpu", [](const fs::path& group) -> std::optional<double> {
    if (const auto quota = limit_in(group / "cpu.max")) {
      return *quota / limit_in(group / "cpu.max", 1).value_or(kUsualPeriod);
    }
    const auto quota = limit_in(group / "cpu.cfs_quota_us");
    if (!quota) return std::nullopt;
    return *quota / limit_in(group / "cpu.cfs_period_us").value_or(kUsualPeriod);
  });
}

std::optional<double> cgroup_memory_bytes(const fs::path& root) {
  return tightest(root, "memory", [](const fs::path& group) {
    const auto bytes = limit_in(group / "memory.max");
    return bytes ? bytes : limit_in(group / "memory.limit_in_bytes");
  });
}

std::optional<double> cpu_quota() { return cgroup_cpu_quota(); }

std::uint64_t usable_memory_bytes() {
  double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  bytes = std::min(bytes, cgroup_memory_bytes().value_or(bytes));
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return static_cast<std::uint64_t>(bytes);
}

}  // namespace nqueens
