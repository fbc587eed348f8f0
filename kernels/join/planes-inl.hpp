// The steps that tallying and weighing share. `slice` turns granules into a block's planes.
// `combine` ANDs those into a plane for each pair of squares in two rows, which many probes have in
// common. A probe's matches are then the AND of just two planes, and `count_matches` counts them.
#if defined(NQUEENS_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_PLANES_INL
#undef NQUEENS_PLANES_INL
#else
#define NQUEENS_PLANES_INL
#endif

#include "kernels/join/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// In each byte, exchanges the bits of vector i that have `kSpan` in their index with the bits of
/// vector i + `kSpan` that lack it.
template <int kSpan>
HWY_INLINE void exchange(Vectors<kGranule>& vectors) {
  const Bits lacking = all_bytes(0xff / (bit_at(kSpan) + 1));
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < kGranule; ++i) {
    if ((i & kSpan) != 0) continue;
    const Bits low = vectors[i];
    const Bits high = vectors[i + kSpan];
    const Bits differ = hn::And(hn::Xor(hn::ShiftRight<kSpan>(low), high), lacking);
    vectors[i] = hn::Xor(low, hn::ShiftLeft<kSpan>(differ));
    vectors[i + kSpan] = hn::Xor(high, differ);
  }
}

/// Transposes bytes, which gives each granule its byte of every vector, and then the bits in them.
inline void slice(const u64* const* granules, std::size_t diagonals, Block& block) {
  constexpr std::size_t kGranuleBytes = kGranule * sizeof(u64);
  Vectors<kGranuleBytes> bytes;
  for (std::size_t first = 0; first < kGranuleBytes; first += kStrip) {
    transpose([&](std::size_t row) { return bytes_of(granules[row]) + first; }, &bytes[first]);
  }
  static_assert(std::endian::native == std::endian::little);
  u64* plane = block.planes.data();
  for (std::size_t byte = 0; 8 * byte < diagonals; ++byte) {
    Vectors<kGranule> eight;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kGranule; ++i) eight[i] = bytes[i * sizeof(u64) + byte];
    exchange<4>(eight);
    exchange<2>(eight);
    exchange<1>(eight);
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kGranule; ++i, plane += kWords) {
      store_bits(hn::Not(eight[i]), plane);
    }
  }
}

/// Calls `work` with the number of blocks as a constant.
template <std::size_t kSize = 1, class Work>
HWY_INLINE auto with_constant_size(std::span<const Block> blocks, const Work& work) {
  if constexpr (kSize < kBlocksAtOnce) {
    if (blocks.size() != kSize) return with_constant_size<kSize + 1>(blocks, work);
  }
  assert(blocks.size() == kSize);
  return work(std::integral_constant<std::size_t, kSize>());
}

/// The targets that leave a square unattacked.
HWY_INLINE Bits square_plane(const Block& block, const QuarterRow& row, std::size_t column) {
  const u64* const planes = block.planes.data() + column * kWords;
  return hn::And(load_bits(planes + row.diagonal * kWords),
                 load_bits(planes + row.antidiagonal * kWords));
}

/// Squares that attack each other get a plane too. No probe reads it, and the loops stay regular.
template <std::size_t kBlocks>
HWY_NOINLINE void combine_blocks(const Block* blocks, const Part& part, u64* planes) {
  const QuarterRow first = part.rows.front();
  const QuarterRow last = part.rows.back();
  const std::size_t width = part.width;
  Vectors<16 * kBlocksAtOnce> room;
  u64* const squares = part.rows.size() == 1 ? planes : reinterpret_cast<u64*>(room);
  for (u32 open = last.open; open != 0; open &= open - 1) {
    const std::size_t column = std::countr_zero(open);
    for (std::size_t i = 0; i < kBlocks; ++i) {
      store_bits(square_plane(blocks[i], last, column),
                 squares + (plane_index(0, 0, column, width) + i) * kWords);
    }
  }
  if (part.rows.size() == 1) return;
  for (u32 open = first.open; open != 0; open &= open - 1) {
    const std::size_t column = std::countr_zero(open);
    Vectors<kBlocks> own;
    for (std::size_t i = 0; i < kBlocks; ++i) own[i] = square_plane(blocks[i], first, column);
    u64* const pairs = planes + plane_index(0, column, 0, width) * kWords;
    for (u32 others = last.open; others != 0; others &= others - 1) {
      const std::size_t other = plane_index(0, 0, std::countr_zero(others), width) * kWords;
      for (std::size_t i = 0; i < kBlocks; ++i) {
        store_bits(hn::And(own[i], load_bits(squares + other + i * kWords)),
                   pairs + other + i * kWords);
      }
    }
  }
}

inline void combine(std::span<const Block> blocks, const Part& part, u64* planes) {
  assert(part.width <= 16 && (part.rows.size() == 1 || part.rows.size() == 2));
  with_constant_size(blocks,
                     [&](auto size) { combine_blocks<size()>(blocks.data(), part, planes); });
}

/// Loads are what limits the joins, and beside 512-bit ones a small load costs as much as a vector.
/// There, offsets are read two at a time.
template <std::size_t kCount>
HWY_INLINE std::array<std::size_t, kCount> read_offsets(const void* from) {
  constexpr std::size_t kAtOnce = kBytes == 64 ? 2 : 1;
  std::array<std::size_t, kCount> offsets;
  HWY_UNROLL(8)
  for (std::size_t first = 0; first < kCount; first += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, kCount - first);
    u64 word = 0;
    std::memcpy(&word, static_cast<const PlaneOffset*>(from) + first, count * sizeof(PlaneOffset));
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < count; ++i) offsets[first + i] = word >> 16 * i & 0xffff;
  }
  return offsets;
}

/// For each granule, its matches with the probes of a run.
template <std::size_t kOffsets>
HWY_INLINE Bits count_matches(const u64* planes, const std::array<std::size_t, kOffsets>& offsets) {
  Bits counts = all_words(0);
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < kOffsets; i += 2) {
    const Bits matches =
        hn::And(load_bits(planes + offsets[i]), load_bits(planes + offsets[i + 1]));
    counts = hn::Add(counts, byte_counts(matches));  // They are too small to carry out of a byte.
  }
  return counts;
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
