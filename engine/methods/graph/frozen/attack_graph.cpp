// Frozen for both graph plans: the order along lines, the partitions and how many of them are kept
// all decide which tasks they have. graph_tasks.hpp says why.
#include "engine/methods/graph/frozen/attack_graph.hpp"

#include <algorithm>
#include <map>

namespace nqueens {
namespace {

using Partition = std::vector<AttackGraph::Clique>;

std::vector<Square> open_squares(const Puzzle& puzzle) {
  const Problem& problem = puzzle.problem();
  const int n = puzzle.n();
  const int layers = puzzle.is_cube() ? n : 1;
  std::vector<Square> squares;
  for (int number = 0; number < n * n * layers; ++number) {
    const Square square{number / layers / n, number / layers % n, number % layers};
    const auto closes = [&](Square given) {
      return given == square || puzzle.rules().attacks(given, square);
    };
    if (!std::ranges::binary_search(problem.blocked, square) &&
        std::ranges::none_of(problem.placed, closes)) {
      squares.push_back(square);
    }
  }
  return squares;
}

void order_along_lines(const Puzzle& puzzle, std::vector<Square>& squares) {
  const Rules& rules = puzzle.rules();
  if (rules.rides().empty()) return;
  const bool keeps_colour = std::ranges::all_of(
      puzzle.piece().moves(), [](Move move) { return (move.shorter + move.longer) % 2 == 0; });
  std::ranges::sort(squares, {}, [&](Square square) {
    return std::tuple(keeps_colour ? (square.row + square.column) % 2 : 0,
                      rules.line(square, rules.rides().front()), square);
  });
}

Partition into_lines(const AttackGraph& graph, const Rules& rules, Offset ride) {
  std::map<std::int64_t, AttackGraph::Clique> lines;
  for (int v = 0; v < graph.size(); ++v) lines[rules.line(graph.squares[v], ride)].push_back(v);
  Partition partition;
  for (auto& [line, clique] : lines) partition.push_back(std::move(clique));
  return partition;
}

Partition into_greedy_cliques(const AttackGraph& graph) {
  Partition partition;
  for (int v = 0; v < graph.size(); ++v) {
    const auto home = std::ranges::find_if(partition, [&](const AttackGraph::Clique& clique) {
      return std::ranges::all_of(clique, [&](int other) { return graph.attacks[v][other]; });
    });
    if (home == partition.end()) {
      partition.push_back({v});
    } else {
      home->push_back(v);
    }
  }
  return partition;
}

/// Augmenting paths, which find the most pairs wherever the graph has two sides, as a knight's has.
class Pairing {
 public:
  explicit Pairing(const AttackGraph& graph) : graph_(graph), mates_(graph.size(), kSingle) {
    for (int v = 0; v < graph.size(); ++v) {
      seen_.assign(graph.size(), false);
      if (mates_[v] == kSingle) augment(v);
    }
  }

  [[nodiscard]] Partition partition() const {
    Partition partition;
    for (int v = 0; v < graph_.size(); ++v) {
      if (mates_[v] == kSingle) partition.push_back({v});
      if (mates_[v] > v) partition.push_back({v, mates_[v]});
    }
    return partition;
  }

 private:
  static constexpr int kSingle = -1;

  bool augment(int v) {
    seen_[v] = true;
    for (int other = 0; other < graph_.size(); ++other) {
      if (!graph_.attacks[v][other] || seen_[other]) continue;
      seen_[other] = true;
      if (mates_[other] == kSingle || augment(mates_[other])) {
        mates_[other] = v;
        mates_[v] = other;
        return true;
      }
    }
    return false;
  }

  const AttackGraph& graph_;
  std::vector<int> mates_;
  std::vector<bool> seen_;
};

}  // namespace

AttackGraph::AttackGraph(const Puzzle& puzzle, Order order) {
  check_width(puzzle, puzzle.is_cube() ? 10 : 32,
              puzzle.is_cube() ? "a search of the cube" : "this piece or number of pieces");
  const Rules& rules = puzzle.rules();
  squares = open_squares(puzzle);
  if (order == Order::kAlongLines) order_along_lines(puzzle, squares);
  attacks.assign(size(), std::vector<bool>(size()));
  for (int a = 0; a < size(); ++a) {
    for (int b = 0; b < a; ++b) {
      attacks[a][b] = attacks[b][a] = rules.attacks(squares[a], squares[b]);
    }
  }
  for (const Offset ride : rules.rides()) partitions.push_back(into_lines(*this, rules, ride));
  partitions.push_back(into_greedy_cliques(*this));
  if (rules.rides().empty()) partitions.push_back(Pairing(*this).partition());
  // Each costs time at every node, and only the tightest ever prune.
  constexpr std::size_t kMostPartitions = 3;
  std::ranges::sort(partitions, [](const Partition& a, const Partition& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  });
  partitions.resize(std::min(partitions.size(), kMostPartitions));
}

}  // namespace nqueens
