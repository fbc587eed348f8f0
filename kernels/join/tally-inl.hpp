// The first colour's join: it counts each cell's matches into a table.
//
// A run gives a vector, with a count for each granule of the block. Transposed, those become a
// vector of columns for each granule, which is added to the row of the granule's slot.
#if defined(NQUEENS_TALLY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_TALLY_INL
#undef NQUEENS_TALLY_INL
#else
#define NQUEENS_TALLY_INL
#endif

#include "kernels/join/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

template <int kParts>
HWY_NOINLINE void count_runs(const Probes& probes, const Runs& runs, const u64* planes,
                             u64* counts) {
  const int each = kParts == 0 ? probes.parts_each : kParts;
  const u16* const columns = runs.column_of_set;
  const u16* bundle = probes.bundles;
  for (const Run run : runs.runs) {
    Bits sum = all_words(0);
    for (const u16* end = bundle + run.bundles * bundle_size(each); bundle != end;
         bundle += bundle_size(each)) {
      sum = add_saturating(sum, count_matches(planes, parts_of<kParts>(bundle), each));
    }
    store_bits(sum, counts + columns[run.set] * kWords);
  }
}

/// The rare addition that reaches a high digit. A count that saturated makes its cell full.
HWY_NOINLINE inline void add_with_carries(const u8* HWY_RESTRICT counts, u8* HWY_RESTRICT low,
                                          u8* HWY_RESTRICT high) {
  for (std::size_t i = 0; i < kBytes; ++i) {
    low[i] = static_cast<u8>(low[i] + counts[i]);
    const bool carries = low[i] < counts[i] && high[i] != Table::kFull;
    high[i] = counts[i] == 0xff ? Table::kFull : static_cast<u8>(high[i] + (carries ? 1 : 0));
  }
}

HWY_NOINLINE inline void add_to_table(const u64* block, const Runs& runs, const u64* counts,
                                      Table& table) {
  const Table cells = table;
  Bits any = all_words(0);
  for (std::size_t granule = 0; granule < kBytes; granule += kTile) {
    const u16* const rows = runs.row_of_slot + window_start(block, granule / kWindow);
    const u8* const picks = bytes_of(block + kPicks * kWords) + granule;
    for (std::size_t column = runs.first_column; column < runs.end_column; column += kBytes) {
      const u8* const tile = bytes_of(counts + column * kWords) + granule;
      Vectors<kTile> by_granule;
      transpose([&](std::size_t row) { return tile + row * kBytes; }, by_granule);
      HWY_UNROLL(16)
      for (std::size_t i = 0; i < kTile; ++i) {
        const std::size_t cell = rows[picks[i]] * cells.row_length + column;
        const Bits sum = add_saturating(load_bytes(cells.low + cell), by_granule[i]);
        any = hn::Or(any, sum);
        if (HWY_UNLIKELY(has_full_byte(sum))) {
          std::array<u8, kBytes> added;
          store_bytes(by_granule[i], added.data());
          add_with_carries(added.data(), cells.low + cell, cells.high + cell);
          table.has_high = true;
        } else {
          store_bytes(sum, cells.low + cell);
        }
      }
    }
  }
  table.has_counts |= !hn::AllTrue(Longs(), hn::Eq(any, all_words(0)));
}

inline void tally(Blocks targets, const Probes& probes, const Runs& runs, u64* planes, u64* counts,
                  Table& table) {
  std::fill(counts + runs.first_column * kWords, counts + runs.end_column * kWords, 0);
  for (std::size_t block = 0; block < targets.count; ++block) {
    follow_recipe<1>(targets, block, probes, planes);
    with_constant_parts(probes.parts_each,
                        [&](auto parts) { count_runs<parts()>(probes, runs, planes, counts); });
    add_to_table(block_at(targets, block), runs, counts, table);
  }
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
