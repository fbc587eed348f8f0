// Making and combining planes: the steps that both joins share. join.hpp explains the terms.
#if defined(NQUEENS_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_PLANES_INL
#undef NQUEENS_PLANES_INL
#else
#define NQUEENS_PLANES_INL
#endif

#include "kernels/join.hpp"
#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

inline void filter(const Targets& from, u32 diagonal, u32 antidiagonal, Targets& to) {
  const Targets in = from;
  const Targets out = to;
  std::size_t size = 0;
  store(all(kFiller), in.diagonals + in.size);
  for (std::size_t i = 0; i < in.size; i += lanes()) {
    const Vec diagonals = load(in.diagonals + i);
    const Vec antidiagonals = load(in.antidiagonals + i);
    const Mask clash = hn::Not(is_zero(
        hn::Or(hn::And(diagonals, all(diagonal)), hn::And(antidiagonals, all(antidiagonal)))));
    const auto order = packing(clash);
    const Vec tags = load(in.tags + i);
    store(packed(diagonals, order), out.diagonals + size);
    store(packed(antidiagonals, order), out.antidiagonals + size);
    store(packed(tags, order), out.tags + size);
    size += kept_count(clash);
  }
  to.size = size;
}

/// Exchanges the bits of `low` that have `kSpan` in their index with the bits of `high` that lack
/// it.
template <int kSpan>
HWY_INLINE void exchange(Vec& low, Vec& high) {
  constexpr u32 kLacking = ~u32{0} / (bit_at(kSpan) + 1);
  const Vec differ = hn::And(hn::Xor(hn::ShiftRight<kSpan>(low), high), all(kLacking));
  high = hn::Xor(high, differ);
  low = hn::Xor(low, hn::ShiftLeft<kSpan>(differ));
}

/// Two rounds of a bit transposition, on the four vectors that are `kSpan` apart.
template <int kSpan>
HWY_INLINE void exchange_four(const u32* from, u32* to) {
  const std::size_t apart = kSpan * lanes();
  Vec a = load(from);
  Vec b = load(from + apart);
  Vec c = load(from + 2 * apart);
  Vec d = load(from + 3 * apart);
  exchange<2 * kSpan>(a, c);
  exchange<2 * kSpan>(b, d);
  exchange<kSpan>(a, b);
  exchange<kSpan>(c, d);
  store(a, to);
  store(b, to + apart);
  store(c, to + 2 * apart);
  store(d, to + 3 * apart);
}

/// In each lane, bit j of plane b becomes the opposite of bit b of vector j.
HWY_INLINE void transpose_and_invert(const u32* masks, u32* planes) {
  for (std::size_t j = 0; j < 8; ++j) exchange_four<8>(masks + j * lanes(), planes + j * lanes());
  for (u32* eight = planes; eight < planes + 32 * lanes(); eight += 8 * lanes()) {
    exchange_four<2>(eight, eight);
    exchange_four<2>(eight + lanes(), eight + lanes());
    for (u32* two = eight; two < eight + 8 * lanes(); two += 2 * lanes()) {
      Vec low = load(two);
      Vec high = load(two + lanes());
      exchange<1>(low, high);
      store(hn::Not(low), two);
      store(hn::Not(high), two + lanes());
    }
  }
}

inline void slice(const u32* diagonals, const u32* antidiagonals, u32* block) {
  transpose_and_invert(diagonals, block);
  transpose_and_invert(antidiagonals, block + kFirstAntidiagonalPlane * lanes());
}

/// Only a filler leaves no diagonal free.
HWY_INLINE Vec every_target(const u32* block) {
  Vec present = all(0);
  for (std::size_t plane = 0; plane < kFirstAntidiagonalPlane; ++plane) {
    present = hn::Or(present, load(block + plane * lanes()));
  }
  return present;
}

HWY_INLINE void follow_recipe(const u32* block, const Probes& probes, u32* planes) {
  store(all(0), planes + kNoTargetPlane * lanes());
  if (probes.rows.empty()) store(every_target(block), planes + kEveryTargetPlane * lanes());
  u32* result = planes + kFirstSquarePlane * lanes();
  const std::size_t row_words = probes.width * lanes();
  for (const ProbeRow& row : probes.rows) {
    const u32* diagonals = block + row.diagonal * lanes();
    const u32* antidiagonals = block + (kFirstAntidiagonalPlane + row.antidiagonal) * lanes();
    for (std::size_t square = 0; square < row_words; square += lanes()) {
      store(hn::And(load(diagonals + square), load(antidiagonals + square)), result + square);
    }
    result += row_words;
  }
  HWY_UNROLL(4)
  for (const Step& step : probes.steps) {
    store(hn::And(load(planes + step.left), load(planes + step.right)), result);
    result += lanes();
  }
}

/// The targets that fit one probe. `kParts` is `count`, or 0 where that is not a constant.
template <int kParts>
HWY_INLINE Vec matches_of(const u32* planes, const PlaneOffset* parts, int count) {
  Vec matches = load(planes + parts[0]);
  for (int i = 1; i < (kParts == 0 ? count : kParts); ++i) {
    matches = hn::And(matches, load(planes + parts[i]));
  }
  return matches;
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
