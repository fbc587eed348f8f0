#include "nqueens/machine.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <fstream>

#include "engine/core/run/session.hpp"
#include "engine/core/system/limits.hpp"

namespace nqueens {
namespace {

/// Arm kernels give no model name, only numbers for the maker and the part.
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

std::string compiler_name() {
#ifdef __clang__
  return fmt::format("Clang {}.{}.{}", __clang_major__, __clang_minor__, __clang_patchlevel__);
#else
  return fmt::format("GCC {}.{}.{}", __GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#endif
}

}  // namespace

Machine this_machine() {
  Machine machine{.cpu = cpu_name(),
                  .physical_cores = static_cast<int>(allowed_cores().size()),
                  .logical_cores = static_cast<int>(allowed_cpus().size()),
                  .cpu_quota = cgroup_cpu_quota(),
                  .threads = default_threads(),
                  .memory_bytes = usable_memory_bytes(),
                  .isas = {},
                  .compiler = compiler_name()};
  for (const kernels::Kernels& kernels : kernels::supported()) {
    machine.isas.emplace_back(kernels.isa);
  }
  return machine;
}

std::string chosen_isa(const std::string& isa) { return std::string(kernels_named(isa).isa); }

const char* version() { return NQUEENS_VERSION; }

}  // namespace nqueens
