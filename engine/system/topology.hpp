// The machine's sockets, cores and kinds of core, and the binding of threads to them, from hwloc.
//
// hwloc is loaded when a Topology is first made, which no count does. Linking it would add to the
// start of every run. Where it is not installed, a Topology knows no CPU and binds nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/system/cpus.hpp"

struct hwloc_topology;

namespace nqueens {

/// A logical CPU, among those that may be used.
struct Cpu {
  int number = 0;   ///< In the operating system.
  int core = 0;     ///< Its physical core, counted from 0 over the whole machine.
  int package = 0;  ///< Its socket.
  int kind = 0;     ///< Like cores have the same. It is 0 for the fastest.
  int sibling = 0;  ///< 0 for the first CPU of its core.
};

/// The `allowed` CPUs of a machine, which must rise, in the order in which threads get them. Every
/// core gets a thread before any gets a second. Within that, fast cores come first, and the sockets
/// take turns, since each has its own budget of power.
std::vector<Cpu> pinning_order(hwloc_topology* machine, std::span<const int> allowed);

class Topology {
 public:
  Topology();

  /// Those of the calling thread's mask when this was made, in `pinning_order`.
  [[nodiscard]] const std::vector<Cpu>& cpus() const { return cpus_; }

  [[nodiscard]] int cores() const;

  /// Whether any core of the machine, inside the mask or not, runs several CPUs.
  [[nodiscard]] std::optional<bool> has_smt() const;

  /// The size of each data cache of the fastest CPU, from the first level.
  [[nodiscard]] std::vector<std::uint64_t> cache_bytes() const;

  /// A number that hwloc has for that CPU under any of these names, such as "CPUModelNumber".
  [[nodiscard]] std::optional<int> number(std::initializer_list<std::string_view> names) const;

  /// Whether this kind of system binds threads at all. macOS does not.
  [[nodiscard]] bool can_bind() const;

  /// Sets the calling thread's mask. Returns false if that is not permitted.
  [[nodiscard]] bool bind(std::span<const int> cpus) const;

 private:
  std::shared_ptr<hwloc_topology> machine_;
  std::vector<Cpu> cpus_;
};

}  // namespace nqueens
