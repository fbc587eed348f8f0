#include "engine/methods/split/counter/counter.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::split {
namespace {

/// The kernels use this over 1 + ties, which is whole for up to three ties, as a cell's weight.
constexpr u32 kKernelWeight = 12;
static_assert(kKernelWeight <= kernels::kMaxWeight);

constexpr std::size_t kCellsPerPoll = 100'000;

/// The places in `order` of the rows that a colour has.
u32 places_of(Colour colour, u32 dark_rows, const std::vector<int>& order) {
  u32 places = 0;
  for (int place = 0; const int row : order) {
    if (has_bit(dark_rows, row / 2) == (colour == kDark)) places |= bit_at(place);
    ++place;
  }
  return places;
}

/// Orders sets of rows as a dictionary orders words, so that those that start alike are neighbours.
bool has_earlier_rows(const Join::Member& one, const Join::Member& another) {
  const u32 first_difference = lowest_bit(one.rows ^ another.rows);
  return (one.rows & first_difference) != 0;
}

template <class Seat, class Test>
std::vector<Seat*> seats_where(std::span<Seat> seats, const Test& test) {
  std::vector<Seat*> chosen;
  chosen.reserve(seats.size());
  for (Seat& seat : seats) {
    if (test(seat)) chosen.push_back(&seat);
  }
  return chosen;
}

}  // namespace

std::vector<Counter::Queen> queens_on(std::span<const Square> squares, const RowBoard& board) {
  std::vector<Counter::Queen> queens;
  for (const Square square : squares) {
    RowBoard with_queen = board;
    with_queen.require(square);
    queens.push_back({square, OrderedBoard(with_queen)});
  }
  return queens;
}

Counter::Counter(const kernels::Joins& joins, const Poll& poll)
    : joins_(joins), poll_(poll), targets_(joins, poll) {
  for (const JoinKind* kind : kJoinKinds) joiners_[kind] = kind->joiner(joins, poll);
}

// Where it is less optimised than here, freeing an array visits each element.
Counter::~Counter() = default;

std::vector<Count> Counter::count(const Batch& batch, const Tactics& tactics) {
  move_to(batch, tactics);
  std::vector<Count> sums;
  for (std::span members = batch.members; !members.empty();) {
    const std::span seats = seat_some(members);
    if (has_cells()) count_seated(seats);
    for (Seat& seat : seats) sums.push_back(seat.take_sum());
  }
  return sums;
}

std::vector<Count> Counter::count_with(std::span<const Queen> queens, const Batch& batch,
                                       const Tactics& tactics) {
  assert(batch.steps.size() == 1 && batch.layer->twins == Twins::kNone);
  move_to(batch, tactics);
  const Step& step = batch.steps[0];
  const auto has_row = [&](const Seat& seat, const Queen& queen) {
    assert(colour_of(queen.square) == tactics.colour(kWeigh));
    return has_bit(batch.dark_rows(seat.member, step), queen.square.row) ==
           (colour_of(queen.square) == kDark);
  };
  const auto has_any_row = [&](const Seat& seat) {
    return std::ranges::any_of(queens, [&](const Queen& queen) { return has_row(seat, queen); });
  };
  std::vector<Count> sums(queens.size());
  for (std::span members = batch.members; !members.empty() && has_cells();) {
    const std::span seats = seat_some(members);
    tally(step, seats_where(seats, has_any_row));
    for (std::size_t i = 0; i < queens.size(); ++i) {
      const auto due = seats_where(seats, [&](const Seat& seat) {
        return seat.state != Folded::kNothing && has_row(seat, queens[i]);
      });
      join(kWeigh, step, due, queens[i].board);
      for (Seat* seat : due) sums[i] += seat->take_sum();
    }
  }
  return sums;
}

Count Counter::Seat::take_sum() {
  assert(sum * member.weight % kKernelWeight == 0);
  return std::exchange(sum, 0) * member.weight / kKernelWeight;
}

