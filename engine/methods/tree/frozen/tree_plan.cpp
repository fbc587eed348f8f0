// In tree/1, a task's number is read as digits: one picks a prefix on the cross, and each further
// digit picks the column of the most central unfilled row. Nothing but the cross is enumerated in
// advance, so planning is quick at any size. A digit that names a closed square makes an empty
// task. Plan tree/2 slices the tree of the same choices.
#include "engine/methods/tree/frozen/tree_plan.hpp"

#include <algorithm>

#include "engine/methods/tree/frozen/cross.hpp"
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

int most_central_unfilled(const RowBoard& board, std::span<const int> central_rows) {
  return *std::ranges::find_if(central_rows, [&](int row) { return !board.is_filled(row); });
}

class TreePlan final : public Plan {
 public:
  explicit TreePlan(const RowBoard& board)
      : board_(board), prefixes_(plan_cross(board)), central_rows_(central_first(board.rows())) {
    constexpr u64 kEnoughTasks = 1500;
    constexpr u64 kMostTasks = u64{1} << 40;
    constexpr int kFewestRows = 12;
    constexpr int kFewestOfRectangle = 5;
    u64 tasks = prefixes_.size();
    std::size_t longest = 0;
    for (const Prefix& prefix : prefixes_) longest = std::max(longest, prefix.pieces.size());
    int rows = board.n() - static_cast<int>(longest);
    // Digits are worth their empty tasks only where most squares are open.
    const u64 most_tasks = is_roomy() ? kMostTasks : kEnoughTasks * kernels::kMaxWidth;
    while (rows > (tasks < kEnoughTasks ? kFewestRows : brief_rows(board)) &&
           rows - (board.n() - board.rows()) > kFewestOfRectangle &&
           tasks * board.n() < most_tasks) {
      tasks *= board.n();
      ++digits_;
      --rows;
    }
    order_ = Interleaving(tasks);
    // An odd board has a small cross, so more digits, and most of its tasks are empty.
    const u64 brief_tasks = board.n() % 2 == 1 ? 128 : 8;
    describe({.name = "tree/1",
              .tasks = tasks,
              .brief_tasks = rows > brief_rows(board) ? 1 : brief_tasks});
  }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const override;

  /// Fills the task's prefix on `board` and returns its weight, or 0 for an empty task.
  int set_up(u64 task, RowBoard& board) const {
    u64 digits = order_(task);
    const Prefix& prefix = prefixes_[digits % prefixes_.size()];
    digits /= prefixes_.size();
    board = board_;
    for (const Square piece : prefix.pieces) board.fill(piece);
    for (int i = 0; i < digits_; ++i, digits /= board.n()) {
      const Square square{next_row(board), static_cast<int>(digits % board.n())};
      if (!board.is_open(square)) return 0;
      board.fill(square);
    }
    return prefix.weight;
  }

  [[nodiscard]] int next_row(const RowBoard& board) const {
    return most_central_unfilled(board, central_rows_);
  }

 private:
  [[nodiscard]] bool is_roomy() const {
    int open = 0;
    for (int row = 0; row < board_.n(); ++row) open += std::popcount(board_.open(row));
    return 2 * open > board_.rows() * board_.n();
  }

  RowBoard board_;
  std::vector<Prefix> prefixes_;
  std::vector<int> central_rows_;
  int digits_ = 0;
  Interleaving order_;
};

class TreeWorker final : public Worker {
 public:
  TreeWorker(const TreePlan& plan, const kernels::Kernels& kernels, const Poll& poll)
      : plan_(plan), kernels_(kernels), poll_(poll) {}

  Count run(u64 task) override {
    const int weight = plan_.set_up(task, board_);
    return weight == 0 ? 0 : Count{complete()} * weight;
  }

 private:
  u64 complete() { return kernels_.count(board_.open_rows(), scratch_, poll_); }

  const TreePlan& plan_;
  const kernels::Kernels& kernels_;
  const Poll& poll_;
  RowBoard board_{0};
  Scratch<u32> scratch_;
};

std::unique_ptr<Worker> TreePlan::worker(const kernels::Kernels& kernels, const Poll& poll) const {
  return std::make_unique<TreeWorker>(*this, kernels, poll);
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
    return branches_at(board.open(most_central_unfilled(board, central_rows_)));
  }

  Count count(Moves node) override {
    if (node.empty()) return 0;  // The root is a leaf only where the cross cannot be filled.
    return Count{kernels_.count(board_at(node).open_rows(), scratch_, poll_)} *
           prefixes_[node.front()].weight;
  }

 private:
  [[nodiscard]] RowBoard board_at(Moves node) const {
    RowBoard board = board_;
    for (const Square piece : prefixes_[node.front()].pieces) board.fill(piece);
    for (const u32 column : node.subspan(1)) {
      board.fill({most_central_unfilled(board, central_rows_), static_cast<int>(column)});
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

std::unique_ptr<Plan> tree_plan(const RowBoard& board) { return std::make_unique<TreePlan>(board); }

std::unique_ptr<Plan> sliced_tree_plan(const Poll& poll, const RowBoard& board) {
  const auto prefixes = std::make_shared<const std::vector<Prefix>>(plan_cross(board));
  const auto make_tree = [=](const kernels::Kernels& kernels, const Poll& own_poll) {
    return std::make_unique<PrefixTree>(board, *prefixes, kernels, own_poll);
  };
  return sliced_plan({.name = "tree/2", .bytes_per_thread = (u64{1} << 20) + 32 * prefixes->size()},
                     {.short_nodes = 3e7}, make_tree, poll);
}

}  // namespace nqueens
