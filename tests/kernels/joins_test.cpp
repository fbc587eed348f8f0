// Each join kernel on each instruction set, against plain loops. These also run on emulated CPUs.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "tests/kernels/each_isa.hpp"

namespace nqueens::kernels {
namespace {

/// A filler now and then, and otherwise a mask with one bit in eight set.
u64 random_mask(std::mt19937& random) {
  if (random() % 11 == 0) return kFiller;
  u64 mask = kFiller;
  for (int i = 0; i < 3; ++i) mask &= std::uniform_int_distribution<u64>()(random);
  return mask;
}

std::vector<u64> random_granules(std::size_t count, std::mt19937& random) {
  std::vector<u64> masks(count * kGranule);
  std::ranges::generate(masks, [&] { return random_mask(random); });
  return masks;
}

/// Three blocks of random targets, and random probes. A probe's last part is a step of two rows.
struct JoinCase {
  static constexpr std::size_t kBlocks = 3;
  static constexpr std::size_t kPlanes = 64;
  static constexpr std::size_t kWidth = 8;
  static constexpr std::size_t kSlots = 192;
  static constexpr u16 kSets = 128;

  struct Target {
    u64 mask;
    std::size_t slot;
    int ties;
  };

  struct Probe {
    u64 mask;
    u16 set;
  };

  JoinCase(const Joins& its_joins, int parts, std::mt19937& random)
      : joins(its_joins), parts_each(parts), planes(kPlaneRoom * joins.words()) {
    for (std::size_t block = 0; block < kBlocks; ++block) add_block(random);
    for (int row = 0; row <= parts; ++row) rows.push_back({0, 5 * row, 56 - 5 * row});
    for (std::size_t i = 0; i < kWidth * kWidth; ++i) {
      steps.push_back({square(parts - 1, i % kWidth), square(parts, i / kWidth)});
    }
    for (u16 set = 1; set < kSets; set += 1 + random() % 5) {
      runs.push_back({set, static_cast<u16>(1 + random() % 4)});
      for (int i = 0; i < runs.back().bundles; ++i) add_bundle(set, random);
    }
    bundles.push_back(kEndOfBundles);
  }

  [[nodiscard]] PlaneOffset square(std::size_t row, std::size_t column) const {
    return static_cast<PlaneOffset>((kFirstSquarePlane + row * kWidth + column) * joins.words());
  }

  void add_block(std::mt19937& random) {
    const std::vector<u64> masks = random_granules(joins.bytes, random);
    std::vector<u8> header(kFirstPlane * joins.bytes);
    std::vector<const u64*> granules;
    u16 start = 0;
    int ties = 0;
    for (std::size_t byte = 0; byte < joins.bytes; ++byte) {
      if (byte % joins.window == 0) {
        start = random() % (kSlots - joins.window);
        std::memcpy(&header[byte / joins.window * sizeof start], &start, sizeof start);
      }
      if (byte % 2 == 0) ties = static_cast<int>(random() % 3);
      const std::size_t pick = random() % joins.window;
      header[kPicks * joins.bytes + byte] = pick;
      header[kTies * joins.bytes + byte] = ties;
      granules.push_back(&masks[byte * kGranule]);
      for (const u64 mask : std::span(granules.back(), kGranule)) {
        targets.push_back({mask, start + pick, ties});
      }
    }
    const std::size_t first = words.size();
    words.resize(first + (kFirstPlane + kPlanes) * joins.words());
    std::memcpy(&words[first], header.data(), header.size());
    joins.slice(granules.data(), kPlanes, &words[first]);
  }

  void add_bundle(u16 set, std::mt19937& random) {
    bundles.push_back(set);
    for (std::size_t seat = 0; seat < kBundle; ++seat) {
      u64 mask = 0;
      std::vector<std::size_t> columns;
      for (const ProbeRow& row : rows) {
        columns.push_back(random() % kWidth);
        mask |= row.mask(static_cast<int>(columns.back()));
      }
      for (int row = 0; row + 1 < parts_each; ++row) bundles.push_back(square(row, columns[row]));
      bundles.push_back(square(rows.size(), columns[parts_each - 1] + kWidth * columns.back()));
      all_probes.push_back({mask, set});
    }
  }

  [[nodiscard]] Blocks blocks() const { return {words.data(), kBlocks, kPlanes}; }
  [[nodiscard]] Probes probes() const { return {rows, kWidth, steps, bundles.data(), parts_each}; }

  void for_each_match(const std::function<void(const Target&, const Probe&)>& visit) const {
    for (const Target& target : targets) {
      for (const Probe& probe : all_probes) {
        if ((target.mask & probe.mask) == 0) visit(target, probe);
      }
    }
  }

  /// Slots and sets go to the rows and columns of the same numbers.
  void tally(Table& table) {
    std::vector<u16> same(kSlots);
    std::iota(same.begin(), same.end(), 0);
    Scratch<u64> counts(kSets * joins.words());
    joins.tally(blocks(), probes(), {runs, same.data(), same.data(), 0, kSets}, planes.data(),
                counts.data(), table);
  }

  const Joins& joins;
  int parts_each;
  Scratch<u64> planes;
  Scratch<u64> words;
  std::vector<Target> targets;
  std::vector<ProbeRow> rows;
  std::vector<Step> steps;
  std::vector<u16> bundles;
  std::vector<Run> runs;
  std::vector<Probe> all_probes;
};

/// A table with room for either role.
struct Digits {
  static constexpr std::size_t kSize = JoinCase::kSlots * JoinCase::kSets;

  std::vector<u8> low = std::vector<u8>(kSize + kMaxVectorBytes);
  std::vector<u8> high = low;

