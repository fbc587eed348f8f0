// The frontier kernel in its plain form: rows from the top, three masks of attacks, no pruning.
//
// It visits exactly the nodes of textbook backtracking. The benchmark's `vector` score is the speed
// of this loop, so a change to it calls for a new version of the workload.
#if defined(NQUEENS_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_WALK_INL
#undef NQUEENS_WALK_INL
#else
#define NQUEENS_WALK_INL
#endif

#include <algorithm>

#include "kernels/frontier/batches.hpp"
#include "kernels/frontier/frontier.hpp"
#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

class PlainFrontier {
 public:
  static constexpr std::size_t kBatchSize = 256;

  PlainFrontier(int n, PlainNode root, int depths, Scratch<u32>& scratch) : board_(low_bits(n)) {
    scratch.resize(std::max(scratch.size(), (depths + 1) * kStackWords));
    words_ = scratch.data();
    words_[kColumns] = root.columns;
    words_[kDiagonals] = root.diagonals;
    words_[kAntidiagonals] = root.antidiagonals;
    words_[kOpen] = board_ & ~(root.columns | root.diagonals | root.antidiagonals);
    sizes_[0] = words_[kOpen] != 0 ? 1 : 0;
  }

  [[nodiscard]] std::size_t size(int depth) const { return sizes_[depth]; }
  [[nodiscard]] const NodesByDepth& nodes() const { return nodes_; }

  /// Every node on a stack has an open square, so each one taken makes one child.
  HWY_NOINLINE void step(int depth) {
    u32* const stack = words_ + depth * kStackWords;
    const std::size_t end = sizes_[depth];
    const std::size_t begin = end - std::min(end, kBatchSize);
    const Vec board = all(board_);
    u32* kept = stack + begin;
    u32* child = stack + kStackWords + sizes_[depth + 1];
    store(all(0), stack + kOpen + end);
    for (const u32* node = stack + begin; node < stack + end; node += lanes()) {
      const Vec columns = load(node + kColumns);
      const Vec diagonals = load(node + kDiagonals);
      const Vec antidiagonals = load(node + kAntidiagonals);
      const Vec open = load(node + kOpen);
      const Vec queen = lowest_bits(open);

      const Vec down = hn::Or(columns, queen);
      const Vec right = hn::ShiftLeft<1>(hn::Or(diagonals, queen));
      const Vec left = hn::ShiftRight<1>(hn::Or(antidiagonals, queen));
      const Vec next_open = hn::AndNot(hn::Or(down, hn::Or(right, left)), board);
      child = push(child, down, right, left, hn::IfThenZeroElse(is_zero(queen), next_open));
      kept = push(kept, columns, diagonals, antidiagonals, hn::Xor(open, queen));
    }
    nodes_[depth] += end - begin;
    sizes_[depth] = kept - stack;
    sizes_[depth + 1] = child - (stack + kStackWords);
  }

 private:
  static constexpr std::size_t kRoom = stack_room(kBatchSize);
  static constexpr std::size_t kColumns = 0;
  static constexpr std::size_t kDiagonals = kRoom;
  static constexpr std::size_t kAntidiagonals = 2 * kRoom;
  static constexpr std::size_t kOpen = 3 * kRoom;
  static constexpr std::size_t kStackWords = 4 * kRoom;

  /// Stores the nodes that have an open square, and returns the new top.
  static HWY_INLINE u32* push(u32* top, Vec columns, Vec diagonals, Vec antidiagonals, Vec open) {
    const Mask closed = is_zero(open);
    const auto order = packing(closed);
    store(packed(columns, order), top + kColumns);
    store(packed(diagonals, order), top + kDiagonals);
    store(packed(antidiagonals, order), top + kAntidiagonals);
    store(packed(open, order), top + kOpen);
    return top + kept_count(closed);
  }

  u32 board_;
  u32* words_ = nullptr;
  std::array<std::size_t, kMaxWidth + 1> sizes_{};
  NodesByDepth nodes_{};
};

inline NodesByDepth walk(int n, PlainNode root, Scratch<u32>& scratch, const Poll& poll) {
  const int depths = n - std::popcount(root.columns);
  PlainFrontier frontier(n, root, depths, scratch);
  drain(frontier, depths, poll);
  return frontier.nodes();
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
