// Each join kernel on each instruction set, against plain loops. These also run on emulated CPUs.
#include <algorithm>
#include <numeric>

#include "tests/kernels/each_isa.hpp"

namespace nqueens::kernels {
namespace {

/// A filler now and then, and otherwise a mask with one bit in `2^thinnings` set.
u64 random_mask(std::mt19937& random, int thinnings = 3) {
  if (random() % 11 == 0) return kFiller;
  u64 mask = kFiller;
  for (int i = 0; i < thinnings; ++i) mask &= std::uniform_int_distribution<u64>()(random);
  return mask;
}

std::vector<u64> random_granules(std::size_t count, std::mt19937& random, int thinnings = 3) {
  std::vector<u64> masks(count * kGranule);
  std::ranges::generate(masks, [&] { return random_mask(random, thinnings); });
  return masks;
}

/// Calls `visit` with every cell of a table that has this many columns.
void for_each_cell(const Table& table, std::size_t columns,
                   const std::function<void(Rank, Slot, std::size_t)>& visit) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const auto rank = static_cast<Rank>(row);
      const auto slot = static_cast<Slot>(column);
      visit(rank, slot, table.cell(rank, slot));
    }
  }
}

/// Counts of up to this many digits, many of which are about to carry.
Table random_table(std::size_t rows, std::size_t columns, int digits, std::mt19937& random) {
  Table table;
  table.reset(rows, {columns, columns > 256 ? kWidestTile : 128});
  const u64 most = (u64{1} << 8 * digits) - 1;
  for_each_cell(table, columns, [&](Rank /*rank*/, Slot /*slot*/, std::size_t cell) {
    table.add(cell, random() % 4 == 0 ? most - random() % 3 : random() % most);
  });
  return table;
}

/// Random targets in the second tile of a table, and random probes on two to four rows.
struct JoinCase {
  static constexpr std::size_t kWidth = 16;
  static constexpr std::size_t kSlots = 512;
  static constexpr std::size_t kFirstSlot = 256;
  static constexpr std::size_t kRanks = 40;
  static constexpr Rank kEnd{35};

  struct Target {
    u64 mask;
    Slot slot;
    int ties;
  };

  struct Probe {
    u64 mask;
    Rank rank;
  };

  /// A slot has up to `longest` granules.
  JoinCase(const Joins& its_joins, int choice, std::size_t longest, std::size_t longest_run,
           std::mt19937& random)
      : joins(its_joins),
        blocks(1 + choice % kBlocksAtOnce),
        planes(2 * kPartRoom * joins.words()) {
    for (Block& block : blocks) fill(block, longest, random);
    for (int row = 0; row < 2 + choice % 3; ++row) {
      rows.push_back({low_bits(kWidth), 5 * row, 48 - 5 * row});
    }
    const std::size_t cut = (rows.size() + 1) / 2;
    parts = {std::span(rows).first(cut), std::span(rows).subspan(cut)};
    for (std::size_t part = 0; part < 2; ++part) {
      joins.combine(blocks, {parts[part], kWidth}, &planes[part * kPartRoom * joins.words()]);
    }
    for (std::size_t length = 1; length <= longest_run; ++length) {
      starts.push_back(words.size());
      for (std::size_t rank = random() % 4; rank < kRanks; rank += random() % 9) {
        add_run(static_cast<Rank>(rank), length, random);
      }
      words.push_back(static_cast<u16>(kNoRank));
    }
    runs = {words.data(), starts.data()};
  }

  void fill(Block& block, std::size_t longest, std::mt19937& random) {
    const std::vector<u64> masks = random_granules(joins.bytes, random, longest > 8 ? 6 : 3);
    std::vector<const u64*> granules;
    block.tile = 1;
    block.most_places = 0;
    block.lasts.fill(Block::kNoByte);
    for (std::size_t byte = 0, left = 0, place = 0; byte < joins.bytes; ++byte, --left, ++place) {
      const std::size_t window = byte / joins.window;
      if (byte % joins.window == 0 || left == 0) {
        ++column;
        left = 1 + random() % longest;
        place = 0;
      }
      if (byte % joins.window == 0) block.starts[window] = column;
      block.picks[byte] = column - block.starts[window];
      block.ties[byte] = byte % 4 == 0 ? random() % 2 : block.ties[byte - 1];
      block.places[byte] = place;
      block.lasts[window * joins.window + block.picks[byte]] = byte % joins.window;
      block.most_places = std::max(block.most_places, place + 1);
      granules.push_back(&masks[byte * kGranule]);
      for (const u64 mask : std::span(granules.back(), kGranule)) {
        targets.push_back({mask, static_cast<Slot>(kFirstSlot + column), block.ties[byte]});
      }
    }
    joins.slice(granules.data(), 64, block);
  }

