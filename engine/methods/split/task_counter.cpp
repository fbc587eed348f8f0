#include "engine/methods/split/task_counter.hpp"

#include <algorithm>

namespace nqueens::split {

TaskCounter::TaskCounter(const Workshop& shop, SharedProbes& shared)
    : shop_(shop),
      targets_{TargetSide(shop, kDark), TargetSide(shop, kLight)},
      probes_(shop, shared),
      planes_(kernels::kPlaneRoom * shop.joins.words()) {}

Count TaskCounter::count(const Task& task) {
  move_to(task);
  if (targets_[kDark].slots() == 0 || targets_[kLight].slots() == 0) return 0;
  const Colour first = first_colour();
  tally(first);
  if (!table_.has_counts) return 0;
  const Count recounted = recount_full_cells(first);
  return recounted + weigh(other(first));
}

void TaskCounter::move_to(const Task& task) {
  const bool same_layer = task.layer == task_.layer;
  if (!same_layer || task.band != task_.band) probes_.leave_band();
  const bool same_lead = same_layer && task.rows[0] == task_.rows[0];
  const LineSet& lead = task.row_set(0);
  task_ties_ = lead.ties + shop_.layers.ties(task.row_set(1), lead);
  if (!same_lead) {
    task_ = {};  // If a poll throws, the targets belong to no task.
    for (TargetSide& side : targets_) side.prepare(task);
  }
  task_ = task;
}

/// Between equals, the second is the one with the more central odd rows, which narrow targets best.
Colour TaskCounter::first_colour() const {
  const int n = shop_.board.n();
  const int dark = task_.layer->dark_queens[0] + task_.layer->dark_queens[1];
  if (2 * dark != n) return 2 * dark < n ? kDark : kLight;
  const u32 rows = task_.row_set(1).lines;
  const u32 light_rows = rows ^ low_bits(half_width(n, 1));
  return shop_.layers.order(rows, 1) > shop_.layers.order(light_rows, 1) ? kDark : kLight;
}

void TaskCounter::clear_table(Colour first) {
  const std::size_t row_length = round_up(targets_[other(first)].slots(), shop_.joins.bytes);
  const std::size_t size = targets_[first].end_of_sets() * row_length + kernels::kMaxVectorBytes;
  low_digits_.assign(size, 0);
  if (table_.has_high) high_digits_.clear();
  high_digits_.resize(std::max(size, high_digits_.size()), 0);
  table_ = {low_digits_.data(), high_digits_.data(), row_length};
}

/// Calls `join` with each group of the colour's probes, and a few of the blocks that fit its
/// prefix.
template <class Join>
void TaskCounter::for_each_batch(Colour colour, Turn turn, const Join& join) {
  constexpr std::size_t kBatch = 64;
  constexpr std::size_t kWorkPerPoll = 100'000;  // In blocks times bundles.
  const std::size_t end_of_sets = targets_[other(colour)].end_of_sets();
  const std::size_t words = shop_.joins.words();
  probes_.for_each_chunk(colour, turn, task_, [&](const ProbeChunk& probes) {
    targets_[colour].for_each_chunk(turn, [&](const Targets& targets, TargetIndex& index) {
      index.use_rows(probes.quarter.rows().first(probes.prefix_rows));
      for (const ProbeGroup& group : probes.groups) {
        if (group.first_set >= end_of_sets) continue;
        const kernels::Blocks all = index.fitting(targets, group.prefix);
        const std::size_t block_words = kernels::block_words(all.planes, words);
        for (std::size_t first = 0; first < all.count; first += kBatch) {
          const std::size_t count = std::min(kBatch, all.count - first);
          join(kernels::Blocks{all.words + first * block_words, count, all.planes}, probes, group);
          work_since_poll_ += count * (group.bundles + all.planes);
          if (work_since_poll_ < kWorkPerPoll) continue;
          work_since_poll_ = 0;
          shop_.poll();
        }
      }
    });
  });
}

void TaskCounter::tally(Colour colour) {
  clear_table(colour);
  grow(counts_, (table_.row_length + 1) * shop_.joins.words());
  const auto join = [&](kernels::Blocks blocks, const ProbeChunk& probes, const ProbeGroup& group) {
    shop_.joins.tally(blocks, probes.view(group), admitted_runs(colour, probes.runs_of(group)),
                      planes_.data(), counts_.data(), table_);
  };
  for_each_batch(colour, kFirst, join);
}

/// The first run is admitted. One whose set has no slot goes to the spare column, which nothing
/// reads.
kernels::Runs TaskCounter::admitted_runs(Colour colour, std::span<const kernels::Run> runs) const {
  const TargetSide& columns = targets_[other(colour)];
  const std::span sets(columns.set_of(), columns.slots());
  const auto end = std::ranges::upper_bound(runs, sets.back(), {}, &kernels::Run::set);
  const std::size_t first = std::ranges::lower_bound(sets, runs.front().set) - sets.begin();
  const std::size_t last = std::ranges::lower_bound(sets, end[-1].set) - sets.begin();
  const std::size_t bytes = shop_.joins.bytes;
  return {{runs.begin(), end},
          targets_[colour].set_of(),
          columns.slot_of(),
          first / bytes * bytes,
          round_up(last + 1, bytes)};
}

Count TaskCounter::weigh(Colour colour) {
  constexpr int kMostTies = 4;  // Two for each axis.
  const TargetSide& rows = targets_[other(colour)];
  kernels::Worth worth{table_, rows.stretches()};
  for (int ties = 0; ties <= kMostTies; ++ties) {
    worth.weights[ties] = static_cast<u8>(shop_.layers.weight(task_ties_ + ties));
  }
  Count sum = 0;
  for_each_batch(colour, kSecond,
                 [&](kernels::Blocks blocks, const ProbeChunk& probes, const ProbeGroup& group) {
                   sum += shop_.joins.weigh(blocks, probes.view(group), worth, planes_.data());
                 });
  return sum;
}

/// A full cell may have lost matches. Its worth is found without the table, and it is emptied.
Count TaskCounter::recount_full_cells(Colour first) {
  const u32 full = std::min(shop_.limits.cell, kernels::Table::kLeastFullCell);
  if (!table_.has_high && full > 0xff) return 0;
  const TargetSide& rows = targets_[first];
  const TargetSide& columns = targets_[other(first)];
  Count sum = 0;
  for (std::size_t row = 0; row < rows.slots(); ++row) {
    const u16 set = rows.set_of()[row];
    const std::span low(table_.low + set * table_.row_length, columns.slots());
    const std::span high(table_.high + set * table_.row_length, columns.slots());
    u8 highest = 0;
    for (const u8 digit : high) highest = std::max(highest, digit);
    if (highest < full >> 8) continue;
    for (std::size_t column = 0; column < low.size(); ++column) {
      if ((u32{high[column]} << 8 | low[column]) < full) continue;
      low[column] = high[column] = 0;
      const u16 crossing = columns.set_of()[column];
      sum += Count{count_plainly(first, set, crossing)} *
             count_plainly(other(first), crossing, set) *
             shop_.layers.weight(task_ties_ + rows.ties(row) + columns.ties(column));
    }
  }
  return sum;
}

u64 TaskCounter::count_plainly(Colour colour, u16 target_set, u16 probe_set) const {
  const Source& targets = targets_[colour].source();
  const Source probes(shop_, colour, task_, 1);
  std::vector<u64> masks;
  targets.quarter().for_each_on(targets.columns(target_set), shop_.poll,
                                [&](u64 target) { masks.push_back(target); });
  u64 pairs = 0;
  probes.quarter().for_each_on(probes.columns(probe_set), shop_.poll, [&](u64 probe) {
    pairs += std::ranges::count_if(masks, [&](u64 target) { return (target & probe) == 0; });
  });
  return pairs;
}

}  // namespace nqueens::split
