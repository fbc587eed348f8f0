// In tree/1, a task's number is read as digits: one picks a prefix on the cross, and each further
// digit picks the column of the most central unfilled row. Nothing but the cross is enumerated in
// advance, so planning is quick at any size. A digit that names a closed square makes an empty
// task. Plan tree/2 slices the tree of the same choices.
#include "engine/methods/tree/frozen/tree_plan.hpp"

#include <algorithm>

#include "engine/methods/tree/frozen/cross.hpp"
#include "engine/plan/frozen/simple_plan.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"

namespace nqueens {
namespace {

/// A search of this many rows takes some milliseconds. The more rows are filled already, and the
/// more a piece attacks, the fewer squares the rest have.
int brief_rows(const RowBoard& board) {
  return std::max(14, 5 + board.n() / 2) + (board.is_for_queens() ? 0 : 3);
}

/// A rectangle need not fill its columns, so only its middle row is taken, and folded by the
/// mirror.
std::vector<Prefix> middle_row_prefixes(const RowBoard& board) {
  const bool is_mirrored =
      std::ranges::count(board.symmetries(), Symmetry{.flips_columns = true}) > 0;
  std::vector<Prefix> prefixes;
  for (Square square{board.rows() / 2, 0}; square.column < board.n(); ++square.column) {
    const int image = is_mirrored ? board.n() - 1 - square.column : square.column;
    if (board.is_open(square) && square.column <= image) {
      prefixes.push_back({{square}, square.column < image ? 2 : 1});
    }
  }
  return prefixes;
}

std::vector<Prefix> plan_cross(const RowBoard& board) {
  const int n = board.n();
  if (board.rows() < n) return middle_row_prefixes(board);
  if (n == 0) return {Prefix{}};
  std::vector<Prefix> prefixes = cross_prefixes(board, 2 - n % 2);
  // A piece given on the very centre is a whole cross by itself, with nothing to fold.
  if (n % 2 == 1 && n >= 3 && prefixes.size() == 1) prefixes = cross_prefixes(board, 3);
  return prefixes;
}

bool is_roomy(const RowBoard& board) {
  int open = 0;
  for (int row = 0; row < board.n(); ++row) open += std::popcount(board.open(row));
  return 2 * open > board.rows() * board.n();
}

/// The first move is the number of a prefix, and each later one is a column.
class PrefixTree final : public SearchTree {
 public:
  PrefixTree(const RowBoard& board, std::span<const Prefix> prefixes,
             const kernels::Kernels& kernels, const Poll& poll)
      : board_(board),
        prefixes_(prefixes),
        central_rows_(central_first(board.rows())),
        kernels_(kernels),
        poll_(poll) {}

  std::vector<Branch> branches(Moves node) override {
    if (node.empty()) {
      const Interleaving order(prefixes_.size());
      std::vector<Branch> all(prefixes_.size());
      for (u64 i = 0; i < all.size(); ++i) all[i].move = static_cast<u32>(order(i));
      return all;
    }
    const RowBoard board = board_at(node);
    if (board.unfilled_rows() == 0 || board.is_stuck()) return {};
    return branches_at(board.open(next_row(board)));
  }

  Count count(Moves node) override {
    if (node.empty()) return 0;  // The root is a leaf only where the cross cannot be filled.
    return completions(board_at(node)) * prefixes_[node.front()].weight;
  }

  /// A task of tree/1, whose number has this many `digits` after its prefix.
  Count count_task(u64 task, int digits) {
    const auto prefix = static_cast<u32>(task % prefixes_.size());
    RowBoard board = board_at({&prefix, 1});
    for (task /= prefixes_.size(); digits > 0; --digits, task /= board.n()) {
      const Square square{next_row(board), static_cast<int>(task % board.n())};
      if (!board.is_open(square)) return 0;
      board.fill(square);
    }
    return completions(board) * prefixes_[prefix].weight;
  }

 private:
  Count completions(const RowBoard& board) {
    return kernels_.count(board.open_rows(), scratch_, poll_);
  }

  [[nodiscard]] int next_row(const RowBoard& board) const {
    return *std::ranges::find_if(central_rows_, [&](int row) { return !board.is_filled(row); });
  }

  [[nodiscard]] RowBoard board_at(Moves node) const {
    RowBoard board = board_;
    for (const Square piece : prefixes_[node.front()].pieces) board.fill(piece);
    for (const u32 column : node.subspan(1)) {
      board.fill({next_row(board), static_cast<int>(column)});
    }
    return board;
  }

  RowBoard board_;
  std::span<const Prefix> prefixes_;
  std::vector<int> central_rows_;
  const kernels::Kernels& kernels_;
  const Poll& poll_;
  Scratch<u32> scratch_;
};

}  // namespace

std::unique_ptr<Plan> tree_plan(const RowBoard& board) {
  constexpr u64 kEnoughTasks = 1500;
  constexpr u64 kMostTasks = u64{1} << 40;
  constexpr int kFewestRows = 12;
  constexpr int kFewestOfRectangle = 5;
  const auto prefixes = std::make_shared<const std::vector<Prefix>>(plan_cross(board));
  u64 tasks = prefixes->size();
  std::size_t longest = 0;
  for (const Prefix& prefix : *prefixes) longest = std::max(longest, prefix.pieces.size());
  int rows = board.n() - static_cast<int>(longest);
  int digits = 0;
  // Digits are worth their empty tasks only where most squares are open.
  const u64 most_tasks = is_roomy(board) ? kMostTasks : kEnoughTasks * kernels::kMaxWidth;
  while (rows > (tasks < kEnoughTasks ? kFewestRows : brief_rows(board)) &&
         rows - (board.n() - board.rows()) > kFewestOfRectangle && tasks * board.n() < most_tasks) {
    tasks *= board.n();
    ++digits;
    --rows;
  }
  // An odd board has a small cross, so more digits, and most of its tasks are empty.
  const u64 brief_tasks = board.n() % 2 == 1 ? 128 : 8;
  const Plan::Facts facts{
      .name = "tree/1", .tasks = tasks, .brief_tasks = rows > brief_rows(board) ? 1 : brief_tasks};
  return simple_plan(facts, [=](const kernels::Kernels& kernels, const Poll& poll) {
    return [digits, tree = PrefixTree(board, *prefixes, kernels, poll)](u64 task) mutable {
      return tree.count_task(task, digits);
    };
  });
}

std::unique_ptr<Plan> sliced_tree_plan(const Poll& poll, const RowBoard& board) {
  const auto prefixes = std::make_shared<const std::vector<Prefix>>(plan_cross(board));
  const auto make_tree = [=](const kernels::Kernels& kernels, const Poll& own_poll) {
    return std::make_unique<PrefixTree>(board, *prefixes, kernels, own_poll);
  };
  return sliced_plan({.name = "tree/2", .bytes_per_thread = (u64{1} << 20) + 32 * prefixes->size()},
                     {.short_nodes = 3e7}, make_tree, poll);
}

}  // namespace nqueens
