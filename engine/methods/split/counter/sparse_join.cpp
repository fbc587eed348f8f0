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

class SparseJoin final : public Joiner {
 public:
  SparseJoin(const kernels::Joins& joins, const Poll& poll) : joins_(joins), pacer_(poll, 256) {}

  void run(const Join& join, Targets& targets) override {
    join_ = &join;
    at_once_ = round_up(std::max<std::size_t>(join.limits.sprouts, 1), kMaxLanes);
    width_ = std::max(join.probe_rows.width(), 1);
    std::vector<u32> sets;
    sets.reserve(join.members.size());
    for (const Join::Member& member : join.members) sets.push_back(member.rows);
    tree_ = tree_of(sets);
    find_rows_of_tables();
    targets.for_each_tile([&](const kernels::Granules& tile) {
      const std::span slots(tile.slots, tile.count);
      for (std::size_t first = 0, end = 0; first < slots.size(); first = end) {
        end = std::ranges::lower_bound(slots, end_of_bed(slots[first])) - slots.begin();
        plant(tile, first, end);
      }
    });
  }

 private:
  /// Where the targets in hand are, in the tables of all the members.
  struct Bed {
    std::size_t tile = 0;
    std::size_t first_cell = 0;
    u32 ties = 0;
  };

  /// The joins of a band come back to the same few sets of rows.
  const RowTree& tree_of(const std::vector<u32>& sets) {
    constexpr std::size_t kMostTrees = 8;
    if (trees_.size() == kMostTrees && !trees_.contains(sets)) trees_.clear();
    RowTree& tree = trees_[sets];
    if (tree.empty()) tree = row_tree(sets);
    return tree;
  }

  /// A set that is not admitted gets the row of zeros after a table's last.
  void find_rows_of_tables() {
    row_of_set_.assign(bit_at(width_), start_of_row(join_->ranks.end));
    for (std::size_t rank = 0; rank < index_of(join_->ranks.end); ++rank) {
      row_of_set_[join_->probe_columns[rank]] = start_of_row(static_cast<Rank>(rank));
    }
  }

  /// Counted from the start of the first row, within a tile.
  [[nodiscard]] u32 start_of_row(Rank rank) const {
    return static_cast<u32>(index_of(rank) * join_->tiling.width());
  }

  /// Targets are planted a bed at a time. Its slots are all tied or all not, and so few that the
  /// sprouts have room to number them.
  [[nodiscard]] Slot end_of_bed(Slot first) const {
    const u64 most = std::min<u64>(u64{1} << (32 - 2 * width_), kernels::kWidestTile);
    const auto end = static_cast<Slot>(index_of(first) + most);
    return first < join_->first_tied_slot ? std::min(end, join_->first_tied_slot) : end;
  }

  /// The same size at every call, since memory that is not written costs nothing.
  kernels::Sprouts room_for(std::size_t rows) {
    const std::size_t apart = at_once_ * width_ + kMaxLanes;
    grow(sprouts_[rows], 3 * apart);
    u32* const words = sprouts_[rows].data();
    return {words, words + apart, words + 2 * apart};
  }

  /// Makes sprouts of the granules of one bed, and grows them.
  void plant(const kernels::Granules& targets, std::size_t first, std::size_t end) {
    const Slot slot = targets.slots[first];
    bed_ = {.tile = join_->tiling.tile_of(slot),
            .first_cell = join_->members[0].table->cell(Rank{}, slot),
            .ties = slot < join_->first_tied_slot ? 0U : 1U};
    kernels::Sprouts sprouts = room_for(0);
    for (std::size_t i = first * kGranule; i < end * kGranule;) {
      std::size_t size = 0;
      for (; i < end * kGranule && size < at_once_; ++i) {
        const u64 mask = targets.masks[i];
        sprouts.diagonals[size] = static_cast<u32>(mask);
        sprouts.antidiagonals[size] = static_cast<u32>(mask >> join_->diagonals);
        const u64 slot_in_bed = index_of(targets.slots[i / kGranule]) - index_of(slot);
        sprouts.columns[size] = static_cast<u32>(slot_in_bed << 2 * width_);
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
      const kernels::NextRow next{row.open, row.diagonal, row.antidiagonal - join_->diagonals,
                                  width_, rows + 2 == tree_.size()};
      if (next.is_last) prefetch_for(sprouts, *join_->members[child].table);
      for (std::size_t first = 0; first < sprouts.size; first += most) {
        joins_.branch({sprouts.diagonals + first, sprouts.antidiagonals + first,
                       sprouts.columns + first, std::min(most, sprouts.size - first)},
                      next, longer);
        pacer_.step();
        if (longer.size != 0) grow_from(rows + 1, child, longer);
      }
    }
  }

  /// The matches fall all over a tile. So it is asked for whole, if they should reach much of it.
  void prefetch_for(const kernels::Sprouts& sprouts, const kernels::Table& table) const {
    if (sprouts.size > 2 * table.rows()) table.prefetch(bed_.tile, 0, table.rows());
  }

  /// Counted from the bed's first cell.
  [[nodiscard]] std::size_t cell_of(u64 match) const {
    return row_of_set_[match & low_bits(width_)] + (match >> 2 * width_);
  }

  void tally(std::span<const u32> matches, const Join::Member& member) const {
    for (const u32 match : matches) {
      const std::size_t cell = cell_of(match);
      if (cell < start_of_row(join_->ranks.end)) member.table->add(bed_.first_cell + cell, 1);
    }
  }

  void weigh(std::span<const u32> matches, const Join::Member& member) const {
    const kernels::Table& table = *member.table;
    assert(index_of(join_->ranks.end) == table.rows());
    const std::size_t first_tied = start_of_row(join_->ranks.first_tied);
    const u8* const weights = &member.weights[bed_.ties];
    for (std::size_t place = 0; place < table.digits_in(bed_.tile); ++place) {
      const u8* const digits = table.digit(place) + bed_.first_cell;
      u64 all = 0;
      u64 untied = 0;
#pragma GCC unroll 4
      for (const u32 match : matches) {
        const std::size_t cell = cell_of(match);
        const u64 digit = digits[cell];
        all += digit;
        untied += cell < first_tied ? digit : 0;
      }
      *member.sum += Count{untied * weights[0] + (all - untied) * weights[1]} << 8 * place;
    }
  }

  const kernels::Joins& joins_;
  Pacer pacer_;
  std::array<Scratch<u32>, kMaxHalfWidth + 1> sprouts_;  ///< By the number of rows added.
  std::map<std::vector<u32>, RowTree> trees_;

  // Of the call under way.
  const Join* join_ = nullptr;
  std::span<const std::vector<RowNode>> tree_;
  std::size_t at_once_ = 0;      ///< How many sprouts branch in one call, which bounds the memory.
  int width_ = 0;                ///< Of the probes' rows.
  std::vector<u32> row_of_set_;  ///< By a match's columns, where their row starts.
  Bed bed_;
};

Work sparse_work(const JoinModel& model, const JoinSize& size) {
  Work work;
  work.times[kSprouts] =
      size.slots * (model.sprouts + (model.lone_sprouts - model.sprouts) / size.members);
  work.times[kVisitedMatches] = size.slots * model.matches;
  work.times[kListedGranules] = size.slots * model.listed / size.members;
  const double factor = model.by_outwardness(size.outwardness, 1);
  for (double& times : work.times) times *= factor;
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