void Counter::move_to(const Batch& batch, const Tactics& tactics) {
  // Large tables of another shape would add to those of the layer before. Small ones are reused.
  constexpr int kWidestWithSmallTables = 20;
  if (&tactics != tactics_ && batch.layer->n > kWidestWithSmallTables) {
    seats_.clear();
    spare_tables_.clear();
  }
  if (&tactics != tactics_ || batch.band != band_) {
    const std::size_t budget = tactics.keeps_probes() ? tactics.limits().band_bytes : 0;
    for (const auto& [kind, joiner] : joiners_) joiner->start_band(budget);
  }
  for (const Colour owner : {kDark, kLight}) {
    ranks_[owner] = tactics.axis_of(owner).ranks(batch.lead.key);
    slots_[owner] = tactics.axis_of(owner).slots(batch.lead.key);
  }
  batch_ = &batch;
  tactics_ = &tactics;
  band_ = batch.band;
}

/// Takes as many of the first members as may have tables at one time.
std::span<Counter::Seat> Counter::seat_some(std::span<const Batch::Member>& members) {
  const std::size_t size = equal_part(members.size(), tactics_->most_seats());
  for (Seat& seat : seats_) {
    give_back(seat.tallied);
    give_back(seat.folded);
  }
  seats_.clear();
  for (std::size_t i = 0; i < size; ++i) {
    assert(members[i].rows.key >= batch_->lead.key);
    seats_.push_back({members[i]});
  }
  members = members.subspan(size);
  return seats_;
}

bool Counter::has_cells() const {
  return ranks_[kDark].end != Rank{} && ranks_[kLight].end != Rank{};
}

// From one step to the next, only one colour's counts change. For example, if step 1 changes the
// first colour, and steps 2 and 3 change the second, then a seat's steps go:
//   0: tally and fold;
//   1: tally, fold into the same table, and weigh;
//   2: fold afresh, and weigh;
//   3: weigh.
void Counter::count_seated(std::span<Seat> seats) {
  for (std::size_t i = 0; const Step& step : batch_->steps) {
    tally(step, seats_where(seats, [&](const Seat& seat) { return is_tallied_at(seat, i); }));
    for (Seat& seat : seats) {
      if (is_tallied_at(seat, i) || seat.state != Folded::kEarlierTalliesToo) continue;
      seat.state = Folded::kNothing;  // The earlier tallies were weighed at the step before.
      fold(seat);
    }

    // The second colour waits until it is about to change, and is then weighed once.
    const auto is_due = [&](const Seat& seat) {
      return seat.state != Folded::kNothing && !is_tallied_at(seat, i + 1);
    };
    join(kWeigh, step, seats_where(seats, is_due), tactics_->board());
    ++i;
  }
}

/// Whether the first colour's counts are new at this step. If not, the second colour's are.
bool Counter::is_tallied_at(const Seat& seat, std::size_t step) const {
  if (step == 0 || step == batch_->steps.size()) return step == 0;
  const Step& mirror = batch_->steps[step];
  const bool changes_dark = has_bit(batch_->dark_rows(seat.member, mirror), mirror.edge_row);
  return changes_dark == (tactics_->colour(kTally) == kDark);
}

void Counter::tally(const Step& step, std::span<Seat* const> seats) {
  for (Seat* seat : seats) clear(seat->tallied, kTally);
  join(kTally, step, seats, tactics_->board());
  for (Seat* seat : seats) fold(*seat);
}

/// Makes a table of zeros for the cells of this pass's join.
void Counter::clear(TablePointer& table, Pass pass) {
  const Colour colour = tactics_->colour(pass);
  const std::size_t rows = index_of(ranks_[other(colour)].end);
  const std::size_t columns = index_of(slots_[colour].end);
  if (!table && spare_tables_.empty()) table = std::make_unique<kernels::Table>();
  if (!table) {
    table = std::move(spare_tables_.back());
    spare_tables_.pop_back();
  }
  table->reset(rows, {columns, tactics_->widest_tile(pass)});
  if (rows * columns > kCellsPerPoll) poll_();
}

void Counter::give_back(TablePointer& table) {
  if (table) spare_tables_.push_back(std::move(table));
}