  void add_run(Rank rank, std::size_t length, std::mt19937& random) {
    words.push_back(static_cast<u16>(rank));
    for (std::size_t probe = 0; probe < length; ++probe) {
      u64 mask = 0;
      std::array<u8, 2> choices{};
      for (std::size_t part = 0; part < 2; ++part) {
        std::array<std::size_t, 2> columns{};
        for (std::size_t i = 2 - parts[part].size(); const QuarterRow& row : parts[part]) {
          columns[i] = random() % kWidth;
          mask |= row.mask(static_cast<int>(columns[i++]));
        }
        choices[part] = choice_of(columns[0], columns[1], kWidth);
      }
      words.push_back(probe_word(choices[0], choices[1]));
      probes.push_back({mask, rank});
    }
  }

  void for_each_match(const std::function<void(const Target&, const Probe&)>& visit) const {
    for (const Target& target : targets) {
      for (const Probe& probe : probes) {
        if (probe.rank < kEnd && (target.mask & probe.mask) == 0) visit(target, probe);
      }
    }
  }

  const Joins& joins;
  std::vector<Block> blocks;
  Scratch<u64> planes;
  std::vector<Target> targets;
  std::vector<QuarterRow> rows;
  std::array<std::span<const QuarterRow>, 2> parts;
  std::vector<u16> words;
  std::vector<u32> starts;
  std::size_t column = 0;  ///< Of the latest granule.
  Runs runs{};
  std::vector<Probe> probes;
};

TEST_SUITE_BEGIN("kernels");

TEST_CASE("a row is added to the lists of each set's subsets, as far as there is room") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    const std::vector<u64> masks = random_granules(9, random);
    const QuarterRow row{.open = 0b1101, .diagonal = 3, .antidiagonal = 59};
    const std::vector<u16> sets{0b0011, 0b0101, 0b1100};
    std::vector<Range> by_set(16);
    by_set[0b0001] = {0, 24};
    by_set[0b0010] = {24, 8};
    by_set[0b0100] = {32, 40};
    std::vector<u64> listed(200);
    Lists cramped{listed.data(), 0, 50};
    CHECK(kernels.joins.add_row(masks.data(), row, sets, by_set.data(), cramped) == 1);
    Lists lists{listed.data(), 0, listed.size()};
    REQUIRE(kernels.joins.add_row(masks.data(), row, sets, by_set.data(), lists) == sets.size());

    std::vector<u64> expected;
    for (const u32 set : sets) {
      CHECK(by_set[set].begin == expected.size());
      for (int column = 0; column < 4; ++column) {
        if (!has_bit(set & row.open, column)) continue;
        const Range from = by_set[set ^ bit_at(column)];
        for (const u64 mask : std::span(masks).subspan(from.begin, from.size)) {
          if ((mask & row.mask(column)) == 0) expected.push_back(mask | row.mask(column));
        }
      }
      CHECK(by_set[set].size == expected.size() - by_set[set].begin);
      expected.resize(round_up(expected.size(), kGranule), kFiller);
    }
    listed.resize(lists.size);
    CHECK(listed == expected);
  });
}

TEST_CASE(
    "the ways give each set its peaceful placements on open squares, as far as there is room") {
  for_each_isa([](const Kernels& kernels, std::mt19937& /*random*/) {
    // A row has no open square left in the last set. The rows reach both ends of a mask.
    const std::array<QuarterRow, kRowsOfWays> rows{
        {{0xffff, 0, 48}, {0x7ffb, 1, 47}, {0x0fff, 3, 45}, {0xffff, 16, 32}}};
    const std::vector<u16> sets{0x8421, 0x000f, 0xc003, 0x0246, 0xf000};
    std::vector<Range> by_set(bit_at(16));
    std::vector<u64> listed(200);
    Lists cramped{listed.data(), 0, kWays.size() + kGranule};
    CHECK(kernels.joins.add_ways(rows.data(), 16, sets, by_set.data(), cramped) == 1);
    Lists lists{listed.data(), 0, listed.size()};
    REQUIRE(kernels.joins.add_ways(rows.data(), 16, sets, by_set.data(), lists) == sets.size());

    std::size_t begin = 0;
    for (const u32 set : sets) {
      std::vector<int> columns;
      for (u32 left = set; left != 0; left &= left - 1) columns.push_back(std::countr_zero(left));
      std::vector<u64> expected;
      do {
        u64 mask = 0;
        for (int row = 0; row < kRowsOfWays; ++row) {
          if (has_bit(rows[row].open, columns[row])) mask |= rows[row].mask(columns[row]);
        }
        if (std::popcount(mask) == 2 * kRowsOfWays) expected.push_back(mask);
      } while (std::ranges::next_permutation(columns).found);
      CHECK(expected.empty() == (set == sets.back()));
      CHECK(by_set[set].begin == begin);
      CHECK(by_set[set].size == expected.size());
      expected.resize(round_up(expected.size(), kGranule), kFiller);
      CHECK(
          std::ranges::is_permutation(std::span(listed).subspan(begin, expected.size()), expected));
      begin += expected.size();
    }
    CHECK(lists.size == begin);
  });
}

