#include "engine/methods/split/plain.hpp"

#include <algorithm>
#include <set>

namespace nqueens::split {
namespace {

constexpr u32 kEvenLines = 0x55555555;

/// Counts one colour's placements on given rows and even columns, by the odd columns that they
/// take. One search serves all the sets of odd columns, where a search for each would repeat its
/// start.
class Placements {
 public:
  /// It refers to the board and the poll. Only the `wanted` sets of odd columns need be right.
  Placements(const RowBoard& board, Colour colour, const std::vector<u32>& wanted, const Poll& poll)
      : board_(board),
        colour_(colour),
        poll_(poll),
        leads_to_wanted_(std::size_t{1} << half_width(board.n(), 1)) {
    for (const u32 columns : wanted) leads_to_wanted_[half_mask(columns, 1)] = 1;
    for (auto set = static_cast<u32>(leads_to_wanted_.size() - 1); set != 0; --set) {
      for (u32 left = set; left != 0; left &= left - 1) {
        leads_to_wanted_[set ^ lowest_bit(left)] |= leads_to_wanted_[set];
      }
    }
  }

  void count(u32 rows, u32 even_columns) {
    ways_.assign(leads_to_wanted_.size(), 0);
    rows_.clear();
    for (const int parity : {0, 1}) {
      for (int row = column_parity(parity, colour_); row < board_.n(); row += 2) {
        if (has_bit(rows, row)) rows_.push_back(row);
      }
    }
    place(0, even_columns | ~kEvenLines, 0, 0, 0);
  }

  [[nodiscard]] u64 with(u32 odd_columns) const { return ways_[half_mask(odd_columns, 1)]; }

 private:
  /// A queen's diagonals are numbered so that a shift gives the columns that they take in a row.
  void place(std::size_t index, u32 free_columns, u32 odd_taken, u64 diagonals, u64 antidiagonals) {
    if (index == rows_.size()) {
      if ((free_columns & kEvenLines) == 0) ++ways_[odd_taken];
      return;
    }
    if (rows_.size() - index >= 6) poll_();
    const int row = rows_[index];
    const int from_end = board_.n() - 1 - row;
    const auto attacked = static_cast<u32>(diagonals >> row | antidiagonals >> from_end);
    const u32 of_colour = kEvenLines << column_parity(row % 2, colour_);
    for (u32 open = free_columns & board_.open(row) & of_colour & ~attacked; open != 0;
         open &= open - 1) {
      const int column = std::countr_zero(open);
      const u32 taken = odd_taken | (column % 2 == 1 ? bit_at(column / 2) : 0);
      if (leads_to_wanted_[taken] == 0) continue;
      place(index + 1, free_columns ^ bit_at(column), taken, diagonals | u64{1} << (column + row),
            antidiagonals | u64{1} << (column + from_end));
    }
  }

