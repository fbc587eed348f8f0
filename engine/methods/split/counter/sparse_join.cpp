// The join for a colour with few matches, such as one with well over half of the queens.
//
// It makes no probes. The targets gain a queen on each of the probes' rows in turn, as sprouts, and
// most of them die on the way. Those left after the last row are the matches, which it visits one
// by one. Members share the sprouts on the rows that they have in common, by a tree of rows.
#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "engine/base/pacer.hpp"
#include "engine/methods/split/counter/join_kind.hpp"
#include "engine/methods/split/counter/row_tree.hpp"

namespace nqueens::split {
namespace {

using kernels::kGranule;

constexpr u32 place_in_tile(u32 sprout_columns) { return sprout_columns >> kMaxHalfWidth; }
constexpr u32 set_of(u32 sprout_columns) { return sprout_columns & low_bits(kMaxHalfWidth); }

class SparseJoin final : public Joiner {
 public:
  SparseJoin(const kernels::Joins& joins, const Poll& poll) : joins_(joins), pacer_(poll, 256) {}

  void run(const Join& join, Targets& targets) override {
    join_ = &join;
    at_once_ = round_up(std::max<std::size_t>(join.limits.sprouts, 1), kMaxLanes);
    scratch_.resize(at_once_ * kMaxHalfWidth + kMaxLanes);
    std::vector<u32> sets;
    sets.reserve(join.members.size());
    for (const Join::Member& member : join.members) sets.push_back(member.rows);
    tree_ = tree_of(sets);
    targets.for_each_tile([&](const kernels::Granules& tile) {
      const std::span slots(tile.slots, tile.count);
      const std::size_t untied =
          std::ranges::lower_bound(slots, join.first_tied_slot) - slots.begin();
      plant(tile, 0, untied);
      plant(tile, untied, tile.count);
    });
  }

 private:
  /// The joins of a band come back to the same few sets of rows.
  const RowTree& tree_of(const std::vector<u32>& sets) {
    constexpr std::size_t kMostTrees = 8;
    if (trees_.size() > kMostTrees) trees_.clear();
    RowTree& tree = trees_[sets];
    if (tree.empty()) tree = row_tree(sets);
    return tree;
  }

  /// The same size at every call, since memory that is not written costs nothing.
  kernels::Sprouts room_for(std::size_t rows) {
    const std::size_t apart = at_once_ * join_->probe_rows.width() + kMaxLanes;
    grow(sprouts_[rows], 3 * apart);
    u32* const words = sprouts_[rows].data();
    return {words, words + apart, words + 2 * apart};
  }

  /// Makes sprouts of these granules, which are all tied or all not, and grows them.
  void plant(const kernels::Granules& targets, std::size_t first, std::size_t end) {
    if (first == end) return;
    tile_ = join_->tiling.tile_of(targets.slots[first]);
    const std::size_t tile_start = tile_ * join_->tiling.width();
    are_targets_tied_ = targets.slots[first] >= join_->first_tied_slot;
    kernels::Sprouts sprouts = room_for(0);
    for (std::size_t i = first * kGranule; i < end * kGranule;) {
      std::size_t size = 0;
      for (; i < end * kGranule && size < at_once_; ++i) {
        const u64 mask = targets.masks[i];
        sprouts.diagonals[size] = static_cast<u32>(mask);
        sprouts.antidiagonals[size] = static_cast<u32>(mask >> join_->n);
        sprouts.columns[size] = static_cast<u32>(index_of(targets.slots[i / kGranule]) - tile_start)
                                << kMaxHalfWidth;
        size += mask == kernels::kFiller ? 0 : 1;
      }
      std::fill_n(sprouts.columns + size, kMaxLanes, ~u32{0});
      sprouts.size = size;
      if (size != 0) grow_from(0, 0, sprouts);
    }
  }

