// Whole-table arithmetic on 16-bit cells. The plain loops are left to the compiler to vectorise.
#if defined(NQUEENS_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_TABLE_INL
#undef NQUEENS_TABLE_INL
#else
#define NQUEENS_TABLE_INL
#endif

#include <algorithm>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

inline u16 largest(std::span<const u16> cells) {
  u16 most = 0;
  for (const u16 cell : cells) most = std::max(most, cell);
  return most;
}

inline void weigh(std::span<const u16> cells, const u32* HWY_RESTRICT weights,
                  u32* HWY_RESTRICT values) {
  for (std::size_t i = 0; i < cells.size(); ++i) values[i] = cells[i] * weights[i];
}

inline constexpr std::size_t kTile = 8;

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void transpose_tile(const u16* from, std::size_t from_width, u16* to,
                               std::size_t to_width) {
  for (std::size_t i = 0; i < kTile; ++i) {
    for (std::size_t j = 0; j < kTile; ++j) to[j * to_width + i] = from[i * from_width + j];
  }
}
#else
using TileRow = hn::CappedTag<u16, kTile>;

/// Interleaves two rows in pieces of type `Piece`.
template <class Piece>
HWY_INLINE void interleave(hn::Vec<TileRow>& a, hn::Vec<TileRow>& b) {
  const hn::Repartition<Piece, TileRow> pieces;
  const auto first = hn::BitCast(pieces, a);
  const auto second = hn::BitCast(pieces, b);
  a = hn::BitCast(TileRow(), hn::InterleaveLower(pieces, first, second));
  b = hn::BitCast(TileRow(), hn::InterleaveUpper(pieces, first, second));
}

/// Transposes four rows into four vectors, each with two half columns.
HWY_INLINE void load_half_tile(const u16* from, std::size_t width, hn::Vec<TileRow>& columns01,
                               hn::Vec<TileRow>& columns23, hn::Vec<TileRow>& columns45,
                               hn::Vec<TileRow>& columns67) {
  columns01 = hn::LoadU(TileRow(), from);
  columns45 = hn::LoadU(TileRow(), from + width);
  columns23 = hn::LoadU(TileRow(), from + 2 * width);
  columns67 = hn::LoadU(TileRow(), from + 3 * width);
  interleave<u16>(columns01, columns45);
  interleave<u16>(columns23, columns67);
  interleave<u32>(columns01, columns23);
  interleave<u32>(columns45, columns67);
}

HWY_INLINE void store_columns(hn::Vec<TileRow> top, hn::Vec<TileRow> bottom, u16* to,
                              std::size_t width) {
  interleave<u64>(top, bottom);
  hn::StoreU(top, TileRow(), to);
  hn::StoreU(bottom, TileRow(), to + width);
}

HWY_INLINE void transpose_tile(const u16* from, std::size_t from_width, u16* to,
                               std::size_t to_width) {
  hn::Vec<TileRow> a, b, c, d, e, f, g, h;  // NOLINT(readability-isolate-declaration)
  load_half_tile(from, from_width, a, b, c, d);
  load_half_tile(from + 4 * from_width, from_width, e, f, g, h);
  store_columns(a, e, to, to_width);
  store_columns(b, f, to + 2 * to_width, to_width);
  store_columns(c, g, to + 4 * to_width, to_width);
  store_columns(d, h, to + 6 * to_width, to_width);
}
#endif

/// A table has under 2^28 cells, each under 2^16, so the sum stays under 2^60.
inline u64 dot_transposed(const u16* a, std::size_t a_rows, const u16* b, std::size_t b_rows) {
  constexpr std::size_t kSpan = 256;
  HWY_ALIGN std::array<u16, kTile * kSpan> turned;
  u64 sum = 0;
  for (std::size_t i = 0; i < a_rows; i += kTile) {
    for (std::size_t first = 0; first < b_rows; first += kSpan) {
      const std::size_t span = std::min(kSpan, b_rows - first);
      for (std::size_t j = 0; j < span; j += kTile) {
        transpose_tile(b + (first + j) * a_rows + i, a_rows, &turned[j], kSpan);
      }
      for (std::size_t row = 0; row < kTile; ++row) {
        const u16* cells = a + (i + row) * b_rows + first;
        for (std::size_t j = 0; j < span; ++j) {
          const u32 product = u32{cells[j]} * turned[row * kSpan + j];
          sum += product;
        }
      }
    }
  }
  return sum;
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
