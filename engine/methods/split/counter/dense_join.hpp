// The join for a colour with many matches. It tests a whole block of targets against a probe at
// once, and counts the matches without visiting them.
//
// Its loops go from the dearest thing to prepare to the cheapest:
//
//   members with the same prefix rows  share the narrowing of the targets;
//     a tile of slots                  keeps the part of each table in use small;
//       a few prefixes                 narrow the tile's targets, which are sliced into blocks;
//         a member                     takes all of those blocks, while its table is in the cache;
//           a few blocks               give planes for the member's own rows, and meet its probes.
#pragma once

#include <memory>
#include <vector>

#include "engine/base/pacer.hpp"
#include "engine/methods/split/counter/probe_cache.hpp"
#include "engine/methods/split/counter/tactics.hpp"
#include "engine/methods/split/counter/targets.hpp"

namespace nqueens::split {

class DenseJoin {
 public:
  DenseJoin(int n, const kernels::Joins& joins, const Poll& poll, const Limits& limits);

  /// `targets` are those of `join`.
  void run(const Join& join, const Tactics& tactics, Targets& targets);

  /// Forgets the probes that it has kept, and will keep up to this many bytes of new ones.
  void start_band(std::size_t budget_bytes) { cache_.start_band(budget_bytes); }

 private:
  /// A member with its probes for the prefixes in hand.
  struct Prober {
    const Join::Member* member;
    Quarter quarter;
    std::shared_ptr<const Probes> probes;
  };

  /// Blocks that go side by side, with the targets that fit one prefix.
  struct Abreast {
    std::size_t prefix;
    std::span<const kernels::Block> blocks;
  };

  void run_sharers(std::span<const Join::Member> members, Targets& targets);
  void run_tile(const kernels::Granules& tile, std::span<const Prefix> prefixes);
  std::span<kernels::Block> fill_blocks(const kernels::Granules& granules, std::size_t& next,
                                        std::size_t first);
  void run_blocks(std::span<const Prefix> prefixes);
  void prefetch_after(std::size_t member, std::size_t group) const;
  void combine(std::span<const kernels::Block> blocks, const Prefix& prefix,
               const Quarter& quarter);
  void count(std::span<const kernels::Block> blocks, const kernels::Runs& runs,
             const Join::Member& member);

  std::size_t diagonals_;
  const kernels::Joins& joins_;
  const Poll& poll_;
  Pacer pacer_;
  std::size_t probe_bytes_;
  ProbeCache cache_;
  Narrower narrower_;
  Scratch<kernels::Block> blocks_;
  std::vector<Abreast> abreast_;
  Scratch<u64> planes_;

  // Of the call under way.
  const Join* join_ = nullptr;
  Tactics tactics_;
  std::vector<Prober> probers_;
};

}  // namespace nqueens::split
