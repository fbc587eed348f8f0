// The attack graph as sets of squares, and the tasks of plan graph/1 and the branches of graph/2.
//
// This file is frozen, as is attack_graph.cpp. Journals record the sums of the tasks by number, and
// the list depends on the order of the squares, on kEnoughTasks, and on `is_hopeless`, since a
// state that it rules out gets no number. A better bound belongs in graph_search.cpp, which may be
// tuned freely. Different tasks need a new plan name.
#pragma once

#include <algorithm>

#include "engine/methods/graph/frozen/attack_graph.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"

namespace nqueens {

inline constexpr auto kOrderOfGraphTasks = AttackGraph::Order::kAlongLines;

/// A node costs more on a board of more squares. The memo can make a vast tree a matter of seconds,
/// which a million records would outlast.
inline Slicing graph_slicing(const Puzzle& puzzle) {
  const double side = std::max(puzzle.n(), 1);
  const double squares = side * side * (puzzle.is_cube() ? side : 1);
  return {.short_nodes = 6e7 / squares, .most_units = u64{1} << 16};
}

/// Under a symmetry, taking a square takes its whole orbit.
template <class Set>
class SetGraph {
 public:
  struct State {
    Set open;
    int needed = 0;
    Set taken{};
  };

  SetGraph(const Puzzle& puzzle, const AttackGraph& graph, Symmetry symmetry)
      : squares_(graph.squares),
        given_(puzzle.problem().placed),
        attacked_(graph.size()),
        orbits_(graph.size()),
        closes_(graph.size()),
        is_plain_(symmetry == kIdentity) {
    for (int v = 0; v < graph.size(); ++v) {
      for (int other = 0; other < graph.size(); ++other) {
        if (graph.attacks[v][other]) attacked_[v].add(other);
      }
    }
    for (const auto& cliques : graph.partitions) {
      std::vector<Set>& mates = clique_of_.emplace_back(graph.size());
      for (const AttackGraph::Clique& clique : cliques) {
        Set members;
        for (const int v : clique) members.add(v);
        for (const int v : clique) mates[v] = members;
      }
    }
    root_.needed = puzzle.pieces() - static_cast<int>(given_.size());
    for (int v = 0; v < graph.size(); ++v) {
      if (add_orbit(v, symmetry, puzzle.n())) root_.open.add(v);
      largest_orbit_ = std::max(largest_orbit_, orbits_[v].size());
    }
    plan_tasks(root_);
  }

  [[nodiscard]] const std::vector<State>& tasks() const { return tasks_; }
  [[nodiscard]] bool is_plain() const { return is_plain_; }

  [[nodiscard]] State taking(const State& state, int v) const {
    return {state.open - closes_[v], state.needed - (is_plain_ ? 1 : orbits_[v].size()),
            state.taken | orbits_[v]};
  }
  void skip(State& state, int v) const { state.open = state.open - orbits_[v]; }

  /// A move skips the open squares before a square. It takes that one, unless it has kOnlySkips.
  [[nodiscard]] State after(SearchTree::Moves moves) const {
    State state = root_;
    for (const u32 move : moves) {
      const auto v = static_cast<int>(move & ~kOnlySkips);
      while (state.open.first() != v) skip(state, state.open.first());
      if ((move & kOnlySkips) == 0) state = taking(state, v);
    }
    return state;
  }

  /// A branch weighs as much as the ways to choose its pieces, if they did not attack each other.
  /// After the first few, one branch stands for all the rest.
  [[nodiscard]] std::vector<SearchTree::Branch> branches(State state) const {
    constexpr std::size_t kMostBranches = 32;
    const int most = state.open.size();
    std::vector<SearchTree::Branch> found;
    double total = 0;
    while (state.needed > 1 && !is_hopeless(state)) {
      const int v = state.open.first();
      if (found.size() == kMostBranches) {
        const double rest = share_of_choices(state, most);
        found.push_back({static_cast<u32>(v) | kOnlySkips, total * rest / (1 - rest)});
        break;
      }
      if (const State child = taking(state, v); !is_hopeless(child)) {
        found.push_back({static_cast<u32>(v), share_of_choices(child, most)});
        total += found.back().weight;
      }
      skip(state, v);
    }
    return found;
  }

  /// Whether the open squares fit in fewer cliques than there are pieces to place.
  [[nodiscard]] bool is_hopeless(const State& state) const {
    if (state.needed < 0) return true;
    for (const std::vector<Set>& mates : clique_of_) {
      int room = 0;
      for (Set left = state.open; room < state.needed && !left.empty(); ++room) {
        left = left - mates[left.first()];
      }
      if (room < state.needed) return true;
    }
    return greedy_room(state) < state.needed;
  }

  [[nodiscard]] std::vector<Square> pieces(Set taken) const {
    std::vector<Square> all = given_;
    while (!taken.empty()) all.push_back(squares_[taken.take_first()]);
    std::ranges::sort(all);
    return all;
  }

 private:
  static constexpr u32 kOnlySkips = u32{1} << 31;

  /// The ways to choose the state's pieces, as a share of those among `most` open squares.
  [[nodiscard]] double share_of_choices(const State& state, int most) const {
    constexpr double kLeast = 1e-100;
    const int open = state.open.size();
    double share = 1;
    for (int i = 0; i < state.needed; i += largest_orbit_) {
      share = std::max(share * (open - i) / (most - i), kLeast);
    }
    return share;
  }

  /// Returns whether the orbit is at peace with itself.
  bool add_orbit(int first, Symmetry symmetry, int n) {
    Set attacked;
    for (int v = first; !orbits_[first].has(v);) {
      orbits_[first].add(v);
      attacked = attacked | attacked_[v];
      v = static_cast<int>(std::ranges::find(squares_, symmetry.image(squares_[v], n)) -
                           squares_.begin());
    }
    closes_[first] = attacked | orbits_[first];
    return (attacked & orbits_[first]).empty();
  }

  /// Cuts the open squares themselves into cliques, up to as many as are needed.
  [[nodiscard]] int greedy_room(const State& state) const {
    int room = 0;
    for (Set left = state.open; room < state.needed && !left.empty(); ++room) {
      for (Set joiners = left; !joiners.empty();) {
        const int v = joiners.first();
        left.remove(v);
        joiners = joiners & attacked_[v];
      }
    }
    return room;
  }

  /// Replaces every task by its children, which keeps them in order, until there are enough.
  void plan_tasks(const State& root) {
    constexpr std::size_t kEnoughTasks = 256;
    if (!is_hopeless(root)) tasks_ = {root};
    for (int depth = 0; depth + 2 < root.needed && tasks_.size() < kEnoughTasks; ++depth) {
      std::vector<State> children;
      for (State state : tasks_) {
        if (state.needed == 0) children.push_back(state);
        while (state.needed > 0 && !is_hopeless(state)) {
          const int v = state.open.first();
          if (const State child = taking(state, v); !is_hopeless(child)) children.push_back(child);
          skip(state, v);
        }
      }
      tasks_ = std::move(children);
    }
  }

  std::vector<Square> squares_;
  std::vector<Square> given_;
  std::vector<Set> attacked_;
  std::vector<Set> orbits_;
  std::vector<Set> closes_;
  std::vector<std::vector<Set>> clique_of_;  ///< By partition, then square.
  bool is_plain_;
  int largest_orbit_ = 1;
  State root_{};
  std::vector<State> tasks_;
};

}  // namespace nqueens
