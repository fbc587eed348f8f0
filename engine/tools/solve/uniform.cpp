// Think of the search tree as laid out on a line. A node has a stretch as long as a bound on its
// solutions, each of its children lies at the start of an equal share of that, and a solution is 1
// long. Points fall on the line at random, as a Poisson process, and each one that hits a solution
// draws it. The search enters only the nodes that a point hits, and those are few.
//
// All is done in whole numbers, so that a seed gives the same sample on any machine.
#include "engine/tools/solve/uniform.hpp"

#include <algorithm>
#include <random>

#include "engine/base/pacer.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

/// A length on the line, with 64 bits after the point. The whole line is at most 20! long.
using Length = Count;
constexpr Length length_of(u64 whole) { return Length{whole} << 64; }

/// Von Neumann's method: a fraction is kept if it starts a falling run of odd length.
Length exponential(std::mt19937_64& random) {
  for (u64 whole = 0;; ++whole) {
    const u64 fraction = random();
    bool is_odd = true;
    for (u64 last = fraction, next = random(); next < last; last = next, next = random()) {
      is_odd = !is_odd;
    }
    if (is_odd) return length_of(whole) + fraction;
  }
}

/// The unfilled rows, with their open squares.
struct SampledNode {
  int size = 0;
  std::array<u8, kMaxUniformSize> row{};
  std::array<u32, kMaxUniformSize> open{};
  int tightest = 0;  ///< The place of the row to branch on.
  u64 bound = 1;

  /// From the tightest row up, each has at most its open squares to choose from, and at most the
  /// columns that those before it have left. So no child's bound is over its equal share of this
  /// one.
  void find_bound() {
    std::array<u8, kMaxUniformSize + 1> rows_with{};
    int least = kMaxUniformSize + 1;
    for (int i = 0; i < size; ++i) {
      const int squares = std::popcount(open[i]);
      ++rows_with[squares];
      if (squares < least) tightest = i;
      least = std::min(least, squares);
    }
    bound = 1;
    for (int squares = least, columns = size; columns > 0 && bound != 0; ++squares) {
      for (int i = 0; i < rows_with[squares]; ++i) bound *= std::min(squares, columns--);
    }
  }

  [[nodiscard]] SampledNode child(int column) const {
    SampledNode next;
    const u32 queen = bit_at(column);
    for (int i = 0; i < size; ++i) {
      if (i == tightest) continue;
      const int gap = std::abs(row[i] - row[tightest]);
      next.row[next.size] = row[i];
      next.open[next.size++] = open[i] & ~(queen | queen << gap | queen >> gap);
    }
    next.find_bound();
    return next;
  }
};

/// A part of the tree, which has points of its own.
struct Subtree {
  SampledNode node;
  std::vector<int> columns;
};

class Rain {
 public:
  /// The points are on average 2 to the power of `log_gap` apart.
  Rain(int log_gap, std::seed_seq& seed, const Poll& poll)
      : log_gap_(log_gap), random_(seed), pacer_(poll) {}

  std::vector<std::vector<int>> fall_on(const Subtree& tree) {
    columns_ = tree.columns;
    ahead_ = gap();
    pass(tree.node, tree.node.bound);
    return std::move(drawn_);
  }

 private:
  Length gap() {
    const Length unit = exponential(random_);
    return log_gap_ >= 0 ? unit << log_gap_ : unit >> -log_gap_;
  }

  /// Moves over a stretch that starts with the node's own.
  void pass(const SampledNode& node, u64 stretch) {
    pacer_.step();
    if (node.size == 0) {
      for (; ahead_ < length_of(1); ahead_ += gap()) drawn_.push_back(columns_);
      ahead_ -= length_of(1);
    } else if (node.bound != 0) {
      const u64 share = node.bound / std::popcount(node.open[node.tightest]);
      for (u32 open = node.open[node.tightest]; open != 0; open &= open - 1) {
        if (ahead_ >= length_of(share)) {
          ahead_ -= length_of(share);
          continue;
        }
        columns_[node.row[node.tightest]] = std::countr_zero(open);
        pass(node.child(std::countr_zero(open)), share);
      }
    }
    // Points in the rest hit nothing, and what lies beyond them does not depend on them.
    const Length rest = length_of(stretch - node.bound);
    ahead_ = ahead_ < rest ? gap() : ahead_ - rest;
  }

  int log_gap_;
  std::mt19937_64 random_;
  Pacer pacer_;
  Length ahead_ = 0;  ///< To the next point.
  std::vector<int> columns_;
  std::vector<std::vector<int>> drawn_;
};

void add_subtrees(const Subtree& tree, int depth, std::vector<Subtree>& trees) {
  const SampledNode& node = tree.node;
  if (depth == 0 || node.size == 0) trees.push_back(tree);
  if (depth == 0 || node.size == 0) return;
  for (u32 open = node.open[node.tightest]; open != 0; open &= open - 1) {
    Subtree child{node.child(std::countr_zero(open)), tree.columns};
    child.columns[node.row[node.tightest]] = std::countr_zero(open);
    add_subtrees(child, depth - 1, trees);
  }
}

}  // namespace

std::vector<std::vector<int>> uniform_sample(const RowBoard& board, Count solutions, u64 size,
                                             u64 seed, Session& session) {
  constexpr int kSharedDepth = 2;
  Subtree root{{board.n()}, std::vector<int>(board.n())};
  for (int row = 0; row < board.n(); ++row) {
    root.node.row[row] = row;
    root.node.open[row] = board.open(row);
  }
  root.node.find_bound();
  std::vector<Subtree> trees;
  add_subtrees(root, kSharedDepth, trees);

  // Each shower should draw at least the number that are lacking, and a few more.
  std::vector<std::vector<int>> drawn;
  for (u32 shower = 0; drawn.size() < size; ++shower) {
    const u64 wanted = size - drawn.size() + 2;
    const auto scaled_gap = static_cast<u64>(std::min<Count>((solutions << 32) / wanted, ~u64{0}));
    const int log_gap = static_cast<int>(std::bit_width(scaled_gap)) - 1 - 32;
    std::vector<std::vector<std::vector<int>>> by_tree(trees.size());
    session.begin_stage(static_cast<double>(trees.size()));
    session.for_each_index(trees.size(), [&](std::size_t i) {
      std::seed_seq own{static_cast<u32>(seed), static_cast<u32>(seed >> 32), shower,
                        static_cast<u32>(i)};
      by_tree[i] = Rain(log_gap, own, session.poll()).fall_on(trees[i]);
      session.advance(1);
    });
    for (auto& some : by_tree) std::ranges::move(some, std::back_inserter(drawn));
  }
  std::mt19937_64 random(seed);
  for (u64 i = 0; i < size; ++i) std::swap(drawn[i], drawn[i + random() % (drawn.size() - i)]);
  drawn.resize(size);
  return drawn;
}

}  // namespace nqueens
