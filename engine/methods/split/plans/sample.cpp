#include "engine/methods/split/plans/sample.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/run/session.hpp"

namespace nqueens::split {
namespace {

/// The first count encodes the probes and touches the memory, as an earlier batch would have done.
Sample timed_warm(Counter& counter, const Batch& batch) {
  counter.count(batch);
  const Stopwatch clock;
  const Count sum = total(counter.count(batch));
  return {.sum = sum, .seconds = clock.seconds()};
}

}  // namespace

// A set goes with all that a mirror can turn it into. Those have its key, or are its reversal.
Layer thinned(const Layer& layer, u32 stride, std::mt19937_64& random) {
  std::array<std::vector<KeyedSet>, 2> columns;
  for (const Colour owner : {kDark, kLight}) {
    const int width = half_width(layer.n, column_parity(0, owner));
    const auto family_of = [&](KeyedSet set) {
      return set.key != kAboveEveryLead ? set.key : std::min(set.lines, reversed(set.lines, width));
    };
    std::vector<u32> families;
    for (const KeyedSet set : layer.axis_of(owner).sets()) families.push_back(family_of(set));
    std::ranges::sort(families);
    families.erase(std::ranges::unique(families).begin(), families.end());
    const u64 chosen = random() % stride;
    for (const KeyedSet set : layer.axis_of(owner).sets()) {
      const u64 place = std::ranges::lower_bound(families, family_of(set)) - families.begin();
      if (place % stride == chosen) columns[column_parity(0, owner)].push_back(set);
    }
  }
  return {layer.n, layer.queens[kDark][1], std::move(columns), layer.twins};
}

Sample sample_of(const SplitPlan& plan, const Batch& batch, Counter& counter,
                 const kernels::Joins& joins, const Poll& poll, std::mt19937_64& random) {
  constexpr double kBriefSeconds = 0.05;
  constexpr u32 kWidestStride = 64;
  const auto seconds_of = [&](const Batch& some) {
    return LayerTactics(plan.board(), *some.layer, plan.limits()).work(some).seconds();
  };
  const double whole_seconds = seconds_of(batch);
  if (whole_seconds < 2 * kBriefSeconds) return timed_warm(counter, batch);

  // It gives up steps first, then members, and only then cells, since that changes the work most.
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
  u32 stride = 1;
  while (stride < kWidestStride && seconds_of(piece) > kBriefSeconds) {
    stride *= 2;
    piece.layer = &layer.emplace(thinned(*batch.layer, stride, random));
    if (stride >= 8) halve_members(1);
  }

  Counter own_counter(plan.board(), joins, poll, plan.limits());
  const Sample found = timed_warm(own_counter, piece);
  const double share =
      static_cast<double>(piece.members.size()) /
      static_cast<double>(batch.members.size() * batch.steps.size() * stride * stride);
  const double parts = whole_seconds / seconds_of(piece);
  const double sum = static_cast<double>(found.sum) / share;
  return {static_cast<Count>(std::round(sum / parts)), parts, found.seconds, true};
}

}  // namespace nqueens::split
