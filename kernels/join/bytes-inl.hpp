// The vector type of the joins, and what they do with its bytes.
//
// Highway 1.0.3 has no byte shuffle across a whole vector and no multiplication of bytes, so x86
// gets those from intrinsics. Without SIMD a vector is one 64-bit word.
#if defined(NQUEENS_BYTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_BYTES_INL
#undef NQUEENS_BYTES_INL
#else
#define NQUEENS_BYTES_INL
#endif

#include <cstring>

#include "kernels/join/join.hpp"
#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

using Longs = hn::ScalableTag<u64>;
using Bits = hn::Vec<Longs>;

/// Not a std::array, whose constructor would be compiled for another instruction set.
template <std::size_t kCount>
using Vectors = Bits[kCount];  // NOLINT(*-avoid-c-arrays)

inline constexpr std::size_t kWords = hn::MaxLanes(Longs());
inline constexpr std::size_t kBytes = kWords * sizeof(u64);

/// Transposition turns a *tile*, of a row for each byte of a vector, into a vector for each column.
inline constexpr std::size_t kTile = std::min<std::size_t>(kBytes, 16);
inline constexpr std::size_t kWindow = HWY_TARGET == HWY_AVX3_DL ? kBytes : kTile;

HWY_INLINE Bits load_bits(const u64* from) { return hn::LoadU(Longs(), from); }
HWY_INLINE void store_bits(Bits v, u64* to) { hn::StoreU(v, Longs(), to); }
HWY_INLINE Bits all_words(u64 word) { return hn::Set(Longs(), word); }
HWY_INLINE Bits all_bytes(u8 byte) { return all_words(byte * (~u64{0} / 0xff)); }
HWY_INLINE const u8* bytes_of(const u64* words) { return reinterpret_cast<const u8*>(words); }

#if HWY_TARGET == HWY_SCALAR

using ByteArray = std::array<u8, kBytes>;

HWY_INLINE Bits load_bytes(const u8* from) {
  u64 word = 0;
  std::memcpy(&word, from, sizeof word);
  return all_words(word);
}

HWY_INLINE void store_bytes(Bits v, u8* to) { std::memcpy(to, &v.raw, sizeof v.raw); }

HWY_INLINE Bits byte_counts(Bits v) {
  const u64 twos = v.raw - (v.raw >> 1 & all_bytes(0x55).raw);
  const u64 fours = (twos & all_bytes(0x33).raw) + (twos >> 2 & all_bytes(0x33).raw);
  return all_words((fours + (fours >> 4)) & all_bytes(0x0f).raw);
}

HWY_INLINE Bits add_saturating(Bits a, Bits b) {
  const u64 tops = all_bytes(0x80).raw;
  const u64 lows = (a.raw & ~tops) + (b.raw & ~tops);
  const u64 carries = ((a.raw & b.raw) | ((a.raw | b.raw) & lows)) & tops;
  return all_words(lows | ((a.raw | b.raw) & tops) | (carries >> 7) * 0xff);
}

HWY_INLINE bool has_full_byte(Bits v) {
  return ((~v.raw - all_bytes(1).raw) & v.raw & all_bytes(0x80).raw) != 0;
}

template <class Row>
HWY_INLINE void transpose(const Row& row, Bits* columns) {
  for (std::size_t column = 0; column < kTile; ++column) {
    ByteArray bytes;
    for (std::size_t i = 0; i < kBytes; ++i) bytes[i] = row(i)[column];
    columns[column] = load_bytes(bytes.data());
  }
}

#else

using Bytes = hn::Repartition<u8, Longs>;

HWY_INLINE hn::Vec<Bytes> as_bytes(Bits v) { return hn::BitCast(Bytes(), v); }
template <class Vector>
HWY_INLINE Bits as_bits(Vector v) {
  return hn::BitCast(Longs(), v);
}

HWY_INLINE Bits load_bytes(const u8* from) { return as_bits(hn::LoadU(Bytes(), from)); }
HWY_INLINE void store_bytes(Bits v, u8* to) { hn::StoreU(as_bytes(v), Bytes(), to); }
HWY_INLINE Bits byte_counts(Bits v) { return as_bits(hn::PopulationCount(as_bytes(v))); }

HWY_INLINE Bits add_saturating(Bits a, Bits b) {
  return as_bits(hn::SaturatedAdd(as_bytes(a), as_bytes(b)));
}

HWY_INLINE bool has_full_byte(Bits v) {
  return !hn::AllFalse(Bytes(), hn::Eq(as_bytes(v), hn::Set(Bytes(), 0xff)));
}

