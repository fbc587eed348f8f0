// The second colour's join: it multiplies each granule's matches by the first colour's count for
// their cell, and adds up. The probe's cell chooses a row of the table, and a shuffle brings that
// row's digits to the granules.
#if defined(NQUEENS_WEIGH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_WEIGH_INL
#undef NQUEENS_WEIGH_INL
#else
#define NQUEENS_WEIGH_INL
#endif

#include "kernels/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// For one block, the sum of matches times digits times weights.
class Products {
 public:
  HWY_INLINE explicit Products(const u64* block) : block_(block) {
    for (std::size_t i = 0; i < starts_.size(); ++i) starts_[i] = window_start(block, i);
  }

#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE void use_weights(const u8* by_ties) { by_ties_ = by_ties; }

  HWY_INLINE void add(Bits matches, const u8* row) {
    for (u64 left = matches.raw; left != 0;) {
      const int byte = std::countr_zero(left) / 8;
      const u64 count = left >> 8 * byte & 0xff;
      left ^= count << 8 * byte;
      sum_ += count * row[starts_[0] + bytes_of(block_ + kPicks * kWords)[byte]] *
              by_ties_[bytes_of(block_ + kTies * kWords)[byte]];
    }
  }

  [[nodiscard]] HWY_INLINE u64 total() const { return sum_; }

 private:
  const u8* by_ties_ = nullptr;
  u64 sum_ = 0;
#else
  HWY_INLINE void use_weights(const u8* by_ties) {
    const Bits table = load_pieces([&](std::size_t /*piece*/) { return by_ties; });
    const auto ties = as_bytes(load_bits(block_ + kTies * kWords));
    weights_ = low_bytes(as_bits(hn::TableLookupBytes(as_bytes(table), ties)));
  }

  HWY_INLINE void add(Bits matches, const u8* row) {
    sums_ = hn::Add(sums_, weighted_sums(pair_products(digits(row), matches)));
  }

  [[nodiscard]] HWY_INLINE u64 total() const {
    const Bits sums = as_bits(sums_);
    const Bits wide = hn::Add(hn::And(sums, all_words(~u32{0})), hn::ShiftRight<32>(sums));
    return hn::GetLane(hn::SumOfLanes(Longs(), wide));
  }

 private:
  using Pairs = hn::Repartition<u16, Longs>;
  using PairVec = hn::Vec<Pairs>;

  HWY_INLINE static PairVec low_bytes(Bits v) {
    return hn::And(hn::BitCast(Pairs(), v), hn::Set(Pairs(), 0xff));
  }

  [[nodiscard]] HWY_INLINE Bits digits(const u8* row) const {
#if HWY_TARGET == HWY_AVX3_DL
    return Bits{_mm512_permutexvar_epi8(picks_.raw, load_bytes(row + starts_[0]).raw)};
#else
    const Bits windows = load_pieces([&](std::size_t window) { return row + starts_[window]; });
    return as_bits(hn::TableLookupBytes(as_bytes(windows), as_bytes(picks_)));
#endif
  }

