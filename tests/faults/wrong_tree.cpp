// Makes `nqueens-faulty`, a program for the tests alone, whose method `tree` misses every solution
// with a queen in one corner. The linker's --wrap sends calls of `tree_plan` here.
#include "engine/methods/tree/frozen/tree_plan.hpp"

namespace nqueens {

std::unique_ptr<Plan> true_tree_plan(const RowBoard& board) __asm__("__real_" NQUEENS_TREE_PLAN);
std::unique_ptr<Plan> wrong_tree_plan(const RowBoard& board) __asm__("__wrap_" NQUEENS_TREE_PLAN);

std::unique_ptr<Plan> wrong_tree_plan(const RowBoard& board) {
  RowBoard smaller = board;
  smaller.block({0, 0});
  return true_tree_plan(smaller);
}

}  // namespace nqueens
