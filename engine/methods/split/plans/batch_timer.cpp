#include "engine/methods/split/plans/batch_timer.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/system/clock.hpp"

namespace nqueens::split {
namespace {

/// The first count encodes the probes and touches the memory, as an earlier batch would have done.
/// Beside a long count, that is not worth a second one.
Sample timed(Counter& counter, const Batch& batch, const Tactics& tactics,
             std::span<const Square> squares) {
  constexpr double kLongSeconds = 0.15;
  const std::vector queens = queens_on(squares, tactics.board().board);
  const auto seconds = [&] {
    const ThreadClock clock;
    if (queens.empty()) {
      counter.count(batch, tactics);
    } else {
      counter.count_with(queens, batch, tactics);
    }
    return clock.seconds();
  };
  const double cold = seconds();
  const double warm = cold > kLongSeconds ? cold : seconds();
  return {.seconds = warm, .set_up_seconds = cold - warm};
}

/// Leaves one random square open on a colour's first probe row, and returns the number of choices.
/// That is the first step of the join's own search, so the whole join is about so many times this.
double choose_probe(RowBoard& board, u32 dark_rows, Colour colour, std::mt19937_64& random) {
  for (const int row : central_first(board.n())) {
    const bool is_probe_row = row % 2 == 1 && has_bit(dark_rows, row) == (colour == kDark);
    u32 open = board.open(row) & full_mask(low_bits(kMaxHalfWidth), column_parity(1, colour));
    const int choices = std::popcount(open);
    if (!is_probe_row || choices < 2) continue;
    for (u64 skip = random() % choices; skip != 0; --skip) open &= open - 1;
    for (int column = 0; column < board.n(); ++column) {
      if (column != std::countr_zero(open)) board.block({row, column});
    }
    return choices;
  }
  return 1;
}

/// About one in `stride` of the sets that the batch's lead admits on each axis, and never none. A
/// set goes with all that a mirror can turn it into. Those have its key, or are its reversal.
Layer thinned(const Batch& batch, std::size_t stride, std::mt19937_64& random) {
  Layer layer = *batch.layer;
  for (int parity = 0; std::vector<KeyedSet> & sets : layer.columns) {
    const int width = half_width(layer.n, parity++);
    const auto family_of = [&](KeyedSet set) {
      return set.key != kAboveEveryLead ? set.key : std::min(set.lines, reversed(set.lines, width));
    };
    std::erase_if(sets, [&](KeyedSet set) { return set.key < batch.lead.key; });
    std::map<u32, std::size_t> families;
    for (const KeyedSet set : sets) families.try_emplace(family_of(set));
    for (std::size_t next = 0; auto& [family, place] : families) place = next++;
    const std::size_t step = std::clamp<std::size_t>(families.size(), 1, stride);
    const u64 chosen = random() % step;
    std::erase_if(sets, [&](KeyedSet set) { return families[family_of(set)] % step != chosen; });
  }
  return layer;
}

}  // namespace

Sample BatchTimer::sample_of(const Batch& batch, Counter& counter, std::mt19937_64& random) const {
  constexpr double kBriefSeconds = 0.03;
  constexpr std::size_t kWidestStride = 256;
  // The model errs alike for all the pieces of a layer, and more the further a piece is cut down.
  constexpr double kModelDoubt = 1.7;
  constexpr double kThinningDoubt = 2.3;
  constexpr double kChoiceDoubt = 3;
  // The tables of a thinned layer stay in the cache. Whole batches of N=24 to 27 took 1.5 to 2
  // times as long as such pieces foretold.
  constexpr double kThinningGain = 1.7;
  // A square has its row in about half of the members, and then repeats only one of their joins.
  const double repeats = std::max(1.0, static_cast<double>(squares.size()) / 4);
  const Tactics& whole = plan.tactics_of(batch);
  const double whole_seconds = repeats * whole.work(batch).seconds();
  if (whole_seconds < 3 * kBriefSeconds) {
    return timed(counter, batch, whole, squares);
  }

  // It gives up steps first, then members, then cells, and probes last: each changes the work more.
  RowBoard board = plan.board();
  Limits limits = whole.limits();
  limits.kinds = whole.kinds_for(batch);
  Batch piece = batch;
  std::optional<Layer> layer;
  std::optional<Tactics> tactics;
  const auto seconds = [&] { return repeats * (tactics ? *tactics : whole).work(piece).seconds(); };
  const auto halve_members = [&](std::size_t fewest) {
    while (piece.members.size() > fewest && seconds() > kBriefSeconds) {
      std::ranges::rotate(piece.members, piece.members.begin() + random() % piece.members.size());
      piece.members.resize(divide_up(piece.members.size(), 2));
    }
  };
  piece.steps = {batch.steps[random() % batch.steps.size()]};
  halve_members(4);
  for (std::size_t stride = 2; stride <= kWidestStride && seconds() > kBriefSeconds; stride *= 2) {
    piece.layer = &layer.emplace(thinned(batch, stride, random));
    tactics.emplace(board, *layer, limits);
    if (stride >= 8) halve_members(1);
  }

  Sample sample{.parts = whole_seconds / seconds() * (layer ? kThinningGain : 1),
                .doubt = layer ? kThinningDoubt : kModelDoubt};
  if (seconds() > 5 * kBriefSeconds) {
    const u32 dark_rows = piece.dark_rows(piece.members.front(), piece.steps.front());
    const double dark_choices = choose_probe(board, dark_rows, kDark, random);
    sample.parts *= std::sqrt(dark_choices * choose_probe(board, dark_rows, kLight, random));
    sample.doubt = kChoiceDoubt;
  }
  Counter own_counter(joins, poll);
  sample.seconds = timed(own_counter, piece, Tactics(board, *piece.layer, limits), squares).seconds;
  return sample;
}

}  // namespace nqueens::split
