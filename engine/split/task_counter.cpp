#include "engine/split/task_counter.hpp"

#include <algorithm>

namespace nqueens::split {
namespace {

constexpr std::array<Colour, 2> kColours{kDark, kLight};
constexpr std::size_t kBlocksPerPoll = 64;

}  // namespace

TaskCounter::TaskCounter(const Workshop& shop, SharedProbes& shared)
    : shop_(shop),
      targets_{TargetSide(shop, kDark), TargetSide(shop, kLight)},
      probes_(shop, shared),
      planes_(kernels::kMaxPlanes * shop.kernels.lanes) {}

Count TaskCounter::count(const Task& task) {
  move_to(task);
  if (targets_[kDark].columns().empty() || targets_[kLight].columns().empty()) return 0;
  for (const Colour colour : kColours) {
    probe_sources_[colour] = Source(shop_, colour, 1, task.row_set(1).lines);
  }
  const Colour first = first_colour();
  const Colour second = other(first);

  const u16 largest = tally(first);
  if (largest == 0) return 0;
  Count sum = largest < shop_.limits.cell ? 0 : recount_full_cells(first, false);
  if (const int rows = sieve_rows_of(second); rows > 0) {
    weigh(first);
    return sum + sieve(second, rows);
  }
  if (tally(second) >= shop_.limits.cell) sum += recount_full_cells(second, true);
  return sum + weighted_dot();
}

void TaskCounter::move_to(const Task& task) {
  const bool same_layer = task.layer == task_.layer;
  if (!same_layer || task.band != task_.band) probes_.leave_band();
  const bool same_lead = same_layer && task.rows[0] == task_.rows[0];
  task_ = task;
  const LineSet& lead = task.row_set(0);
  task_ties_ = lead.ties + shop_.layers.ties(task.row_set(1), lead);
  if (same_lead) return;
  for (const Colour colour : kColours) {
    targets_[colour].prepare(*task.layer, lead);
    slot_ties_[colour].clear();
    tied_slots_[colour].clear();
    for (u32 slot = 0; const LineSet& columns : targets_[colour].columns()) {
      slot_ties_[colour].push_back(shop_.layers.ties(columns, lead));
      if (slot_ties_[colour].back() != 0) tied_slots_[colour].push_back(slot);
      ++slot;
    }
  }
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

int TaskCounter::sieve_rows_of(Colour colour) const {
  const Quarter& quarter = probe_sources_[colour].quarter();
  const int rows = shop_.limits.sieve_rows >= 0
                       ? shop_.limits.sieve_rows
                       : sieve_rows(shop_.board.n(), colour, task_.layer->dark_queens,
                                    quarter.expected_placements());
  return std::min(rows, quarter.size());
}

u32 TaskCounter::weight(const Cell& cell) const {
  return shop_.layers.weight(task_ties_ + slot_ties_[kDark][cell[kDark]] +
                             slot_ties_[kLight][cell[kLight]]);
}

u16& TaskCounter::at(Colour colour, const Cell& cell) {
  return tables_[colour][cell[other(colour)] * targets_[colour].padded_slots() + cell[colour]];
}

/// Fills the colour's table, and returns its largest cell.
u16 TaskCounter::tally(Colour colour) {
  const TargetSide& rows = targets_[other(colour)];
  const auto row_length = static_cast<u32>(targets_[colour].padded_slots());
  Table& table = tables_[colour];
  table.assign(rows.padded_slots() * row_length, 0);
  probes_.for_each(colour, task_.row_set(1).lines, probe_sources_[colour], 0, [&](auto& probes) {
    for (const ProbeGroup& group : probes.groups) {
      runs_.resize(group.runs.size());
      kernels::Run* live = runs_.data();
      for (kernels::Run run : group.runs) {
        const u32 slot = rows.slots()[run.row_start];
        run.row_start = slot * row_length;
        *live = run;
        live += slot != rows.spare_slot() ? 1 : 0;
      }
      targets_[colour].for_each_strips([&](const Strips& strips) {
        for (std::size_t block = 0; block < strips.blocks(); ++block) {
          if ((block + 1) % kBlocksPerPoll == 0) shop_.poll();
          shop_.kernels.tally(strips.block(block), strips.columns(block), probes.view(group),
                              {runs_.data(), live}, planes_.data(), table.data());
        }
      });
    }
  });
  return shop_.kernels.largest(table);
}

void TaskCounter::weigh(Colour colour) {
  constexpr int kMostTies = 2;
  const std::size_t row_length = targets_[colour].padded_slots();
  const std::vector<int>& row_ties = slot_ties_[other(colour)];
  std::array<std::vector<u32>, kMostTies + 1> weights;  // Of a row's cells, by the row's ties.
  values_.resize(row_ties.size() * row_length);
  for (std::size_t row = 0; row < row_ties.size(); ++row) {
    std::vector<u32>& of_row = weights[row_ties[row]];
    if (of_row.empty()) {
      const int ties = task_ties_ + row_ties[row];
      of_row.assign(row_length, shop_.layers.weight(ties));
      for (const u32 slot : tied_slots_[colour]) {
        of_row[slot] = shop_.layers.weight(ties + slot_ties_[colour][slot]);
      }
    }
    shop_.kernels.weigh(std::span(tables_[colour]).subspan(row * row_length, row_length),
                        of_row.data(), &values_[row * row_length]);
  }
}

Count TaskCounter::sieve(Colour colour, int rows) {
  const Source& source = probe_sources_[colour];
  const auto row_length = static_cast<u32>(targets_[other(colour)].padded_slots());
  Count sum = 0;
  probes_.for_each(colour, task_.row_set(1).lines, source, rows, [&](const ProbeSet& probes) {
    targets_[colour].for_each_index(row_length, [&](SieveIndex& index, TargetList& list) {
      index.use_rows(source.quarter().rows().first(rows));
      for (const ProbeGroup& group : probes.groups) {
        const auto tags = tag_probes(group, targets_[other(colour)]);
        if (!tags.empty()) {
          sum += sieve_blocks(index.fitting(list, group.prefix), probes.view(group), tags);
        }
      }
    });
  });
  return sum;
}

/// The table column of each of the group's probes that the task admits.
std::span<const u32> TaskCounter::tag_probes(const ProbeGroup& group, const TargetSide& columns) {
  probe_tags_.resize(std::max(probe_tags_.size(), group.cells.size()));
  const u32 admitted = columns.admitted_cells();
  const u32* const slots = columns.slots();
  u32* tag = probe_tags_.data();
  for (const u16* cell = group.cells.data(); *cell < admitted; ++cell) *tag++ = slots[*cell];
  return {probe_tags_.data(), tag};
}

Count TaskCounter::sieve_blocks(const SieveIndex::Blocks& blocks, const kernels::Probes& probes,
                                std::span<const u32> tags) {
  const std::size_t lanes = shop_.kernels.lanes;
  Count sum = 0;
  for (std::size_t block = 0; block < blocks.count; ++block) {
    if ((block + 1) % (kBlocksPerPoll / 4) == 0) shop_.poll();
    sum += shop_.kernels.sieve(blocks.planes + block * kernels::kBlockPlanes * lanes,
                               blocks.tags + block * kernels::kTargetsPerLane * lanes, probes,
                               {values_.data(), tags}, planes_.data());
  }
  return sum;
}

/// Takes every cell at the weight of an untied one, then corrects the few tied lines.
Count TaskCounter::weighted_dot() {
  const u32 usual = shop_.layers.weight(task_ties_);
  const u64 dot =
      shop_.kernels.dot_transposed(tables_[kDark].data(), targets_[kLight].padded_slots(),
                                   tables_[kLight].data(), targets_[kDark].padded_slots());
  Count sum = Count{dot} * usual;
  for (const Colour colour : kColours) {
    const std::size_t own_length = targets_[colour].padded_slots();
    const std::size_t other_length = targets_[other(colour)].padded_slots();
    const std::vector<int>& other_ties = slot_ties_[other(colour)];
    for (const u32 slot : tied_slots_[colour]) {
      std::array<u64, 3> by_ties{};
      const u16* column = &tables_[colour][slot];
      const u16* row = &tables_[other(colour)][slot * other_length];
      const auto product = [&](std::size_t i) { return u64{column[i * own_length]} * row[i]; };
      for (std::size_t i = 0; i < other_ties.size(); ++i) by_ties[0] += product(i);
      for (const u32 crossing : tied_slots_[other(colour)]) {
        by_ties[0] -= product(crossing);
        if (colour == kDark) by_ties[other_ties[crossing]] += product(crossing);  // Only once.
      }
      for (int ties = task_ties_ + slot_ties_[colour][slot]; const u64 part : by_ties) {
        sum -= Count{part} * (usual - shop_.layers.weight(ties++));
      }
    }
  }
  return sum;
}

/// A full cell may have lost matches. Its worth is found without the table, and it is emptied.
Count TaskCounter::recount_full_cells(Colour colour, bool is_second) {
  Count sum = 0;
  for (u32 dark = 0; dark < targets_[kDark].columns().size(); ++dark) {
    for (u32 light = 0; light < targets_[kLight].columns().size(); ++light) {
      const Cell cell{dark, light};
      if (at(colour, cell) < shop_.limits.cell) continue;
      at(colour, cell) = 0;
      const Count others = is_second ? at(other(colour), cell) : count_plainly(other(colour), cell);
      if (others != 0) sum += others * count_plainly(colour, cell) * weight(cell);
    }
  }
  return sum;
}

Count TaskCounter::count_plainly(Colour colour, const Cell& cell) const {
  const auto columns = [&](Colour of) { return targets_[of].columns()[cell[of]]; };
  std::vector<u64> targets;
  const auto both_ways = [](const Queens& queens) {
    return u64{queens.diagonals} << 32 | queens.antidiagonals;
  };
  targets_[colour].source().within(columns(colour)).for_each(shop_.poll, [&](const Queens& queens) {
    targets.push_back(both_ways(queens));
  });
  u64 pairs = 0;
  probe_sources_[colour]
      .within(columns(other(colour)))
      .for_each(shop_.poll, [&](const Queens& queens) {
        const u64 probe = both_ways(queens);
        pairs += std::ranges::count_if(targets, [&](u64 target) { return (target & probe) == 0; });
      });
  return pairs;
}

}  // namespace nqueens::split
