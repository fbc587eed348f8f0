#include "nqueens/machine.hpp"

#include <fmt/format.h>

#include "engine/base/fail.hpp"
#include "engine/run/session.hpp"
#include "engine/system/cpus.hpp"
#include "engine/system/limits.hpp"
#include "engine/system/topology.hpp"

namespace nqueens {
namespace {

std::string compiler_name() {
#ifdef __clang__
  return fmt::format("Clang {}.{}.{}", __clang_major__, __clang_minor__, __clang_patchlevel__);
#else
  return fmt::format("GCC {}.{}.{}", __GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#endif
}

}  // namespace

Machine this_machine() {
  return public_call([&] {
    const Topology topology;
    Machine machine{.cpu = cpu_name(),
                    .physical_cores = topology.cores(),
                    .logical_cores = static_cast<int>(allowed_cpus().size()),
                    .cpu_quota = cpu_quota(),
                    .threads = default_threads(),
                    .memory_bytes = usable_memory_bytes(),
                    .isas = {},
                    .compiler = compiler_name(),
                    .family = topology.number({"CPUFamilyNumber", "CPUImplementer"}),
                    .model = topology.number({"CPUModelNumber", "CPUPart"}),
                    .cache_bytes = topology.cache_bytes()};
    for (const kernels::Kernels& kernels : kernels::supported()) {
      machine.isas.emplace_back(kernels.isa);
    }
    return machine;
  });
}

std::string chosen_isa(const std::string& isa) {
  return public_call([&] { return std::string(kernels_named(isa).isa); });
}

const char* version() { return NQUEENS_VERSION; }

}  // namespace nqueens
