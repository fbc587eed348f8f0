// Such a solution is a union of orbits of squares, so the search places a whole orbit at a time.
#include "engine/methods/turn/frozen/fixed_plan.hpp"

#include <algorithm>

#include "engine/base/pacer.hpp"
#include "engine/plan/frozen/simple_plan.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"

namespace nqueens {
namespace {

using Rows = std::array<u32, kernels::kMaxWidth>;

class OrbitSearch {
 public:
  OrbitSearch(const RowBoard& board, Symmetry symmetry)
      : n_(board.n()), order_(central_first(n_)), orbits_(static_cast<std::size_t>(n_) * n_) {
    for (int row = 0; row < n_; ++row) {
      for (int column = 0; column < n_; ++column) add_orbit(board, symmetry, {row, column});
    }
  }

  struct Node {
    Rows open{};
    u32 filled = 0;
  };

  /// Each move gives the column of the next unfilled row.
  [[nodiscard]] Node after_moves(std::span<const u32> columns) const {
    Node node{usable_};
    for (const u32 column : columns) {
      const Orbit& orbit = orbits_[order_[next_place(0, node.filled)] * n_ + column];
      node = {after(node.open, orbit), node.filled | orbit.rows};
    }
    return node;
  }

  [[nodiscard]] u32 next_columns(const Node& node) const {
    return node.filled == low_bits(n_) ? 0 : node.open[order_[next_place(0, node.filled)]];
  }

  Count count(const Node& node, Pacer& pacer) const {
    return extend(node.open, node.filled, 0, pacer);
  }

  /// Each base-n digit of `task` gives the column of the next unfilled row.
  Count count(u64 task, int digits, Pacer& pacer) const {
    Rows open = usable_;
    u32 filled = 0;
    for (; digits > 0 && filled != low_bits(n_); --digits, task /= n_) {
      const int row = order_[next_place(0, filled)];
      const auto column = static_cast<int>(task % n_);
      if (!has_bit(open[row], column)) return 0;
      const Orbit& orbit = orbits_[row * n_ + column];
      open = after(open, orbit);
      filled |= orbit.rows;
    }
    return task == 0 ? extend(open, filled, 0, pacer) : 0;
  }

  void list(Pacer& pacer, const ColumnsVisit& visit) const { list(usable_, 0, pacer, visit); }

 private:
  struct Orbit {
    Rows leaves_open{};
    u32 rows = 0;
  };

  void add_orbit(RowBoard board, Symmetry symmetry, Square first) {
    Orbit& orbit = orbits_[first.row * n_ + first.column];
    for (Square square = first; orbit.rows == 0 || square != first;
         square = symmetry.image(square, n_)) {
      if (!board.is_open(square)) return;
      board.require(square);
      orbit.rows |= bit_at(square.row);
    }
    for (int row = 0; row < n_; ++row) orbit.leaves_open[row] = board.open(row);
    usable_[first.row] |= bit_at(first.column);
  }

  static Rows after(const Rows& open, const Orbit& orbit) {
    Rows left;
    for (std::size_t row = 0; row < left.size(); ++row) {
      left[row] = open[row] & orbit.leaves_open[row];
    }
    return left;
  }

  [[nodiscard]] int next_place(int place, u32 filled) const {
    while (has_bit(filled, order_[place])) ++place;
    return place;
  }

  u64 extend(const Rows& open, u32 filled, int place, Pacer& pacer) const {
    if (filled == low_bits(n_)) return 1;
    pacer.step();
    place = next_place(place, filled);
    const int row = order_[place];
    u64 found = 0;
    for (u32 squares = open[row]; squares != 0; squares &= squares - 1) {
      const Orbit& orbit = orbits_[row * n_ + std::countr_zero(squares)];
      found += extend(after(open, orbit), filled | orbit.rows, place + 1, pacer);
    }
    return found;
  }

  /// Fills the top row first, to keep the order. A filled row has only its own piece left open.
  bool list(const Rows& open, u32 filled, Pacer& pacer, const ColumnsVisit& visit) const {
    pacer.step();
    if (std::find(open.begin(), open.begin() + n_, 0) != open.begin() + n_) return true;
    if (filled == low_bits(n_)) {
      std::vector<int> columns(n_);
      for (int row = 0; row < n_; ++row) columns[row] = std::countr_zero(open[row]);
      return visit(columns);
    }
    const int row = std::countr_one(filled);
    for (u32 squares = open[row]; squares != 0; squares &= squares - 1) {
      const Orbit& orbit = orbits_[row * n_ + std::countr_zero(squares)];
      if (!list(after(open, orbit), filled | orbit.rows, pacer, visit)) return false;
    }
    return true;
  }

  int n_;
  std::vector<int> order_;
  std::vector<Orbit> orbits_;  ///< By square.
  Rows usable_{};              ///< Squares whose orbit is open and at peace.
};

class OrbitTree final : public SearchTree {
 public:
  OrbitTree(const OrbitSearch& search, const Poll& poll) : search_(search), pacer_(poll) {}

  std::vector<Branch> branches(Moves node) override {
    return branches_at(search_.next_columns(search_.after_moves(node)));
  }
  Count count(Moves node) override { return search_.count(search_.after_moves(node), pacer_); }

 private:
  const OrbitSearch& search_;
  Pacer pacer_;
};

}  // namespace

std::unique_ptr<Plan> fixed_plan(const RowBoard& board, Symmetry symmetry) {
  const auto search = std::make_shared<const OrbitSearch>(board, symmetry);
  const int digits = board.n() / 8;
  u64 tasks = 1;
  for (int i = 0; i < digits; ++i) tasks *= board.n();
  return simple_plan({.name = "fixed/1", .tasks = tasks, .brief_tasks = 16},
                     [=](const auto& /*kernels*/, const Poll& poll) {
                       return [=, pacer = Pacer(poll)](u64 task) mutable {
                         return search->count(task, digits, pacer);
                       };
                     });
}

std::unique_ptr<Plan> sliced_fixed_plan(const RowBoard& board, Symmetry symmetry,
                                        const Poll& poll) {
  const auto search = std::make_shared<const OrbitSearch>(board, symmetry);
  const auto make_tree = [search](const kernels::Kernels& /*kernels*/, const Poll& own_poll) {
    return std::make_unique<OrbitTree>(*search, own_poll);
  };
  return sliced_plan({.name = "fixed/2"}, {.short_nodes = 2e6}, make_tree, poll);
}

void list_fixed(const RowBoard& board, Symmetry symmetry, const Poll& poll,
                const ColumnsVisit& visit) {
  Pacer pacer(poll);
  OrbitSearch(board, symmetry).list(pacer, visit);
}

}  // namespace nqueens
