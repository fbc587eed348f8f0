// Which units each shard of a count takes. It depends on whole numbers alone, so machines agree.
#pragma once

#include <vector>

#include "engine/plan/plan.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {

void check_exists(Shard shard);

std::vector<u32> units_of(Shard shard, const Plan& plan);

}  // namespace nqueens
