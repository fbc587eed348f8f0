// Finding a pair that attack each other. It shares no code with the searches, so it checks them.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "engine/board/frozen/rules.hpp"
#include "kernels/bits.hpp"

namespace nqueens {

using Attack = std::pair<Square, Square>;

/// For pieces anywhere, given sorted. A pawn between two of them stops a ride.
std::optional<Attack> find_attack(const Rules& rules, std::span<const Square> pieces,
                                  std::span<const Square> pawns);

/// For one piece in each row and no pawns, in linear time and a few bits a row.
std::optional<Attack> find_attack(
    const Rules& rules, std::span<const int> columns, const Poll& poll = [] {});

}  // namespace nqueens
