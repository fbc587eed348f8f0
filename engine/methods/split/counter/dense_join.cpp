#include "engine/methods/split/counter/dense_join.hpp"

#include <algorithm>

#include "engine/methods/split/counter/blocks.hpp"

namespace nqueens::split {
namespace {

using kernels::kBlocksAtOnce;

/// Encoding this much takes about a millisecond.
constexpr std::size_t kProbeBytesPerPoll = 500'000;

/// The lowest `count` of a mask's set bits.
u32 first_bits(u32 mask, int count) {
  u32 rest = mask;
  for (int i = 0; i < count; ++i) rest &= rest - 1;
  return mask ^ rest;
}

/// Asks for these values in the second level of the cache, as the first is full of planes.
template <class Value>
void prefetch(std::span<const Value> values) {
  constexpr std::size_t kLineBytes = 64;
  for (std::size_t i = 0; i < values.size(); i += kLineBytes / sizeof(Value)) {
    __builtin_prefetch(&values[i], 0, 2);
  }
  asm volatile("");  // GCC drops the calls of a function that only prefetches.
}

}  // namespace

DenseJoin::DenseJoin(int n, const kernels::Joins& joins, const Poll& poll, const Limits& limits)
    : diagonals_(mask_bits(n)),
      joins_(joins),
      poll_(poll),
      pacer_(poll, 1024),
      probe_bytes_(limits.probe_bytes),
      cache_(joins),
      narrower_(joins),
      blocks_(std::max(limits.blocks * kernels::kMaxVectorBytes / joins.bytes, kBlocksAtOnce)),
      planes_(kernels::kPlaneRoom * joins.words()) {}

void DenseJoin::run(const Join& join, const Tactics& tactics, Targets& targets) {
  join_ = &join;
  tactics_ = tactics;
  const auto prefix_rows = [&](const Join::Member& member) {
    return first_bits(member.rows, tactics.prefix_rows);
  };
  for (std::span members = join.members; !members.empty();) {
    std::size_t sharers = 1;
    while (sharers < members.size() && prefix_rows(members[sharers]) == prefix_rows(members[0])) {
      ++sharers;
    }
    run_sharers(members.first(sharers), targets);
    members = members.subspan(sharers);
  }
}

void DenseJoin::run_sharers(std::span<const Join::Member> members, Targets& targets) {
  const int prefix_rows = tactics_.prefix_rows;
  probers_.clear();
  for (const Join::Member& member : members) {
    probers_.push_back({&member, join_->probe_rows.with_rows(member.rows), {}});
  }
  const auto run_chunk = [&](std::span<const Prefix> prefixes, bool is_whole) {
    for (Prober& prober : probers_) {
      prober.probes = nullptr;
      prober.probes = cache_.probes(*join_, prober.quarter, prefix_rows, prefixes, is_whole);
      if (prober.probes->bytes() >= kProbeBytesPerPoll) poll_();
    }
    targets.for_each_tile([&](const kernels::Granules& tile) { run_tile(tile, prefixes); });
  };
  for_each_chunk_of_prefixes(probers_[0].quarter.rows().first(prefix_rows),
                             probe_bytes_ / (members.size() * tactics_.bytes_per_prefix),
                             run_chunk);
}

void DenseJoin::run_tile(const kernels::Granules& tile, std::span<const Prefix> prefixes) {
  const auto rows = probers_[0].quarter.rows().first(tactics_.prefix_rows);
  abreast_.clear();
  std::size_t used = 0;
  for (std::size_t prefix = 0; prefix < prefixes.size(); ++prefix) {
    const kernels::Granules fitting = narrower_.fitting(tile, rows, prefixes[prefix]);
    for (std::size_t next = 0; next < fitting.count;) {
      if (used + kBlocksAtOnce > blocks_.size()) {
        run_blocks(prefixes);
        used = 0;
      }
      const std::span<kernels::Block> blocks = fill_blocks(fitting, next, used);
      abreast_.push_back({prefix, blocks});
      used += blocks.size();
    }
    pacer_.step();
  }
  run_blocks(prefixes);
}

/// Fills blocks to go side by side, from `blocks_[first]` on, and moves `next` past their granules.
std::span<kernels::Block> DenseJoin::fill_blocks(const kernels::Granules& granules,
                                                 std::size_t& next, std::size_t first) {
  // Five blocks go better as three and two than as four and one.
  const std::size_t left = divide_up(granules.count - next, joins_.bytes);
  const std::size_t most =
      left > kBlocksAtOnce ? divide_up(left, divide_up(left, kBlocksAtOnce)) : kBlocksAtOnce;
  const auto is_slot_cut = [&] {
    return join_->turn == kTally && granules.slots[next] == granules.slots[next - 1];
  };
  std::size_t filled = 0;
  do {
    next = fill_block(joins_, *join_, diagonals_, granules, next, blocks_[first + filled++]);
  } while (filled < most && next < granules.count && !is_slot_cut());
  return std::span(blocks_).subspan(first, filled);
}

void DenseJoin::run_blocks(std::span<const Prefix> prefixes) {
  for (std::size_t member = 0; member < probers_.size(); ++member) {
    const Prober& prober = probers_[member];
    for (std::size_t group = 0; group < abreast_.size(); ++group) {
      const auto& [prefix, blocks] = abreast_[group];
      prefetch_after(member, group);
      combine(blocks, prefixes[prefix], prober.quarter);
      count(blocks, prober.probes->runs_after(prefix), *prober.member);
      pacer_.step();
    }
  }
  abreast_.clear();
}

/// The kernels leap about in probes and tables, which no CPU foresees. So this asks for the next
/// group's probes, and for a part of the next member's tile, which is whole when its turn comes.
void DenseJoin::prefetch_after(std::size_t member, std::size_t group) const {
  const Prober& next = probers_[member + 1 < probers_.size() ? member + 1 : 0];
  if (group + 1 == abreast_.size()) {
    prefetch(next.probes->words_after(abreast_[0].prefix));
  } else if (abreast_[group + 1].prefix != abreast_[group].prefix) {
    prefetch(probers_[member].probes->words_after(abreast_[group + 1].prefix));
  }
  if (probers_.size() == 1) return;
  const kernels::Table& table = *next.member->table;
  const std::size_t tile = abreast_[group].blocks[0].tile;
  const std::size_t first = table.row_start(tile, table.rows() * group / abreast_.size());
  const std::size_t end = table.row_start(tile, table.rows() * (group + 1) / abreast_.size());
  for (std::size_t place = 0; place < table.digits_in(tile); ++place) {
    prefetch(std::span(table.digit(place) + first, end - first));
  }
}

/// Makes the planes of both parts of the quarter's suffix.
void DenseJoin::combine(std::span<const kernels::Block> blocks, const Prefix& prefix,
                        const Quarter& quarter) {
  const std::span<const QuarterRow> suffix = quarter.rows().subspan(tactics_.prefix_rows);
  std::array<QuarterRow, kLongestSuffix> left;
  for (std::size_t i = 0; i < suffix.size(); ++i) left[i] = prefix.leaves(suffix[i]);
  const std::size_t cut = first_part_rows(static_cast<int>(suffix.size()));
  const std::size_t width = quarter.width();
  joins_.combine(blocks, {std::span(left).first(cut), width}, planes_.data());
  joins_.combine(blocks, {std::span(left).subspan(cut, suffix.size() - cut), width},
                 &planes_[kernels::plane_index(1, 0, 0, width) * joins_.words()]);
}

void DenseJoin::count(std::span<const kernels::Block> blocks, const kernels::Runs& runs,
                      const Join::Member& member) {
  const auto [first_tied, end] = join_->ranks;
  if (join_->turn == kTally) {
    joins_.tally(blocks, planes_.data(), runs, end, *member.table);
    return;
  }
  const kernels::Worth worth{member.table, first_tied, member.weights};
  for (std::size_t place = 0; place < member.table->digits_in(blocks[0].tile); place += 2) {
    *member.sum += Count{joins_.weigh(blocks, planes_.data(), runs, end, worth, place)}
                   << 8 * place;
  }
}

}  // namespace nqueens::split
