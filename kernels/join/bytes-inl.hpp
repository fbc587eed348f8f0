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

/// Most shuffles move bytes only within pieces of a vector, which have this many.
inline constexpr std::size_t kPiece = std::min<std::size_t>(kBytes, 16);
inline constexpr std::size_t kWindow = HWY_TARGET == HWY_AVX3_DL ? kBytes : kPiece;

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

HWY_INLINE Bits byte_counts(Bits v) {
  const u64 twos = v.raw - (v.raw >> 1 & all_bytes(0x55).raw);
  const u64 fours = (twos & all_bytes(0x33).raw) + (twos >> 2 & all_bytes(0x33).raw);
  return all_words((fours + (fours >> 4)) & all_bytes(0x0f).raw);
}

/// Calls `visit` with the place and the value of each byte that is not 0.
template <class Visit>
HWY_INLINE void for_each_byte(Bits v, const Visit& visit) {
  for (u64 left = v.raw; left != 0;) {
    const std::size_t byte = std::countr_zero(left) / 8;
    const u64 value = left >> 8 * byte & 0xff;
    left ^= value << 8 * byte;
    visit(byte, value);
  }
}

template <class Row>
HWY_INLINE void transpose(const Row& row, Bits* columns) {
  for (std::size_t column = 0; column < kBytes; ++column) {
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

/// A vector of digits with amounts added, but for the digits that would reach 255. Those are left
/// as they were, for the caller to add with carries. That includes every amount that saturated.
class DigitSum {
 public:
  HWY_INLINE DigitSum(Bits digits, Bits amounts)
      : sums_(add_saturating(digits, amounts)),
        digits_(digits),
        left_(hn::And(hn::Eq(as_bytes(sums_), hn::Set(Bytes(), 0xff)),
                      hn::Ne(as_bytes(amounts), hn::Zero(Bytes())))),
        has_none_at_255_(hn::AllFalse(Bytes(), hn::Eq(as_bytes(sums_), hn::Set(Bytes(), 0xff)))) {}

  /// The first test is the cheaper, and nearly always settles it.
  [[nodiscard]] HWY_INLINE bool is_whole() const {
    return HWY_LIKELY(has_none_at_255_) || hn::AllFalse(Bytes(), left_);
  }

  [[nodiscard]] HWY_INLINE Bits digits() const {
    if (HWY_LIKELY(is_whole())) return sums_;
    return as_bits(hn::IfThenElse(left_, as_bytes(digits_), as_bytes(sums_)));
  }

  /// A bit for each digit that was left.
  [[nodiscard]] HWY_INLINE u64 left() const {
    u64 bits = 0;
    hn::StoreMaskBits(Bytes(), left_, reinterpret_cast<u8*>(&bits));
    return bits;
  }

 private:
  Bits sums_;
  Bits digits_;
  hn::Mask<Bytes> left_;
  bool has_none_at_255_;
};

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

/// Takes each window of the vector from `window(i)`.
template <class Window>
HWY_INLINE Bits load_windows(const Window& window) {
  return kWindow == kBytes ? load_bytes(window(0)) : load_pieces(window);
}

/// Stores each window of the vector at `window(i)`, the first one first.
template <class Window>
HWY_INLINE void store_windows(Bits v, const Window& window) {
#if HWY_MAX_BYTES == 16 || HWY_TARGET == HWY_AVX3_DL
  store_bytes(v, window(0));
#else
  const hn::Full128<u8> piece;
#if HWY_MAX_BYTES == 32
  hn::StoreU(hn::LowerHalf(piece, as_bytes(v)), piece, window(0));
  hn::StoreU(hn::UpperHalf(piece, as_bytes(v)), piece, window(1));
#else
  hn::StoreU(hn::Vec128<u8>{_mm512_castsi512_si128(v.raw)}, piece, window(0));
  hn::StoreU(hn::Vec128<u8>{_mm512_extracti32x4_epi32(v.raw, 1)}, piece, window(1));
  hn::StoreU(hn::Vec128<u8>{_mm512_extracti32x4_epi32(v.raw, 2)}, piece, window(2));
  hn::StoreU(hn::Vec128<u8>{_mm512_extracti32x4_epi32(v.raw, 3)}, piece, window(3));
#endif
#endif
}

/// Moves bytes within their windows. Each place takes the byte that its pick names, or 0 if that is
/// Block::kNoByte.
HWY_INLINE Bits shuffle(Bits v, Bits picks) {
#if HWY_TARGET == HWY_AVX3_DL
  return Bits{_mm512_permutex2var_epi8(v.raw, picks.raw, _mm512_setzero_si512())};
#else
  return as_bits(hn::TableLookupBytesOr0(as_bytes(v), as_bytes(picks)));
#endif
}

/// The same where every pick names a byte.
HWY_INLINE Bits pick(Bits v, Bits picks) {
#if HWY_TARGET == HWY_AVX3_DL
  return Bits{_mm512_permutexvar_epi8(picks.raw, v.raw)};
#else
  return as_bits(hn::TableLookupBytes(as_bytes(v), as_bytes(picks)));
#endif
}

/// Adds to each 32-bit lane of `sums` the products of its four bytes in `a` and in `b`. Each two
/// neighbouring products must add up to less than 2^15.
HWY_INLINE Vec add_products(Vec sums, Bits a, Bits b) {
#if HWY_TARGET == HWY_AVX3_DL
  // The CPU has AVX-512 VNNI, but Highway 1.0.3 does not let the compiler use it.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(a.raw), "v"(b.raw));
  return sums;
#elif HWY_TARGET == HWY_AVX3
  return hn::Add(sums,
                 Vec{_mm512_madd_epi16(_mm512_maddubs_epi16(a.raw, b.raw), all(0x10001).raw)});
#elif HWY_TARGET == HWY_AVX2
  return hn::Add(sums,
                 Vec{_mm256_madd_epi16(_mm256_maddubs_epi16(a.raw, b.raw), all(0x10001).raw)});
#elif HWY_TARGET == HWY_SSE4
  return hn::Add(sums, Vec{_mm_madd_epi16(_mm_maddubs_epi16(a.raw, b.raw), all(0x10001).raw)});
#else
  const hn::Repartition<u16, Longs> halves;
  const auto product = [&](Bits x, Bits y) HWY_ATTR {
    const Bits even_bytes = all_words(0x00ff'00ff'00ff'00ff);
    return hn::Mul(hn::BitCast(halves, hn::And(x, even_bytes)),
                   hn::BitCast(halves, hn::And(y, even_bytes)));
  };
  const Vec pairs = hn::BitCast(
      Words(), hn::Add(product(a, b), product(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b))));
  return hn::Add(sums, hn::Add(hn::And(pairs, all(0xffff)), hn::ShiftRight<16>(pairs)));
#endif
}

/// Transposes the square of bytes that each piece has in these vectors, by four perfect shuffles.
HWY_INLINE void transpose_within_pieces(Vectors<kPiece>& vectors) {
  HWY_UNROLL(4)
  for (int round = 0; round < 4; ++round) {
    Vectors<kPiece> shuffled;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kPiece / 2; ++i) {
      const auto a = as_bytes(vectors[i]);
      const auto b = as_bytes(vectors[i + kPiece / 2]);
      shuffled[2 * i] = as_bits(hn::InterleaveLower(Bytes(), a, b));
      shuffled[2 * i + 1] = as_bits(hn::InterleaveUpper(Bytes(), a, b));
    }
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kPiece; ++i) vectors[i] = shuffled[i];
  }
}

