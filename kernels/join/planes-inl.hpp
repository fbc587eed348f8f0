// Making and combining planes: the steps that both joins share. join.hpp explains the terms.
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
inline void slice(const u64* const* granules, std::size_t planes, u64* block) {
  constexpr std::size_t kGranuleBytes = kGranule * sizeof(u64);
  Vectors<kGranuleBytes> bytes;
  for (std::size_t first = 0; first < kGranuleBytes; first += kTile) {
    transpose([&](std::size_t row) { return bytes_of(granules[row]) + first; }, &bytes[first]);
  }
  static_assert(std::endian::native == std::endian::little);
  u64* plane = block + kFirstPlane * kWords;
  for (std::size_t byte = 0; byte < planes / 8; ++byte) {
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

HWY_INLINE const u64* block_at(Blocks blocks, std::size_t index) {
  return blocks.words + index * block_words(blocks.planes, kWords);
}

HWY_INLINE std::size_t window_start(const u64* block, std::size_t window) {
  u16 start = 0;
  std::memcpy(&start, bytes_of(block + kWindowStarts * kWords) + window * sizeof start,
              sizeof start);
  return start;
}

/// Loads are what limits the joins, and beside 512-bit ones a small load costs as much as a vector.
/// There, offsets are read four at a time.
template <std::size_t kCount>
HWY_INLINE std::array<std::size_t, kCount> read_offsets(const void* from) {
  constexpr std::size_t kAtOnce = kBytes == 64 ? 4 : 1;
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

/// Only a filler leaves no diagonal free.
HWY_INLINE Bits every_target(const u64* free, std::size_t planes) {
  Bits present = all_words(0);
  for (std::size_t i = 0; i < planes; ++i) present = hn::Or(present, load_bits(free + i * kWords));
  return present;
}

/// From a block's planes to those of the block that is worked beside it.
inline constexpr std::size_t kPlanesApart = kPlaneRoom / 2 * kWords;

/// Follows the recipe for the `kBlocks` blocks from `first`.
template <std::size_t kBlocks>
HWY_NOINLINE void follow_recipe(Blocks blocks, std::size_t first, const Probes& probes,
                                u64* planes) {
  const u64* const free = block_at(blocks, first) + kFirstPlane * kWords;
  const std::size_t blocks_apart = block_words(blocks.planes, kWords);
  const auto combine = [](const u64* left, const u64* right, std::size_t apart, u64* to) HWY_ATTR {
    HWY_UNROLL(2)
    for (std::size_t i = 0; i < kBlocks; ++i) {
      store_bits(hn::And(load_bits(left + i * apart), load_bits(right + i * apart)),
                 to + i * kPlanesApart);
    }
  };

  for (std::size_t i = 0; i < kBlocks; ++i) {
    u64* const own = planes + i * kPlanesApart;
    store_bits(all_words(0), own + kNoTargetPlane * kWords);
    if (probes.rows.empty()) {
      store_bits(every_target(free + i * blocks_apart, blocks.planes),
                 own + kEveryTargetPlane * kWords);
    }
  }
  u64* result = planes + kFirstSquarePlane * kWords;
  const std::size_t row_words = probes.width * kWords;
  for (const ProbeRow& row : probes.rows) {
    const u64* diagonals = free + row.diagonal * kWords;
    const u64* antidiagonals = free + row.antidiagonal * kWords;
    for (std::size_t square = 0; square < row_words; square += kWords) {
      combine(diagonals + square, antidiagonals + square, blocks_apart, result + square);
    }
    result += row_words;
  }
  const Step* const end = probes.steps.data() + probes.steps.size();
  for (const Step* step = probes.steps.data(); step != end; step += 2, result += 2 * kWords) {
    const auto [a, b, c, d] = read_offsets<4>(step);
    combine(planes + a, planes + b, kPlanesApart, result);
    combine(planes + c, planes + d, kPlanesApart, result + kWords);
  }
}

/// A bundle's parts. `kParts` is how many each probe has, or 0 where that is no constant.
template <int kParts>
HWY_INLINE auto parts_of(const u16* bundle) {
  if constexpr (kParts == 0) {
    return bundle + 1;
  } else {
    return read_offsets<kBundle * kParts>(bundle + 1);
  }
}

/// Each granule's matches with a bundle.
template <class Parts>
HWY_INLINE Bits count_matches(const u64* planes, const Parts& parts, std::size_t parts_each) {
  Bits counts = all_words(0);
  HWY_UNROLL(2)
  for (std::size_t probe = 0; probe < kBundle; ++probe) {
    Bits matches = load_bits(planes + parts[probe * parts_each]);
    for (std::size_t part = 1; part < parts_each; ++part) {
      matches = hn::And(matches, load_bits(planes + parts[probe * parts_each + part]));
    }
    counts = hn::Add(counts, byte_counts(matches));  // Too small to carry out of a byte.
  }
  return counts;
}

/// Calls `work` with the number of parts as a constant, where it is a common one, and otherwise 0.
template <class Work>
HWY_INLINE auto with_constant_parts(int parts_each, const Work& work) {
  switch (parts_each) {
    case 1: return work(std::integral_constant<int, 1>());
    case 2: return work(std::integral_constant<int, 2>());
    case 3: return work(std::integral_constant<int, 3>());
    case 4: return work(std::integral_constant<int, 4>());
    default: return work(std::integral_constant<int, 0>());
  }
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
