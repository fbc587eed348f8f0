// Adds one table to another, as it is or transposed. The first colour's targets lie on the columns
// of the second colour's probes, and the other way round, so its table must be turned before it is
// used.
#if defined(NQUEENS_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_TRANSPOSE_INL
#undef NQUEENS_TRANSPOSE_INL
#else
#define NQUEENS_TRANSPOSE_INL
#endif

#include "kernels/join/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// A vector's worth of the sum's columns, and what they gain from one digit of the table.
class SumColumns {
 public:
  HWY_INLINE SumColumns(const Table& table, const Transposition& transposition, Slot first,
                        std::size_t place, Table& sum)
      : table_(table),
        sum_(sum),
        place_(place),
        tile_(sum.tiling().tile_of(first)),
        top_(sum.cell(Rank{}, first)) {
    const auto own = [&](std::span<const Rank> ranks) {
      ranks = ranks.subspan(std::min(index_of(first), ranks.size()));
      std::array<Rank, kBytes> some;
      some.fill(kNoRank);
      std::copy_n(ranks.begin(), std::min(kBytes, ranks.size()), some.begin());
      return some;
    };
    const auto from_rows = own(transposition.from_rows);
    const auto doubled = own(transposition.doubled);
    const auto zeros = static_cast<Rank>(table.rows());
    const auto width = static_cast<u32>(table.tiling().width());
    for (std::size_t i = 0; i < kBytes; ++i) {
      from_[i] = static_cast<u32>(std::min(from_rows[i], zeros)) * width;
      doubled_[i] = doubled[i] == kNoRank ? 0 : 0xff;
    }
  }

  /// Adds a vector's worth of the table's columns, each to one of `rows`.
  HWY_INLINE void add(Slot first, std::span<const Rank> rows) {
    if (place_ >= table_.digits_in(table_.tiling().tile_of(first))) return;
    const u8* const cells = table_.digit(place_) + table_.cell(Rank{}, first);
    Vectors<kBytes> amounts;
    transpose([&](std::size_t i) { return cells + from_[i]; }, amounts);
    if (!has_added_) {
      if (are_all_zero(amounts)) return;
      has_added_ = true;
      sum_.widen(tile_, place_ + 1);
    }
    add_to_rows(amounts, rows);
  }

  [[nodiscard]] bool has_added() const { return has_added_; }

 private:
  HWY_INLINE static bool are_all_zero(const Vectors<kBytes>& vectors) {
    for (const Bits v : vectors) {  // NOLINT(readability-use-anyofallof): as for Vectors.
      if (!hn::AllTrue(Longs(), hn::Eq(v, all_words(0)))) return false;
    }
    return true;
  }

  HWY_INLINE void add_to_rows(const Vectors<kBytes>& amounts, std::span<const Rank> rows) {
    const std::size_t width = sum_.tiling().width();
    u8* const top = sum_.digit(place_) + top_;
    const Bits doubled = load_bytes(doubled_.data());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i] == kNoRank) continue;
      assert(index_of(rows[i]) < sum_.rows());
      add_to_row(amounts[i], doubled, top, index_of(rows[i]) * width);
    }
  }

#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE void add_to_row(Bits amounts, Bits /*doubled*/, u8* /*top*/, std::size_t row) {
    for_each_byte(amounts, [&](std::size_t column, u64 amount) { carry(row, column, amount); });
  }
#else
  HWY_INLINE void add_to_row(Bits amounts, Bits doubled, u8* top, std::size_t row) {
    const DigitSum sum(load_bytes(top + row), add_saturating(amounts, hn::And(amounts, doubled)));
    store_bytes(sum.digits(), top + row);
    if (HWY_LIKELY(sum.is_whole())) return;
    std::array<u8, kBytes> bytes;
    store_bytes(amounts, bytes.data());
    for (u64 left = sum.left(); left != 0; left &= left - 1) {
      carry(row, std::countr_zero(left), bytes[std::countr_zero(left)]);
    }
  }
#endif

  /// Adds to one cell, with carries.
  HWY_INLINE void carry(std::size_t row, std::size_t column, u64 amount) {
    sum_.add(top_ + row + column, amount + (amount & doubled_[column]), place_);
  }

  const Table& table_;
  Table& sum_;
  std::size_t place_;
  std::size_t tile_;
  std::size_t top_;                 ///< The first column's cell in the sum's first row.
  std::array<u32, kBytes> from_;    ///< By column, where its row starts in a tile of the table.
  std::array<u8, kBytes> doubled_;  ///< By column, all ones or 0.
  bool has_added_ = false;
};

inline bool add_transposed(const Table& table, const Transposition& transposition, Table& sum) {
  const std::span<const Rank> rows = transposition.to_rows;
  bool has_added = false;
  for (std::size_t place = 0; place < table.digits(); ++place) {
    for (std::size_t to = 0; to < transposition.from_rows.size(); to += kBytes) {
      SumColumns columns(table, transposition, static_cast<Slot>(to), place, sum);
      for (std::size_t from = 0; from < rows.size(); from += kBytes) {
        columns.add(static_cast<Slot>(from),
                    rows.subspan(from, std::min(kBytes, rows.size() - from)));
      }
      has_added |= columns.has_added();
    }
  }
  return has_added;
}

/// Adds a vector of digits, but for those that need a carry. Returns a bit for each of those.
HWY_INLINE u64 add_digits(const u8* from, [[maybe_unused]] u8* to) {
#if HWY_TARGET == HWY_SCALAR
  u64 left = 0;
  for_each_byte(load_bytes(from), [&](std::size_t byte, u64 /*digit*/) { left |= u64{1} << byte; });
  return left;
#else
  const DigitSum sum(load_bytes(to), load_bytes(from));
  store_bytes(sum.digits(), to);
  return HWY_LIKELY(sum.is_whole()) ? 0 : sum.left();
#endif
}

inline void add_table(const Table& table, Table& sum) {
  for (std::size_t tile = 0; tile < table.tiling().tiles(); ++tile) {
    sum.widen(tile, table.digits_in(tile));
    const std::size_t end = table.row_start(tile, table.rows());
    for (std::size_t place = 0; place < table.digits_in(tile); ++place) {
      const u8* const from = table.digit(place);
      u8* const to = sum.digit(place);
      for (std::size_t first = table.row_start(tile, 0); first < end; first += kBytes) {
        for (u64 left = add_digits(from + first, to + first); left != 0; left &= left - 1) {
          const std::size_t cell = first + std::countr_zero(left);
          sum.add(cell, from[cell], place);
        }
      }
    }
  }
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
