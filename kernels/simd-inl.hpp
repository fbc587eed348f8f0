// The vector type of the searches, and packing: moving the chosen lanes to the front.
//
// Highway 1.0.3 rebuilds its Compress table at each call on the targets that lack the instruction,
// which makes a kernel 13 times slower. Those targets use the tables here.
#if defined(NQUEENS_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SIMD_INL
#undef NQUEENS_SIMD_INL
#else
#define NQUEENS_SIMD_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "kernels/bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<u32, kMaxLanes>;
using Vec = hn::Vec<Words>;
using Mask = hn::Mask<Words>;

HWY_INLINE std::size_t lanes() { return hn::Lanes(Words()); }
HWY_INLINE Vec load(const u32* from) { return hn::LoadU(Words(), from); }
HWY_INLINE void store(Vec v, u32* to) { hn::StoreU(v, Words(), to); }
HWY_INLINE Vec all(u32 value) { return hn::Set(Words(), value); }
HWY_INLINE Vec lowest_bits(Vec v) { return hn::And(v, hn::Sub(all(0), v)); }
HWY_INLINE Mask is_zero(Vec v) { return hn::Eq(v, all(0)); }

/// The index of the one bit in each lane, read from the exponent of its value as a float.
HWY_INLINE Vec bit_index(Vec bit) {
  const auto value =
      hn::ConvertTo(hn::Rebind<float, Words>(), hn::BitCast(hn::RebindToSigned<Words>(), bit));
  return hn::And(hn::Sub(hn::ShiftRight<23>(hn::BitCast(Words(), value)), all(127)), all(31));
}

/// One bit a lane. The result has room for kMaxLanes.
HWY_INLINE u32 bits_of(Mask mask) {
  std::array<u8, 8> bytes{};
  hn::StoreMaskBits(Words(), mask, bytes.data());
  return bytes[0] | u32{bytes[1]} << 8;
}

/// For each set of dropped lanes, the positions of the others and then their own, with `kParts`
/// entries a lane.
template <class Entry, int kLanes, int kParts = 1>
alignas(64) static constexpr auto kKeptLanes = [] {
  std::array<std::array<Entry, std::size_t{kLanes} * kParts>, std::size_t{1} << kLanes> table{};
  for (u32 dropped = 0; dropped < table.size(); ++dropped) {
    int size = 0;
    for (const u32 lanes : {~dropped, dropped}) {
      for (int part = 0; part < kLanes * kParts; ++part) {
        if (has_bit(lanes, part / kParts)) table[dropped][size++] = static_cast<Entry>(part);
      }
    }
  }
  return table;
}();

// `packing(dropped)` prepares the move once; `packed` then applies it to any number of vectors.
#if HWY_TARGET == HWY_AVX2
HWY_INLINE auto packing(Mask dropped) {
  return hn::IndicesFromVec(Words(), load(kKeptLanes<u32, 8>[bits_of(dropped)].data()));
}
template <class Packing>
HWY_INLINE Vec packed(Vec v, Packing order) {
  return hn::TableLookupLanes(v, order);
}
#elif HWY_MAX_BYTES == 16 && HWY_TARGET != HWY_SCALAR
HWY_INLINE Vec packing(Mask dropped) {
  const hn::Repartition<u8, Words> bytes;
  return hn::BitCast(Words(), hn::Load(bytes, kKeptLanes<u8, 4, 4>[bits_of(dropped)].data()));
}
HWY_INLINE Vec packed(Vec v, Vec order) { return hn::TableLookupBytes(v, order); }
#else
// In a register, then stored: AVX-512's compress to memory is slow on Zen 4.
HWY_INLINE Mask packing(Mask dropped) { return hn::Not(dropped); }
HWY_INLINE Vec packed(Vec v, Mask kept) { return hn::Compress(v, kept); }
#endif

HWY_INLINE std::size_t kept_count(Mask dropped) {
  return lanes() - hn::CountTrue(Words(), dropped);
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
