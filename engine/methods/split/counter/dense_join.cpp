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
#include <algorithm>
#include <memory>
#include <vector>

#include "engine/base/pacer.hpp"
#include "engine/methods/split/counter/blocks.hpp"
#include "engine/methods/split/counter/join_kind.hpp"
#include "engine/methods/split/counter/probe_cache.hpp"

namespace nqueens::split {
namespace {

using kernels::kBlocksAtOnce;

constexpr double kBytesPerProbe = 3;

/// Encoding this much takes about a millisecond.
constexpr std::size_t kProbeBytesPerPoll = 300'000;

/// The lowest `count` of a mask's set bits.
u32 first_bits(u32 mask, int count) {
  u32 rest = mask;
  for (int i = 0; i < count; ++i) rest &= rest - 1;
  return mask ^ rest;
}

class DenseJoin final : public Joiner {
 public:
  DenseJoin(const kernels::Joins& joins, const Poll& poll)
      : joins_(joins),
        poll_(poll),
        pacer_(poll, 1024),
        narrower_(joins),
        planes_(2 * kernels::kPartRoom * joins.words()) {}

  void run(const Join& join, Targets& targets) override {
    join_ = &join;
    blocks_.resize(
        std::max(join.limits.blocks * kernels::kMaxVectorBytes / joins_.bytes, kBlocksAtOnce));
    const int suffix_rows = join.limits.suffix_rows[join.pass].value_or(kLongestSuffix);
    prefix_rows_ = std::max(std::popcount(join.members[0].rows) - suffix_rows, 0);
    const auto prefix_rows = [&](const Join::Member& member) {
      return first_bits(member.rows, prefix_rows_);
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

  void start_band(std::size_t budget_bytes) override { cache_.start_band(budget_bytes); }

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

  void run_sharers(std::span<const Join::Member> members, Targets& targets) {
    probers_.clear();
    for (const Join::Member& member : members) {
      probers_.push_back({&member, join_->probe_rows.with_rows(member.rows), {}});
    }
    const auto run_chunk = [&](std::span<const Prefix> prefixes, bool is_whole) {
      for (Prober& prober : probers_) {
        prober.probes = nullptr;
        prober.probes = cache_.probes(*join_, prober.quarter, prefix_rows_, prefixes, is_whole);
        if (prober.probes->bytes() >= kProbeBytesPerPoll) poll_();
      }
      targets.for_each_tile([&](const kernels::Granules& tile) { run_tile(tile, prefixes); });
    };
    constexpr double kLeastBytesPerPrefix = 64;
    const auto bytes_per_prefix =
        static_cast<std::size_t>(kLeastBytesPerPrefix + kBytesPerProbe * join_->model.probes /
                                                            std::max(join_->model.prefixes, 1.0));
    for_each_chunk_of_prefixes(probers_[0].quarter.rows().first(prefix_rows_),
                               join_->limits.probe_bytes / (members.size() * bytes_per_prefix),
                               run_chunk);
  }

  void run_tile(const kernels::Granules& tile, std::span<const Prefix> prefixes) {
    const auto rows = probers_[0].quarter.rows().first(prefix_rows_);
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

  /// Fills blocks to go side by side, from `blocks_[first]` on, and moves `next` past their
  /// granules.
  std::span<kernels::Block> fill_blocks(const kernels::Granules& granules, std::size_t& next,
                                        std::size_t first) {
    // Five blocks go better as three and two than as four and one.
    const std::size_t left = divide_up(granules.count - next, joins_.bytes);
    const std::size_t most = left > kBlocksAtOnce ? equal_part(left, kBlocksAtOnce) : kBlocksAtOnce;
    const auto is_slot_cut = [&] {
      return join_->pass == kTally && granules.slots[next] == granules.slots[next - 1];
    };
    std::size_t filled = 0;
    do {
      next = fill_block(joins_, *join_, granules, next, blocks_[first + filled++]);
    } while (filled < most && next < granules.count && !is_slot_cut());
    return std::span(blocks_).subspan(first, filled);
  }

  void run_blocks(std::span<const Prefix> prefixes) {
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
  void prefetch_after(std::size_t member, std::size_t group) const {
    const Prober& next = probers_[member + 1 < probers_.size() ? member + 1 : 0];
    if (group + 1 == abreast_.size()) {
      prefetch(next.probes->words_after(abreast_[0].prefix));
    } else if (abreast_[group + 1].prefix != abreast_[group].prefix) {
      prefetch(probers_[member].probes->words_after(abreast_[group + 1].prefix));
    }
    if (probers_.size() == 1) return;
    const kernels::Table& table = *next.member->table;
    table.prefetch(abreast_[group].blocks[0].tile, table.rows() * group / abreast_.size(),
                   table.rows() * (group + 1) / abreast_.size());
  }

  /// Makes the planes of both parts of the quarter's suffix.
  void combine(std::span<const kernels::Block> blocks, const Prefix& prefix,
               const Quarter& quarter) {
    const std::span<const QuarterRow> suffix = quarter.rows().subspan(prefix_rows_);
    std::array<QuarterRow, kLongestSuffix> left;
    for (std::size_t i = 0; i < suffix.size(); ++i) left[i] = prefix.leaves(suffix[i]);
    const std::size_t cut = first_part_rows(static_cast<int>(suffix.size()));
    const std::size_t width = quarter.width();
    joins_.combine(blocks, {std::span(left).first(cut), width}, planes_.data());
    joins_.combine(blocks, {std::span(left).subspan(cut, suffix.size() - cut), width},
                   &planes_[kernels::kPartRoom * joins_.words()]);
  }

  void count(std::span<const kernels::Block> blocks, const kernels::Runs& runs,
             const Join::Member& member) {
    const auto [first_tied, end] = join_->ranks;
    if (join_->pass == kTally) {
      joins_.tally(blocks, planes_.data(), runs, end, *member.table);
      return;
    }
    const kernels::Worth worth{member.table, first_tied, member.weights};
    for (std::size_t place = 0; place < member.table->digits_in(blocks[0].tile); place += 2) {
      *member.sum += Count{joins_.weigh(blocks, planes_.data(), runs, end, worth, place)}
                     << 8 * place;
    }
  }

  const kernels::Joins& joins_;
  const Poll& poll_;
  Pacer pacer_;
  ProbeCache cache_;
  Narrower narrower_;
  Scratch<kernels::Block> blocks_;
  std::vector<Abreast> abreast_;
  Scratch<u64> planes_;

  // Of the call under way.
  const Join* join_ = nullptr;
  int prefix_rows_ = 0;
  std::vector<Prober> probers_;
};

Work dense_work(const JoinModel& model, const JoinSize& size) {
  // Members with the same prefix rows are about half of a batch.
  const double sharers = std::max(size.members / 2, 1.0);
  const double blocks = size.slots * model.granules / kernels::kMaxVectorBytes + 0.5;
  Work work;
  work.times[size.pass == kTally ? kTalliedProbes : kWeighedProbes] =
      blocks * model.probes * size.ranks / model.ranks;
  work.times[kBlocks] = blocks * model.prefixes;
  work.times[kGranules] = size.slots * (model.narrowed / sharers + 3 * model.listed / size.members);
  work.times[kJoins] = 1;
  return work;
}

/// Two members' tiles must fit the cache, and a layer with many ranks has long slots to fill
/// blocks.
std::size_t dense_tile(const JoinModel& model) {
  constexpr double kManyRanks = 800;
  return model.ranks > kManyRanks ? kernels::kWidestTile / 2 : kernels::kWidestTile;
}

}  // namespace

constinit const JoinKind kDenseJoin{.fewest_rows = 2,
                                    .bytes_per_probe = kBytesPerProbe,
                                    .widest_tile = dense_tile,
                                    .work = dense_work,
                                    .joiner = make_joiner<DenseJoin>};

}  // namespace nqueens::split
