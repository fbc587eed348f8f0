// Counts a board with a few blocked squares as the open board, less the solutions that use one of
// them. Each of those is taken away once, at the first blocked square that it uses.
//
// Journals rely on the terms, on their order and on the choice between the two ways, so this file
// is frozen with plan `split/2`.
#include "engine/methods/split/split_plan.hpp"
#include "engine/plan/frozen/sum_plan.hpp"

namespace nqueens::split {
namespace {

// The rough cost of a count, before it is divided by the number of the board's symmetries. An open
// board's is the least, as it has the edge mirrors too.
constexpr std::size_t kCostIfBlocked = 128;
constexpr std::size_t kCostWithQueen = 40;
constexpr std::size_t kWholeCostIfOpen = 24;

}  // namespace

std::unique_ptr<Plan> second_plan_or_difference(const RowBoard& board) {
  const std::size_t direct_cost = kCostIfBlocked / board.symmetries().size();
  std::size_t cost = kWholeCostIfOpen;
  std::vector<RowBoard> terms{RowBoard(board.n())};
  RowBoard blocked_so_far(board.n());
  for (const Square square : board.closed_squares()) {
    if (cost >= direct_cost) break;
    terms.emplace_back(blocked_so_far).require(square);
    cost += kCostWithQueen / terms.back().symmetries().size();
    blocked_so_far.block(square);
  }
  if (cost >= direct_cost) return second_plan(board);

  std::vector<std::unique_ptr<Plan>> plans;
  plans.reserve(terms.size());
  for (const RowBoard& term : terms) plans.push_back(second_plan(term));
  return difference_plan(std::move(plans));
}

}  // namespace nqueens::split