TEST_CASE("narrowing keeps each slot's fitting targets in granules of their own") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    constexpr u64 kMask = u64{7} << 61 | 0x3f;
    std::vector<Slot> slots;
    for (const u16 slot : {0, 0, 0, 0, 0, 1, 2, 2, 3, 7, 7, 7, 7, 7, 7, 7, 8, 9}) {
      slots.push_back(Slot{slot});
    }
    std::vector<u64> masks = random_granules(slots.size(), random);
    std::fill_n(&masks[8 * kGranule], kGranule, kMask);  // Slot 3 loses all.
    std::vector<u64> expected_masks;
    std::vector<Slot> expected_slots;
    for (std::size_t i = 0; i < masks.size(); ++i) {
      if ((masks[i] & kMask) != 0) continue;
      if (!expected_slots.empty() && expected_slots.back() != slots[i / kGranule]) {
        expected_masks.resize(expected_slots.size() * kGranule, kFiller);
      }
      if (expected_masks.size() % kGranule == 0) expected_slots.push_back(slots[i / kGranule]);
      expected_masks.push_back(masks[i]);
    }
    expected_masks.resize(expected_slots.size() * kGranule, kFiller);

    std::vector<u64> new_masks(masks.size() + 2 * kGranule);
    std::vector<Slot> new_slots(slots.size() + 2);
    Granules to{new_masks.data(), new_slots.data()};
    kernels.joins.narrow({masks.data(), slots.data(), slots.size()}, kMask, to);
    new_masks.resize(to.count * kGranule);
    new_slots.resize(to.count);
    CHECK(new_masks == expected_masks);
    CHECK(new_slots == expected_slots);
  });
}

TEST_CASE("the tally adds each cell's matches, and carries as far as it must") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    // The longest slots have more matches with one run than a byte holds.
    for (int choice = 0; const std::size_t longest : {1, 2, 4, 8, 16, 64}) {
      const JoinCase join(kernels.joins, choice, longest, kLongestTalliedRun, random);
      Table table = random_table(JoinCase::kRanks, JoinCase::kSlots, 1 + choice++ % 3, random);
      Table expected = table;
      join.for_each_match([&](auto& target, auto& probe) {
        expected.add(expected.cell(probe.rank, target.slot), 1);
      });
      const std::size_t digits = table.digits();
      kernels.joins.tally(join.blocks, join.planes.data(), join.runs, JoinCase::kEnd, table);
      std::size_t wrong = 0;
      for_each_cell(table, JoinCase::kSlots, [&](Rank /*rank*/, Slot /*slot*/, std::size_t cell) {
        wrong += table.at(cell) == expected.at(cell) ? 0 : 1;
      });
      CHECK(wrong == 0);
      CHECK(table.digits_in(0) == digits);
      CHECK(table.digits_in(1) == digits + 1);
    }
  });
}

TEST_CASE("weighing adds up the worth of every admitted match") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    for (int choice = 0; choice < 12; ++choice) {
      const JoinCase join(kernels.joins, choice, 3, kLongestWeighedRun, random);
      const Table table = random_table(JoinCase::kRanks, JoinCase::kSlots, 1 + choice / 4, random);
      const Worth worth{&table, choice % 2 == 0 ? Rank{20} : JoinCase::kEnd, {kMaxWeight, 6, 4}};
      u64 expected = 0;
      join.for_each_match([&](auto& target, auto& probe) {
        expected += table.at(table.cell(probe.rank, target.slot)) *
                    worth.weights[target.ties + (probe.rank < worth.first_tied ? 0 : 1)];
      });
      u64 sum = 0;
      for (std::size_t place = 0; place < table.digits(); place += 2) {
        sum += kernels.joins.weigh(join.blocks, join.planes.data(), join.runs, JoinCase::kEnd,
                                   worth, place)
               << 8 * place;
      }
      CHECK(expected > 0);
      CHECK(sum == expected);
    }
  });
}

