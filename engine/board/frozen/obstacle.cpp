// A puzzle with an obstacle gets a plan of no units, so no obstacle can be added or taken away.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/board/attacks.hpp"
#include "engine/board/names.hpp"
#include "engine/board/puzzle.hpp"

namespace nqueens {

std::optional<std::string> Puzzle::obstacle() const {
  const auto name = [&](Square square) { return describe(square, n(), is_cube()); };
  for (const Square square : problem_.placed) {
    if (std::ranges::binary_search(problem_.blocked, square)) {
      return fmt::format("the given square {} is also blocked", name(square));
    }
  }
  if (problem_.pawns != 0) return std::nullopt;
  if (const auto pair = find_attack(rules_, problem_.placed, {})) {
    return fmt::format("the given {} on {} and {} attack each other", plural(), name(pair->first),
                       name(pair->second));
  }
  if (family() == Family::kRows && problem_.shape == Shape::kTorus && piece_.includes_queen() &&
      n() > 0 && std::gcd(n(), 6) != 1) {
    return fmt::format("{} shares a factor with 6, so its torus has no solution (Pólya's theorem)",
                       n());
  }
  return std::nullopt;
}

}  // namespace nqueens
