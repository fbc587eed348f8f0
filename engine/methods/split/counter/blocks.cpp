#include "engine/methods/split/counter/blocks.hpp"

#include <algorithm>

namespace nqueens::split {
namespace {

using kernels::Block;
using kernels::kGranule;

constexpr auto kEmptyGranule = [] {
  std::array<u64, kGranule> fillers{};
  fillers.fill(kernels::kFiller);
  return fillers;
}();

/// Fills the windows of one block in turn. A byte that gets no granule stays empty.
///
/// A window of granules with the slots   7  7  8  10 10 10   starts at 7, and has
///   by byte, the picks                  0  0  1  3  3  3
///   by byte, the places                 0  1  0  0  1  2
///   by pick, the lasts                  1  2  -  5
class BlockFiller {
 public:
  BlockFiller(const kernels::Joins& joins, const kernels::Tiling& tiling,
              const kernels::Granules& granules, std::size_t first, Block& block)
      : window_(joins.window),
        bytes_(joins.bytes),
        granules_(granules),
        next_(first),
        block_(block) {
    by_byte_.fill(kEmptyGranule.data());
    block.picks.fill(0);
    block.tile = tiling.tile_of(granules.slots[first]);
    tile_start_ = block.tile * tiling.width();
  }

  void fill_for_tally() {
    block_.places.fill(0);
    block_.lasts.fill(Block::kNoByte);
    block_.most_places = 0;
    bool is_closed = false;
    for (std::size_t byte = 0; byte < bytes_; byte += window_) {
      if (is_closed || next_ == granules_.count) {
        // An empty window still stores its cells, so they must come after all that changed.
        block_.starts[byte / window_] = in_tile(index_of(granules_.slots[next_ - 1]) + 1);
        continue;
      }
      std::size_t count = open_window(byte);
      // A slot must not go on in another window, so one that is longer than a window ends the
      // block.
      const std::size_t whole = in_whole_slots(count);
      is_closed = whole == 0;
      if (!is_closed) count = whole;
      number_places(byte, count);
      take(byte, count);
    }
  }

  void fill_for_weighing(Slot first_tied) {
    block_.ties.fill(0);
    block_.starts.fill(0);
    for (std::size_t byte = 0; byte < bytes_ && next_ < granules_.count; byte += window_) {
      const std::size_t count = open_window(byte);
      const std::size_t untied = before(first_tied, count);
      take(byte, untied);
      const std::size_t gap = round_up(untied, 4);  // Neighbouring bytes share a weight.
      const std::size_t tied = std::min(count - untied, window_ - gap);
      take(byte + gap, tied);
      std::fill_n(block_.ties.data() + byte + gap, window_ - gap, 1);
    }
  }

  [[nodiscard]] const u64* const* by_byte() const { return by_byte_.data(); }
  [[nodiscard]] std::size_t next() const { return next_; }

 private:
  [[nodiscard]] u16 in_tile(std::size_t slot) const { return static_cast<u16>(slot - tile_start_); }

  /// Starts a window at the next granule, and returns how many granules it could take.
  std::size_t open_window(std::size_t byte) {
    start_ = index_of(granules_.slots[next_]);
    block_.starts[byte / window_] = in_tile(start_);
    return before(static_cast<Slot>(start_ + window_), std::min(window_, granules_.count - next_));
  }

  /// How many of the next `count` granules come before a slot.
  [[nodiscard]] std::size_t before(Slot slot, std::size_t count) const {
    const std::span slots(granules_.slots + next_, count);
    return slots.back() < slot ? count : std::ranges::lower_bound(slots, slot) - slots.begin();
  }

  /// How many of the next `count` granules belong to slots that end among them.
  [[nodiscard]] std::size_t in_whole_slots(std::size_t count) const {
    return next_ + count == granules_.count ? count : before(granules_.slots[next_ + count], count);
  }

  void number_places(std::size_t first_byte, std::size_t count) {
    const Slot* const slots = granules_.slots + next_;
    u8* const places = block_.places.data() + first_byte;
    u8* const lasts = block_.lasts.data() + first_byte;
    std::size_t most = block_.most_places;
    for (std::size_t i = 0, first_of_slot = 0, last_pick = 0; i < count; ++i) {
      const std::size_t pick = index_of(slots[i]) - start_;
      first_of_slot = pick == std::exchange(last_pick, pick) ? first_of_slot : i;
      places[i] = static_cast<u8>(i - first_of_slot);
      lasts[pick] = static_cast<u8>(i);
      most = std::max(most, i - first_of_slot + 1);
    }
    block_.most_places = most;
  }

  void take(std::size_t first_byte, std::size_t count) {
    const u64* const masks = granules_.masks + next_ * kGranule;
    const Slot* const slots = granules_.slots + next_;
    const std::size_t start = start_;
    u8* const picks = block_.picks.data() + first_byte;
    for (std::size_t i = 0; i < count; ++i) by_byte_[first_byte + i] = masks + i * kGranule;
    for (std::size_t i = 0; i < count; ++i) picks[i] = static_cast<u8>(index_of(slots[i]) - start);
    next_ += count;
  }

  std::size_t window_;
  std::size_t bytes_;
  kernels::Granules granules_;
  std::size_t next_;
  Block& block_;
  std::size_t tile_start_;
  std::size_t start_ = 0;  ///< The slot at which the latest window starts.
  std::array<const u64*, kernels::kMaxVectorBytes> by_byte_;
};

}  // namespace

std::size_t fill_block(const kernels::Joins& joins, const Join& join,
                       const kernels::Granules& granules, std::size_t first, Block& block) {
  assert(first < granules.count);
  BlockFiller filler(joins, join.tiling, granules, first, block);
  if (join.pass == kTally) {
    filler.fill_for_tally();
  } else {
    filler.fill_for_weighing(join.first_tied_slot);
  }
  joins.slice(filler.by_byte(), 2 * join.diagonals, block);
  return filler.next();
}

}  // namespace nqueens::split
