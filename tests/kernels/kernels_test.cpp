// Each kernel on each instruction set, against plain loops. These tests need nothing but the
// kernels, so they also run on emulated CPUs.
#include "kernels/kernels.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <string>

#include "kernels/backtrack.hpp"
#include "tests/support/published.hpp"
#include "tests/support/reference.hpp"

namespace nqueens::kernels {
namespace {

const Poll kNoPoll = [] {};

OpenRows rows_of(const reference::Masks& masks, std::mt19937& random) {
  const int n = static_cast<int>(masks.size());
  OpenRows rows{.count = n, .free_columns = low_bits(n)};
  std::iota(rows.row.begin(), rows.row.begin() + n, 0);
  std::shuffle(rows.row.begin(), rows.row.begin() + n, random);
  for (int i = 0; i < n; ++i) rows.allowed[i] = masks[rows.row[i]];
  return rows;
}

/// One block of random targets, and random probes of `parts` queens each.
struct JoinCase {
  static constexpr std::size_t kWidth = 16;
  static constexpr std::size_t kProbes = 301;

  JoinCase(const Kernels& kernels, int parts, std::mt19937& random)
      : lanes(kernels.lanes), block(kBlockPlanes * lanes), planes(kMaxPlanes * lanes), each(parts) {
    for (std::size_t i = 0; i < kTargetsPerLane * lanes; ++i) {
      const u32 half = random();
      const u32 sparse = half & random();
      diagonals.push_back(i % 11 == 5 ? kFiller : sparse);
      antidiagonals.push_back(i % 11 == 5 ? kFiller : sparse * 2654435761U & random());
    }
    kernels.slice(diagonals.data(), antidiagonals.data(), block.data());
    for (int row = 0; row < parts; ++row) rows.push_back({0, 3 * row, 16 - 2 * row});
    for (std::size_t i = 0; i < kProbes * parts; ++i) {
      columns.push_back(static_cast<int>(random() % kWidth));
      offsets.push_back(static_cast<PlaneOffset>(
          (kFirstSquarePlane + i % parts * kWidth + columns.back()) * lanes));
    }
  }

  [[nodiscard]] Probes probes() const { return {rows, kWidth, {}, offsets.data(), each}; }

  [[nodiscard]] bool fits(std::size_t target, std::size_t probe) const {
    for (int row = 0; row < each; ++row) {
      const int column = columns[probe * each + row];
      if (has_bit(diagonals[target], column + rows[row].diagonal) ||
          has_bit(antidiagonals[target], column + rows[row].antidiagonal)) {
        return false;
      }
    }
    return true;
  }

  std::size_t lanes;
  std::vector<u32> diagonals;
  std::vector<u32> antidiagonals;
  Scratch<u32> block;
  Scratch<u32> planes;
  int each;
  std::vector<ProbeRow> rows;
  std::vector<int> columns;
  std::vector<PlaneOffset> offsets;
};

/// Runs `check` for each instruction set, with the same random numbers.
void for_each_isa(const std::function<void(const Kernels&, std::mt19937&)>& check) {
  for (const Kernels& kernels : supported()) {
    INFO("isa ", std::string(kernels.isa));
    std::mt19937 random(20);
    check(kernels, random);
  }
}

TEST_SUITE_BEGIN("kernels");

TEST_CASE("the instruction sets are those expected of this CPU") {
  std::string found;
  for (const Kernels& kernels : supported()) {
    found += std::string(kernels.isa) + ":" + std::to_string(kernels.lanes) + " ";
  }
  CHECK(found.ends_with("scalar:1 "));
  if (const char* expected = std::getenv("NQUEENS_EXPECTED_ISAS")) {
    CHECK(found == std::string(expected) + " ");
  }
}

TEST_CASE("the frontier counts and lists as the reference does, on random masks up to width 32") {
  std::mt19937 random(1);
  Scratch<u32> scratch;
  for (int n = 0; n <= kMaxWidth; ++n) {
    const reference::Masks masks =
        n < 9 ? reference::open_masks(n) : reference::random_masks(n, random);
    std::vector<u64> expected;
    for (const reference::Columns& columns : reference::solutions(masks)) {
      expected.push_back(
          std::accumulate(columns.begin(), columns.end(), u64{0},
                          [](u64 key, int column) { return key << kColumnBits | column; }));
    }
    const OpenRows rows = rows_of(masks, random);
    for (const Kernels& kernels : supported()) {
      INFO("n ", n, ", isa ", std::string(kernels.isa));
      CHECK(kernels.count(rows, scratch, kNoPoll) == expected.size());
      if (n > kMaxListedRows) continue;
      std::vector<u64> listed;
      kernels.list(rows, scratch, kNoPoll, listed);
      std::ranges::sort(listed);
      CHECK(listed == expected);
    }
  }
}

TEST_CASE("the frontier lists the last column of the widest board") {
  for_each_isa([](const Kernels& kernels, std::mt19937& /*random*/) {
    const OpenRows rows{.count = 2,
                        .row = {0, 1},
                        .allowed = {bit_at(31), bit_at(3)},
                        .free_columns = bit_at(31) | bit_at(3)};
    Scratch<u32> scratch;
    std::vector<u64> listed;
    kernels.list(rows, scratch, kNoPoll, listed);
    CHECK(listed == std::vector<u64>{31 << kColumnBits | 3});
  });
}

TEST_CASE("the frontier follows other pieces' rules") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    OpenRows amazons = rows_of(reference::open_masks(12), random);
    amazons.reach[1] |= bit_at(2);
    amazons.reach[2] |= bit_at(1);
    Scratch<u32> scratch;
    CHECK(kernels.count(amazons, scratch, kNoPoll) == published::kAmazons[12 - 1]);
  });
}