TEST_CASE("branching gives each sprout each of its safe squares") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    constexpr std::size_t kSize = 101;
    constexpr std::size_t kRoom = 16 * kSize + kMaxLanes;
    for (const auto& [width, is_last] : {std::pair{16, false}, {16, true}, {9, false}, {9, true}}) {
      const NextRow row{0xfeff & low_bits(width), 5, 16, width, is_last};
      const u32 own_field = low_bits(width) << width;
      std::array<std::vector<u32>, 3> from;
      for (std::vector<u32>& words : from) {
        for (std::size_t i = 0; i < kSize; ++i) words.push_back(random_mask(random, 1 + i % 2));
        words.resize(kSize + kMaxLanes, ~u32{0});
      }
      std::vector<std::array<u32, 3>> expected;
      for (std::size_t i = 0; i < kSize * 16; ++i) {
        const std::array<u32, 3> sprout{from[0][i / 16], from[1][i / 16], from[2][i / 16]};
        const std::array<u32, 3> queen{bit_at(i % 16 + 5), bit_at(i % 16 + 16), bit_at(i % 16)};
        if ((queen[2] & row.open) == 0 || (sprout[0] & queen[0]) != 0 ||
            (sprout[1] & queen[1]) != 0 || (sprout[2] & queen[2]) != 0) {
          continue;
        }
        expected.push_back({is_last ? 0 : sprout[0] | queen[0], is_last ? 0 : sprout[1] | queen[1],
                            (sprout[2] | queen[2]) & ~own_field});
      }
      std::vector<u32> words(3 * kRoom);
      Sprouts to{words.data(), &words[kRoom], &words[2 * kRoom]};
      kernels.joins.branch({from[0].data(), from[1].data(), from[2].data(), kSize}, row, to);
      std::vector<std::array<u32, 3>> found(to.size);
      for (std::size_t i = 0; i < to.size; ++i) {
        found[i] = {to.diagonals[i], to.antidiagonals[i], to.columns[i] & ~own_field};
      }
      std::ranges::sort(expected);
      std::ranges::sort(found);
      CHECK(expected.size() > kSize * width / 16);
      CHECK(found == expected);
    }
  });
}

TEST_CASE("a table is added to another, transposed, with carries and some columns doubled") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    const auto some_ranks = [&](std::size_t count, std::size_t rows) {
      std::vector<Rank> ranks(count);
      for (Rank& rank : ranks) {
        rank = random() % 5 == 0 ? kNoRank : static_cast<Rank>(random() % rows);
      }
      return ranks;
    };
    for (int digits = 1; digits <= 3; ++digits) {
      const std::vector<Rank> from_rows = some_ranks(150, 30);
      const std::vector<Rank> to_rows = some_ranks(135, 20);
      const std::vector<Rank> doubled = some_ranks(digits == 1 ? 0 : 140, 1);
      Table table = random_table(30, to_rows.size(), digits, random);
      Table sum = random_table(20, from_rows.size(), 1 + digits % 2, random);
      Table expected = sum;
      for (std::size_t i = 0; i < from_rows.size() * to_rows.size(); ++i) {
        const std::size_t to_column = i / to_rows.size();
        const std::size_t from_column = i % to_rows.size();
        if (from_rows[to_column] == kNoRank || to_rows[from_column] == kNoRank) continue;
        const u64 times = to_column < doubled.size() && doubled[to_column] != kNoRank ? 2 : 1;
        expected.add(
            expected.cell(to_rows[from_column], static_cast<Slot>(to_column)),
            times * table.at(table.cell(from_rows[to_column], static_cast<Slot>(from_column))));
      }
      CHECK(kernels.joins.add_transposed(table, {from_rows, to_rows, doubled}, sum));
      std::size_t wrong = 0;
      for_each_cell(sum, from_rows.size(), [&](Rank /*rank*/, Slot /*slot*/, std::size_t cell) {
        wrong += sum.at(cell) == expected.at(cell) ? 0 : 1;
      });
      CHECK(wrong == 0);
      table.reset(30, table.tiling());
      CHECK(!kernels.joins.add_transposed(table, {from_rows, to_rows}, sum));
    }
  });
}

TEST_CASE("a table is added to another as it is, with carries") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    constexpr std::size_t kColumns = 300;
    for (int digits = 0; digits < 9; ++digits) {
      const Table table = random_table(20, kColumns, 1 + digits / 3, random);
      const Table before = random_table(20, kColumns, 1 + digits % 3, random);
      Table sum = before;
      kernels.joins.add_table(table, sum);
      std::size_t wrong = 0;
      for_each_cell(sum, kColumns, [&](Rank /*rank*/, Slot /*slot*/, std::size_t cell) {
        wrong += sum.at(cell) == before.at(cell) + table.at(cell) ? 0 : 1;
      });
      CHECK(wrong == 0);
    }
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::kernels