  // The first multiplies bytes and adds neighbours, which fits 15 bits. The second multiplies those
  // by the weights and adds neighbours again.
  static_assert(2 * 255 * kBundle * kGranule < 1 << 15);
#if HWY_ARCH_X86
#if HWY_MAX_BYTES == 64
#define NQUEENS_INTRINSIC(name) _mm512_##name
#elif HWY_MAX_BYTES == 32
#define NQUEENS_INTRINSIC(name) _mm256_##name
#else
#define NQUEENS_INTRINSIC(name) _mm_##name
#endif
  HWY_INLINE static PairVec pair_products(Bits digits, Bits matches) {
    return PairVec{NQUEENS_INTRINSIC(maddubs_epi16)(digits.raw, matches.raw)};
  }
  [[nodiscard]] HWY_INLINE Vec weighted_sums(PairVec products) const {
    return Vec{NQUEENS_INTRINSIC(madd_epi16)(products.raw, weights_.raw)};
  }
#undef NQUEENS_INTRINSIC
#else
  HWY_INLINE static PairVec pair_products(Bits digits, Bits matches) {
    const auto high_bytes = [](Bits v) HWY_ATTR { return low_bytes(hn::ShiftRight<8>(v)); };
    return hn::Add(hn::Mul(low_bytes(digits), low_bytes(matches)),
                   hn::Mul(high_bytes(digits), high_bytes(matches)));
  }
  [[nodiscard]] HWY_INLINE Vec weighted_sums(PairVec products) const {
    const Vec both = hn::BitCast(Words(), products);
    const Vec weights = hn::BitCast(Words(), weights_);
    return hn::Add(hn::Mul(hn::And(both, all(0xffff)), hn::And(weights, all(0xffff))),
                   hn::Mul(hn::ShiftRight<16>(both), hn::ShiftRight<16>(weights)));
  }
#endif

  PairVec weights_ = hn::Zero(Pairs());
  Vec sums_ = all(0);
#endif

  const u64* block_;
  Bits picks_ = load_bits(block_ + kPicks * kWords);
  std::array<std::size_t, kBytes / kWindow> starts_{};
};

/// The worth of `kBlocks` blocks' matches, by the table's low `kDigits`.
template <int kParts, std::size_t kBlocks, std::size_t kDigits>
HWY_NOINLINE u64 weigh_blocks(Blocks targets, std::size_t first, const Probes& probes,
                              const Worth& worth, const u64* planes) {
  const int each = kParts == 0 ? probes.parts_each : kParts;
  const Table table = worth.table;
  // The second serves the second block or the high digit, whichever there is.
  static_assert(kBlocks * kDigits <= 2);
  Products one(block_at(targets, first));
  Products two(block_at(targets, first + kBlocks - 1));
  const u16* bundle = probes.bundles;
  for (const Stretch stretch : worth.stretches) {
    one.use_weights(&worth.weights[stretch.ties]);
    two.use_weights(&worth.weights[stretch.ties]);
    for (; *bundle < stretch.end; bundle += bundle_size(each)) {
      const std::size_t row = *bundle * table.row_length;
      const auto parts = parts_of<kParts>(bundle);
      const Bits matches = count_matches(planes, parts, each);
      one.add(matches, table.low + row);
      if constexpr (kDigits == 2) two.add(matches, table.high + row);
      if constexpr (kBlocks == 2) {
        two.add(count_matches(planes + kPlanesApart, parts, each), table.low + row);
      }
    }
  }
  return one.total() + (kBlocks * kDigits == 1 ? 0 : two.total() << 8 * (kDigits - 1));
}

template <std::size_t kBlocks, std::size_t kDigits>
HWY_INLINE u64 weigh_from(Blocks targets, std::size_t first, const Probes& probes,
                          const Worth& worth, u64* planes) {
  follow_recipe<kBlocks>(targets, first, probes, planes);
  return with_constant_parts(probes.parts_each, [&](auto parts) {
    return weigh_blocks<parts(), kBlocks, kDigits>(targets, first, probes, worth, planes);
  });
}

/// Blocks go in pairs, which share the reading of the bundles, where both recipes fit the cache.
inline u64 weigh(Blocks targets, const Probes& probes, const Worth& worth, u64* planes) {
  constexpr std::size_t kCacheBytes = 32 << 10;
  const bool pairs_fit = 2 * probes.steps.size() * kBytes < kCacheBytes / 2;
  u64 sum = 0;
  for (std::size_t block = 0; block < targets.count; ++block) {
    if (worth.table.has_high) {
      sum += weigh_from<1, 2>(targets, block, probes, worth, planes);
    } else if (pairs_fit && block + 1 < targets.count) {
      sum += weigh_from<2, 1>(targets, block++, probes, worth, planes);
    } else {
      sum += weigh_from<1, 1>(targets, block, probes, worth, planes);
    }
  }
  return sum;
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
