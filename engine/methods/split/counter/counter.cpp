#include "engine/methods/split/counter/counter.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::split {
namespace {

/// The kernels use this over 1 + ties, which is whole for up to three ties, as a cell's weight.
constexpr u32 kKernelWeight = 12;
static_assert(kKernelWeight <= kernels::kMaxWeight);

constexpr std::size_t kCellsPerPoll = 100'000;

/// Orders sets of rows as a dictionary orders words, so that those that start alike are neighbours.
bool has_earlier_rows(const Join::Member& one, const Join::Member& another) {
  const u32 first_difference = lowest_bit(one.rows ^ another.rows);
  return (one.rows & first_difference) != 0;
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
    std::vector seats = seat_some(members);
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
  std::vector<Count> sums(queens.size());
  for (std::span members = batch.members; !members.empty() && has_cells();) {
    std::vector seats = seat_some(members);
    std::erase_if(seats, [&](const Seat& seat) {
      return std::ranges::none_of(queens, [&](const Queen& queen) { return has_row(seat, queen); });
    });
    tally(seats, 0);
    for (std::size_t i = 0; i < queens.size(); ++i) {
      std::vector<Participant> due;
      for (Seat& seat : seats) {
        if (seat.folded && has_row(seat, queens[i])) due.push_back({&seat, 0, seat.folded});
      }
      join(kWeigh, {batch, queens[i].board, tactics.colour(kWeigh), 0, 1}, due);
      for (const Participant& participant : due) sums[i] += participant.seat->take_sum();
    }
    for (Seat& seat : seats) {
      give_back(seat.latest);
      give_back(seat.folded);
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
  if (&tactics != tactics_ && !tactics.has_small_tables()) spare_tables_.clear();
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
  kinds_ = tactics.kinds_for(batch);
}

/// Takes as many of the first members as may have tables at one time.
std::vector<Counter::Seat> Counter::seat_some(std::span<const Batch::Member>& members) const {
  std::vector<Seat> seats(equal_part(members.size(), tactics_->most_seats()));
  for (Seat& seat : seats) {
    seat.member = members.front();
    assert(seat.member.rows.key >= batch_->lead.key);
    members = members.subspan(1);
  }
  return seats;
}

bool Counter::has_cells() const {
  return ranks_[kDark].end != Rank{} && ranks_[kLight].end != Rank{};
}

// From one step to the next, only one colour's counts change. For example, if step 1 changes the
// first colour, and steps 2 and 3 change the second, then a seat has the tallies A and B, and
//   the weighing of steps 0 and 1 takes A + B;
//   that of step 2 takes B, and so does that of step 3.
void Counter::count_seated(std::span<Seat> seats) {
  for (std::size_t step = 0; step < batch_->steps.size();) {
    const Slide slide(*batch_, tactics_->board(), tactics_->colour(kWeigh), step,
                      tactics_->longest_slide(seats.size()));
    std::vector<Participant> due;
    for (; step < slide.end(); ++step) {
      tally(seats, step);
      for (Seat& seat : seats) end_step(seat, step, due);
    }
    join(kWeigh, slide, due);
    for (Participant& participant : due) give_back(participant.table);
  }
}

/// The second colour waits until it is about to change, and is then due to be weighed once. The
/// first colour stays as it is at that change, so the next weighing starts from its latest tally.
void Counter::end_step(Seat& seat, std::size_t step, std::vector<Participant>& due) {
  const bool is_due = !is_tallied_at(seat, step + 1);
  if (is_due && seat.folded) due.push_back({&seat, step, std::move(seat.folded)});
  if (is_due && step + 1 < batch_->steps.size()) {
    seat.folded = seat.latest;
  } else {
    give_back(seat.latest);
  }
}

/// Whether the first colour's counts are new at this step. If not, the second colour's are.
bool Counter::is_tallied_at(const Seat& seat, std::size_t step) const {
  if (step == 0 || step == batch_->steps.size()) return step == 0;
  const Step& mirror = batch_->steps[step];
  const bool changes_dark = has_bit(batch_->dark_rows(seat.member, mirror), mirror.edge_row);
  return changes_dark == (tactics_->colour(kTally) == kDark);
}

/// Tallies that only one weighing takes may go into one table, which is then folded once. That pays
/// where few counts outgrow a byte.
bool Counter::shares_table_with_next(const Seat& seat, std::size_t step) const {
  return tactics_->has_small_counts() && is_tallied_at(seat, step + 1) &&
         (step + 2 == batch_->steps.size() || is_tallied_at(seat, step + 2));
}

/// Tallies and folds the seats whose first colour is new at this step.
void Counter::tally(std::span<Seat> seats, std::size_t step) {
  std::vector<Participant> participants;
  for (Seat& seat : seats) {
    if (!is_tallied_at(seat, step)) continue;
    if (!seat.tallied) seat.tallied = zeros(kTally);
    participants.push_back({&seat, step, seat.tallied});
  }
  join(kTally, {*batch_, tactics_->board(), tactics_->colour(kTally), step, 1}, participants);
  participants.clear();  // Or they would keep the tables from being given back.
  for (Seat& seat : seats) {
    if (!seat.tallied || shares_table_with_next(seat, step)) continue;
    seat.latest = fold(*seat.tallied);
    give_back(seat.tallied);
    if (seat.latest) add(seat.latest, seat.folded);
  }
}

/// A table that a waiting weighing also holds must stay as it is.
void Counter::add(const TablePointer& table, TablePointer& sum) {
  if (!sum) {
    sum = table;
    return;
  }
  if (sum.use_count() > 1) {
    const TablePointer held = std::exchange(sum, zeros(kWeigh));
    joins_.add_table(*held, *sum);
  }
  joins_.add_table(*table, *sum);
}

/// A table for the cells of this pass's join.
Counter::TablePointer Counter::zeros(Pass pass) {
  const Colour colour = tactics_->colour(pass);
  const std::size_t rows = index_of(ranks_[other(colour)].end);
  const std::size_t columns = index_of(slots_[colour].end);
  if (spare_tables_.empty()) spare_tables_.push_back(std::make_shared<kernels::Table>());
  TablePointer table = std::move(spare_tables_.back());
  spare_tables_.pop_back();
  const std::size_t widest = kinds_[pass]->widest_tile(tactics_->model(pass));
  table->reset(rows, {columns, tactics_->limits().widest_tile.value_or(widest)});
  if (rows * columns > kCellsPerPoll) poll_();
  return table;
}

/// Lets go of a table. It becomes spare if nothing else holds it.
void Counter::give_back(TablePointer& table) {
  if (table.use_count() == 1) spare_tables_.push_back(table);
  table = nullptr;
}

/// Turns a tally to face the second colour. Returns null if all its counts are 0.
///
/// A cell (x, y) has the first colour's count of (x, y) if x has a slot, and otherwise that of
/// (twin of x, reversed y). Its second colour's count likewise goes by whether y has a slot. That
/// makes four cases, and each is one transposition. Where one mirror gives both colours their
/// twins, the two cells that would be added have equal counts. So one of them is doubled instead.
Counter::TablePointer Counter::fold(const kernels::Table& tallied) {
  const Colour first = tactics_->colour(kTally);
  const Axis& x = tactics_->axis_of(first);
  const Axis& y = tactics_->axis_of(other(first));
  TablePointer folded = zeros(kWeigh);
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
      has_added |= joins_.add_transposed(tallied, {from_rows, to_rows, doubled}, *folded);
      if (from_rows.size() * to_rows.size() > kCellsPerPoll) poll_();
    }
  }
  if (!has_added) give_back(folded);
  return folded;
}

void Counter::join(Pass pass, const Slide& slide, std::span<const Participant> participants) {
  if (participants.empty()) return;
  const Colour colour = tactics_->colour(pass);
  std::vector<Join::Member> members;
  members.reserve(participants.size());
  for (const auto& [seat, step, table] : participants) {
    const u32 own_ties = seat->member.rows.key == batch_->lead.key ? 1 : 0;
    Join::Member& member = members.emplace_back(Join::Member{
        .rows = slide.probe_places(seat->member, step), .table = table.get(), .sum = &seat->sum});
    for (u32 ties = 0; ties < member.weights.size(); ++ties) {
      member.weights[ties] = static_cast<u8>(kKernelWeight / (1 + own_ties + ties));
    }
  }
  std::ranges::sort(members, has_earlier_rows);

  const Axis& target_axis = tactics_->axis_of(colour);
  const Admitted<Slot> slots = slots_[colour];
  const Join join{.diagonals = slide.diagonals(),
                  .limits = tactics_->limits(),
                  .model = tactics_->model(pass),
                  .pool = tactics_->pool(),
                  .pass = pass,
                  .colour = colour,
                  .targets = slide.targets(),
                  .target_columns = target_axis.target_columns().first(index_of(slots.end)),
                  .first_tied_slot = slots.first_tied,
                  .tiling = members[0].table->tiling(),
                  .probe_rows = slide.probe_rows(),
                  .probe_columns = tactics_->axis_of(other(colour)).probe_columns(),
                  .ranks = ranks_[other(colour)],
                  .members = members};
  targets_.move_to(join);
  joiners_[kinds_[pass]]->run(join, targets_);
}

}  // namespace nqueens::split
