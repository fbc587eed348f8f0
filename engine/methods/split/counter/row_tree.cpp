#include "engine/methods/split/counter/row_tree.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::split {
namespace {

/// A node that could be the parent of some others.
struct Candidate {
  u32 rows = 0;
  double thrift = 1;  ///< The inverse of about what its lists cost.
  int orphans = 0;    ///< How many of those others have no parent yet.
};

template <class Visit>
void for_each_parent(u32 rows, const Visit& visit) {
  for (u32 left = rows; left != 0; left &= left - 1) visit(rows ^ lowest_bit(left));
}

std::vector<Candidate> candidates_for(const std::vector<RowNode>& nodes) {
  constexpr double kCostPerPlace = 0.04;  // Each row leaves this much more than the one before.
  std::vector<u32> parents;
  for (const RowNode& node : nodes) {
    for_each_parent(node.rows, [&](u32 parent) { parents.push_back(parent); });
  }
  std::ranges::sort(parents);
  std::vector<Candidate> candidates;
  for (const u32 rows : parents) {
    if (candidates.empty() || candidates.back().rows != rows) {
      Candidate& added = candidates.emplace_back(Candidate{rows});
      for (u32 left = rows; left != 0; left &= left - 1) {
        added.thrift /= 1 + kCostPerPlace * std::countr_zero(left);
      }
    }
    ++candidates.back().orphans;
  }
  return candidates;
}

/// A greedy cover: each parent in turn is the one that adopts the most nodes for its cost.
std::vector<RowNode> parents_of(const std::vector<RowNode>& nodes) {
  std::vector<Candidate> candidates = candidates_for(nodes);
  std::vector<u32> orphans(nodes.size());
  std::iota(orphans.begin(), orphans.end(), 0);
  std::vector<RowNode> parents;
  while (!orphans.empty()) {
    const auto worth = [](const Candidate& one) { return one.orphans * one.thrift; };
    RowNode& parent =
        parents.emplace_back(RowNode{std::ranges::max(candidates, {}, worth).rows, {}});
    std::erase_if(orphans, [&](u32 orphan) {
      if ((parent.rows & ~nodes[orphan].rows) != 0) return false;
      parent.children.push_back(orphan);
      for_each_parent(nodes[orphan].rows, [&](u32 rows) {
        --std::ranges::lower_bound(candidates, rows, {}, &Candidate::rows)->orphans;
      });
      return true;
    });
  }
  return parents;
}

}  // namespace

RowTree row_tree(std::span<const u32> sets) {
  int size = std::popcount(sets.front());
  RowTree levels(size + 1);
  for (const u32 rows : sets) levels[size].push_back({rows, {}});
  for (; size > 0; --size) levels[size - 1] = parents_of(levels[size]);
  return levels;
}

}  // namespace nqueens::split
