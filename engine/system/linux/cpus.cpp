#include "engine/system/cpus.hpp"

#include <sched.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace nqueens {
namespace {

/// One cpu_set_t holds only 1,024 CPUs. These hold eight times as many as Linux can be built for.
using CpuMask = std::array<cpu_set_t, 64>;

}  // namespace

std::vector<int> allowed_cpus(int thread) {
  CpuMask mask{};
  if (sched_getaffinity(thread, sizeof mask, mask.data()) != 0) return {0};
  const int count = CPU_COUNT_S(sizeof mask, mask.data());
  std::vector<int> cpus;
  for (int cpu = 0; std::ssize(cpus) < count; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof mask, mask.data())) cpus.push_back(cpu);
  }
  return cpus;
}

// glibc has had a function for this only since 2.30.
int current_thread() { return static_cast<int>(syscall(SYS_gettid)); }

void allow_cpus(int thread, const std::vector<int>& cpus) {
  CpuMask mask{};
  for (const int cpu : cpus) CPU_SET_S(cpu, sizeof mask, mask.data());
  sched_setaffinity(thread, sizeof mask, mask.data());
}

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
