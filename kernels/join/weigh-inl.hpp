// The second colour's join: it multiplies each granule's matches by the first colour's count for
// their cell, and adds up. The probe's set chooses a row of the table, and a shuffle brings that
// row's digits to the granules.
#if defined(NQUEENS_WEIGH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_WEIGH_INL
#undef NQUEENS_WEIGH_INL
#else
#define NQUEENS_WEIGH_INL
#endif

#include "kernels/join/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

/// For one block, the sum of matches times digits times weights.
class Products {
 public:
  HWY_INLINE explicit Products(const u64* block)
      : picks_(bytes_of(block + kPicks)),
        ties_(bytes_of(block + kTies)),
        start_(window_start(block, 0)) {}

  HWY_INLINE void use_weights(const u8* by_ties) { by_ties_ = by_ties; }

  HWY_INLINE void add(Bits matches, const u8* row) {
    for (u64 left = matches.raw; left != 0;) {
      const int byte = std::countr_zero(left) / 8;
      const u64 count = left >> 8 * byte & 0xff;
      left ^= count << 8 * byte;
      sum_ += count * row[start_ + picks_[byte]] * by_ties_[ties_[byte]];
    }
  }

  [[nodiscard]] HWY_INLINE u64 total() const { return sum_; }

 private:
  const u8* picks_;
  const u8* ties_;
  std::size_t start_;
  const u8* by_ties_ = nullptr;
  u64 sum_ = 0;
};

#else

/// For one block, the sum of matches times digits times weights.
class Products {
 public:
  HWY_INLINE explicit Products(const u64* block)
      : picks_(load_bits(block + kPicks * kWords)),
        ties_(load_bits(block + kTies * kWords)),
        weights_(all_words(0)),
        sums_(all(0)) {
    for (std::size_t i = 0; i < starts_.size(); ++i) starts_[i] = window_start(block, i);
  }

  HWY_INLINE void use_weights(const u8* by_ties) {
    const Bits table = load_pieces([&](std::size_t /*piece*/) { return by_ties; });
    weights_ = even_bytes(as_bits(hn::TableLookupBytes(as_bytes(table), as_bytes(ties_))));
  }

  HWY_INLINE void add(Bits matches, const u8* row) {
    static_assert(2 * 255 * kBundle * kGranule < 1 << 15);
    const Bits digits = pick([&](std::size_t window) { return row + starts_[window]; }, picks_);
    sums_ = hn::Add(sums_, multiply_halves(multiply_bytes(digits, matches), weights_));
  }

  [[nodiscard]] HWY_INLINE u64 total() const {
    const Bits sums = as_bits(sums_);
    const Bits wide = hn::Add(hn::And(sums, all_words(~u32{0})), hn::ShiftRight<32>(sums));
    return hn::GetLane(hn::SumOfLanes(Longs(), wide));
  }

 private:
  Bits picks_;
  Bits ties_;
  Bits weights_;  ///< 16 bits for each two granules.
  Vec sums_;
  std::array<std::size_t, kBytes / kWindow> starts_{};
};

#endif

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
