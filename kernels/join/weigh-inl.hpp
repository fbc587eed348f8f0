// The join of the second colour. It multiplies the number of matches in each cell by the first
// colour's count there, and adds up the products, so it needs no table of its own.
//
// A run of probes gives a count for each granule of a block, and its rank chooses a row of the
// table. A shuffle brings each granule the digit of its slot from that row.
#if defined(NQUEENS_WEIGH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_WEIGH_INL
#undef NQUEENS_WEIGH_INL
#else
#define NQUEENS_WEIGH_INL
#endif

#include "kernels/join/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// A Products sums in 32-bit lanes, each for four granules. The probes of one call are on at most
/// four rows, so there are few enough of them that no lane can wrap.
static_assert(u64{16} * 15 * 14 * 13 * 4 * kGranule * 255 * kMaxWeight < u64{1} << 32);

#if HWY_TARGET == HWY_SCALAR

/// For one block, the sums of matches times digits.
template <std::size_t kDigits>
class Products {
 public:
  HWY_INLINE void start(const Block& block) { block_ = &block; }

  HWY_INLINE void add(Bits matches, const std::array<const u8*, kDigits>& row) {
    for_each_byte(matches, [&](std::size_t byte, u64 count) {
      for (std::size_t digit = 0; digit < kDigits; ++digit) {
        const u64 value = row[digit][block_->starts[0] + block_->picks[byte]];
        sums_[block_->ties[byte]] += count * value << 8 * digit;
      }
    });
  }

  /// Empties the sums, and returns their total by the weights of untied and of tied granules.
  HWY_INLINE Bits take(const u8* weights) {
    const u64 total = sums_[0] * weights[0] + sums_[1] * weights[1];
    sums_ = {};
    return all_words(total);
  }

 private:
  const Block* block_ = nullptr;
  std::array<u64, 2> sums_{};  ///< By ties.
};

#else

/// For one block, the sums of matches times digits.
template <std::size_t kDigits>
class Products {
 public:
  HWY_INLINE Products() : picks_(all_words(0)) {
    for (Vec& sum : sums_) sum = all(0);
  }

  HWY_INLINE void start(const Block& block) {
    block_ = &block;
    picks_ = load_bytes(block.picks.data());
    for (std::size_t i = 0; i < starts_.size(); ++i) starts_[i] = block.starts[i];
  }

  HWY_INLINE void add(Bits matches, const std::array<const u8*, kDigits>& row) {
    static_assert(2 * 255 * kLongestWeighedRun * kGranule < 1 << 15);
    HWY_UNROLL(2)
    for (std::size_t digit = 0; digit < kDigits; ++digit) {
      const Bits cells = load_windows([&](std::size_t i) { return row[digit] + starts_[i]; });
      sums_[digit] = add_products(sums_[digit], pick(cells, picks_), matches);
    }
  }

  /// Empties the sums. Returns, spread over 64-bit lanes, their total by the weights of untied and
  /// of tied granules.
  HWY_INLINE Bits take(const u8* weights) {
    const Mask is_untied = is_zero(hn::BitCast(Words(), load_bytes(block_->ties.data())));
    const Vec weight = hn::IfThenElse(is_untied, all(weights[0]), all(weights[1]));
    Bits total = all_words(0);
    HWY_UNROLL(2)
    for (std::size_t i = 0; i < kDigits; ++i) {
      const std::size_t digit = kDigits - 1 - i;
      const Bits sums = as_bits(hn::Mul(sums_[digit], weight));
      total = hn::Add(hn::ShiftLeft<8>(total),
                      hn::Add(hn::And(sums, all_words(~u32{0})), hn::ShiftRight<32>(sums)));
      sums_[digit] = all(0);
    }
    return total;
  }

 private:
  const Block* block_ = nullptr;
  Bits picks_;
  Vec sums_[kDigits];  // NOLINT(*-avoid-c-arrays): as for Vectors. A lane is for four granules.
  std::array<std::size_t, kBytes / kWindow> starts_{};
};

#endif

/// For each length of run, the next one.
using NextRuns = std::array<const u16*, kLongestWeighedRun>;

/// Calls `visit` with the rank and the offsets of each run of `kProbes` or more probes that comes
/// before the rank `end`, and moves `runs` past them.
template <std::size_t kProbes = 1, class Visit>
HWY_INLINE void take_runs(NextRuns& runs, Rank end, const Visit& visit) {
  const u16* run = runs[kProbes - 1];
  for (; Rank{*run} < end; run += run_size(kProbes)) {
    visit(std::size_t{*run}, read_offsets<kProbes>(run + 1));
  }
  runs[kProbes - 1] = run;
  if constexpr (kProbes < kLongestWeighedRun) take_runs<kProbes + 1>(runs, end, visit);
}

template <std::size_t kBlocks, std::size_t kDigits>
HWY_NOINLINE u64 weigh_blocks(const Block* blocks, const u64* planes, const Runs& all_runs,
                              Rank end, const Worth& worth, std::size_t place) {
  const Table& table = *worth.table;
  const std::size_t width = table.tiling().width();
  std::array<const u8*, kDigits> tile;
  for (std::size_t digit = 0; digit < kDigits; ++digit) {
    tile[digit] = table.digit(place + digit) + table.row_start(blocks[0].tile, 0);
  }
  Products<kDigits> products[kBlocks];  // NOLINT(*-avoid-c-arrays): as for Vectors.
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < kBlocks; ++i) products[i].start(blocks[i]);
  const auto add = [&](std::size_t rank,
                       const auto& offsets) HWY_ATTR __attribute__((always_inline)) {
    std::array<const u8*, kDigits> row = tile;
    for (const u8*& digits : row) digits += rank * width;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kBlocks; ++i) {
      products[i].add(count_matches(planes + i * kBlockWords, offsets), row);  // NOLINT(*-c-arrays)
    }
  };
  NextRuns runs;
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i] = all_runs.words + all_runs.starts[i];
  Bits total = all_words(0);
  for (std::size_t probe_ties = 0; probe_ties < (worth.first_tied == end ? 1 : 2); ++probe_ties) {
    take_runs(runs, probe_ties == 0 ? worth.first_tied : end, add);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kBlocks; ++i) {
      total = hn::Add(total, products[i].take(&worth.weights[probe_ties]));
    }
  }
  return hn::GetLane(hn::SumOfLanes(Longs(), total));
}

inline u64 weigh(std::span<const Block> blocks, const u64* planes, const Runs& runs, Rank end,
                 const Worth& worth, std::size_t place) {
  assert(worth.first_tied <= end && index_of(end) <= worth.table->rows());
  const bool has_two_digits = place + 1 < worth.table->digits_in(blocks[0].tile);
  return with_constant_size(blocks, [&](auto size) {
    const auto kernel = has_two_digits ? weigh_blocks<size(), 2> : weigh_blocks<size(), 1>;
    return kernel(blocks.data(), planes, runs, end, worth, place);
  });
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
