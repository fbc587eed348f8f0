#include "engine/methods/split/counter/counter.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::split {
namespace {

/// The kernels use this over 1 + ties, which is whole for up to three ties, as a cell's weight.
constexpr u32 kKernelWeight = 12;
static_assert(kKernelWeight <= kernels::kMaxWeight);

constexpr std::size_t kCellsPerPoll = 100'000;

/// Rows with few open squares come first, as they make few prefixes. Then come the central rows,
/// whose queens attack the most targets.
std::vector<int> row_order(const RowBoard& board, Colour colour, int parity) {
  constexpr int kSquareWorth = 4;
  std::vector<int> rows = central_first(board.n());
  std::erase_if(rows, [&](int row) { return row % 2 != parity; });
  std::ranges::sort(rows, {}, [&](int row) {
    const u32 open = half_mask(board.open(row), column_parity(parity, colour));
    return std::pair(kSquareWorth * std::popcount(open) + off_centre(row, board.n()), row);
  });
  return rows;
}

/// The places in `order` of the rows that a colour has.
u32 places_of(Colour colour, u32 dark_rows, const std::vector<int>& order) {
  u32 places = 0;
  for (int place = 0; const int row : order) {
    if (has_bit(dark_rows, row / 2) == (colour == kDark)) places |= bit_at(place);
    ++place;
  }
  return places;
}

RowBoard with_queen(RowBoard board, Square square) {
  board.require(square);
  return board;
}

}  // namespace

Counter::Rows::Rows(const RowBoard& board) : board(board) {
  for (const Colour colour : {kDark, kLight}) {
    for (const int parity : {0, 1}) orders[colour][parity] = row_order(board, colour, parity);
  }
}

Counter::Queen::Queen(const RowBoard& board, Square square)
    : square(square), rows(with_queen(board, square)) {}

Counter::Counter(const RowBoard& board, const kernels::Joins& joins, const Poll& poll,
                 const Limits& limits)
    : rows_(board),
      joins_(joins),
      poll_(poll),
      limits_(limits),
      targets_(joins, poll, limits.chunk),
      dense_(board.n(), joins, poll, limits),
      sparse_(board.n(), joins, poll, limits) {}

std::vector<Count> Counter::count(const Batch& batch) {
  move_to(batch);
  std::vector<Count> sums;
  for (std::span members = batch.members; !members.empty();) {
    const std::span seats = seat_some(members);
    if (has_cells()) count_seated(seats);
    for (Seat& seat : seats) sums.push_back(seat.take_sum());
  }
  return sums;
}

std::vector<Count> Counter::count_with(std::span<const Queen> queens, const Batch& batch) {
  assert(batch.steps.size() == 1 && batch.layer->twins == Twins::kNone);
  move_to(batch);
  const Step& step = batch.steps[0];
  const auto has_row = [&](const Batch::Member& member, const Queen& queen) {
    assert(colour_of(queen.square) == tactics_->colour(kWeigh));
    return has_bit(batch.dark_rows(member, step), queen.square.row) ==
           (colour_of(queen.square) == kDark);
  };
  std::vector<Count> sums(queens.size());
  std::vector<Seat*> due;
  for (std::span members = batch.members; !members.empty() && has_cells();) {
    const std::span seats = seat_some(members);
    due.clear();
    for (Seat& seat : seats) {
      const auto suits = [&](const Queen& queen) { return has_row(seat.member, queen); };
      if (std::ranges::any_of(queens, suits)) due.push_back(&seat);
    }
    tally(step, due);
    for (Seat* seat : due) fold(*seat);

    for (std::size_t i = 0; i < queens.size(); ++i) {
      due.clear();
      for (Seat& seat : seats) {
        if (seat.has_counts && has_row(seat.member, queens[i])) due.push_back(&seat);
      }
      join(kWeigh, step, due, queens[i].rows);
      for (Seat* seat : due) sums[i] += seat->take_sum();
    }
  }
  return sums;
}

Count Counter::Seat::take_sum() {
  assert(sum * member.weight % kKernelWeight == 0);
  return std::exchange(sum, 0) * member.weight / kKernelWeight;
}

void Counter::move_to(const Batch& batch) {
  const bool is_same_band = batch.layer == layer_ && batch.band == band_;
  if (batch.layer != layer_) {
    tactics_.emplace(rows_.board, *batch.layer, limits_);
    // Large tables of another shape would add to those of the layer before. Small ones are reused.
    constexpr int kWidestWithSmallTables = 20;
    if (batch.layer->n > kWidestWithSmallTables) seats_.clear();
  }
  if (!is_same_band) dense_.start_band(tactics_->keeps_probes() ? limits_.band_bytes : 0);
  for (const Colour owner : {kDark, kLight}) {
    ranks_[owner] = batch.layer->axis_of(owner).ranks(batch.lead.key);
    slots_[owner] = batch.layer->axis_of(owner).slots(batch.lead.key);
  }
  batch_ = &batch;
  layer_ = batch.layer;
  band_ = batch.band;
}

/// Takes as many of the first members as may have tables at one time.
std::span<Counter::Seat> Counter::seat_some(std::span<const Batch::Member>& members) {
  const std::size_t size =
      divide_up(members.size(), divide_up(members.size(), tactics_->most_seats()));
  if (seats_.size() < size) seats_.resize(size);
  for (std::size_t i = 0; i < size; ++i) {
    assert(members[i].rows.key >= batch_->lead.key);
    seats_[i].member = members[i];
    seats_[i].has_counts = false;
    seats_[i].is_waiting = false;
    seats_[i].sum = 0;
  }
  members = members.subspan(size);
  return std::span(seats_).first(size);
}

