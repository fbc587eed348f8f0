// The join for a colour with many matches. It tests a whole block of targets against a probe at
// once, and counts the matches without visiting them.
//
// Its loops go from the dearest thing to prepare to the cheapest:
//
//   members with the same prefix rows  share the narrowing of the targets;
//     a tile of slots                  keeps the part of each table in use small;
//       a few prefixes                 narrow the tile's targets, which are sliced into blocks;
//         a team of members            takes all those blocks, while its tables are in the cache;
//           a few blocks               give planes for the first part, which is the team's;
//             a member                 adds planes for its second part, and its probes meet them.
#include <algorithm>
#include <memory>
#include <utility>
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

/// The tiles of two teams, and their probes, should fit the second level of the cache.
constexpr std::size_t kTeamBytes = 192 << 10;

/// The tiles of a whole join stay in that cache if each is as small as this.
constexpr std::size_t kSmallTileBytes = 32 << 10;

/// The lowest `count` of a mask's set bits.
u32 first_bits(u32 mask, int count) {
  u32 rest = mask;
  for (int i = 0; i < count; ++i) rest &= rest - 1;
  return mask ^ rest;
}

/// Takes from the front of `members` up to `most` of those that have the same first `rows` rows.
template <class Member>
std::span<Member> take_alike(std::span<Member>& members, int rows, std::size_t most) {
  std::size_t size = 1;
  while (size < std::min(most, members.size()) &&
         first_bits(members[size].rows, rows) == first_bits(members[0].rows, rows)) {
    ++size;
  }
  return std::exchange(members, members.subspan(size)).first(size);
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
    for (std::span members = join.members; !members.empty();) {
      run_sharers(take_alike(members, prefix_rows_, members.size()), targets);
    }
  }

  void start_band(std::size_t budget_bytes) override { cache_.start_band(budget_bytes); }

 private:
  /// A member with its probes for the prefixes in hand.
  struct Prober : Join::Member {
    Quarter quarter;
    std::shared_ptr<const Probes> probes{};
  };

  /// Members whose suffixes have the same first part.
  using Team = std::span<const Prober>;

  /// Blocks that go side by side, with the targets that fit one prefix.
  struct Abreast {
    std::size_t prefix;
    std::span<const kernels::Block> blocks;
  };

  void run_sharers(std::span<const Join::Member> members, Targets& targets) {
    probers_.clear();
    for (const Join::Member& member : members) {
      probers_.push_back({member, join_->probe_rows.with_rows(member.rows)});
    }
    form_teams();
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

  void form_teams() {
    const kernels::Table& table = *probers_[0].table;
    tile_bytes_ = table.rows() * table.tiling().width() * table.digits();
    second_part_ = prefix_rows_ + first_part_rows(probers_[0].quarter.size() - prefix_rows_);
    teams_.clear();
    for (Team others = probers_; !others.empty();) {
      teams_.push_back(take_alike(others, second_part_, kTeamBytes / tile_bytes_));
    }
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
    for (std::size_t team = 0; team < teams_.size(); ++team) {
      for (std::size_t group = 0; group < abreast_.size(); ++group) {
        const auto& [prefix, blocks] = abreast_[group];
        prefetch_after(team, group);
        combine(0, blocks, prefixes[prefix], teams_[team][0].quarter);
        for (const Prober& prober : teams_[team]) {
          combine(1, blocks, prefixes[prefix], prober.quarter);
          count(blocks, prober.probes->runs_after(prefix), prober);
          pacer_.step();
        }
      }
    }
    abreast_.clear();
  }

  /// The kernels leap about in probes and tables, which no CPU foresees. So this asks for the next
  /// group's probes, and for a part of the next team's tiles, which are whole when its turn comes.
  void prefetch_after(std::size_t team, std::size_t group) const {
    const Team next = teams_[team + 1 < teams_.size() ? team + 1 : 0];
    const bool is_last = group + 1 == abreast_.size();
    const std::size_t prefix = abreast_[is_last ? 0 : group + 1].prefix;
    if (is_last || prefix != abreast_[group].prefix) {
      for (const Prober& prober : is_last ? next : teams_[team]) {
        prefetch(prober.probes->words_after(prefix));
      }
    }
    if (teams_.size() == 1 || tile_bytes_ <= kSmallTileBytes) return;
    for (const Prober& prober : next) {
      const std::size_t rows = prober.table->rows();
      prober.table->prefetch(abreast_[group].blocks[0].tile, rows * group / abreast_.size(),
                             rows * (group + 1) / abreast_.size());
    }
  }

  /// Makes the planes of one part of the quarter's suffix.
  void combine(std::size_t part, std::span<const kernels::Block> blocks, const Prefix& prefix,
               const Quarter& quarter) {
    const std::span rows = part == 0 ? quarter.rows().first(second_part_).subspan(prefix_rows_)
                                     : quarter.rows().subspan(second_part_);
    const std::array left{prefix.leaves(rows.front()), prefix.leaves(rows.back())};
    const std::size_t width = quarter.width();
    joins_.combine(blocks, {std::span(left).first(rows.size()), width},
                   &planes_[part * kernels::kPartRoom * joins_.words()]);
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
  int second_part_ = 0;  ///< The first row of the suffix's second part.
  std::size_t tile_bytes_ = 0;
  std::vector<Prober> probers_;
  std::vector<Team> teams_;
};

Work dense_work(const JoinModel& model, const JoinSize& size) {
  // Members with the same prefix rows are about half of a batch.
  const double sharers = std::max(size.members / 2, 1.0);
  const double blocks = size.slots * model.granules / kernels::kMaxVectorBytes + 0.5;
  Work work;
  work.times[size.pass == kTally ? kTalliedProbes : kWeighedProbes] =
      blocks * model.probes * size.ranks / model.ranks;
  work.times[kBlocks] = blocks * model.prefixes;
  work.times[kNarrowedGranules] = size.slots * model.narrowed / sharers;
  work.times[kListedGranules] = size.slots * model.listed / size.members;
  const double factor = model.by_outwardness(size.outwardness, 0.5);
  for (double& times : work.times) times *= factor;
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
