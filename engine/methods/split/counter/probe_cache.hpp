// Probes do not depend on the lead, and never change once they are encoded. So a thread keeps those
// of its band from one batch to the next, and threads that need the same probes share one copy.
//
// The copy lasts for as long as some thread keeps it. Sharing therefore never adds to the memory.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "engine/methods/split/counter/join.hpp"
#include "engine/methods/split/counter/probes.hpp"

namespace nqueens::split {

/// All that a layer's encoded probes depend on. A quarter keeps its placements when it is moved or
/// turned upside down, so only the distances between its rows are here.
struct ProbeKey {
  ProbeKey(Pass pass, const Quarter& quarter);

  Pass pass;
  std::array<std::pair<std::int16_t, u16>, kMaxHalfWidth> distances_and_open{};

  auto operator<=>(const ProbeKey&) const = default;
};

/// Finds the probes of one layer that any thread keeps.
class ProbePool {
 public:
  /// Calls `encode` if no thread has these probes. If one is encoding them, it waits for that.
  std::shared_ptr<const Probes> probes(const ProbeKey& key, const std::function<Probes()>& encode);

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<Probes> probes;
  };

  std::mutex mutex_;  ///< Guards what follows. Each entry guards its own probes.
  std::map<ProbeKey, std::weak_ptr<Entry>> entries_;
  std::size_t size_to_sweep_at_ = 0;
};

/// The probes that one thread keeps.
class ProbeCache {
 public:
  /// Lets go of all probes, and will keep new ones up to a budget. A band lies within one layer.
  void start_band(std::size_t budget_bytes);

  /// The quarter's probes that start with `prefixes`, which are on its first `prefix_rows`. They
  /// are kept and shared only if those are all the prefixes, and the budget allows.
  std::shared_ptr<const Probes> probes(const Join& join, const Quarter& quarter, int prefix_rows,
                                       std::span<const Prefix> prefixes, bool has_all_prefixes);

 private:
  std::size_t budget_bytes_ = 0;
  std::size_t bytes_ = 0;
  std::map<ProbeKey, std::shared_ptr<const Probes>> kept_;
  std::map<std::pair<int, int>, ProbeEncoder> encoders_;  ///< By suffix rows and width.
};

}  // namespace nqueens::split