bool Counter::has_cells() const {
  return layer_->axis_of(kDark).ranks(batch_->lead.key).end != Rank{} &&
         layer_->axis_of(kLight).ranks(batch_->lead.key).end != Rank{};
}

// If the changing colour is the first, the second, and the second again, a seat's four steps go:
//   tally, fold;  tally, fold into the same table, weigh;  fold afresh, weigh;  weigh.
void Counter::count_seated(std::span<Seat> seats) {
  const Colour first = tactics_->colour(kTally);
  const std::span<const Step> steps = batch_->steps;
  std::vector<Seat*> due;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    due.clear();
    for (Seat& seat : seats) {
      if (i == 0 || changed_colour(seat, steps[i]) == first) due.push_back(&seat);
    }
    tally(steps[i], due);

    // The second colour waits until it is about to change, and is then weighed once.
    due.clear();
    for (Seat& seat : seats) {
      if (!seat.is_folded_alone) fold(seat);
      seat.is_waiting = i + 1 < steps.size() && changed_colour(seat, steps[i + 1]) == first;
      if (!seat.is_waiting && seat.has_counts) due.push_back(&seat);
    }
    join(kWeigh, steps[i], due, rows_);
  }
}

void Counter::tally(const Step& step, std::span<Seat* const> seats) {
  for (Seat* seat : seats) {
    clear(seat->tallied, kTally);
    seat->is_folded_alone = false;
  }
  join(kTally, step, seats, rows_);
}

/// The colour whose counts at this step differ from those at the step before.
Colour Counter::changed_colour(const Seat& seat, const Step& step) const {
  return has_bit(batch_->dark_rows(seat.member, step), step.edge_row) ? kDark : kLight;
}

/// Makes a table of zeros for the cells of this turn's join.
void Counter::clear(kernels::Table& table, Turn turn) const {
  const Colour colour = tactics_->colour(turn);
  const std::size_t rows = index_of(ranks_[other(colour)].end);
  const std::size_t columns = index_of(slots_[colour].end);
  table.reset(rows, {columns, tactics_->of(turn).widest_tile});
  if (rows * columns > kCellsPerPoll) poll_();
}

/// A cell (x, y) has the first colour's count of (x, y) if x has a slot, and otherwise that of
/// (twin of x, reversed y). Its second colour's count likewise goes by whether y has a slot. That
/// makes four cases, and each is one transposition.
void Counter::fold(Seat& seat) {
  const Colour first = tactics_->colour(kTally);
  const Axis& x = layer_->axis_of(first);
  const Axis& y = layer_->axis_of(other(first));
  const std::size_t x_slots = index_of(slots_[first].end);
  const std::size_t y_slots = index_of(slots_[other(first)].end);
  seat.is_folded_alone = !seat.is_waiting;
  if (!seat.is_waiting) {
    clear(seat.folded, kWeigh);
    seat.has_counts = false;
  }
  for (const bool x_is_twin : {false, true}) {
    for (const bool y_is_twin : {false, true}) {
      if ((x_is_twin && !x.has_twins()) || (y_is_twin && !y.has_twins())) continue;
      seat.has_counts |= joins_.add_transposed(seat.tallied,
                                               {y.images(y_is_twin, x_is_twin).first(y_slots),
                                                x.images(x_is_twin, y_is_twin).first(x_slots)},
                                               seat.folded);
      if (x_slots * y_slots > kCellsPerPoll) poll_();
    }
  }
}

void Counter::join(Turn turn, const Step& step, std::span<Seat* const> seats, const Rows& rows) {
  if (seats.empty()) return;
  const Colour colour = tactics_->colour(turn);
  const std::vector<int>& lead_order = rows.orders[colour][0];
  const std::vector<int>& probe_order = rows.orders[colour][1];
  const auto quarter_on = [&](const std::vector<int>& order) {
    Quarter quarter;
    for (const int row : order) quarter.add_row(rows.board, step.row_of[row], colour);
    return quarter;
  };

  const u32 key = batch_->lead.key;
  std::vector<Join::Member> members;
  members.reserve(seats.size());
  for (Seat* seat : seats) {
    const u32 own_ties = seat->member.rows.key == key ? 1 : 0;
    Join::Member& member = members.emplace_back(
        Join::Member{.rows = places_of(colour, seat->member.rows.lines, probe_order),
                     .table = turn == kTally ? &seat->tallied : &seat->folded,
                     .sum = &seat->sum});
    for (u32 ties = 0; ties < member.weights.size(); ++ties) {
      member.weights[ties] = static_cast<u8>(kKernelWeight / (1 + own_ties + ties));
    }
  }
  std::ranges::sort(members, [](const Join::Member& a, const Join::Member& b) {
    return (a.rows & lowest_bit(a.rows ^ b.rows)) != 0;
  });

  const Axis& target_axis = layer_->axis_of(colour);
  const Axis& probe_axis = layer_->axis_of(other(colour));
  const Admitted<Slot> slots = slots_[colour];
  const Join join{
      .turn = turn,
      .colour = colour,
      .targets =
          quarter_on(lead_order).with_rows(places_of(colour, batch_->lead.lines, lead_order)),
      .target_columns = target_axis.target_columns().first(index_of(slots.end)),
      .first_tied_slot = slots.first_tied,
      .tiling = members[0].table->tiling(),
      .probe_rows = quarter_on(probe_order),
      .probe_columns = probe_axis.probe_columns(),
      .ranks_by_columns = probe_axis.ranks_by_columns(),
      .ranks = ranks_[other(colour)],
      .members = members};
  targets_.move_to(join);
  if (const Tactics& tactics = tactics_->of(turn); tactics.is_sparse) {
    sparse_.run(join, targets_);
  } else {
    dense_.run(join, tactics, targets_);
  }
}

}  // namespace nqueens::split
