#include "engine/methods/split/plans/batch_worker.hpp"

#include <algorithm>
#include <cmath>

#include "engine/run/session.hpp"

namespace nqueens::split {
namespace {

/// The first count encodes the probes and touches the memory, as an earlier batch would have done.
/// Beside a long count, that is not worth a second one.
double warm_seconds(Counter& counter, const Batch& batch) {
  constexpr double kLongSeconds = 0.15;
  const Stopwatch cold;
  counter.count(batch);
  if (cold.seconds() > kLongSeconds) return cold.seconds();
  const Stopwatch warm;
  counter.count(batch);
  return warm.seconds();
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
  const Layer& layer = *batch.layer;
  std::array<std::vector<KeyedSet>, 2> columns;
  for (const Colour owner : {kDark, kLight}) {
    const int width = half_width(layer.n, column_parity(0, owner));
    const auto family_of = [&](KeyedSet set) {
      return set.key != kAboveEveryLead ? set.key : std::min(set.lines, reversed(set.lines, width));
    };
    const Axis& axis = layer.axis_of(owner);
    const auto admitted = axis.sets().first(index_of(axis.ranks(batch.lead.key).end));
    std::vector<u32> families;
    for (const KeyedSet set : admitted) families.push_back(family_of(set));
    std::ranges::sort(families);
    families.erase(std::ranges::unique(families).begin(), families.end());
    const std::size_t step = std::clamp<std::size_t>(families.size(), 1, stride);
    const u64 chosen = random() % step;
    for (const KeyedSet set : admitted) {
      const u64 place = std::ranges::lower_bound(families, family_of(set)) - families.begin();
      if (place % step == chosen) columns[column_parity(0, owner)].push_back(set);
    }
  }
  return {layer.n, layer.queens[kDark][1], std::move(columns), layer.twins};
}

}  // namespace

Sample sample_of(const SplitPlan& plan, const Batch& batch, Counter& counter,
                 const kernels::Joins& joins, const Poll& poll, std::mt19937_64& random) {
  constexpr double kBriefSeconds = 0.03;
  constexpr std::size_t kWidestStride = 256;
  // The model errs alike for all the pieces of a layer, and more the further a piece is cut down.
  constexpr double kModelDoubt = 1.7;
  constexpr double kThinningDoubt = 2.3;
  constexpr double kChoiceDoubt = 3;
  // The tables of a thinned layer stay in the cache. Whole batches of N=24 to 27 took 1.5 to 2
  // times as long as such pieces foretold.
  constexpr double kThinningGain = 1.7;
  const auto seconds_of = [&](const Batch& some) {
    return LayerTactics(plan.board(), *some.layer, plan.limits()).work(some).seconds();
  };
  const double whole_seconds = seconds_of(batch);
  if (whole_seconds < 3 * kBriefSeconds) return {.seconds = warm_seconds(counter, batch)};

  // It gives up steps first, then members, then cells, and probes last: each changes the work more.
  Batch piece = batch;
  piece.steps = {batch.steps[random() % batch.steps.size()]};
  const auto halve_members = [&](std::size_t fewest) {
    while (piece.members.size() > fewest && seconds_of(piece) > kBriefSeconds) {
      std::ranges::rotate(piece.members, piece.members.begin() + random() % piece.members.size());
      piece.members.resize(divide_up(piece.members.size(), 2));
    }
  };
  halve_members(4);
  std::optional<Layer> layer;
  for (std::size_t stride = 2; stride <= kWidestStride && seconds_of(piece) > kBriefSeconds;
       stride *= 2) {
    piece.layer = &layer.emplace(thinned(batch, stride, random));
    if (stride >= 8) halve_members(1);
  }

  Sample sample{.parts = whole_seconds / seconds_of(piece), .doubt = kModelDoubt};
  if (layer) {
    sample.parts *= kThinningGain;
    sample.doubt = kThinningDoubt;
  }
  RowBoard board = plan.board();
  Limits limits = plan.limits();
  if (seconds_of(piece) > 5 * kBriefSeconds) {
    const LayerTactics tactics(board, *batch.layer, limits);
    limits.is_sparse = {tactics.of(kTally).is_sparse, tactics.of(kWeigh).is_sparse};
    const u32 dark_rows = piece.dark_rows(piece.members.front(), piece.steps.front());
    const double dark_choices = choose_probe(board, dark_rows, kDark, random);
    sample.parts *= std::sqrt(dark_choices * choose_probe(board, dark_rows, kLight, random));
    sample.doubt = kChoiceDoubt;
  }
  Counter own_counter(board, joins, poll, limits);
  sample.seconds = warm_seconds(own_counter, piece);
  return sample;
}

}  // namespace nqueens::split