  /// The sprouts have queens on the rows of this node, which has `rows` of them.
  void grow_from(std::size_t rows, std::size_t node, const kernels::Sprouts& sprouts) {
    if (rows + 1 == tree_.size()) {
      const std::span<const u32> matches(sprouts.columns, sprouts.size);
      if (join_->pass == kTally) tally(matches, join_->members[node]);
      if (join_->pass == kWeigh) weigh(matches, join_->members[node]);
      return;
    }
    const RowNode& parent = tree_[rows][node];
    // Every part but the last is whole vectors, and the parts are of about one size.
    const std::size_t most = round_up(equal_part(sprouts.size, at_once_), kMaxLanes);
    kernels::Sprouts longer = room_for(rows + 1);
    for (const u32 child : parent.children) {
      const u32 added = tree_[rows + 1][child].rows ^ parent.rows;
      const QuarterRow& row = join_->probe_rows.rows()[std::countr_zero(added)];
      const kernels::NextRow next{row.open, row.diagonal, row.antidiagonal - join_->n,
                                  rows + 2 == tree_.size()};
      for (std::size_t first = 0; first < sprouts.size; first += most) {
        joins_.branch({sprouts.diagonals + first, sprouts.antidiagonals + first,
                       sprouts.columns + first, std::min(most, sprouts.size - first)},
                      next, longer, scratch_.data());
        pacer_.step();
        if (longer.size != 0) grow_from(rows + 1, child, longer);
      }
    }
  }

  void tally(std::span<const u32> matches, const Join::Member& member) const {
    for (const u32 match : matches) {
      const Rank rank = join_->ranks_by_columns[set_of(match)];
      if (rank >= join_->ranks.end) continue;
      member.table->add(member.table->row_start(tile_, index_of(rank)) + place_in_tile(match), 1);
    }
  }

  /// A match whose rank is not admitted reads the row of zeros after the table's last.
  void weigh(std::span<const u32> matches, const Join::Member& member) const {
    const kernels::Table& table = *member.table;
    const auto [first_tied, end] = join_->ranks;
    assert(index_of(end) == table.rows());
    const Rank* const ranks = join_->ranks_by_columns.data();
    const std::size_t width = table.tiling().width();
    const u8* const weights = &member.weights[are_targets_tied_ ? 1 : 0];
    for (std::size_t place = 0; place < table.digits_in(tile_); ++place) {
      const u8* const digits = table.digit(place) + table.row_start(tile_, 0);
      u64 all = 0;
      u64 untied = 0;
      for (const u32 match : matches) {
        const Rank rank = std::min(ranks[set_of(match)], end);
        const u64 digit = digits[index_of(rank) * width + place_in_tile(match)];
        all += digit;
        untied += rank < first_tied ? digit : 0;
      }
      *member.sum += Count{untied * weights[0] + (all - untied) * weights[1]} << 8 * place;
    }
  }

  const kernels::Joins& joins_;
  Pacer pacer_;
  std::array<Scratch<u32>, kMaxHalfWidth + 1> sprouts_;  ///< By the number of rows added.
  Scratch<u32> scratch_;
  std::map<std::vector<u32>, RowTree> trees_;

  // Of the call under way.
  const Join* join_ = nullptr;
  std::span<const std::vector<RowNode>> tree_;
  std::size_t at_once_ = 0;  ///< How many sprouts branch in one call, which bounds the memory.
  std::size_t tile_ = 0;
  bool are_targets_tied_ = false;
};

Work sparse_work(const JoinModel& model, const JoinSize& size) {
  Work work;
  work.times[kSprouts] =
      size.slots * (model.sprouts + (model.lone_sprouts - model.sprouts) / size.members);
  work.times[kVisitedMatches] = size.slots * model.matches;
  work.times[kGranules] = size.slots * 8 * model.listed / size.members;
  work.times[kJoins] = 1;
  return work;
}

/// Its matches fall all over a tile, so it takes the narrowest.
std::size_t sparse_tile(const JoinModel& /*model*/) { return kernels::kMaxVectorBytes; }

}  // namespace

constinit const JoinKind kSparseJoin{.fewest_rows = 0,
                                     .bytes_per_probe = 0,
                                     .widest_tile = sparse_tile,
                                     .work = sparse_work,
                                     .joiner = make_joiner<SparseJoin>};

}  // namespace nqueens::split
