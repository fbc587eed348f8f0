// Several plans as one, so that a formula over counts gets progress, journals and shards for free.
#pragma once

#include <memory>
#include <vector>

#include "engine/plan/plan.hpp"

namespace nqueens {

struct Term {
  std::unique_ptr<Plan> plan;
  u64 factor = 1;
};

/// Its answer is the sum of each term's answer times its factor, over `divisor`. The first term is
/// taken to be nearly all of the work. With no terms the answer is 0.
std::unique_ptr<Plan> sum_plan(std::vector<Term> terms, u64 divisor = 1);

/// Its answer is that of the first plan less those of the others. All have one divisor and measure
/// their work alike, and none subtracts. A sum may hold at most one difference.
std::unique_ptr<Plan> difference_plan(std::vector<std::unique_ptr<Plan>> plans);

/// Its entries are the answers of the plans, which have one each. Neighbouring units are joined
/// where there would be more than Plan::kMostUnits. `facts` has the name, and its work is known if
/// the plans are about equal work.
std::unique_ptr<Plan> table_plan(Plan::Facts facts, std::vector<std::unique_ptr<Plan>> plans);

}  // namespace nqueens
