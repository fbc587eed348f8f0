#include "engine/board/frozen/rules.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace nqueens {
namespace {

std::int64_t wrapped(std::int64_t value, int n) { return (value % n + n) % n; }

/// A number that grows by one with each `step`, whose two distances share no factor.
std::int64_t place_along(Square square, Offset step) {
  if (step.column == 0) return square.row;
  int by_row = 0;
  while ((1 - by_row * step.row) % step.column != 0) ++by_row;
  const int by_column = (1 - by_row * step.row) / step.column;
  return std::int64_t{by_row} * square.row + std::int64_t{by_column} * square.column;
}

}  // namespace

Rules::Rules(int n, Shape shape, const Piece& piece) : n_(n), shape_(shape) {
  if (shape != Shape::kCube) {
    for (const Move move : piece.moves()) add_flat(move);
    return;
  }
  for (int number = 0; number < 27; ++number) {
    const Offset offset{number / 9 - 1, number / 3 % 3 - 1, number % 3 - 1};
    if (offset > Offset{}) rides_.push_back(offset);
  }
}

void Rules::add_flat(Move move) {
  std::vector<Offset>& offsets = move.rides ? rides_ : leaps_;
  has_strides_ |= move.rides && std::gcd(move.shorter, move.longer) > 1;
  for (const Offset turned :
       {Offset{move.shorter, move.longer}, Offset{move.longer, move.shorter}}) {
    for (const int down : {1, -1}) {
      for (const int right : {1, -1}) {
        const Offset offset{down * turned.row, right * turned.column};
        const bool is_wanted =
            (!move.rides || offset > Offset{}) && (!move.is_one_sided || down == right);
        if (is_wanted && std::ranges::find(offsets, offset) == offsets.end()) {
          offsets.push_back(offset);
        }
      }
    }
  }
}

// A ride of k steps at a time cuts each line into k, by the place along it. On a torus the line
// closes after n steps, which joins some of those again.
std::int64_t Rules::line(Square square, Offset ride) const {
  if (!has_strides_) return whole_line(square, ride);
  const int steps = std::gcd(ride.row, ride.column);
  const int parts = shape_ == Shape::kTorus ? std::gcd(steps, n_) : steps;
  const Offset step{ride.row / steps, ride.column / steps};
  return whole_line(square, step) * parts + wrapped(place_along(square, step), parts);
}

// The cross product of a square with a direction is constant along the line, and differs between
// lines. That holds modulo n too, since the two distances share no factor.
std::int64_t Rules::whole_line(Square square, Offset ride) const {
  const auto cross = [&](int Square::* a, int Square::* b) {
    return std::int64_t{square.*a} * ride.*b - std::int64_t{square.*b} * ride.*a;
  };
  const std::int64_t flat = cross(&Square::row, &Square::column);
  if (shape_ == Shape::kTorus) return wrapped(flat, n_);
  if (shape_ == Shape::kFlat) return flat + (ride.row + std::max(0, -ride.column)) * (n_ - 1LL);
  const std::int64_t span = 4LL * n_;
  return ((flat + span / 2) * span + cross(&Square::row, &Square::layer) + span / 2) * span +
         cross(&Square::column, &Square::layer) + span / 2;
}

std::int64_t Rules::lines(Offset ride) const {
  return std::int64_t{n_} * (shape_ == Shape::kTorus ? std::gcd(ride.row, ride.column)
                                                     : ride.row + std::abs(ride.column));
}

std::optional<Square> Rules::landing(Square from, Offset leap) const {
  Square to{from.row + leap.row, from.column + leap.column};
  if (shape_ == Shape::kTorus) {
    to = {static_cast<int>(wrapped(to.row, n_)), static_cast<int>(wrapped(to.column, n_))};
  }
  const bool is_on_board = std::min(to.row, to.column) >= 0 && std::max(to.row, to.column) < n_;
  return is_on_board && to != from ? std::optional(to) : std::nullopt;
}

bool Rules::attacks(Square from, Square to) const {
  return from != to &&
         (std::ranges::any_of(rides_,
                              [&](Offset ride) { return line(from, ride) == line(to, ride); }) ||
          std::ranges::any_of(leaps_, [&](Offset leap) { return landing(from, leap) == to; }));
}

TakenLines::TakenLines(const Rules& rules, std::span<const Square> pieces) : rules_(rules) {
  for (const Offset ride : rules.rides()) {
    std::vector<bool>& lines = taken_.emplace_back(rules.lines(ride));
    for (const Square piece : pieces) lines[rules.line(piece, ride)] = true;
  }
}

bool TakenLines::has_slant(Square square) const {
  for (std::size_t ride = 2; ride < taken_.size(); ++ride) {
    if (has(ride, square)) return true;
  }
  return false;
}

}  // namespace nqueens
