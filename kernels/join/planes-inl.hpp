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
  for (std::size_t first = 0; first < kGranuleBytes; first += kBytes) {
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

/// From one block's plane of a choice to the next block's.
inline constexpr std::size_t kBlockWords = kBlockRoom * kWords;

/// The targets that leave a square unattacked.
HWY_INLINE Bits square_plane(const Block& block, const QuarterRow& row, std::size_t column) {
  const u64* const planes = block.planes.data() + column * kWords;
  return hn::And(load_bits(planes + row.diagonal * kWords),
                 load_bits(planes + row.antidiagonal * kWords));
}

template <std::size_t kBlocks>
HWY_NOINLINE void combine_one_row(const Block* blocks, const Part& part, u64* planes) {
  const QuarterRow row = part.rows.front();
  for (u32 open = row.open; open != 0; open &= open - 1) {
    const std::size_t column = std::countr_zero(open);
    for (std::size_t i = 0; i < kBlocks; ++i) {
      store_bits(square_plane(blocks[i], row, column), planes + column * kWords + i * kBlockWords);
    }
  }
}

/// It holds a few squares of the last row in registers, and pairs them with each of the first.
/// Squares that attack each other get a plane too. No probe reads it, and the loops stay regular.
template <std::size_t kBlocks>
HWY_NOINLINE void combine_two_rows(const Block* blocks, const Part& part, u64* planes) {
  constexpr std::size_t kHeld = 3;
  const QuarterRow first = part.rows.front();
  const QuarterRow last = part.rows.back();
  const std::size_t width = part.width;
  for (u32 open = last.open; open != 0;) {
    Vectors<kHeld * kBlocks> held;
    std::array<u64*, kHeld> to;
    const u32 repeated = std::bit_floor(open);  // Takes any places that are left over.
    HWY_UNROLL(4)
    for (std::size_t k = 0; k < kHeld; ++k, open &= open - 1) {
      const std::size_t column = std::countr_zero(open | repeated);
      to[k] = planes + column * kWords;
      for (std::size_t i = 0; i < kBlocks; ++i) {
        held[k * kBlocks + i] = square_plane(blocks[i], last, column);
      }
    }
    for (u32 others = first.open; others != 0; others &= others - 1) {
      const std::size_t other = std::countr_zero(others);
      const std::size_t start = choice_of(other, 0, width) * kWords;
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < kBlocks; ++i) {
        const Bits square = square_plane(blocks[i], first, other);
        HWY_UNROLL(4)
        for (std::size_t k = 0; k < kHeld; ++k) {
          store_bits(hn::And(held[k * kBlocks + i], square), to[k] + start + i * kBlockWords);
        }
      }
    }
  }
}

inline void combine(std::span<const Block> blocks, const Part& part, u64* planes) {
  assert(part.width <= 16 && (part.rows.size() == 1 || part.rows.size() == 2));
  with_constant_size(blocks, [&](auto size) {
    const auto kernel = part.rows.size() == 1 ? combine_one_row<size()> : combine_two_rows<size()>;
    kernel(blocks.data(), part, planes);
  });
}

/// Where the two planes of each of these probes are, in bytes from the start of their parts.
/// Loads limit the joins, and a small one costs as much as a vector, so all are read in one.
/// That may take in the rank that follows them.
template <std::size_t kProbes>
HWY_INLINE std::array<std::size_t, 2 * kProbes> read_offsets(const u16* probes) {
  static_assert(kProbes * sizeof(u16) <= sizeof(u64));
  constexpr int kShift = std::countr_zero(kBytes);
  std::array<std::size_t, 2 * kProbes> offsets;
  u64 choices = 0;
  std::memcpy(&choices, probes, std::bit_ceil(kProbes) * sizeof(u16));
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    offsets[i] = std::rotr(choices, static_cast<int>(8 * i) - kShift) & 0xff << kShift;
  }
  return offsets;
}

/// For each granule, its matches with the probes of a run.
template <std::size_t kOffsets>
HWY_INLINE Bits count_matches(const u64* planes, const std::array<std::size_t, kOffsets>& offsets) {
  const u8* const first = bytes_of(planes);
  const u8* const second = bytes_of(planes + kPartRoom * kWords);
  Bits counts = all_words(0);
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < kOffsets; i += 2) {
    const Bits matches =
        hn::And(load_bytes(first + offsets[i]), load_bytes(second + offsets[i + 1]));
    counts = hn::Add(counts, byte_counts(matches));  // They are too small to carry out of a byte.
  }
  return counts;
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
