// A plan for any backtracking search, whose first units are short however large the search is.
//
// The root of the search's tree has the interval from 0 to 1, and each node shares its interval
// among its branches. A unit is a *slice* of the whole interval, and counts the subtrees that start
// in it. Nothing is listed in advance, so the size of the tree costs no memory.
//
// A journal has room for only so many units. Where equal slices would be long, the first are short
// and the later ones double in width by steps, as floating-point numbers do. No unit is then more
// than a small share of the work before it.
#pragma once

#include <functional>
#include <span>

#include "engine/plan/plan.hpp"

namespace nqueens {

/// One thread's means of moving about a search. A node is named by the moves that lead to it.
class SearchTree {
 public:
  using Moves = std::span<const u32>;

  struct Branch {
    u32 move = 0;
    double weight = 1;  ///< Its expected work, beside that of the node's other branches. Above 0.
  };

  virtual ~SearchTree() = default;

  /// None for a leaf. The branches, their order and their weights are frozen with the plan.
  virtual std::vector<Branch> branches(Moves node) = 0;

  /// The node's weighted solutions, which are those of all its branches. This may be tuned freely.
  virtual Count count(Moves node) = 0;

 protected:
  /// One branch of equal weight for each member of a set.
  static std::vector<Branch> branches_at(u32 bits);
};

using MakeTree = std::function<std::unique_ptr<SearchTree>(const kernels::Kernels&, const Poll&)>;

/// A small search has this many units, however short they are.
inline constexpr u32 kFewestSlices = 64;

/// All of it is frozen with the plan.
struct Slicing {
  double short_nodes = 0;  ///< About how many nodes are counted in a twentieth of a second.
  u64 most_units = Plan::kMostUnits;

  /// The tree's size is the largest of so many estimates. One is too few where nearly all of the
  /// first branches are dead, since it may miss every other.
  u64 estimates = 1;
};

/// `facts` has the name, the divisor and the memory.
std::unique_ptr<Plan> sliced_plan(Plan::Facts facts, Slicing slicing, MakeTree make_tree,
                                  const Poll& poll);

}  // namespace nqueens
