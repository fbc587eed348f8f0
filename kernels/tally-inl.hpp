// The dense join: it counts matches in bulk, at a cost that does not depend on how many there are.
//
// The eight targets in a byte of a plane belong to one table cell, so a cell's matches are a byte's
// population count. Full adders first fold seven probes into three vectors to count, or three
// into two.
#if defined(NQUEENS_TALLY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_TALLY_INL
#undef NQUEENS_TALLY_INL
#else
#define NQUEENS_TALLY_INL
#endif

#include "kernels/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Vec byte_counts(Vec v) {
  const u32 twos = v.raw - (v.raw >> 1 & 0x55555555);
  const u32 fours = (twos & 0x33333333) + (twos >> 2 & 0x33333333);
  return all((fours + (fours >> 4)) & 0x0f0f0f0f);
}

/// Adds the two 16-bit halves of `counts` to two cells.
HWY_INLINE void add_saturating(Vec counts, u16* cells) {
  cells[0] = static_cast<u16>(HWY_MIN(cells[0] + (counts.raw & 0xffff), u32{kSaturated}));
  cells[1] = static_cast<u16>(HWY_MIN(cells[1] + (counts.raw >> 16), u32{kSaturated}));
}
#else
HWY_INLINE Vec byte_counts(Vec v) {
  return hn::BitCast(Words(), hn::PopulationCount(hn::BitCast(hn::Repartition<u8, Words>(), v)));
}

HWY_INLINE void add_saturating(Vec counts, u16* cells) {
  const hn::Repartition<u16, Words> halves;
  hn::StoreU(hn::SaturatedAdd(hn::LoadU(halves, cells), hn::BitCast(halves, counts)), halves,
             cells);
}
#endif

/// Adds three bits in every position. Returns the low bits.
HWY_INLINE Vec full_add(Vec a, Vec b, Vec c, Vec& carries) {
  const Vec a_or_b_alone = hn::Xor(a, b);
  carries = hn::OrAnd(hn::And(a, b), a_or_b_alone, c);
  return hn::Xor(a_or_b_alone, c);
}

/// The byte counts of `low`, plus twice `high`. No byte carries into the next: see Run.
HWY_INLINE Vec with_doubled(Vec low, Vec high) {
  return hn::Add(byte_counts(low), hn::Add(high, high));
}

template <int kParts>
class ProbeReader {
 public:
  ProbeReader(const u32* planes, const PlaneOffset* parts, int parts_each)
      : planes_(planes), parts_(parts), each_(kParts == 0 ? parts_each : kParts) {}

  HWY_INLINE Vec count_three() {
    Vec twos;
    const Vec ones = add_three(twos);
    return with_doubled(ones, byte_counts(twos));
  }

  HWY_INLINE Vec count_seven() {
    Vec first_twos;
    Vec second_twos;
    Vec third_twos;
    Vec fours;
    const Vec first = add_three(first_twos);
    const Vec second = add_three(second_twos);
    const Vec ones = full_add(first, second, next(), third_twos);
    const Vec twos = full_add(first_twos, second_twos, third_twos, fours);
    return with_doubled(ones, with_doubled(twos, byte_counts(fours)));
  }

 private:
  HWY_INLINE Vec next() {
    const Vec matches = matches_of<kParts>(planes_, parts_, each_);
    parts_ += each_;
    return matches;
  }

  HWY_INLINE Vec add_three(Vec& twos) {
    const Vec a = next();
    const Vec b = next();
    return full_add(a, b, next(), twos);
  }

  const u32* planes_;
  const PlaneOffset* parts_;
  int each_;
};

template <int kParts>
HWY_NOINLINE void tally_runs(const Probes& probes, std::span<const Run> runs, const u32* planes,
                             u16* even_strip, u16* odd_strip) {
  const PlaneOffset* const parts = probes.parts;
  const Vec even_bytes = all(0x00ff00ff);
  for (const Run& run : runs) {
    const std::size_t row = run.row_start;
    ProbeReader<kParts> reader(planes, parts + run.first_part, probes.parts_each);
    Vec counts = all(0);
    for (u32 left = run.sevens; left != 0; --left) counts = hn::Add(counts, reader.count_seven());
    for (u32 left = run.threes; left != 0; --left) counts = hn::Add(counts, reader.count_three());
    add_saturating(hn::And(counts, even_bytes), even_strip + row);
    add_saturating(hn::And(hn::ShiftRight<8>(counts), even_bytes), odd_strip + row);
  }
}

inline void tally(const u32* block, StripColumns columns, const Probes& probes,
                  std::span<const Run> runs, u32* planes, u16* table) {
  follow_recipe(block, probes, planes);
  u16* const even = table + columns[0];
  u16* const odd = table + columns[1];
  switch (probes.parts_each) {
    case 1: tally_runs<1>(probes, runs, planes, even, odd); break;
    case 2: tally_runs<2>(probes, runs, planes, even, odd); break;
    case 3: tally_runs<3>(probes, runs, planes, even, odd); break;
    case 4: tally_runs<4>(probes, runs, planes, even, odd); break;
    default: tally_runs<0>(probes, runs, planes, even, odd);
  }
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