TEST_CASE("the plain kernels visit every node") {
  CHECK(backtrack(10, {}) == Walked{published::kNodes[10] - 1, published::kQueens[10]});
  for_each_isa([](const Kernels& kernels, std::mt19937& /*random*/) {
    Scratch<u32> scratch;
    const NodesByDepth eight = kernels.walk(8, {}, scratch, kNoPoll);
    CHECK(std::equal(eight.begin(), eight.begin() + 8, published::kNodesOfEight.begin() + 1));
    const NodesByDepth eleven = kernels.walk(11, {}, scratch, kNoPoll);
    CHECK(std::reduce(eleven.begin(), eleven.end(), u64{1}) == published::kNodes[11]);
  });
}

TEST_CASE("the filter keeps the targets that fit, in order") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    constexpr std::size_t kSize = 101;
    std::array<std::vector<u32>, 6> arrays;
    for (auto& array : arrays) {
      std::generate_n(std::back_inserter(array), kSize + kMaxLanes, std::ref(random));
    }
    std::vector<u32> expected;
    for (std::size_t i = 0; i < kSize; ++i) {
      if (!has_bit(arrays[0][i], 31) && !has_bit(arrays[1][i], 4)) expected.push_back(arrays[2][i]);
    }
    Targets to{arrays[3].data(), arrays[4].data(), arrays[5].data()};
    kernels.filter({arrays[0].data(), arrays[1].data(), arrays[2].data(), kSize}, bit_at(31),
                   bit_at(4), to);
    CHECK(std::vector(to.tags, to.tags + to.size) == expected);
  });
}

TEST_CASE("the tally counts each cell's matches, and saturates rather than wrap") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    for (int parts = 1; parts <= 5; ++parts) {
      JoinCase join(kernels, parts, random);
      const auto strip = static_cast<u32>(2 * join.lanes);
      const std::vector<Run> runs{
          {0, 4, 1, 0}, {31 * static_cast<u32>(parts), 1, 2, 2 * strip}, {0, 0, 1, 4 * strip}};
      std::vector<u16> table(std::size_t{6} * strip, 7);
      table[1] = kSaturated - 1;
      std::vector<u16> expected = table;
      for (const Run& run : runs) {
        for (std::size_t place = 0; place < std::size_t{8} * 2 * strip; ++place) {
          const std::size_t cell = place / 8;
          const std::size_t target =
              tally_position(join.lanes, cell / strip, cell % strip) + place % 8 * join.lanes;
          for (u32 probe = 0; probe < 7U * run.sevens + 3U * run.threes; ++probe) {
            u16& count = expected[run.row_start + cell];
            if (join.fits(target, run.first_part / parts + probe) && count != kSaturated) ++count;
          }
        }
      }
      kernels.tally(join.block.data(), {0, strip}, join.probes(), runs, join.planes.data(),
                    table.data());
      CHECK(table == expected);
      if (parts == 1) CHECK(table[1] == kSaturated);
    }
  });
}

TEST_CASE("the sieve adds up the worth of every match") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    for (int parts = 1; parts <= 6; ++parts) {
      JoinCase join(kernels, parts, random);
      const auto random_list = [&](std::size_t size, u32 limit) {
        std::vector<u32> list(size);
        for (u32& item : list) item = random() % limit;
        return list;
      };
      const std::vector<u32> values = random_list(200, ~u32{0});
      const std::vector<u32> target_tags = random_list(join.diagonals.size(), 100);
      const std::vector<u32> probe_tags = random_list(JoinCase::kProbes, 100);
      u64 expected = 0;
      for (std::size_t target = 0; target < target_tags.size(); ++target) {
        for (std::size_t probe = 0; probe < probe_tags.size(); ++probe) {
          if (join.fits(target, probe)) expected += values[target_tags[target] + probe_tags[probe]];
        }
      }
      CHECK(expected > 0);
      CHECK(kernels.sieve(join.block.data(), target_tags.data(), join.probes(),
                          {values.data(), probe_tags}, join.planes.data()) == expected);
    }
  });
}

TEST_CASE("table arithmetic is exact for full cells") {
  for_each_isa([](const Kernels& kernels, std::mt19937& random) {
    constexpr std::size_t kRows = 24;
    constexpr std::size_t kColumns = 280;
    std::vector<u16> a(kRows * kColumns);
    std::vector<u16> b(a.size());
    for (auto* table : {&a, &b}) {
      std::ranges::generate(*table, [&] { return static_cast<u16>(random()); });
    }
    u64 expected = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      expected += u64{a[i]} * b[i % kColumns * kRows + i / kColumns];
    }
    CHECK(kernels.dot_transposed(a.data(), kRows, b.data(), kColumns) == expected);
    CHECK(kernels.largest(a) == std::ranges::max(a));
    const std::vector<u32> weights(kColumns, 24);
    std::vector<u32> values(kColumns);
    kernels.weigh(std::span(a).first(kColumns), weights.data(), values.data());
    CHECK(std::ranges::equal(values, std::span(a).first(kColumns),
                             [](u32 value, u16 cell) { return value == 24U * cell; }));
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::kernels
