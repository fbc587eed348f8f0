// Solutions by formula, in linear time.
#pragma once

#include "engine/board/puzzle.hpp"

namespace nqueens {

/// Queens with no conditions: on a flat board, a torus, or a cube with no prime factor below 11.
bool has_formula(const Puzzle& puzzle);

/// The puzzle has a formula and no obstacle. Gives nothing for the flat sizes 2 and 3.
std::optional<Board> construct(const Puzzle& puzzle);

}  // namespace nqueens
