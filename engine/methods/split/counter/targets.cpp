#include "engine/methods/split/counter/targets.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"

namespace nqueens::split {

using kernels::kGranule;

void Targets::move_to(const Join& join) {
  join_ = &join;
  is_whole_ = false;
  slots_at_once_ = join.target_columns.size();
}

void Targets::for_each_tile(const Use& use) {
  if (is_whole_) {
    hand_out(use);
    return;
  }
  const std::size_t all = join_->target_columns.size();
  const std::size_t tile = join_->tiling.width();
  for (std::size_t first = 0; first < all;) {
    const std::size_t slots = std::min(slots_at_once_, all - first);
    if (list(join_->targets, first, slots)) {
      is_whole_ = slots == all;
      hand_out(use);
      first += slots;
    } else if (slots > 1) {
      slots_at_once_ = slots > tile ? round_up(slots / 2, tile) : divide_up(slots, 2);
    } else {
      list_one_slot(join_->targets, 0, first++, use);
    }
  }
}

void Targets::hand_out(const Use& use) const {
  const std::span slots(granules_.slots, granules_.count);
  for (std::size_t begin = 0, end = 0; begin < slots.size(); begin = end) {
    const std::size_t next_tile = round_up(index_of(slots[begin]) + 1, join_->tiling.width());
    end = std::ranges::lower_bound(slots, static_cast<Slot>(next_tile)) - slots.begin();
    use({granules_.masks + begin * kGranule, granules_.slots + begin, end - begin});
  }
}

/// For a slot that is longer than a chunk: fixes one more queen in each way.
void Targets::list_one_slot(const Quarter& quarter, int fixed_rows, std::size_t slot,
                            const Use& use) {
  if (fixed_rows == quarter.size()) {
    fail(Failure::kCheckFailed, "one placement did not fit a chunk");
  }
  const u32 columns = quarter.rows()[fixed_rows].open & join_->target_columns[slot];
  for (u32 open = columns; open != 0; open &= open - 1) {
    const Quarter fixed = quarter.with_queen(fixed_rows, std::countr_zero(open));
    if (list(fixed, slot, 1)) {
      hand_out(use);
    } else {
      list_one_slot(fixed, fixed_rows + 1, slot, use);
    }
  }
}

/// Makes `granules_` the placements in these slots, or returns false if they are too many.
bool Targets::list(const Quarter& quarter, std::size_t first_slot, std::size_t slots) {
  const std::span<const u16> sets = join_->target_columns.subspan(first_slot, slots);
  // With a queen fixed on every row, a list is one granule, which must fit.
  if (!listing_.list(quarter, sets, std::max(join_->limits.chunk, kGranule))) return false;
  const std::span<u64> masks = listing_.masks();
  grow(slots_, masks.size() / kGranule);
  Slot* end = slots_.data();
  for (std::size_t slot = first_slot; const u16 set : sets) {
    const std::size_t granules = divide_up(listing_.count(set), kGranule);
    end = std::fill_n(end, granules, static_cast<Slot>(slot++));
  }
  granules_ = {masks.data(), slots_.data(), masks.size() / kGranule};
  assert(end == slots_.data() + granules_.count);
  return true;
}

}  // namespace nqueens::split
