// Method `search` for one piece a row: complete backtracking that always branches on the row or
// column with the fewest squares left.
#pragma once

#include <memory>
#include <optional>

#include "engine/methods/cover/frozen/cover.hpp"
#include "engine/plan/plan.hpp"
#include "engine/run/session.hpp"

namespace nqueens {

/// With `unique`, a plan counts classes.
std::unique_ptr<Plan> cover_plan(const Puzzle& puzzle, bool unique, const Poll& poll);
std::unique_ptr<Plan> sliced_cover_plan(const Puzzle& puzzle, bool unique, const Poll& poll);

std::optional<std::vector<Square>> find_cover(const Puzzle& puzzle, u64 seed, Session& session);

/// In lexicographic order, until `visit` returns false.
void list_covers(const Puzzle& puzzle, Session& session,
                 const std::function<bool(std::vector<Square>)>& visit);

}  // namespace nqueens
