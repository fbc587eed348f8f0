// Some queen must cover the first uncovered square, so the search tries each in turn, and bars
// those already tried: every set is then found exactly once. A task of domination/1 is the choice
// of the first two queens.
#include "engine/methods/domination/frozen/domination.hpp"

#include <algorithm>

#include "engine/base/pacer.hpp"
#include "engine/board/square_set.hpp"
#include "engine/plan/frozen/simple_plan.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"

namespace nqueens {
namespace {

constexpr int kWidestBoard = 16;
using Set = SquareSet<kWidestBoard * kWidestBoard / 64>;

class Domination {
 public:
  struct State {
    Set uncovered;
    Set allowed;
    Set queens;
    int left = 0;
  };

  explicit Domination(const Puzzle& puzzle)
      : is_independent_(puzzle.problem().goal == Goal::kIndependentDomination) {
    check_width(puzzle, kWidestBoard, "domination");
    const int n = puzzle.n();
    for (int number = 0; number < n * n; ++number) squares_.push_back({number / n, number % n});
    // Edge squares have the fewest coverers, so they are dealt with first.
    std::ranges::sort(squares_, {}, [n](Square square) {
      return std::pair(-std::max(off_centre(square.row, n), off_centre(square.column, n)), square);
    });
    covers_.resize(squares_.size());
    root_.left = puzzle.pieces();
    for (int a = 0; a < n * n; ++a) {
      root_.uncovered.add(a);
      for (int b = 0; b < n * n; ++b) {
        if (a == b || puzzle.rules().attacks(squares_[a], squares_[b])) covers_[a].add(b);
      }
    }
    root_.allowed = root_.uncovered;
    add_tasks(root_, 2);
  }

  [[nodiscard]] const std::vector<State>& tasks() const { return tasks_; }

  /// A move is the place of a state among these.
  [[nodiscard]] std::vector<State> children(const State& state) const {
    std::vector<State> found;
    if (state.left == 0 || state.uncovered.empty()) return found;
    std::ignore = for_each_child(state, [&](const State& child) {
      found.push_back(child);
      return true;
    });
    return found;
  }

  [[nodiscard]] State after(SearchTree::Moves moves) const {
    State state = root_;
    for (const u32 move : moves) state = children(state)[move];
    return state;
  }

  bool list(const State& state, const Visit& visit, Pacer& pacer) const {
    if (state.uncovered.empty()) {
      std::vector<Square> queens;
      for (Set left = state.queens; !left.empty();) queens.push_back(squares_[left.take_first()]);
      std::ranges::sort(queens);
      return visit(queens, {});
    }
    pacer.step();
    return state.left == 0 ||
           for_each_child(state, [&](const State& child) { return list(child, visit, pacer); });
  }

 private:
  /// Calls `use` with each way to cover the first uncovered square, until it returns false. A last
  /// queen must cover all the others too.
  template <class Use>
  [[nodiscard]] bool for_each_child(State state, Use use) const {
    Set rest = state.uncovered;
    Set options = state.allowed & covers_[rest.take_first()];
    while (state.left == 1 && !options.empty() && !rest.empty()) {
      options = options & covers_[rest.take_first()];
    }
    while (!options.empty()) {
      const int queen = options.take_first();
      state.allowed.remove(queen);
      State child{state.uncovered - covers_[queen],
                  is_independent_ ? state.allowed - covers_[queen] : state.allowed, state.queens,
                  state.left - 1};
      child.queens.add(queen);
      if (!use(child)) return false;
    }
    return true;
  }

  void add_tasks(const State& state, int depth) {
    if (depth == 0 || state.left == 0 || state.uncovered.empty()) {
      tasks_.push_back(state);
      return;
    }
    for (const State& child : children(state)) add_tasks(child, depth - 1);
  }

  bool is_independent_;
  std::vector<Square> squares_;
  std::vector<Set> covers_;
  State root_;
  std::vector<State> tasks_;
};

class DominationTree final : public SearchTree {
 public:
  DominationTree(const Domination& search, const std::vector<Symmetry>& group, int n,
                 const Poll& poll)
      : search_(search), group_(group), n_(n), pacer_(poll) {}

  std::vector<Branch> branches(Moves node) override {
    std::vector<Branch> all(search_.children(search_.after(node)).size());
    for (u32 move = 0; move < all.size(); ++move) all[move].move = move;
    return all;
  }

  Count count(Moves node) override { return count(search_.after(node)); }

  Count count(const Domination::State& state) {
    Count sum = 0;
    const Visit add = [&](const std::vector<Square>& queens, const auto& /*pawns*/) {
      sum += fixing_symmetries(group_, n_, queens);
      return true;
    };
    search_.list(state, add, pacer_);
    return sum;
  }

 private:
  const Domination& search_;
  const std::vector<Symmetry>& group_;
  int n_;
  Pacer pacer_;
};

}  // namespace

std::unique_ptr<Plan> domination_plan(const Puzzle& puzzle, bool unique) {
  const auto search = std::make_shared<const Domination>(puzzle);
  const std::vector<Symmetry> group = group_for(puzzle, unique);
  const Plan::Facts facts{.name = "domination/1",
                          .tasks = search->tasks().size(),
                          .brief_tasks = 16,
                          .divisor = group.size()};
  return simple_plan(facts, [=, n = puzzle.n()](const auto& /*kernels*/, const Poll& poll) {
    return [&search, tree = DominationTree(*search, group, n, poll)](u64 task) mutable {
      return tree.count(search->tasks()[task]);
    };
  });
}

std::unique_ptr<Plan> sliced_domination_plan(const Puzzle& puzzle, bool unique, const Poll& poll) {
  const auto search = std::make_shared<const Domination>(puzzle);
  const std::vector<Symmetry> group = group_for(puzzle, unique);
  const auto make_tree = [=, n = puzzle.n()](const kernels::Kernels& /*kernels*/,
                                             const Poll& own_poll) {
    return std::make_unique<DominationTree>(*search, group, n, own_poll);
  };
  return sliced_plan({.name = "domination/2", .divisor = group.size()}, {.short_nodes = 2e6},
                     make_tree, poll);
}

Listing domination_listing(const Puzzle& puzzle) {
  const auto search = std::make_shared<const Domination>(puzzle);
  return {search->tasks().size(), [search](const Poll& poll) {
            return [search, pacer = Pacer(poll)](u64 task, const Visit& visit) mutable {
              return search->list(search->tasks()[task], visit, pacer);
            };
          }};
}

}  // namespace nqueens
