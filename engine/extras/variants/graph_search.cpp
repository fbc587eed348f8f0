// Counts and lists the independent sets of an attack graph that have a given size.
//
// The search takes or skips the first open square. What can follow depends only on the open squares
// and on how many pieces are still needed, so results are remembered by those two: for pieces of
// short reach that makes it a row-by-row dynamic program. Clique partitions cut off the states that
// cannot hold enough pieces.
#include <algorithm>
#include <utility>

#include "engine/core/fail.hpp"
#include "engine/core/plan/pacer.hpp"
#include "engine/core/plan/simple_plan.hpp"
#include "engine/extras/variants/attack_graph.hpp"
#include "engine/extras/variants/square_set.hpp"
#include "engine/extras/variants/variant.hpp"

namespace nqueens {
namespace {

constexpr u64 kMemoBytes = u64{96} << 20;

/// The graph as sets. Under a symmetry, taking a square takes its whole orbit.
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
    State root{.open = {}, .needed = puzzle.pieces() - static_cast<int>(given_.size())};
    for (int v = 0; v < graph.size(); ++v) {
      if (add_orbit(v, symmetry, puzzle.n())) root.open.add(v);
    }
    plan_tasks(root);
  }

  [[nodiscard]] const std::vector<State>& tasks() const { return tasks_; }
  [[nodiscard]] bool is_plain() const { return is_plain_; }

  [[nodiscard]] State taking(const State& state, int v) const {
    return {state.open - closes_[v], state.needed - (is_plain_ ? 1 : orbits_[v].size()),
            state.taken | orbits_[v]};
  }
  void skip(State& state, int v) const { state.open = state.open - orbits_[v]; }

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
  std::vector<State> tasks_;
};

/// Remembers what fits in a bounded table, and grows to that bound only if the search does.
template <class Set>
class Memo {
 public:
  struct Entry {
    Count ways = 0;
    Set open;
    int needed = 0;
  };

  [[nodiscard]] std::optional<Count> find(const Set& open, int needed) const {
    const std::size_t home = place(open, needed);
    for (const Entry* entry : {&entries_[home], &entries_[home ^ 1]}) {
      if (entry->needed == needed && entry->open == open) return entry->ways;
    }
    return std::nullopt;
  }

  void remember(const Entry& entry) {
    if (++stored_ > entries_.size() / 2 && 2 * entries_.size() * sizeof(Entry) <= kMemoBytes) {
      for (const Entry& old : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
        if (old.needed != 0) store(old);
      }
    }
    store(entry);
  }

 private:
  [[nodiscard]] std::size_t place(const Set& open, int needed) const {
    return open.hash(static_cast<u64>(needed) << 40) & (entries_.size() - 1);
  }

  /// Of two places, it takes the one whose entry needs fewer pieces, and so cost less to find.
  void store(const Entry& entry) {
    const std::size_t home = place(entry.open, entry.needed);
    entries_[entries_[home].needed <= entries_[home ^ 1].needed ? home : home ^ 1] = entry;
  }

  std::vector<Entry> entries_ = std::vector<Entry>(1024);
  std::size_t stored_ = 0;
};

template <class Set>
class GraphSearch {
 public:
  using State = typename SetGraph<Set>::State;

  GraphSearch(std::shared_ptr<const SetGraph<Set>> graph, const Poll& poll)
      : graph_(std::move(graph)), pacer_(poll, 1024) {}

  Count count_task(u64 task) { return count(graph_->tasks()[task]); }
  bool list_task(u64 task, const Visit& visit) { return list(graph_->tasks()[task], visit); }

 private:
  Count count(State state) {
    if (state.needed <= 0) return state.needed == 0 ? 1 : 0;
    if (state.needed == 1 && graph_->is_plain()) return state.open.size();
    pacer_.step();
    if (graph_->is_hopeless(state)) return 0;
    if (const auto known = memo_.find(state.open, state.needed)) return *known;
    const Set open = state.open;
    const int v = open.first();
    const Count taking = count(graph_->taking(state, v));
    graph_->skip(state, v);
    const Count ways = exact_sum(taking, count(state));
    memo_.remember({ways, open, state.needed});
    return ways;
  }

  /// Remembers only the states that have no solution.
  bool list(State state, const Visit& visit) {
    if (state.needed == 0) {
      ++listed_;
      return visit(graph_->pieces(state.taken), {});
    }
    pacer_.step();
    if (graph_->is_hopeless(state) || memo_.find(state.open, state.needed)) return true;
    const u64 before = listed_;
    const Set open = state.open;
    const int v = open.first();
    if (!list(graph_->taking(state, v), visit)) return false;
    graph_->skip(state, v);
    if (!list(state, visit)) return false;
    if (listed_ == before) memo_.remember({0, open, state.needed});
    return true;
  }

  std::shared_ptr<const SetGraph<Set>> graph_;
  Pacer pacer_;
  Memo<Set> memo_;
  u64 listed_ = 0;
};

/// Calls `use` with the graph in the smallest kind of set that holds it.
template <class Use>
auto with_sets(const Puzzle& puzzle, AttackGraph::Order order, Symmetry symmetry, Use use) {
  const AttackGraph graph(puzzle, order);
  const auto as = [&]<class Set>(Set /*kind*/) {
    return use(std::make_shared<const SetGraph<Set>>(puzzle, graph, symmetry));
  };
  if (graph.size() <= SquareSet<2>::kCapacity) return as(SquareSet<2>());
  if (graph.size() <= SquareSet<4>::kCapacity) return as(SquareSet<4>());
  return as(SquareSet<AttackGraph::kMaxSquares / 64>());
}

}  // namespace

std::unique_ptr<Plan> graph_plan(const Puzzle& puzzle, Symmetry symmetry) {
  return with_sets(puzzle, AttackGraph::Order::kAlongLines, symmetry, [](const auto& graph) {
    const Plan::Facts facts{
        .name = "graph/1", .tasks = graph->tasks().size(), .bytes_per_thread = kMemoBytes * 3 / 2};
    return simple_plan(facts, [graph](const Poll& poll) {
      return
          [search = GraphSearch(graph, poll)](u64 task) mutable { return search.count_task(task); };
    });
  });
}

Listing graph_listing(const Puzzle& puzzle) {
  return with_sets(puzzle, AttackGraph::Order::kReading, kIdentity, [](const auto& graph) {
    return Listing{graph->tasks().size(), [graph](const Poll& poll) {
                     return
                         [search = GraphSearch(graph, poll)](u64 task, const Visit& visit) mutable {
                           return search.list_task(task, visit);
                         };
                   }};
  });
}

int graph_bound(const Puzzle& puzzle) {
  const AttackGraph graph(puzzle, AttackGraph::Order::kReading);
  return static_cast<int>(graph.partitions.front().size() + puzzle.problem().placed.size());
}

}  // namespace nqueens
