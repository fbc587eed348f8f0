// The frontier kernel: backtracking in which no branch depends on a single node.
//
// A node holds the open squares of every unfilled row, and the free columns. Nodes of one depth lie
// in a stack of parallel arrays. A step takes a vector of them and, in each lane, places a piece on
// the lowest open square of the first row. The child lives if every row keeps a square and every
// free column is still open in some row, unless there are columns to spare. Live children are
// packed onto the next stack, and parents with squares left back onto their own.
#if defined(NQUEENS_FRONTIER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_FRONTIER_INL
#undef NQUEENS_FRONTIER_INL
#else
#define NQUEENS_FRONTIER_INL
#endif

#include <algorithm>

#include "kernels/frontier/batches.hpp"
#include "kernels/frontier/frontier.hpp"
#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

HWY_INLINE Vec both_sides(Vec piece, u32 distance) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  return hn::Or(hn::Shl(piece, all(distance)), hn::Shr(piece, all(distance)));
#else
  const int by = static_cast<int>(distance);
  return hn::Or(hn::ShiftLeftSame(piece, by), hn::ShiftRightSame(piece, by));
#endif
}

// A rule says which squares a piece attacks in another row, besides its own column. `prepare` turns
// the sides of that row into whatever `attacks` is quickest with.

/// A queen.
struct OneDistance {
  static u32 prepare(Sides sides) { return std::countr_zero(sides.right); }
  static HWY_INLINE Vec attacks(Vec piece, u32 distance) { return both_sides(piece, distance); }
};

/// An amazon, or a queen on the torus. Distance 0 stands in for any that a row lacks.
struct TwoDistances {
  static u32 prepare(Sides sides) {
    const u32 distances = sides.right;
    return distances == 0 ? 0 : std::countr_zero(distances) << 8 | (std::bit_width(distances) - 1);
  }
  static HWY_INLINE Vec attacks(Vec piece, u32 both) {
    return hn::Or(both_sides(piece, both >> 8), both_sides(piece, both & 0xff));
  }
};

struct AnyDistances {
  static Sides prepare(Sides sides) { return sides; }
  static HWY_INLINE Vec attacks(Vec piece, Sides sides) {
    Vec attacked = all(0);
    for (u32 rest = sides.right; rest != 0; rest &= rest - 1) {
      attacked = hn::Or(attacked, hn::ShiftLeftSame(piece, std::countr_zero(rest)));
    }
    for (u32 rest = sides.left; rest != 0; rest &= rest - 1) {
      attacked = hn::Or(attacked, hn::ShiftRightSame(piece, std::countr_zero(rest)));
    }
    return attacked;
  }
};

/// With `kListing`, each node also carries the columns chosen so far, in two more words.
template <class Rule, bool kListing>
class Frontier {
 public:
  static constexpr std::size_t kBatchSize = 256;

  Frontier(const OpenRows& rows, Scratch<u32>& scratch, std::vector<u64>* solutions)
      : rows_(rows),
        has_spare_(std::popcount(rows.free_columns) > rows.count),
        solutions_(solutions) {
    std::size_t words = 0;
    for (int depth = 0; depth < rows.count; ++depth) words += kFirstRow + rows.count - depth;
    scratch.resize(std::max(scratch.size(), words * kStackRoom));
    u32* next = scratch.data();
    for (int depth = 0; depth < rows.count; ++depth) {
      stacks_[depth].words = next;
      next += (kFirstRow + rows.count - depth) * kStackRoom;
    }
    push_root();
  }

  u64 run(const Poll& poll) {
    drain(*this, kListing || has_spare_ ? rows_.count : rows_.count - 1, poll);
    return found_;
  }

  [[nodiscard]] std::size_t size(int depth) const { return stacks_[depth].size; }

