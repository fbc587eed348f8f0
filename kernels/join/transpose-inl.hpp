// Adds one table to another, transposed. The first colour's targets lie on the columns of the
// second colour's probes, and the other way round, so its table must be turned before it is used.
#if defined(NQUEENS_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_TRANSPOSE_INL
#undef NQUEENS_TRANSPOSE_INL
#else
#define NQUEENS_TRANSPOSE_INL
#endif

#include "kernels/join/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// Adds a vector of amounts to one digit of the cells from `cell`.
HWY_INLINE void add_to_digits(Bits amounts, std::size_t cell, std::size_t place, Table& table) {
#if HWY_TARGET == HWY_SCALAR
  for_each_byte(amounts, [&](std::size_t i, u64 amount) { table.add(cell + i, amount, place); });
#else
  u8* const digits = table.digit(place);
  const DigitSum sum(load_bytes(digits + cell), amounts);
  store_bytes(sum.digits(), digits + cell);
  if (HWY_LIKELY(sum.is_whole())) return;
  std::array<u8, kBytes> bytes;
  store_bytes(amounts, bytes.data());
  for (u64 left = sum.left(); left != 0; left &= left - 1) {
    table.add(cell + std::countr_zero(left), bytes[std::countr_zero(left)], place);
  }
#endif
}

/// Adds one digit of the table to a vector of the sum's columns, from `to_column`.
HWY_INLINE bool add_columns(const Table& table, const Transposition& transposition,
                            std::size_t to_column, std::size_t place, Table& sum) {
  const auto [from_rows, to_rows] = transposition;
  std::array<u32, kBytes> rows;
  for (std::size_t i = 0; i < kBytes; ++i) {
    const Rank row = to_column + i < from_rows.size() ? from_rows[to_column + i] : kNoRank;
    rows[i] = std::min(index_of(row), table.rows()) * table.tiling().width();
  }
  const std::size_t width = sum.tiling().width();
  const std::size_t top = sum.cell(Rank{}, static_cast<Slot>(to_column));
  bool has_added = false;
  for (std::size_t first = 0; first < to_rows.size(); first += kStrip) {
    if (place >= table.digits_in(table.tiling().tile_of(static_cast<Slot>(first)))) continue;
    Vectors<kStrip> columns;
    const u8* const strip = table.digit(place) + table.cell(Rank{}, static_cast<Slot>(first));
    transpose([&](std::size_t row) { return strip + rows[row]; }, columns);
    if (!has_added) {
      Bits any = all_words(0);
      for (const Bits column : columns) any = hn::Or(any, column);
      if (hn::AllTrue(Longs(), hn::Eq(any, all_words(0)))) continue;
      has_added = true;
      sum.widen(sum.tiling().tile_of(static_cast<Slot>(to_column)), place + 1);
    }
    const std::span<const Rank> targets = to_rows.subspan(first);
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kStrip; ++i) {
      const Rank row = i < targets.size() ? targets[i] : kNoRank;
      if (row == kNoRank) continue;
      assert(index_of(row) < sum.rows());
      add_to_digits(columns[i], top + index_of(row) * width, place, sum);
    }
  }
  return has_added;
}

inline bool add_transposed(const Table& table, const Transposition& transposition, Table& sum) {
  bool has_added = false;
  for (std::size_t place = 0; place < table.digits(); ++place) {
    for (std::size_t column = 0; column < transposition.from_rows.size(); column += kBytes) {
      has_added |= add_columns(table, transposition, column, place, sum);
    }
  }
  return has_added;
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
