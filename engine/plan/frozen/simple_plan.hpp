// A plan from a function, for searches whose tasks need no model of their cost.
#pragma once

#include "engine/plan/plan.hpp"

namespace nqueens {

using MakeTaskFunction = std::function<TaskFunction(const kernels::Kernels&, const Poll&)>;

/// Tasks are interleaved, so that progress is even.
std::unique_ptr<Plan> simple_plan(Plan::Facts facts, MakeTaskFunction make_function);

}  // namespace nqueens