/// Takes the vector's first 16 bytes from `piece(0)`, the next from `piece(1)`, and so on.
template <class Piece>
HWY_INLINE Bits load_pieces(const Piece& piece) {
#if HWY_MAX_BYTES == 16
  return load_bytes(piece(0));
#else
  const auto part = [&](std::size_t i) HWY_ATTR { return hn::LoadU(hn::Full128<u8>(), piece(i)); };
#if HWY_MAX_BYTES == 32
  return as_bits(hn::Combine(Bytes(), part(1), part(0)));
#else
  const __m512i one = _mm512_castsi128_si512(part(0).raw);
  const __m512i two = _mm512_inserti32x4(one, part(1).raw, 1);
  const __m512i three = _mm512_inserti32x4(two, part(2).raw, 2);
  return Bits{_mm512_inserti32x4(three, part(3).raw, 3)};
#endif
#endif
}

/// In each window of the vector, the bytes that `picks` chooses from those at `window(i)`.
template <class Window>
HWY_INLINE Bits pick(const Window& window, Bits picks) {
#if HWY_TARGET == HWY_AVX3_DL
  return Bits{_mm512_permutexvar_epi8(picks.raw, load_bytes(window(0)).raw)};
#else
  return as_bits(hn::TableLookupBytes(as_bytes(load_pieces(window)), as_bytes(picks)));
#endif
}

HWY_INLINE Bits even_bytes(Bits v) { return hn::And(v, all_words(0x00ff'00ff'00ff'00ff)); }

// `multiply_bytes` and `multiply_halves` multiply 8-bit and 16-bit lanes, and add each two
// neighbouring products into a lane twice as wide. That sum, and each lane of `b`, must leave its
// top bit clear.
#if HWY_MAX_BYTES == 64
HWY_INLINE Bits multiply_bytes(Bits a, Bits b) { return Bits{_mm512_maddubs_epi16(a.raw, b.raw)}; }
HWY_INLINE Vec multiply_halves(Bits a, Bits b) { return Vec{_mm512_madd_epi16(a.raw, b.raw)}; }
#elif HWY_TARGET == HWY_AVX2
HWY_INLINE Bits multiply_bytes(Bits a, Bits b) { return Bits{_mm256_maddubs_epi16(a.raw, b.raw)}; }
HWY_INLINE Vec multiply_halves(Bits a, Bits b) { return Vec{_mm256_madd_epi16(a.raw, b.raw)}; }
#elif HWY_TARGET == HWY_SSE4
HWY_INLINE Bits multiply_bytes(Bits a, Bits b) { return Bits{_mm_maddubs_epi16(a.raw, b.raw)}; }
HWY_INLINE Vec multiply_halves(Bits a, Bits b) { return Vec{_mm_madd_epi16(a.raw, b.raw)}; }
#else
HWY_INLINE Bits multiply_bytes(Bits a, Bits b) {
  const hn::Repartition<u16, Longs> halves;
  const auto product = [&](Bits x, Bits y) HWY_ATTR {
    return hn::Mul(hn::BitCast(halves, even_bytes(x)), hn::BitCast(halves, even_bytes(y)));
  };
  return as_bits(hn::Add(product(a, b), product(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b))));
}

HWY_INLINE Vec multiply_halves(Bits a, Bits b) {
  const Vec x = hn::BitCast(Words(), a);
  const Vec y = hn::BitCast(Words(), b);
  return hn::Add(hn::Mul(hn::And(x, all(0xffff)), hn::And(y, all(0xffff))),
                 hn::Mul(hn::ShiftRight<16>(x), hn::ShiftRight<16>(y)));
}
#endif

/// `row(i)` points to the tile's row i. Four perfect shuffles transpose 16 by 16 bytes.
template <class Row>
HWY_INLINE void transpose(const Row& row, Bits* columns) {
  Vectors<kTile> vectors;
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < kTile; ++i) {
    vectors[i] = load_pieces([&](std::size_t piece) { return row(piece * kTile + i); });
  }
  HWY_UNROLL(4)
  for (int round = 0; round < 4; ++round) {
    Vectors<kTile> shuffled;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kTile / 2; ++i) {
      const auto a = as_bytes(vectors[i]);
      const auto b = as_bytes(vectors[i + kTile / 2]);
      shuffled[2 * i] = as_bits(hn::InterleaveLower(Bytes(), a, b));
      shuffled[2 * i + 1] = as_bits(hn::InterleaveUpper(Bytes(), a, b));
    }
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kTile; ++i) vectors[i] = shuffled[i];
  }
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < kTile; ++i) columns[i] = vectors[i];
}

#endif

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
