// The step of the sparse join: it puts a queen on one more row, in every way, for a whole list of
// placements. Each lane of a vector takes the lowest safe square of its placement. A second loop
// follows the new list as it grows, and adds the other squares. So no jump depends on any one
// placement.
#if defined(NQUEENS_BRANCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_BRANCH_INL
#undef NQUEENS_BRANCH_INL
#else
#define NQUEENS_BRANCH_INL
#endif

#include <utility>

#include "kernels/join/join.hpp"
#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

/// `packed`, but for the form of AVX-512's compress. The one that zeroes the other lanes waits for
/// the old value of its register on Zen 5, which is felt with several in a row.
template <class Packing>
HWY_INLINE Vec kept(Vec v, Packing packing) {
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX3
  return Vec{_mm512_mask_compress_epi32(v.raw, packing.raw, v.raw)};
#else
  return packed(v, packing);
#endif
}

/// Without `kWithDiagonals` it keeps only the columns, which is all that a last row needs. A
/// child's middle field has its options: the square that it took, and the safe ones above that.
template <bool kWithDiagonals>
class Brancher {
 public:
  HWY_INLINE Brancher(const NextRow& row, const Sprouts& to)
      : row_(row), to_(to), options_field_(low_bits(row.width) << row.width) {}

  /// Returns the number of children.
  HWY_INLINE std::size_t run(Sprouts from) {
    add_first_children(from);
    return add_siblings();
  }

 private:
  /// Gives each sprout a child on its lowest safe square.
  HWY_INLINE void add_first_children(const Sprouts& from) {
    for (std::size_t i = 0; i < from.size; i += lanes()) {
      const Vec diagonals = load(from.diagonals + i);
      const Vec antidiagonals = load(from.antidiagonals + i);
      const Vec columns = load(from.columns + i);
      const Vec attacked = hn::Or3(hn::ShiftRightSame(diagonals, row_.diagonal),
                                   hn::ShiftRightSame(antidiagonals, row_.antidiagonal), columns);
      const Vec safe = hn::AndNot(attacked, all(row_.open));
      const Vec own_columns =
          hn::OrAnd(hn::ShiftLeftSame(safe, row_.width), columns, all(~options_field_));
      add(diagonals, antidiagonals, own_columns, lowest_bits(safe), safe);
    }
  }

  /// Gives each child, new ones included, a sibling on the next safe square. Returns their number.
  HWY_INLINE std::size_t add_siblings() {
    std::size_t first = 0;
    for (; first + lanes() <= size_; first += lanes()) add_siblings_of(first, all(options_field_));
    while (first < size_) {
      const Mask is_child = hn::FirstN(Words(), size_ - first);
      add_siblings_of(std::exchange(first, size_),
                      hn::IfThenElseZero(is_child, all(options_field_)));
    }
    store(all(~u32{0}), to_.columns + size_);
    return size_;
  }

  /// For a vector of children. A lane whose `field` is 0 has no child.
  HWY_INLINE void add_siblings_of(std::size_t first, Vec field) {
    const Vec columns = load(to_.columns + first);
    const Vec options = hn::And(columns, field);
    const Vec taken = lowest_bits(options);
    const Vec others = hn::Xor(options, taken);
    add(kWithDiagonals ? load(to_.diagonals + first) : all(0),
        kWithDiagonals ? load(to_.antidiagonals + first) : all(0), hn::Xor(columns, taken),
        hn::ShiftRightSame(hn::Or(taken, lowest_bits(others)), row_.width), others);
  }

  /// Appends the lanes that have `options`, with a queen put on or taken off the `flipped` squares.
  HWY_INLINE void add(Vec diagonals, Vec antidiagonals, Vec columns, Vec flipped, Vec options) {
    const Mask is_dead = is_zero(options);
    const auto alive = packing(is_dead);
    if constexpr (kWithDiagonals) {
      store(kept(hn::Xor(diagonals, hn::ShiftLeftSame(flipped, row_.diagonal)), alive),
            to_.diagonals + size_);
      store(kept(hn::Xor(antidiagonals, hn::ShiftLeftSame(flipped, row_.antidiagonal)), alive),
            to_.antidiagonals + size_);
    }
    store(kept(hn::Xor(columns, flipped), alive), to_.columns + size_);
    size_ += kept_count(is_dead);
  }

  NextRow row_;
  Sprouts to_;
  u32 options_field_;
  std::size_t size_ = 0;
};

inline void branch(const Sprouts& from, const NextRow& row, Sprouts& to) {
  to.size = row.is_last ? Brancher<false>(row, to).run(from) : Brancher<true>(row, to).run(from);
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
