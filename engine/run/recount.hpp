// Counting a seeded sample of units again, as audits and cross-checks do.
#pragma once

#include <algorithm>
#include <map>

#include "engine/run/runner.hpp"

namespace nqueens {

/// At most `size` of the units, in rising order. A seed gives the same ones on every machine.
inline std::vector<u32> sample_of(std::vector<u32> units, u64 size, u64 seed) {
  std::mt19937_64 random(seed);
  size = std::min<u64>(size, units.size());
  for (std::size_t i = 0; i < size; ++i) {
    std::swap(units[i], units[i + random() % (units.size() - i)]);
  }
  units.resize(size);
  std::ranges::sort(units);
  return units;
}

/// The sum of each unit, by these kernels.
inline std::map<u32, Count> recount(const Plan& plan, std::span<const u32> units,
                                    const kernels::Kernels& kernels, Session& session) {
  std::map<u32, Count> sums;
  Runner(plan, session, kernels).run(units, [&](const UnitResult& result) {
    session.exclusively([&] { sums[result.unit] = result.sum; });
  });
  return sums;
}

}  // namespace nqueens
