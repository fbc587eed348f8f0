// Filters on lists of placements. Each tests a vector of masks against one queen, and packs those
// that she does not attack into a new list. The first lists are made by trying every way.
#if defined(NQUEENS_LISTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_LISTS_INL
#undef NQUEENS_LISTS_INL
#else
#define NQUEENS_LISTS_INL
#endif

#include "kernels/join/bytes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// Which of a vector's placements share nothing with a mask. `pack` moves those lanes of a vector
/// to the front, and puts fillers after them.
class Fitting {
 public:
#if HWY_MAX_BYTES == 64
  HWY_INLINE Fitting(Bits masks, Bits mask) : kept_(_mm512_testn_epi64_mask(masks.raw, mask.raw)) {}
  [[nodiscard]] HWY_INLINE std::size_t count() const { return hwy::PopCount(kept_); }
  [[nodiscard]] HWY_INLINE Bits pack(Bits v) const {
    return Bits{_mm512_mask_compress_epi64(all_words(kFiller).raw, kept_, v.raw)};
  }

 private:
  __mmask8 kept_;
#elif HWY_TARGET == HWY_SCALAR
  HWY_INLINE Fitting(Bits masks, Bits mask) : fits_((masks.raw & mask.raw) == 0) {}
  [[nodiscard]] HWY_INLINE std::size_t count() const { return fits_ ? 1 : 0; }
  [[nodiscard]] HWY_INLINE Bits pack(Bits v) const { return fits_ ? v : all_words(kFiller); }

 private:
  bool fits_;
#else
  HWY_INLINE Fitting(Bits masks, Bits mask) {
    const Bits fit = hn::VecFromMask(Longs(), hn::Eq(hn::And(masks, mask), all_words(0)));
    dropped_ = hn::MaskFromVec(hn::BitCast(Words(), hn::Not(fit)));
  }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return kept_count(dropped_) / 2; }
  [[nodiscard]] HWY_INLINE Bits pack(Bits v) const {
    static_assert(kFiller == ~u64{0});
    const Vec filled = hn::Or(hn::BitCast(Words(), v), hn::VecFromMask(Words(), dropped_));
    return as_bits(packed(filled, packing(dropped_)));
  }

 private:
  Mask dropped_;  ///< Both halves of each.
#endif
};

HWY_INLINE void store_fillers(u64* to) {
  for (std::size_t i = 0; i < kGranule; i += kWords) store_bits(all_words(kFiller), to + i);
}

/// Appends the placements that a new queen does not attack, with her added. Returns their number.
HWY_INLINE std::size_t extend(const u64* from, std::size_t size, u64 queen, u64* const begin) {
  u64* to = begin;
  const Bits mask = all_words(queen);
  for (std::size_t i = 0; i < size; i += kWords) {
    const Bits masks = load_bits(from + i);
    const Fitting fitting(masks, mask);
    store_bits(fitting.pack(hn::Or(masks, mask)), to);
    to += fitting.count();
  }
  return to - begin;
}

/// Makes the masks from `to.size` up to `end` the list of a set. It needs a granule more of room.
HWY_INLINE void close_list(std::size_t end, Range& range, Lists& to) {
  store_fillers(to.masks + end);
  range = {static_cast<u32>(to.size), static_cast<u32>(end - to.size)};
  to.size = round_up(end, kGranule);
}

inline std::size_t add_row(const u64* from, const QuarterRow& row, std::span<const u16> sets,
                           Range* by_set, Lists& to) {
  const u64 first_queen = row.mask(0);
  for (std::size_t done = 0; const u32 set : sets) {
    std::size_t end = to.size;
    for (u32 columns = set & row.open; columns != 0; columns &= columns - 1) {
      const Range range = by_set[set ^ lowest_bit(columns)];
      if (end + range.size + 2 * kGranule > to.room) return done;
      end += extend(from + range.begin, range.size, first_queen << std::countr_zero(columns),
                    to.masks + end);
    }
    if (end + kGranule > to.room) return done;
    close_list(end, by_set[set], to);
    ++done;
  }
  return sets.size();
}

/// Gives each way a lane, and so lists the placements on a set of columns in a few vector steps.
class WayLister {
 public:
  HWY_INLINE WayLister(const QuarterRow* rows, int width) {
    for (int i = 0; i < kRowsOfWays; ++i) {
      ByWay first_queens;
      ByWay open;
      for (std::size_t way = 0; way < kWays.size(); ++way) {
        first_queens[way] = rows[kWays[way][i]].mask(0);
        open[way] = rows[kWays[way][i]].open;
      }
      for (int column = 0; column < width; ++column) {
        for (std::size_t way = 0; way < kWays.size(); ++way) {
          const u64 filler_if_closed = (open[way] >> column & 1) - 1;
          queens_[column][i][way] = first_queens[way] << column | filler_if_closed;
        }
      }
    }
  }

  /// Writes the ways in which no two queens share a diagonal, and returns their number.
  HWY_INLINE std::size_t list(u32 set, u64* to) const {
    assert(std::popcount(set) == kRowsOfWays);
    std::array<const u64*, kRowsOfWays> queens;
    for (int i = 0; i < kRowsOfWays; ++i, set &= set - 1) {
      const std::size_t column = std::countr_zero(set) % queens_.size();  // Or GCC fears a 32.
      queens[i] = queens_[column][i].data();
    }
    std::size_t size = 0;
    for (std::size_t way = 0; way < kWays.size(); way += kWords) {
      Bits taken = load_bits(queens[0] + way);
      Bits shared = all_words(0);
      for (int i = 1; i < kRowsOfWays; ++i) {
        const Bits queen = load_bits(queens[i] + way);
        shared = hn::OrAnd(shared, taken, queen);
        taken = hn::Or(taken, queen);
      }
      const Fitting fitting(shared, all_words(~u64{0}));
      store_bits(fitting.pack(taken), to + size);
      size += fitting.count();
    }
    return size;
  }

 private:
  using ByWay = std::array<u64, kWays.size()>;

  /// By column, and by how many of a set's columns come before it: the mask of the queen that each
  /// way puts there.
  alignas(kMaxVectorBytes) std::array<std::array<ByWay, kRowsOfWays>, 16> queens_;
};

inline std::size_t add_ways(const QuarterRow* rows, int width, std::span<const u16> sets,
                            Range* by_set, Lists& to) {
  const WayLister lister(rows, width);
  std::size_t done = 0;
  for (; done < sets.size() && to.size + kWays.size() + kGranule <= to.room; ++done) {
    close_list(to.size + lister.list(sets[done], to.masks + to.size), by_set[sets[done]], to);
  }
  return done;
}

/// Every granule is treated as if it were its slot's last, and as if it began the next new granule,
/// so that no branch depends on the data. Fillers always follow the output to the end of a granule.
inline void narrow(const Granules& from, u64 mask, Granules& to) {
  const Granules in = from;
  const Granules out = to;
  std::size_t size = 0;
  Slot last_slot{};
  for (std::size_t granule = 0; granule < in.count; ++granule) {
    const Slot slot = in.slots[granule];
    out.slots[divide_up(size, kGranule)] = slot;
    size = round_up_if(slot != last_slot, size, kGranule);
    last_slot = slot;
    store_fillers(out.masks + round_up(size, kGranule));
    for (std::size_t i = 0; i < kGranule; i += kWords) {
      const Bits masks = load_bits(in.masks + granule * kGranule + i);
      const Fitting fitting(masks, all_words(mask));
      store_bits(fitting.pack(masks), out.masks + size);
      size += fitting.count();
    }
  }
  to.count = divide_up(size, kGranule);
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
