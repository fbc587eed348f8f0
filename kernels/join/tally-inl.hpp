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

#include <algorithm>

#include "kernels/join/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// Calls `visit` with the rank of each run before `end`, and its matches with each block's
/// granules.
template <std::size_t kBlocks, class Visit>
HWY_INLINE void count_runs(const u64* planes, const Runs& runs, Rank end, const Visit& visit) {
  for (std::size_t length = 1; length <= kLongestTalliedRun; ++length) {
    for (const u16* run = runs.words + runs.starts[length - 1]; Rank{*run} < end;) {
      const std::size_t rank = *run;
      const u16* const next_run = run + run_size(length);
      Vectors<kBlocks> counts;
      const auto first = read_offsets<1>(++run);
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < kBlocks; ++i) {
        counts[i] = count_matches(planes + i * kBlockWords, first);
      }
      while (++run != next_run) {
        const auto probe = read_offsets<1>(run);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < kBlocks; ++i) {
          counts[i] = hn::Add(counts[i], count_matches(planes + i * kBlockWords, probe));
        }
      }
      visit(rank, counts);
    }
  }
}

#if HWY_TARGET == HWY_SCALAR

template <std::size_t kBlocks>
HWY_INLINE void tally_blocks(const Block* blocks, const u64* planes, const Runs& runs, Rank end,
                             Table& table) {
  count_runs<kBlocks>(planes, runs, end, [&](std::size_t rank, const Vectors<kBlocks>& counts) {
    for (std::size_t i = 0; i < kBlocks; ++i) {
      const std::size_t start = table.row_start(blocks[i].tile, rank) + blocks[i].starts[0];
      for_each_byte(counts[i], [&](std::size_t byte, u64 count) {
        table.add(start + blocks[i].picks[byte], count);
      });
    }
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
  HWY_INLINE SlotSums() : lasts_(all_words(0)) {}

  HWY_INLINE void start(const Block& block) {
    assert(block.most_places <= bit_at(kSteps));
    lasts_ = load_bytes(block.lasts.data());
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

/// The windows' cells overlap, and a load must not wait for a store that overlaps it. So all
/// windows are loaded first. Each adds only to cells before the next one's start, so storing them
/// in order loses nothing.
template <std::size_t kBlocks, std::size_t kSteps>
HWY_NOINLINE void tally_in_steps(const Block* blocks, const u64* planes, const Runs& runs, Rank end,
                                 Table& table) {
  SlotSums<kSteps> sums[kBlocks];  // NOLINT(*-avoid-c-arrays): as for Vectors.
  std::array<std::array<std::size_t, kBytes / kWindow>, kBlocks> starts;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < kBlocks; ++i) {
    sums[i].start(blocks[i]);
    std::copy_n(blocks[i].starts.begin(), starts[i].size(), starts[i].begin());
  }
  const std::size_t width = table.tiling().width();
  u8* const tile = table.digit(0) + table.row_start(blocks[0].tile, 0);
  const auto add = [&](std::size_t rank, const Vectors<kBlocks>& counts) HWY_ATTR
      __attribute__((always_inline)) {
        u8* const row = tile + rank * width;
        Vectors<kBlocks> digits;
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < kBlocks; ++i) {
          digits[i] = load_windows([&](std::size_t window) { return row + starts[i][window]; });
        }
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < kBlocks; ++i) {
          const DigitSum sum(digits[i], sums[i].of(counts[i]));
          store_windows(sum.digits(), [&](std::size_t window) { return row + starts[i][window]; });
          if (HWY_UNLIKELY(!sum.is_whole())) carry(blocks[i], counts[i], sum.left(), rank, table);
        }
      };
  count_runs<kBlocks>(planes, runs, end, add);
}

template <std::size_t kBlocks>
HWY_INLINE void tally_blocks(const Block* blocks, const u64* planes, const Runs& runs, Rank end,
                             Table& table) {
  std::size_t most_places = 0;
  for (std::size_t i = 0; i < kBlocks; ++i) {
    most_places = std::max(most_places, blocks[i].most_places);
  }
  if (most_places <= 4) {
    tally_in_steps<kBlocks, 2>(blocks, planes, runs, end, table);
    return;
  }
  // A small window needs four steps at most, and is not worth the code for a version of three.
  if constexpr (kWindow > 16) {
    if (most_places <= 8) {
      tally_in_steps<kBlocks, 3>(blocks, planes, runs, end, table);
      return;
    }
  }
  tally_in_steps<kBlocks, std::countr_zero(kWindow)>(blocks, planes, runs, end, table);
}

#endif

inline void tally(std::span<const Block> blocks, const u64* planes, const Runs& runs, Rank end,
                  Table& table) {
  assert(index_of(end) <= table.rows());
  with_constant_size(
      blocks, [&](auto size) { tally_blocks<size()>(blocks.data(), planes, runs, end, table); });
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
