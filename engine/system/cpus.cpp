#include "engine/system/cpus.hpp"

#include <sched.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace nqueens {
namespace {

/// One cpu_set_t holds only CPU_SETSIZE CPUs, which is 1,024, so a mask is a row of them.
using CpuMask = std::vector<cpu_set_t>;

std::size_t bytes_of(const CpuMask& mask) { return mask.size() * sizeof(cpu_set_t); }

}  // namespace

std::vector<int> allowed_cpus(int thread) {
  constexpr std::size_t kMostSets = 1024;
  CpuMask mask(1);
  // EINVAL says that the kernel's own mask is longer.
  while (sched_getaffinity(thread, bytes_of(mask), mask.data()) != 0) {
    if (errno != EINVAL || mask.size() == kMostSets) return {0};
    mask.resize(2 * mask.size());
  }
  std::vector<int> cpus;
  for (std::size_t cpu = 0; cpu < mask.size() * CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET_S(cpu, bytes_of(mask), mask.data())) cpus.push_back(static_cast<int>(cpu));
  }
  return cpus;
}

// glibc has had a function for this only since 2.30.
int current_thread() { return static_cast<int>(syscall(SYS_gettid)); }

int current_cpu() { return sched_getcpu(); }

// Arm kernels give no model name, only numbers for the maker and the part.
std::string cpu_name() {
  utsname system{};
  std::string fallback = uname(&system) == 0 ? system.machine : "unknown";
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const std::string value = line.substr(std::min(line.find(':'), line.size() - 2) + 2);
    if (line.starts_with("model name")) return value;
    if (line.starts_with("CPU implementer") || line.starts_with("CPU part")) {
      fallback += " " + value;
    }
  }
  return fallback;
}

}  // namespace nqueens
