// Each search kernel on each instruction set, against plain loops. These tests need nothing but the
// kernels, so they also run on emulated CPUs.
#include "kernels/kernels.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <string>

#include "kernels/workload/backtrack.hpp"
#include "tests/kernels/each_isa.hpp"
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
    amazons.reach[1] = {0b110, 0b110};
    amazons.reach[2] = {0b110, 0b110};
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

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::kernels
