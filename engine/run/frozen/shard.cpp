#include "engine/run/frozen/shard.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"

namespace nqueens {

std::string to_string(Shard shard) {
  return public_call([&] { return fmt::format("{}/{}", shard.index, shard.count); });
}

void check_exists(Shard shard) {
  if (shard.index < 1 || shard.index > shard.count) {
    refuse("shard {} of {} does not exist: they are numbered from 1", shard.index, shard.count);
  }
}

// The units are cut into stripes, which are dealt out in rounds. Many rounds even out the cost,
// while a stripe keeps together the units that share set-up. Each round starts with a different
// shard, so that no pattern in the units lines up with the dealing. Linked units stay together.
std::vector<u32> units_of(Shard shard, const Plan& plan) {
  constexpr u64 kMostRounds = 64;
  const u64 shards = shard.count;
  const u64 linked = plan.facts().linked_units;
  const u64 runs = plan.units() / linked;
  const u64 rounds = std::min(kMostRounds, divide_up(runs, shards));
  const u64 stripes = rounds * shards;
  const u64 places = std::max(runs, stripes);  // No stripe is empty but the last few.
  std::vector<u32> units;
  for (u64 round = 0; round < rounds; ++round) {
    const u64 offset = (round * 0x9e3779b9 & 0xffffffff) * shards >> 32;
    const u64 stripe = round * shards + (shard.index - 1 + offset) % shards;
    const u64 end = std::min(runs, (stripe + 1) * places / stripes) * linked;
    for (u64 unit = stripe * places / stripes * linked; unit < end; ++unit) {
      units.push_back(static_cast<u32>(unit));
    }
  }
  return units;
}

}  // namespace nqueens