/// Adds the latest tally to the folded table.
///
/// A cell (x, y) has the first colour's count of (x, y) if x has a slot, and otherwise that of
/// (twin of x, reversed y). Its second colour's count likewise goes by whether y has a slot. That
/// makes four cases, and each is one transposition. Where one mirror gives both colours their
/// twins, the two cells that would be added have equal counts. So one of them is doubled instead.
void Counter::fold(Seat& seat) {
  const Colour first = tactics_->colour(kTally);
  const Axis& x = tactics_->axis_of(first);
  const Axis& y = tactics_->axis_of(other(first));
  if (seat.state == Folded::kNothing) clear(seat.folded, kWeigh);
  const Slot x_end = slots_[first].end;
  const Slot y_end = slots_[other(first)].end;
  const bool doubles = batch_->layer->twins == Twins::kByBoardMirror;
  const auto doubled = y.images(doubles ? y_end : Slot{}, true, false);
  bool has_added = false;
  for (const bool x_is_twin : {false, true}) {
    for (const bool y_is_twin : {false, true}) {
      if ((x_is_twin && !x.has_twins()) || (y_is_twin && (doubles || !y.has_twins()))) continue;
      // The mirror that gives a set its twin reverses the set on the other axis.
      const bool is_x_reversed = y_is_twin;
      const bool is_y_reversed = x_is_twin;
      const auto from_rows = y.images(y_end, y_is_twin, is_y_reversed);
      const auto to_rows = x.images(x_end, x_is_twin, is_x_reversed);
      has_added |=
          joins_.add_transposed(*seat.tallied, {from_rows, to_rows, doubled}, *seat.folded);
      if (from_rows.size() * to_rows.size() > kCellsPerPoll) poll_();
    }
  }
  if (seat.state != Folded::kNothing) {
    seat.state = Folded::kEarlierTalliesToo;  // A later step may fold this tally afresh.
  } else {
    if (has_added) seat.state = Folded::kLatestTally;
    give_back(seat.tallied);
  }
}

void Counter::join(Pass pass, const Step& step, std::span<Seat* const> seats,
                   const OrderedBoard& board) {
  if (seats.empty()) return;
  const Colour colour = tactics_->colour(pass);
  const std::vector<int>& lead_order = board.orders[colour][0];
  const std::vector<int>& probe_order = board.orders[colour][1];
  const auto quarter_on = [&](const std::vector<int>& order) {
    Quarter quarter;
    for (const int row : order) quarter.add_row(board.board, step.row_of[row], colour);
    return quarter;
  };

  const u32 key = batch_->lead.key;
  std::vector<Join::Member> members;
  members.reserve(seats.size());
  for (Seat* seat : seats) {
    const u32 own_ties = seat->member.rows.key == key ? 1 : 0;
    Join::Member& member = members.emplace_back(
        Join::Member{.rows = places_of(colour, seat->member.rows.lines, probe_order),
                     .table = (pass == kTally ? seat->tallied : seat->folded).get(),
                     .sum = &seat->sum});
    for (u32 ties = 0; ties < member.weights.size(); ++ties) {
      member.weights[ties] = static_cast<u8>(kKernelWeight / (1 + own_ties + ties));
    }
  }
  std::ranges::sort(members, has_earlier_rows);

  const Axis& target_axis = tactics_->axis_of(colour);
  const Admitted<Slot> slots = slots_[colour];
  const Join join{
      .n = batch_->layer->n,
      .limits = tactics_->limits(),
      .model = tactics_->model(pass),
      .pool = tactics_->pool(),
      .pass = pass,
      .colour = colour,
      .targets =
          quarter_on(lead_order).with_rows(places_of(colour, batch_->lead.lines, lead_order)),
      .target_columns = target_axis.target_columns().first(index_of(slots.end)),
      .first_tied_slot = slots.first_tied,
      .tiling = members[0].table->tiling(),
      .probe_rows = quarter_on(probe_order),
      .probe_columns = tactics_->axis_of(other(colour)).probe_columns(),
      .ranks = ranks_[other(colour)],
      .members = members};
  targets_.move_to(join);
  joiners_[&tactics_->kind(pass)]->run(join, targets_);
}

}  // namespace nqueens::split