  /// Nearly all nodes have few rows left. Their steps are unrolled, for the common rules.
  void step(int depth) {
    const int rows = rows_.count - depth;
    if constexpr (!std::is_same_v<Rule, AnyDistances>) {
      if (rows > 2 && rows <= 9) {
        constexpr std::array kUnrolled{
            &Frontier::expand<3>, &Frontier::expand<4>, &Frontier::expand<5>, &Frontier::expand<6>,
            &Frontier::expand<7>, &Frontier::expand<8>, &Frontier::expand<9>};
        (this->*kUnrolled[rows - 3])(depth);
        return;
      }
    }
    if (rows == 1) {
      collect(depth);
    } else if (rows == 2 && !has_spare_) {
      expand<2>(depth);
    } else {
      expand<0>(depth);
    }
  }

 private:
  static constexpr std::size_t kStackRoom = stack_room(kBatchSize);

  // The words of a node: the free columns, the path if listing, then one for each unfilled row.
  static constexpr std::size_t kPathWords = kListing ? 2 : 0;
  static constexpr std::size_t kFirstRow = 1 + kPathWords;
  static constexpr int kPathWordBits = kColumnBits * kMaxListedRows / 2;

  struct Stack {
    u32* words = nullptr;  ///< Word w of node i is at w * kStackRoom + i.
    std::size_t size = 0;
  };

  static u32* word(u32* node, std::size_t index) { return node + index * kStackRoom; }

  void push_root() {
    u32* root = stacks_[0].words;
    *root = rows_.free_columns;
    for (std::size_t w = 1; w < kFirstRow; ++w) *word(root, w) = 0;
    for (int r = 0; r < rows_.count; ++r) *word(root, kFirstRow + r) = rows_.allowed[r];
    stacks_[0].size = 1;
  }

  /// Where the column of this depth's row goes in a listed solution.
  [[nodiscard]] int path_shift(int depth) const {
    int rows_below = 0;
    for (int r = 0; r < rows_.count; ++r) rows_below += rows_.row[r] > rows_.row[depth] ? 1 : 0;
    return kColumnBits * rows_below;
  }

  /// One step on the top batch of a stack whose nodes have `kRows` rows left (0: any number).
  template <int kRows>
  HWY_NOINLINE void expand(int depth) {
    constexpr std::size_t kRoom = kRows == 0 ? kMaxWidth : kRows;
    constexpr bool kChildrenAreSolutions = kRows == 2 && !kListing;
    const std::size_t later_rows = (kRows == 0 ? rows_.count - depth : kRows) - 1;
    std::array<decltype(Rule::prepare({})), kRoom> rule{};
    for (std::size_t r = 0; r < later_rows; ++r) {
      rule[r] =
          Rule::prepare(sides_between(rows_.reach, rows_.row[depth], rows_.row[depth + 1 + r]));
    }
    const int shift = kListing ? path_shift(depth) : 0;
    const Vec excused = all(has_spare_ ? ~u32{0} : 0);

    u32* const nodes = stacks_[depth].words;
    const std::size_t end = stacks_[depth].size;
    const std::size_t begin = end - std::min(end, kBatchSize);
    u32* kept = nodes + begin;
    u32* child = stacks_[depth + 1].words + stacks_[depth + 1].size;
    store(all(0), word(nodes + end, kFirstRow));  // Lanes past the end get no square.

    for (u32* node = nodes + begin; node < nodes + end; node += lanes()) {
      const Vec open = load(word(node, kFirstRow));
      const Vec piece = lowest_bits(open);
      const Vec free_columns = hn::Xor(load(node), piece);

      HWY_ALIGN std::array<u32, kRoom * kMaxLanes> child_rows;
      Vec scarcest = piece;
      Vec covered = excused;
      HWY_UNROLL(8)
      for (std::size_t r = 0; r < later_rows; ++r) {
        const Vec attacked = hn::Or(piece, Rule::attacks(piece, rule[r]));
        const Vec left = hn::AndNot(attacked, load(word(node, kFirstRow + 1 + r)));
        store(left, &child_rows[r * lanes()]);
        scarcest = hn::Min(scarcest, left);
        covered = hn::Or(covered, left);
      }
      const Mask dead =
          is_zero(hn::IfThenElseZero(hn::Eq(covered, hn::Or(free_columns, excused)), scarcest));

      if constexpr (!kChildrenAreSolutions) {
        const auto order = packing(dead);
        store(packed(free_columns, order), child);
        for (std::size_t w = 0; w < kPathWords; ++w) {
          const Vec column = hn::ShiftLeftSame(bit_index(piece), shift % kPathWordBits);
          const bool here = static_cast<int>(w) == shift / kPathWordBits;
          const Vec path = hn::Or(load(word(node, 1 + w)), here ? column : all(0));
          store(packed(path, order), word(child, 1 + w));
        }
        HWY_UNROLL(8)
        for (std::size_t r = 0; r < later_rows; ++r) {
          store(packed(load(&child_rows[r * lanes()]), order), word(child, kFirstRow + r));
        }
      }
      child += kept_count(dead);

      const Vec untried = hn::Xor(open, piece);
      const Mask spent = is_zero(untried);
      const auto order = packing(spent);
      HWY_UNROLL(12)
      for (std::size_t w = 0; w <= kFirstRow + later_rows; ++w) {
        store(packed(w == kFirstRow ? untried : load(word(node, w)), order), word(kept, w));
      }
      kept += kept_count(spent);
    }

    stacks_[depth].size = kept - nodes;
    const std::size_t children = child - stacks_[depth + 1].words;
    if constexpr (kChildrenAreSolutions) {
      found_ += children;
    } else {
      stacks_[depth + 1].size = children;
    }
  }

