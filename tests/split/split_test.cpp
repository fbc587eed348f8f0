#include "engine/board/puzzle.hpp"
#include "engine/run/runner.hpp"
#include "engine/split/schedule.hpp"
#include "engine/split/split_plan.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("split");

Count split_count(const RowBoard& board, const split::Limits& limits, const std::string& isa = "") {
  Session session({.isa = isa});
  return run_plan(*split_plan(board, limits), session);
}

TEST_CASE("no choice of speed or memory changes a count") {
  const std::vector<split::Limits> choices{
      {.prefix_rows = {0, 0}},
      {.prefix_rows = {0, 1}},
      {.prefix_rows = {1, 2}},
      {.prefix_rows = {3, 3}},
      {.chunk = 0, .prefix_rows = {0, 0}},
      {.chunk = 150, .prefix_rows = {1, 2}},
      {.index_bytes = 0, .band_bytes = 0, .prefix_rows = {2, 3}},
      {.index_bytes = 20'000, .band_bytes = 3000, .prefix_rows = {0, 2}},
      {.cell = 1},
      {.cell = 2, .prefix_rows = {1, 1}},
  };
  std::mt19937 random(4);
  const reference::Masks masks = reference::random_masks(11, random);
  const RowBoard masked = Puzzle(problem_of(masks)).row_board();
  const Count expected = reference::solutions(masks).size();
  for (const std::string& isa : this_machine().isas) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      INFO(isa, ", choice ", i);
      for (const int n : {2, 5, 8, 11, 12}) {
        CHECK(split_count(RowBoard(n), choices[i], isa) == published::kQueens[n]);
      }
      CHECK(split_count(masked, choices[i], isa) == expected);
    }
  }
}

TEST_CASE("the schedule numbers each admitted pair of row sets once, with rising work") {
  for (const int n : {9, 12, 20, 23}) {
    const split::Layers layers{RowBoard(n)};
    const split::Schedule schedule(layers, n);
    u64 admitted = 0;
    for (const split::Layer& layer : layers.all()) {
      for (const split::LineSet& lead : layer.axes[0].rows) {
        admitted += split::admitted(layer.axes[1].rows, lead.key);
      }
    }
    REQUIRE(schedule.tasks() == admitted);
    std::vector<u64> pairs;
    u64 faults = 0;
    for (u64 number = 0; number < admitted; ++number) {
      const split::Task task = schedule.task(number);
      pairs.push_back(u64{task.row_set(0).lines} << 32 | task.row_set(1).lines);
      if (task.row_set(1).key < task.row_set(0).key ||
          schedule.work_before(number + 1) <= schedule.work_before(number)) {
        ++faults;
      }
    }
    std::ranges::sort(pairs);
    CHECK(std::ranges::adjacent_find(pairs) == pairs.end());
    CHECK(faults == 0);
  }
}

TEST_CASE("a thread at N=28 is planned to need at most 256 MB") {
  CHECK(split_plan(RowBoard(28))->facts().bytes_per_thread <= 256'000'000);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
