// A plan from a function, for searches whose tasks need no model of their cost and no kernels.
#pragma once

#include "engine/plan/plan.hpp"

namespace nqueens {

/// Tasks are interleaved, so that progress is even.
std::unique_ptr<Plan> simple_plan(Plan::Facts facts,
                                  std::function<TaskFunction(const Poll&)> make_function);

}  // namespace nqueens
