#include "engine/board/attacks.hpp"

#include <algorithm>

#include "engine/base/pacer.hpp"

namespace nqueens {
namespace {

Attack in_order(Square a, Square b) { return a < b ? Attack{a, b} : Attack{b, a}; }

}  // namespace

std::optional<Attack> find_attack(const Rules& rules, std::span<const Square> pieces,
                                  std::span<const Square> pawns) {
  struct Stop {
    std::int64_t line;
    Square square;
    bool is_pawn;

    auto operator<=>(const Stop&) const = default;
  };
  std::vector<Stop> stops;
  for (const Offset ride : rules.rides()) {
    stops.clear();
    for (const Square piece : pieces) stops.push_back({rules.line(piece, ride), piece, false});
    for (const Square pawn : pawns) stops.push_back({rules.line(pawn, ride), pawn, true});
    std::ranges::sort(stops);
    const auto first = std::ranges::adjacent_find(stops, [](const Stop& a, const Stop& b) {
      return a.line == b.line && !a.is_pawn && !b.is_pawn;
    });
    if (first != stops.end()) return Attack{first->square, std::next(first)->square};
  }
  for (const Offset leap : rules.leaps()) {
    for (const Square piece : pieces) {
      const auto to = rules.landing(piece, leap);
      if (to && std::ranges::binary_search(pieces, *to)) return in_order(piece, *to);
    }
  }
  return std::nullopt;
}

std::optional<Attack> find_attack(const Rules& rules, std::span<const int> columns,
                                  const Poll& poll) {
  Pacer pacer(poll);
  const auto piece = [&](int row) { return Square{row, columns[row]}; };
  std::vector<bool> taken;
  for (const Offset ride : rules.rides()) {
    if (ride.row == 0) continue;
    taken.assign(rules.lines(ride), false);
    for (int row = 0; row < rules.n(); ++row) {
      pacer.step();
      const std::int64_t line = rules.line(piece(row), ride);
      if (taken[line]) {
        int earlier = 0;
        while (rules.line(piece(earlier), ride) != line) ++earlier;
        return Attack{piece(earlier), piece(row)};
      }
      taken[line] = true;
    }
  }
  for (const Offset leap : rules.leaps()) {
    for (int row = 0; row < rules.n(); ++row) {
      pacer.step();
      const auto to = rules.landing(piece(row), leap);
      if (to && piece(to->row) == *to) return in_order(piece(row), *to);
    }
  }
  return std::nullopt;
}

}  // namespace nqueens
