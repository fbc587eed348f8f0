// The join of the first colour. It adds the number of matches to each cell of a table.
//
// A run of probes gives a count for each granule of a block, and its rank chooses a row of the
// table. A slot may have several granules. So their counts are summed first, by a few shuffles, and
// one more shuffle moves each slot's sum to its cell.
#if defined(NQUEENS_TALLY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_TALLY_INL
#undef NQUEENS_TALLY_INL
#else
#define NQUEENS_TALLY_INL
#endif

#include "kernels/join/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void tally_block(const Block& block, const u64* planes, Runs runs, Rank end,
                            Table& table) {
  take_runs(runs, end, [&](std::size_t row, const auto& offsets) {
    const std::size_t start = table.row_start(block.tile, row) + block.starts[0];
    for_each_byte(count_matches(planes, offsets), [&](std::size_t byte, u64 count) {
      table.add(start + block.picks[byte], count);
    });
  });
}

#else

/// Adds the counts of the cells that a DigitSum left, with carries.
HWY_NOINLINE inline void carry(const Block& block, Bits counts, u64 left, std::size_t row,
                               Table& table) {
  std::array<u8, kBytes> by_granule;
  store_bytes(counts, by_granule.data());
  for (; left != 0; left &= left - 1) {
    const std::size_t byte = std::countr_zero(left);
    const std::size_t window = byte / kWindow;
    const std::size_t last = window * kWindow + block.lasts[byte];
    u64 sum = 0;
    for (std::size_t i = last - block.places[last]; i <= last; ++i) sum += by_granule[i];
    table.add(table.row_start(block.tile, row) + block.starts[window] + byte % kWindow, sum);
  }
}

/// Sums each slot's granules, where no slot has more than 2 to the power of `kSteps`. After step i,
/// a byte holds the sum of the 2^i granules of its slot that end with it.
template <std::size_t kSteps>
class SlotSums {
 public:
  HWY_INLINE explicit SlotSums(const Block& block) : lasts_(load_bytes(block.lasts.data())) {
    const auto own = hn::And(hn::Iota(Bytes(), 0), hn::Set(Bytes(), kWindow - 1));
    const auto places = as_bytes(load_bytes(block.places.data()));
    for (std::size_t step = 0; step < kSteps; ++step) {
      const auto distance = hn::Set(Bytes(), bit_at(static_cast<int>(step)));
      earlier_[step] = as_bits(hn::IfThenElse(
          hn::Lt(places, distance), hn::Set(Bytes(), Block::kNoByte), hn::Sub(own, distance)));
    }
  }

  /// By cell. A sum stops at 255.
  [[nodiscard]] HWY_INLINE Bits of(Bits counts) const {
    HWY_UNROLL(6)
    for (const Bits earlier : earlier_) counts = add_saturating(counts, shuffle(counts, earlier));
    return shuffle(counts, lasts_);
  }

 private:
  Bits lasts_;
  Vectors<kSteps> earlier_;
};

/// The windows' cells overlap. Each window adds only to cells before the next one's start, so that
/// storing them in order loses nothing.
template <std::size_t kSteps>
HWY_NOINLINE void tally_in_steps(const Block& block, const u64* planes, Runs runs, Rank end,
                                 Table& table) {
  assert(block.most_places <= bit_at(kSteps));
  const SlotSums<kSteps> sums(block);
  const std::size_t width = table.tiling().width();
  std::array<u8*, kBytes / kWindow> starts;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    starts[i] = table.digit(0) + table.row_start(block.tile, 0) + block.starts[i];
  }
  take_runs(runs, end, [&](std::size_t row, const auto& offsets) HWY_ATTR {
    const auto cells = [&](std::size_t window) { return starts[window] + row * width; };
    const Bits counts = count_matches(planes, offsets);
    const DigitSum sum(load_windows(cells), sums.of(counts));
    store_windows(sum.digits(), cells);
    if (HWY_UNLIKELY(!sum.is_whole())) carry(block, counts, sum.left(), row, table);
  });
}

HWY_INLINE void tally_block(const Block& block, const u64* planes, const Runs& runs, Rank end,
                            Table& table) {
  if (block.most_places <= 4) {
    tally_in_steps<2>(block, planes, runs, end, table);
  } else if (block.most_places <= 8) {
    tally_in_steps<3>(block, planes, runs, end, table);
  } else {
    tally_in_steps<std::countr_zero(kWindow)>(block, planes, runs, end, table);
  }
}

#endif

inline void tally(std::span<const Block> blocks, const u64* planes, const Runs& runs, Rank end,
                  Table& table) {
  assert(index_of(end) <= table.rows());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    tally_block(blocks[i], planes + i * kWords, runs, end, table);
  }
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
