// All but the sampling is frozen, since it decides what a unit is. Every machine must also round
// alike, so no product here is added to anything, except through fused_multiply_add: a compiler
// may fuse the two on one CPU and not on another.
#include "engine/plan/frozen/sliced_plan.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/base/fail.hpp"
#include "engine/system/arithmetic.hpp"
#include "engine/system/clock.hpp"

namespace nqueens {
namespace {

using Branches = std::vector<SearchTree::Branch>;

/// No slice is narrower than 2 to minus this power, which is near the end of a double's range.
constexpr int kFinestSlices = 1000;

/// The part of a node's interval that comes before each branch, and then 1.
std::vector<double> cuts_of(const Branches& branches) {
  std::vector<double> cuts{0};
  for (const SearchTree::Branch& branch : branches) cuts.push_back(cuts.back() + branch.weight);
  const double total = cuts.back();
  for (double& cut : cuts) cut /= total;
  return cuts;
}

/// A node, and the width of its interval.
struct Descent {
  std::vector<u32> moves{};
  double width = 1;

  /// Takes the branch that lies at `point`, from 0 to below 1, in the node's interval.
  void take(const Branches& branches, double point) {
    const std::vector<double> cuts = cuts_of(branches);
    const std::size_t index = std::ranges::upper_bound(cuts, point) - cuts.begin() - 1;
    moves.push_back(branches[index].move);
    width *= cuts[index + 1] - cuts[index];
  }
};

/// The standard library's distributions differ between its versions.
double random_point(std::mt19937_64& random) {
  return std::ldexp(static_cast<double>(random() >> 11), -53);
}

/// Knuth's estimate of the size of a subtree, from random descents. They go down together, and
/// those that end give their places to copies of the others, so that some reach the deep levels.
double nodes_below(SearchTree& tree, const std::vector<u32>& node, u64 seed, const Poll& poll) {
  constexpr std::size_t kDescents = 24;
  std::mt19937_64 random(seed);
  std::vector<Descent> descents(kDescents, {node});
  double nodes = 0;
  // Each descent stands for one of so many equal parts of the subtree's interval.
  for (double parts = kDescents; !descents.empty();) {
    std::vector<std::pair<Descent, Branches>> alive;
    for (Descent& descent : descents) {
      poll();
      nodes += 1 / descent.width / parts;
      Branches branches = tree.branches(descent.moves);
      if (!branches.empty()) alive.emplace_back(std::move(descent), std::move(branches));
    }
    descents.clear();
    if (alive.empty() || std::isinf(nodes)) break;
    parts *= kDescents / static_cast<double>(alive.size());
    for (std::size_t i = 0; i < kDescents; ++i) {
      const auto& [descent, branches] = alive[i % alive.size()];
      descents.emplace_back(descent).take(branches, random_point(random));
    }
  }
  return nodes;
}

/// The nodes that the tree would have if it were all like its start, where the short slices lie. A
/// deep tree is so uneven that random descents say little about that place.
double nodes_at_start(SearchTree& tree, double short_nodes, const Poll& poll) {
  std::vector<Descent> forks;
  for (Descent descent;;) {
    poll();
    const Branches branches = tree.branches(descent.moves);
    if (branches.empty()) break;
    if (branches.size() > 1) forks.push_back(descent);
    descent.take(branches, 0);
  }
  for (; !forks.empty(); forks.pop_back()) {
    const std::vector<u32>& node = forks.back().moves;
    const double nodes = nodes_below(tree, node, node.size(), poll);
    if (nodes > short_nodes) return nodes / forks.back().width;
  }
  return 0;
}

/// Where the units lie. The first 2 * `run` have the finest width, and each further `run` of them
/// are twice as wide as those before.
class Slices {
 public:
  /// The finest width is 2 to the power of minus `halvings`.
  Slices(int halvings, u64 most_units) : halvings_(halvings), run_bits_(std::min(halvings, 20)) {
    while (size() > most_units) --run_bits_;
  }

  [[nodiscard]] u64 size() const { return run() * (halvings_ - run_bits_ + 1); }
  [[nodiscard]] bool are_even() const { return size() <= 2 * run(); }

  [[nodiscard]] double start(u64 unit) const {
    const u64 doublings = std::max<u64>(unit / run(), 1) - 1;
    return std::ldexp(static_cast<double>(unit - doublings * run()),
                      static_cast<int>(doublings) - halvings_);
  }

  /// Of the slice that holds the point.
  [[nodiscard]] double width_at(double point) const {
    const int power = point == 0 ? -halvings_ : std::ilogb(point) - run_bits_;
    return std::ldexp(1.0, std::max(power, -halvings_));
  }

 private:
  [[nodiscard]] u64 run() const { return u64{1} << run_bits_; }

  int halvings_;
  int run_bits_;
};

class SliceWorker final : public Worker {
 public:
  SliceWorker(Slices slices, std::unique_ptr<SearchTree> tree, const Poll& poll)
      : slices_(slices), tree_(std::move(tree)), poll_(poll) {}