  /// A node with one row left has a solution for each open square of that row.
  void collect(int depth) {
    const int shift = kListing ? path_shift(depth) : 0;
    Stack& stack = stacks_[depth];
    for (u32* node = stack.words; node < stack.words + stack.size; ++node) {
      u32 open = *word(node, kFirstRow);
      found_ += std::popcount(open);
      for (; kListing && open != 0; open &= open - 1) {
        const u64 path = *word(node, 1) | u64{*word(node, 2)} << kPathWordBits;
        solutions_->push_back(path | static_cast<u64>(std::countr_zero(open)) << shift);
      }
    }
    stack.size = 0;
  }

  const OpenRows& rows_;
  bool has_spare_;  ///< Whether there are more free columns than rows.
  std::vector<u64>* solutions_;
  std::array<Stack, kMaxWidth> stacks_{};
  u64 found_ = 0;
};

inline bool has_empty_row(const OpenRows& rows) {
  return std::find(rows.allowed.begin(), rows.allowed.begin() + rows.count, 0) !=
         rows.allowed.begin() + rows.count;
}

inline u64 count(const OpenRows& rows, Scratch<u32>& scratch, const Poll& poll) {
  if (has_empty_row(rows)) return 0;
  if (rows.count < 2) return rows.count == 0 ? 1 : std::popcount(rows.allowed[0]);
  if (rows.reach == queen_reach()) {
    return Frontier<OneDistance, false>(rows, scratch, nullptr).run(poll);
  }
  if (std::ranges::all_of(rows.reach, [](Sides sides) {
        return sides.left == sides.right && std::popcount(sides.left) <= 2;
      })) {
    return Frontier<TwoDistances, false>(rows, scratch, nullptr).run(poll);
  }
  return Frontier<AnyDistances, false>(rows, scratch, nullptr).run(poll);
}

inline void list(const OpenRows& rows, Scratch<u32>& scratch, const Poll& poll,
                 std::vector<u64>& solutions) {
  if (has_empty_row(rows)) return;
  if (rows.count == 0) {
    solutions.push_back(0);
  } else if (rows.reach == queen_reach()) {
    Frontier<OneDistance, true>(rows, scratch, &solutions).run(poll);
  } else {
    Frontier<AnyDistances, true>(rows, scratch, &solutions).run(poll);
  }
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
