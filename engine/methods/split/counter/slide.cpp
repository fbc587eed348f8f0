#include "engine/methods/split/counter/slide.hpp"

#include <algorithm>

namespace nqueens::split {
namespace {

int place_in(const auto& rows, int row) {
  return static_cast<int>(std::ranges::find(rows, row) - rows.begin());
}

}  // namespace

Slide::Slide(const Batch& batch, const OrderedBoard& board, Colour colour, std::size_t first,
             std::size_t most_steps)
    : batch_(&batch), board_(&board), colour_(colour), first_(first) {
  // Only an open board stays the same when its rows move. Each two moves need one more diagonal.
  const int n = board.board.n();
  const int most_moves = board.board.is_unrestricted() ? 2 * (kernels::kMaxWidth - n) + 1 : 0;
  const std::size_t last_end = std::min(batch.steps.size(), first + most_steps);
  for (; end() < last_end && moves_ < most_moves; ++moves_) {
    const Step& step = batch.steps[end()];
    const int row = place_in(step.row_of, step.edge_row);
    if (moves_ == 0) moves_down_ = step.edge_row == 0;
    if (row % 2 == 1) {
      odd_moves_.push_back({end(), place_in(board.orders[colour][1], row)});
    } else if (has_bit(batch.lead.lines, row / 2) == (colour == kDark)) {
      break;
    }
  }
}

Quarter Slide::targets() const { return quarter(0).with_rows(places(batch_->lead.lines, 0)); }

Quarter Slide::probe_rows() const {
  Quarter rows = quarter(1);
  const int n = board_->board.n();
  for (const Move& move : odd_moves_) {
    add_row(rows, board_->orders[colour_][1][move.place], moves_down_ ? n : -n);
  }
  return rows;
}

u32 Slide::probe_places(const Batch::Member& member, std::size_t step) const {
  u32 taken = places(member.rows.lines, 1);
  for (int new_place = half_width(board_->board.n(), 1); const Move& move : odd_moves_) {
    if (move.step <= step && has_bit(taken, move.place)) {
      taken ^= bit_at(move.place) | bit_at(new_place);
    }
    ++new_place;
  }
  return taken;
}

/// All rows of a parity, where the first step has them.
Quarter Slide::quarter(int parity) const {
  Quarter rows;
  for (const int row : board_->orders[colour_][parity]) add_row(rows, row, 0);
  return rows;
}

/// The places in the order of the rows of a parity that the colour has.
u32 Slide::places(u32 dark_lines, int parity) const {
  u32 taken = 0;
  for (int place = 0; const int row : board_->orders[colour_][parity]) {
    if (has_bit(dark_lines, row / 2) == (colour_ == kDark)) taken |= bit_at(place);
    ++place;
  }
  return taken;
}

/// Adds a member's row, `shift` rows below where the first step has it. Diagonals are numbered over
/// the rows of all the steps, which begin above the board if the rows move up.
void Slide::add_row(Quarter& quarter, int row, int shift) const {
  const RowBoard& board = board_->board;
  const int at_first = batch_->steps[first_].row_of[row];
  const int parity = column_parity(row % 2, colour_);
  const int from_top = at_first + shift + (moves_down_ ? 0 : moves_);
  const int from_bottom = board.n() + moves_ - 1 - from_top;
  const int width = half_width(board.n(), parity);
  const QuarterRow added{.open = half_mask(board.open(at_first), parity),
                         .diagonal = (from_top + parity) / 2,
                         .antidiagonal = diagonals() + (from_bottom + parity) / 2};
  assert(added.diagonal + width <= diagonals() && added.antidiagonal + width <= 2 * diagonals());
  quarter.add_row(added, width);
}

}  // namespace nqueens::split