  [[nodiscard]] u32 at(std::size_t cell) const { return u32{high[cell]} << 8 | low[cell]; }
};

TEST_SUITE_BEGIN("kernels");

TEST_CASE("extending keeps the placements that fit, in order, in whole granules") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    std::vector<u64> masks = random_granules(9, random);
    std::vector<u64> paths = random_granules(9, random);
    const std::vector<Extension> extensions{{8, 40, u64{3} << 62, 5}, {0, 0, 1, 6}, {32, 72, 9, 7}};
    std::vector<u64> expected_masks(kGranule);
    std::vector<u64> expected_paths(kGranule);
    for (const Extension& extension : extensions) {
      for (u32 i = extension.begin; i < extension.end; ++i) {
        if ((masks[i] & extension.mask) != 0) continue;
        expected_masks.push_back(masks[i] | extension.mask);
        expected_paths.push_back(paths[i] | extension.path);
      }
    }
    expected_masks.resize(round_up(expected_masks.size(), kGranule), kFiller);
    for (const bool with_paths : {false, true}) {
      std::vector<u64> new_masks(11 * kGranule);
      std::vector<u64> new_paths(new_masks.size());
      const Placements to{new_masks.data(), with_paths ? new_paths.data() : nullptr};
      new_masks.resize(
          kernels.joins.extend({masks.data(), paths.data()}, extensions, to, kGranule));
      new_paths.resize(expected_paths.size());
      CHECK(new_masks == expected_masks);
      CHECK((new_paths == expected_paths) == with_paths);
    }
  });
}

TEST_CASE("narrowing keeps each slot's fitting targets in granules of their own") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    constexpr u64 kMask = u64{7} << 61 | 0x3f;
    std::vector<u16> slots{0, 0, 0, 0, 0, 1, 2, 2, 3, 7, 7, 7, 7, 7, 7, 7, 8, 9};
    std::vector<u64> masks = random_granules(slots.size(), random);
    std::fill_n(&masks[8 * kGranule], kGranule, kMask);  // Slot 3 loses all.
    std::vector<u64> expected_masks;
    std::vector<u16> expected_slots;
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
    std::vector<u16> new_slots(slots.size() + 2);
    Granules to{new_masks.data(), new_slots.data()};
    kernels.joins.narrow({masks.data(), slots.data(), slots.size()}, kMask, to);
    new_masks.resize(to.count * kGranule);
    new_slots.resize(to.count);
    CHECK(new_masks == expected_masks);
    CHECK(new_slots == expected_slots);
  });
}

TEST_CASE("the tally adds each cell's matches, carries, and stops at a full cell") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    for (int parts = 1; parts <= 5; ++parts) {
      JoinCase join(kernels.joins, parts, random);
      Digits digits;
      std::vector<u32> expected(Digits::kSize);
      for (std::size_t cell = 0; cell < expected.size(); ++cell) {
        digits.low[cell] = cell / JoinCase::kSets % 2 == 0 ? 0 : random();
        digits.high[cell] = cell % 3 == 0 ? Table::kFull - cell % 2 : 0;
        expected[cell] = digits.at(cell);
      }
      join.for_each_match([&](auto& target, auto& probe) {
        ++expected[target.slot * JoinCase::kSets + probe.set];
      });
      Table table{digits.low.data(), digits.high.data(), JoinCase::kSets};
      join.tally(table);
      CHECK(table.has_counts);
      CHECK(table.has_high);
      std::size_t wrong = 0;
      for (std::size_t cell = 0; cell < expected.size(); ++cell) {
        const bool is_full = expected[cell] >> 8 >= Table::kFull;
        if (is_full ? digits.high[cell] != Table::kFull : digits.at(cell) != expected[cell]) {
          ++wrong;
        }
      }
      CHECK(wrong == 0);
    }
  });
}

TEST_CASE("a run with more matches than a byte holds makes its cell full") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    constexpr u16 kSet = 70;
    JoinCase join(kernels.joins, 1, random);
    join.bundles.clear();
    join.all_probes.clear();
    join.runs = {{kSet, 200}};
    for (int i = 0; i < join.runs.back().bundles; ++i) join.add_bundle(kSet, random);
    Digits digits;
    Table table{digits.low.data(), digits.high.data(), JoinCase::kSets};
    join.tally(table);
    CHECK(table.has_high);
    for (const JoinCase::Target& target : join.targets) {
      CHECK(digits.high[target.slot * JoinCase::kSets + kSet] == Table::kFull);
    }
    CHECK(std::ranges::count(digits.high, Table::kFull) <= JoinCase::kSlots);
  });
}

TEST_CASE("weighing adds up the worth of every admitted match") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    for (int choice = 0; choice < 10; ++choice) {
      JoinCase join(kernels.joins, 1 + choice % 5, random);
      const bool has_high = choice / 5 == 1;
      Digits digits;
      std::ranges::generate(digits.low, std::ref(random));
      if (has_high) std::ranges::generate(digits.high, std::ref(random));
      const std::vector<Stretch> stretches{{30, 1}, {31, 2}, {90, 0}, {110, 2}};
      const Worth worth{{digits.low.data(), digits.high.data(), JoinCase::kSlots, true, has_high},
                        stretches,
                        {kMaxWeight, 12, 8, 6, 3}};
      u64 expected = 0;
      join.for_each_match([&](auto& target, auto& probe) {
        const auto stretch = std::ranges::upper_bound(stretches, probe.set, {}, &Stretch::end);
        if (stretch == stretches.end()) return;
        expected += u64{digits.at(probe.set * JoinCase::kSlots + target.slot)} *
                    worth.weights[stretch->ties + target.ties];
      });
      CHECK(expected > 0);
      CHECK(kernels.joins.weigh(join.blocks(), join.probes(), worth, join.planes.data()) ==
            expected);
    }
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::kernels