  Count run(u64 task) override {
    from_ = slices_.start(task);
    // Rounding may leave a narrow subtree starting at 1 itself.
    to_ = task + 1 == slices_.size() ? 2 : slices_.start(task + 1);
    return sum_within(0, 0, 1);
  }

  /// The subtree comes from anywhere in the tree, and stands for as much of it as the task has.
  Sample sample(u64 task, std::mt19937_64& random) override {
    constexpr double kPiecesPerSlice = 8;
    Descent descent;
    while (descent.width > slices_.width_at(0) / kPiecesPerSlice) {
      const Branches branches = tree_->branches(descent.moves);
      if (branches.empty()) break;
      descent.take(branches, random_point(random));
    }
    const ThreadClock clock;
    const Count sum = tree_->count(descent.moves);
    return {sum, slices_.width_at(slices_.start(task)) / descent.width, clock.seconds()};
  }

 private:
  struct Fork {
    Branches branches;
    std::vector<double> starts;  ///< Of each branch's interval, and then the end of the last.
  };

  /// Of the node that the first `depth` moves lead to. Whether it is counted whole depends on its
  /// interval alone, so all units agree on the subtrees, and each subtree starts in one unit.
  Count sum_within(std::size_t depth, double start, double end) {
    if (end - start <= slices_.width_at(start) || fork_at(depth, start, end).branches.empty()) {
      return from_ <= start && start < to_ ? tree_->count(std::span(moves_).first(depth)) : 0;
    }
    const auto& [branches, starts] = forks_[depth];
    Count sum = 0;
    for (std::size_t i = std::lower_bound(starts.begin() + 1, starts.end(), from_) - starts.begin();
         i < starts.size() && starts[i - 1] < to_; ++i) {
      move(depth, branches[i - 1].move);
      sum = exact_sum(sum, sum_within(depth + 1, starts[i - 1], starts[i]));
    }
    return sum;
  }

  const Fork& fork_at(std::size_t depth, double start, double end) {
    if (depth < forks_.size()) return forks_[depth];
    poll_();
    Branches branches = tree_->branches(std::span(moves_).first(depth));
    std::vector<double> starts = cuts_of(branches);
    for (double& cut : starts) cut = std::min(end, fused_multiply_add(end - start, cut, start));
    starts.back() = end;
    return forks_.emplace_back(Fork{std::move(branches), std::move(starts)});
  }

  void move(std::size_t depth, u32 next) {
    if (depth < moves_.size() && moves_[depth] == next) return;
    moves_.resize(depth);
    moves_.push_back(next);
    forks_.resize(depth + 1);
  }

  Slices slices_;
  std::unique_ptr<SearchTree> tree_;
  const Poll& poll_;
  double from_ = 0;
  double to_ = 0;
  std::vector<u32> moves_;
  std::deque<Fork> forks_;  ///< Those along the moves, which neighbouring units mostly share.
};

class SlicedPlan final : public Plan {
 public:
  SlicedPlan(Facts facts, Slices slices, MakeTree make_tree)
      : slices_(slices), make_tree_(std::move(make_tree)) {
    facts.tasks = slices.size();
    describe(std::move(facts));
  }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const override {
    return std::make_unique<SliceWorker>(slices_, make_tree_(kernels, poll), poll);
  }

  [[nodiscard]] double work_before(u64 task) const override { return slices_.start(task); }

 private:
  Slices slices_;
  MakeTree make_tree_;
};

}  // namespace

std::vector<SearchTree::Branch> SearchTree::branches_at(u32 bits) {
  Branches branches;
  for (; bits != 0; bits &= bits - 1) {
    branches.push_back({static_cast<u32>(std::countr_zero(bits))});
  }
  return branches;
}

std::unique_ptr<Plan> sliced_plan(Plan::Facts facts, Slicing slicing, MakeTree make_tree,
                                  const Poll& poll) {
  constexpr int kCoarsestSlices = std::countr_zero(kFewestSlices);
  const auto tree = make_tree(kernels::supported().front(), poll);
  double nodes = 0;
  for (u64 seed = 0; seed < slicing.estimates; ++seed) {
    nodes = std::max(nodes, nodes_below(*tree, {}, seed, poll));
  }
  const double most_even = slicing.short_nodes * static_cast<double>(slicing.most_units);
  if (nodes > most_even && !std::isinf(nodes)) {
    nodes = std::max(nodes, nodes_at_start(*tree, slicing.short_nodes, poll));
  }
  const int halvings = std::max(std::ilogb(nodes / slicing.short_nodes), kCoarsestSlices);
  const Slices slices(std::min(halvings, kFinestSlices), slicing.most_units);
  if (!slices.are_even()) facts.lengths = UnitLengths::kGrowing;
  facts.is_work_known &= slices.are_even();  // The start of a vast tree is no sample of it.
  if (halvings > kFinestSlices) facts.lengths = UnitLengths::kEndless;
  return std::make_unique<SlicedPlan>(std::move(facts), slices, std::move(make_tree));
}

}  // namespace nqueens
