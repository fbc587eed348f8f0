#include "engine/core/board/puzzle.hpp"
#include "engine/core/run/runner.hpp"
#include "engine/methods/split/schedule.hpp"
#include "engine/methods/split/split_plan.hpp"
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

TEST_CASE("a worker gives the same sums in any order of tasks") {
  const Poll no_poll = [] {};
  for (const int n : {12, 13}) {
    const auto plan = split_plan(RowBoard(n), {.prefix_rows = {1, 2}});
    const auto in_order = plan->worker(kernels_named(""), no_poll);
    const auto leaping = plan->worker(kernels_named(""), no_poll);
    const Interleaving leap(plan->facts().tasks);
    std::vector<Count> sums(plan->facts().tasks);
    std::vector<Count> again(sums.size());
    for (u64 task = 0; task < sums.size(); ++task) {
      sums[task] = in_order->run(task);
      again[leap(task)] = leaping->run(leap(task));
    }
    CHECK(sums == again);
  }
}

TEST_CASE("a worker that a poll has stopped gives the right sums afterwards") {
  const auto plan = split_plan(RowBoard(20));
  const u64 middle = plan->facts().tasks / 2;
  int polls_left = -1;
  const Poll poll = [&] {
    if (polls_left-- == 0) throw std::range_error("stop");
  };
  const auto worker = plan->worker(kernels_named(""), poll);
  const Count expected = plan->worker(kernels_named(""), poll)->run(middle);
  REQUIRE(expected > 0);
  worker->run(middle - 1000);
  polls_left = 0;
  CHECK_THROWS_AS(worker->run(middle), std::range_error);
  CHECK(worker->run(middle) == expected);
}

TEST_CASE("a wide board with many given queens is planned to be small, and sampled whole") {
  RowBoard board(32);
  const Board solution = solve({32}, {.method = SolveMethod::kRepair}).solution.value_or(Board());
  for (int row = 0; row < 16; ++row) board.require({row, solution.columns.at(row)});
  REQUIRE(!board.is_stuck());
  const auto plan = split_plan(board);
  CHECK(plan->facts().bytes_per_thread < 20'000'000);
  const Poll no_poll = [] {};
  std::mt19937_64 random(1);
  CHECK(plan->worker(kernels_named(""), no_poll)->sample(plan->facts().tasks / 2, random).parts ==
        1);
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

TEST_CASE("no recipe of the widest board can outgrow its planes") {
  for (int rows = 3; rows <= 16; ++rows) {
    const split::Quarter quarter(RowBoard(32), 1, low_bits(rows), 1);
    for (int prefix_rows = 0; prefix_rows <= split::kMaxPrefixRows; ++prefix_rows) {
      const int free = 16 - prefix_rows;
      const std::array steps_by_rows{0, 0, free * (free - 1), free * (free - 1) * (free - 1)};
      std::size_t planes = kernels::kFirstSquarePlane + 16 * (rows - prefix_rows);
      for (const split::Part part : split::parts_for(quarter, prefix_rows, 1e12)) {
        planes += steps_by_rows.at(part.rows);
      }
      CHECK(planes < kernels::kMaxPlanes);
    }
  }
}

TEST_CASE("a thread at N=28 is planned to need at most 256 MB") {
  CHECK(split_plan(RowBoard(28))->facts().bytes_per_thread <= 256'000'000);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