/// Gives `a` the even pieces of both vectors, and `b` the odd ones.
HWY_INLINE void unzip_pieces([[maybe_unused]] Bits& a, [[maybe_unused]] Bits& b) {
#if HWY_MAX_BYTES == 64
  const Bits even{_mm512_shuffle_i64x2(a.raw, b.raw, 0x88)};
  b = Bits{_mm512_shuffle_i64x2(a.raw, b.raw, 0xdd)};
  a = even;
#elif HWY_MAX_BYTES == 32
  const Bits even = hn::ConcatLowerLower(Longs(), b, a);
  b = hn::ConcatUpperUpper(Longs(), b, a);
  a = even;
#endif
}

/// Turns a square of bytes, whose row i is at `row(i)`, into a vector for each column.
template <class Row>
HWY_INLINE void transpose(const Row& row, Bits* columns) {
  HWY_UNROLL(1)
  for (std::size_t first = 0; first < kBytes; first += kPiece) {
    Vectors<kPiece> vectors;
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kPiece; ++i) vectors[i] = load_bytes(row(first + i));
    transpose_within_pieces(vectors);
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kPiece; ++i) columns[first + i] = vectors[i];
  }
  // Each piece is now right within itself. What is left is to transpose the pieces as wholes.
  for (std::size_t i = 0; i < kPiece; ++i) {
    if constexpr (kBytes == 2 * kPiece) unzip_pieces(columns[i], columns[i + kPiece]);
    if constexpr (kBytes == 4 * kPiece) {
      Bits* const v = &columns[i];
      unzip_pieces(v[0], v[kPiece]);
      unzip_pieces(v[2 * kPiece], v[3 * kPiece]);
      unzip_pieces(v[0], v[2 * kPiece]);
      unzip_pieces(v[kPiece], v[3 * kPiece]);
    }
  }
}

#endif

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
