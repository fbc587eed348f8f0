#include "engine/methods/split/line_sets.hpp"

#include <algorithm>

#include "engine/methods/split/quarter.hpp"

namespace nqueens::split {
namespace {

constexpr u32 kNeverLowest = ~u32{0};
constexpr u32 kNeverAdmitted = 0;

/// For each mask of lines of one parity, the same lines renumbered with the most central highest.
std::vector<u16> centrality_table(int n, int parity) {
  std::vector<u16> table(bit_at(half_width(n, parity)));
  int place = half_width(n, parity);
  for (const int line : central_first(n)) {
    if (line % 2 == parity) table[bit_at(line / 2)] = static_cast<u16>(bit_at(--place));
  }
  for (u32 mask = 1; mask < table.size(); ++mask) {
    table[mask] = table[mask & (mask - 1)] | table[lowest_bit(mask)];
  }
  return table;
}

/// The lines of one parity that have an open dark square, and those that have an open light one.
struct Colours {
  u32 dark = 0;
  u32 light = 0;

  [[nodiscard]] bool allow(u32 dark_lines, u32 all_lines) const {
    return (dark_lines & ~dark) == 0 && (all_lines & ~dark_lines & ~light) == 0;
  }
};

void find_colours(const RowBoard& board, int parity, Colours& rows, Colours& columns) {
  for (int row = 0; row < board.n(); ++row) {
    const u32 same = half_mask(board.open(row), parity);
    if (row % 2 != parity) {
      columns.light |= same;
      continue;
    }
    columns.dark |= same;
    if (same != 0) rows.dark |= bit_at(row / 2);
    if (half_mask(board.open(row), 1 - parity) != 0) rows.light |= bit_at(row / 2);
  }
}

}  // namespace

u32 admitted(const LineSets& sets, u32 key, u32 known) {
  while (known < sets.size() && sets[known].key >= key) ++known;
  return known;
}

Layers::Layers(const RowBoard& board)
    : n_(board.n()),
      symmetric_(n_ >= 2 && board.is_unrestricted()),
      centrality_{centrality_table(n_, 0), centrality_table(n_, 1)},
      layers_(half_width(n_, 1) + 1) {
  // The light queens fill the other even rows from odd columns, and the other odd rows from even
  // columns. That balances only if the dark queens on odd rows are as many, less one for odd n.
  for (int odd = 0; Layer & layer : layers_) {
    layer.dark_queens = {odd + n_ % 2, odd};
    ++odd;
  }
  // On an even board, a mirror swaps the colours.
  if (symmetric_ && n_ % 2 == 0) layers_.resize(n_ / 4 + 1);
  add_sets(board, 0);
  add_sets(board, 1);
  std::erase_if(layers_, [](const Layer& layer) { return layer.axes[0].rows.empty(); });
}

void Layers::add_sets(const RowBoard& board, int parity) {
  Colours rows;
  Colours columns;
  find_colours(board, parity, rows, columns);
  const u32 all_lines = low_bits(half_width(n_, parity));
  std::vector<u16> by_falling_order(all_lines + 1);
  for (u32 lines = 0; lines <= all_lines; ++lines) {
    by_falling_order[centrality_[parity][lines]] = static_cast<u16>(lines);
  }

  for (const u32 lines : by_falling_order) {
    const int layer = std::popcount(lines) - (parity == 0 ? n_ % 2 : 0);
    if (layer < 0 || layer >= std::ssize(layers_)) continue;
    const LineSet set = keyed(lines, parity);
    if (set.key == kNeverAdmitted) continue;
    Axis& axis = layers_[layer].axes[parity];
    // On an even board, a set and its complement have one key, and only the lesser leads.
    const bool follows =
        symmetric_ && n_ % 2 == 0 && parity == 0 && set.key != order(lines, parity);
    if (rows.allow(lines, all_lines) && !follows) axis.rows.push_back(set);
    if (columns.allow(lines, all_lines)) axis.columns.push_back(set);
  }

  // Only where a set's complement is of its own size can the order of the keys be another.
  const auto falling = [&](const LineSet& a, const LineSet& b) {
    return a.key != b.key ? a.key > b.key : order(a.lines, parity) > order(b.lines, parity);
  };
  for (Layer& layer : layers_) {
    for (LineSets* sets : {&layer.axes[parity].rows, &layer.axes[parity].columns}) {
      if (!std::ranges::is_sorted(*sets, falling)) std::ranges::sort(*sets, falling);
    }
  }
}

Layer with_columns_of(Layer layer, const RowBoard& board) {
  for (int parity = 0; parity < 2; ++parity) {
    Colours rows;
    Colours columns;
    find_colours(board, parity, rows, columns);
    const u32 all_lines = low_bits(half_width(board.n(), parity));
    std::erase_if(layer.axes[parity].columns,
                  [&](const LineSet& set) { return !columns.allow(set.lines, all_lines); });
  }
  return layer;
}

// The greater of two sets of one size lacks the more central line, so its complement has it.
u32 Layers::order(u32 lines, int parity) const {
  const u32 lacking = centrality_[parity][centrality_[parity].size() - 1 - lines];
  return 1 + (static_cast<u32>(std::popcount(lines)) << kMaxHalfWidth | lacking);
}

LineSet Layers::keyed(u32 lines, int parity) const {
  const int width = half_width(n_, parity);
  if (!symmetric_) return {lines, kNeverLowest};
  if (n_ % 2 == 0) {
    // Flipping the board makes odd lines even, and keeps each as central as it was.
    return {lines, std::min(order(lines, parity), order(lines ^ low_bits(width), parity))};
  }
  if (parity == 1) return {lines, kNeverLowest};
  const u32 own = order(lines, 0);
  const u32 mirrored = order(reversed(lines, width), 0);
  return {lines, own <= mirrored ? own : kNeverAdmitted, own == mirrored ? 1 : 0};
}

u32 Layers::weight(int ties) const {
  constexpr u32 kWholeOrbit = 8 * kWeightDivisor;
  static_assert(kWholeOrbit <= kernels::kMaxWeight);
  if (!symmetric_) return kWeightDivisor;
  return n_ % 2 == 0 ? kWholeOrbit / (1 + ties) : kWholeOrbit >> ties;
}

}  // namespace nqueens::split