  const RowBoard& board_;
  Colour colour_;
  const Poll& poll_;
  std::vector<u8> leads_to_wanted_;  ///< By half mask: whether it is part of a wanted set.
  std::vector<u64> ways_;            ///< By half mask.
  std::vector<int> rows_;            ///< Those whose queens stand on even columns come first.
};

/// Looks up `key_of` for the even lines of a set, which are all that a key depends on.
template <class KeyOf>
auto tabulated(int n, const KeyOf& key_of) {
  std::vector<decltype(key_of(0))> keys(bit_at(half_width(n, 0)));
  for (u32 set = 0; set < keys.size(); ++set) keys[set] = key_of(full_mask(set, 0));
  return [keys = std::move(keys)](u32 lines) { return keys[half_mask(lines, 0)]; };
}

/// Puts smaller sets of even lines first, and then those with the more central lines.
u64 central_order(u32 lines, int n) {
  u64 order = std::popcount(lines & kEvenLines);
  for (const int line : central_first(n)) {
    if (line % 2 == 0) order = 2 * order + (has_bit(lines, line) ? 0 : 1);
  }
  return order;
}

/// The cell that a symmetry makes of this one. One flip of an even board exchanges the colours.
Cell image_of(Cell cell, Symmetry symmetry, int n) {
  if (symmetry.flips_rows) cell.rows = reversed(cell.rows, n);
  if (symmetry.flips_columns) cell.columns = reversed(cell.columns, n);
  if (symmetry.transposes) std::swap(cell.rows, cell.columns);
  const u32 exchanged =
      n % 2 == 0 && symmetry.flips_rows != symmetry.flips_columns ? low_bits(n) : 0;
  return {cell.rows ^ exchanged, cell.columns ^ exchanged};
}

/// The key of `split/2`: the size of the set of even lines, the size of its family, and the least
/// set in that family. The family is its reversal, its rotations on an open even board, and its
/// complement if that has the same size and `with_complement`.
std::array<u32, 3> family_key(u32 lines, const RowBoard& board, bool with_complement) {
  const int width = (board.n() + 1) / 2;
  u32 set = 0;
  for (int i = 0; i < width; ++i) set |= (lines >> 2 * i & 1) << i;
  std::set<u32> family;
  for (int turn = 0; turn < (board.n() % 2 == 0 && board.is_unrestricted() ? width : 1); ++turn) {
    for (const u32 member : {set, reversed(set, width)}) {
      family.insert(member);
      if (with_complement && 2 * std::popcount(set) == width) {
        family.insert(member ^ low_bits(width));
      }
    }
    set = (set << 1 | set >> (width - 1)) & low_bits(width);
  }
  return {static_cast<u32>(std::popcount(set)), static_cast<u32>(family.size()), *family.begin()};
}

}  // namespace

PlainWeight unreduced_plain_weight(const RowBoard& /*board*/) {
  return [](Cell /*cell*/) { return 3U; };
}

PlainWeight first_plain_weight(const RowBoard& board) {
  const int n = board.n();
  if (n < 2 || !board.is_unrestricted()) return unreduced_plain_weight(board);
  const auto order = tabulated(n, [&](u32 lines) { return central_order(lines, n); });
  if (n % 2 == 1) {
    return [=](Cell cell) {
      const u64 rows = order(cell.rows);
      const u64 columns = order(cell.columns);
      u32 weight = 3;
      for (const auto& [less, more] : {std::pair(rows, order(reversed(cell.rows, n))),
                                       {columns, order(reversed(cell.columns, n))},
                                       {rows, columns}}) {
        if (less > more) return 0U;
        if (less < more) weight *= 2;  // It stands for its image too, which is not counted.
      }
      return weight;
    };
  }
  return [=](Cell cell) {
    u32 ties = 0;
    for (const u32 lines : {reversed(cell.rows, n), cell.columns, reversed(cell.columns, n)}) {
      const u64 key = std::min(order(lines), order(lines ^ low_bits(n)));
      if (key < order(cell.rows)) return 0U;
      ties += key == order(cell.rows) ? 1 : 0;
    }
    return 24 / (1 + ties);
  };
}

// A cell counts if no image's even rows have a lower key, and the images that tie share the group's
// weight. The tasks leave out one of two sets of rows that a flip exchanges: on an odd board one
// whose odd rows it moves, and on an even board one that the left-right flip makes its complement.
PlainWeight second_plain_weight(const RowBoard& board) {
  const int n = board.n();
  if (n < 2) return unreduced_plain_weight(board);
  const std::vector<Symmetry> group = board.symmetries();
  const bool with_complement = n % 2 == 0 && std::ranges::any_of(group, [](Symmetry symmetry) {
                                 return symmetry.flips_rows != symmetry.flips_columns;
                               });
  const auto key_of =
      tabulated(n, [&](u32 lines) { return family_key(lines, board, with_complement); });
  return [=](Cell cell) {
    const auto own_key = key_of(cell.rows);
    u32 ties = 0;
    u32 sets_of_rows = 1;
    for (const Symmetry symmetry : group) {
      const Cell image = image_of(cell, symmetry, n);
      const auto key = key_of(image.rows);
      if (key < own_key) return 0U;
      if (key > own_key) continue;
      ++ties;
      const bool is_left_out = n % 2 == 1 ? ((image.rows ^ cell.rows) & ~kEvenLines) != 0
                                          : !symmetry.flips_rows && symmetry.flips_columns;
      if (is_left_out && !symmetry.transposes) sets_of_rows = 2;
    }
    return 3 * static_cast<u32>(group.size()) * sets_of_rows / ties;
  };
}

Count plain_sum(const RowBoard& board, const Batch& batch, const PlainWeight& weight,
                const Poll& poll) {
  const u32 all = low_bits(board.n());
  std::vector<u32> dark_odd;
  std::vector<u32> light_odd;
  for (const KeyedSet set : batch.layer->columns[1]) {
    dark_odd.push_back(full_mask(set.lines, 1));
    light_odd.push_back(~dark_odd.back() & all);
  }
  Placements dark(board, kDark, dark_odd, poll);
  Placements light(board, kLight, light_odd, poll);
  Count sum = 0;
  const auto add_cells = [&](u32 rows, u32 even) {
    poll();
    const auto weight_with = [&](u32 odd) { return weight({rows, even | odd}); };
    if (std::ranges::none_of(dark_odd, weight_with)) return;
    dark.count(rows, even);
    light.count(~rows & all, ~even & all & kEvenLines);
    for (const u32 odd : dark_odd) {
      const Count ways = Count{dark.with(odd)} * light.with(~odd & all);
      if (ways != 0) sum += ways * weight_with(odd);
    }
  };
  for (const Step& step : batch.steps) {
    for (const Batch::Member& member : batch.members) {
      for (const KeyedSet even : batch.layer->columns[0]) {
        add_cells(batch.dark_rows(member, step), full_mask(even.lines, 0));
      }
    }
  }
  return sum;
}

}  // namespace nqueens::split
