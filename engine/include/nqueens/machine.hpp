// What this machine and this build offer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/export.h"

namespace nqueens {

struct Machine {
  std::string cpu;
  int physical_cores = 0;           ///< Among the logical ones. 0 if hwloc is not installed.
  int logical_cores = 0;            ///< Those that the affinity mask allows.
  std::optional<double> cpu_quota;  ///< The cgroup's limit, in cores.
  int threads = 0;                  ///< What a call uses by default.
  std::uint64_t memory_bytes = 0;   ///< The least of the RAM and the limits on this process.
  std::vector<std::string> isas;    ///< Fastest first. The last is "scalar".
  std::string compiler;

  /// The maker's numbers for the design. On Arm they are the implementer and the part.
  std::optional<int> family{};
  std::optional<int> model{};

  /// The size of one data cache of each level, from the first. Empty if hwloc does not tell.
  std::vector<std::uint64_t> cache_bytes{};
};

NQUEENS_API Machine this_machine();

/// The instruction set that a call uses for RunOptions::isa. Refuses one that this CPU lacks.
NQUEENS_API std::string chosen_isa(const std::string& isa);

/// For example "1.2.0".
NQUEENS_API const char* version();

}  // namespace nqueens
