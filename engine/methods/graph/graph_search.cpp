// Counts and lists the independent sets of an attack graph that have a given size.
//
// The search takes or skips the first open square. What can follow depends only on the open squares
// and on how many pieces are still needed, so results are remembered by those two: for pieces of
// short reach that makes it a row-by-row dynamic program. Clique partitions cut off the states that
// cannot hold enough pieces.
#include "engine/methods/graph/graph_search.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/base/pacer.hpp"
#include "engine/board/square_set.hpp"
#include "engine/methods/graph/frozen/graph_tasks.hpp"
#include "engine/methods/graph/memo.hpp"
#include "engine/plan/frozen/simple_plan.hpp"

namespace nqueens {
namespace {

/// A search meets no more states than there are sets of up to `pieces` squares.
double most_states(int squares, int pieces) {
  double states = 1;
  double sets = 1;
  for (int size = 1; size <= std::min(pieces, squares); ++size) {
    sets *= static_cast<double>(squares - size + 1) / size;
    states += sets;
  }
  return states;
}

/// What all threads of one search start from.
template <class Set>
struct GraphSetting {
  SetGraph<Set> graph;
  std::size_t memo_entries;

  /// What a task costs depends on what the memo has learnt from the others.
  [[nodiscard]] Plan::Facts facts(std::string_view name) const {
    return {.name = std::string(name),
            .bytes_per_thread = Memo<Set>::peak_bytes(memo_entries),
            .is_work_known = false};
  }
};

template <class Set>
class GraphSearch final : public SearchTree {
 public:
  using State = typename SetGraph<Set>::State;

  GraphSearch(const std::shared_ptr<const GraphSetting<Set>>& setting, const Poll& poll)
      : graph_(setting, &setting->graph), pacer_(poll, 1024), memo_(setting->memo_entries) {}

  std::vector<Branch> branches(Moves node) override {
    return graph_->branches(graph_->after(node));
  }
  Count count(Moves node) override { return count(graph_->after(node)); }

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

/// Calls `use` with the setting in the smallest kind of set that holds the graph.
template <class Use>
auto with_sets(const Puzzle& puzzle, AttackGraph::Order order, Symmetry symmetry,
               const MemoryBudget& memory, Use use) {
  const AttackGraph graph(puzzle, order);
  const double states = most_states(graph.size(), puzzle.pieces());
  const auto as = [&]<class Set>(Set /*kind*/) {
    return use(std::make_shared<const GraphSetting<Set>>(GraphSetting<Set>{
        {puzzle, graph, symmetry}, Memo<Set>::most_entries(states, memory.table_bytes())}));
  };
  if (graph.size() <= SquareSet<2>::kCapacity) return as(SquareSet<2>());
  if (graph.size() <= SquareSet<4>::kCapacity) return as(SquareSet<4>());
  return as(SquareSet<AttackGraph::kMaxSquares / 64>());
}

}  // namespace

std::unique_ptr<Plan> graph_plan(const Puzzle& puzzle, Symmetry symmetry,
                                 const MemoryBudget& memory) {
  const auto make_plan = [](const auto& setting) {
    Plan::Facts facts = setting->facts("graph/1");
    facts.tasks = setting->graph.tasks().size();
    return simple_plan(facts, [setting](const auto& /*kernels*/, const Poll& poll) {
      return [search = GraphSearch(setting, poll)](u64 task) mutable {
        return search.count_task(task);
      };
    });
  };
  return with_sets(puzzle, kOrderOfGraphTasks, symmetry, memory, make_plan);
}

std::unique_ptr<Plan> sliced_graph_plan(const Puzzle& puzzle, Symmetry symmetry,
                                        const MemoryBudget& memory, const Poll& poll) {
  const auto make_plan = [&]<class Set>(const std::shared_ptr<const GraphSetting<Set>>& setting) {
    const auto make_tree = [setting](const kernels::Kernels& /*kernels*/, const Poll& own_poll) {
      return std::make_unique<GraphSearch<Set>>(setting, own_poll);
    };
    return sliced_plan(setting->facts("graph/2"), graph_slicing(puzzle), make_tree, poll);
  };
  return with_sets(puzzle, kOrderOfGraphTasks, symmetry, memory, make_plan);
}

Listing graph_listing(const Puzzle& puzzle, Symmetry symmetry, const MemoryBudget& memory) {
  const auto make_listing = [](const auto& setting) {
    const auto make_lister = [setting](const Poll& poll) {
      return [search = GraphSearch(setting, poll)](u64 task, const Visit& visit) mutable {
        return search.list_task(task, visit);
      };
    };
    return Listing{setting->graph.tasks().size(), make_lister};
  };
  return with_sets(puzzle, AttackGraph::Order::kReading, symmetry, memory, make_listing);
}

int graph_bound(const Puzzle& puzzle) {
  const AttackGraph graph(puzzle, AttackGraph::Order::kReading);
  return static_cast<int>(graph.partitions.front().size() + puzzle.problem().placed.size());
}

}  // namespace nqueens
