#include "engine/plan/plain.hpp"

namespace nqueens {
namespace {

using OpenSquares = std::array<u32, kernels::kMaxWidth>;

/// The ways to fill the rows from index `first` on, with their pieces on `open` squares.
u64 plain_ways(const kernels::OpenRows& rows, int first, const OpenSquares& open,
               const Poll& poll) {
  if (first == rows.count) return 1;
  if (rows.count - first >= 8) poll();
  u64 ways = 0;
  for (u32 choices = open[first]; choices != 0; choices &= choices - 1) {
    const int column = std::countr_zero(choices);
    OpenSquares left{};
    for (int later = first + 1; later < rows.count; ++later) {
      u64 attacked = u64{1} << column;
      const kernels::Sides sides = sides_between(rows.reach, rows.row[first], rows.row[later]);
      for (u32 offsets = sides.right | sides.left; offsets != 0; offsets &= offsets - 1) {
        const int offset = std::countr_zero(offsets);
        if (has_bit(sides.right, offset)) attacked |= u64{1} << column << offset;
        if (has_bit(sides.left, offset)) attacked |= u64{1} << column >> offset;
      }
      left[later] = open[later] & ~static_cast<u32>(attacked);
    }
    ways += plain_ways(rows, first + 1, left, poll);
  }
  return ways;
}

}  // namespace

const kernels::Kernels& plain_kernels() {
  static constexpr kernels::Kernels kPlain{
      .isa = "plain",
      .lanes = 1,
      .count = [](const kernels::OpenRows& rows, Scratch<u32>& /*scratch*/,
                  const Poll& poll) { return plain_ways(rows, 0, rows.allowed, poll); },
      .list = nullptr,
      .walk = nullptr,
      .joins = {}};
  return kPlain;
}

}  // namespace nqueens
