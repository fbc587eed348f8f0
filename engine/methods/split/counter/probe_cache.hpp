// The probes that one thread keeps between batches. A band's batches differ in their leads, and the
// probes do not depend on the lead, so each quarter is encoded once for the whole band.
#pragma once

#include <map>
#include <memory>

#include "engine/methods/split/counter/join.hpp"
#include "engine/methods/split/counter/probes.hpp"

namespace nqueens::split {

class ProbeCache {
 public:
  explicit ProbeCache(const kernels::Joins& joins) : words_(joins.words()) {}

  /// Forgets all probes, and will keep new ones up to a budget. A band lies within one layer.
  void start_band(std::size_t budget_bytes);

  /// The quarter's probes that start with `prefixes`, which are on its first `prefix_rows`. They
  /// are kept only if those are all the prefixes, and the budget allows.
  std::shared_ptr<const Probes> probes(const Join& join, const Quarter& quarter, int prefix_rows,
                                       std::span<const Prefix> prefixes, bool has_all_prefixes);

 private:
  /// All that a layer's encoded probes depend on. A quarter keeps its placements when it is moved
  /// or turned upside down, so only the distances between its rows are here.
  struct Key {
    Colour colour;
    Pass pass;
    int prefix_rows;
    std::array<std::pair<std::int16_t, u16>, kMaxHalfWidth> distances_and_open{};

    auto operator<=>(const Key&) const = default;
  };

  static Key key_of(const Join& join, const Quarter& quarter, int prefix_rows);

  std::size_t words_;
  std::size_t budget_bytes_ = 0;
  std::size_t bytes_ = 0;
  std::map<Key, std::shared_ptr<const Probes>> kept_;
  std::map<std::pair<int, int>, ProbeEncoder> encoders_;  ///< By suffix rows and width.
};

}  // namespace nqueens::split
