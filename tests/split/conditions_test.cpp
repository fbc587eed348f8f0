// What plan `split/2` does for conditions: arcs at an edge, differences, and tables by square.
#include "engine/methods/split/counter/counter.hpp"
#include "engine/plan/frozen/sum_plan.hpp"
#include "engine/planner/choice.hpp"
#include "engine/planner/planner.hpp"
#include "engine/run/frozen/shard.hpp"
#include "tests/split/sums.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("split");

Square any_square(int n, std::mt19937& random) {
  return {static_cast<int>(random() % n), static_cast<int>(random() % n)};
}

std::vector<reference::Columns> reference_solutions(const Problem& problem) {
  reference::Masks masks = reference::open_masks(problem.n);
  for (const Square square : problem.blocked) masks[square.row] &= ~bit_at(square.column);
  for (const Square square : problem.placed) masks[square.row] &= bit_at(square.column);
  return reference::solutions(masks);
}

bool has_arcs(const split::SplitPlan& plan) {
  for (u64 task = 0; task < plan.facts().tasks; ++task) {
    if (plan.batch_of(task).steps.size() > 1) return true;
  }
  return false;
}

TEST_CASE("a queen on any edge gives arcs, and each task has its plain sum") {
  for (const int n : {8, 10}) {
    for (const Symmetry symmetry : kSymmetries) {
      for (int column = 1; column < n / 2; ++column) {
        const Problem problem{.n = n, .placed = {symmetry.image({0, column}, n)}};
        const auto plan = split::second_plan(Puzzle(problem).row_board());
        const std::vector<Count> sums = fast_sums(*plan);
        CHECK(has_arcs(*plan));
        CHECK(sums == plain_sums(*plan));
        CHECK(split::total(sums) == 3 * reference_solutions(problem).size());
      }
    }
  }
}

TEST_CASE("boards that have arcs, or just miss them, have the reference counter's totals") {
  std::mt19937 random(14);
  int with_arcs = 0;
  for (int round = 0; round < 2000; ++round) {
    const int n = 4 + 2 * (round % 3);
    Problem problem{n};
    for (int column = 0; column < n; column += 2) problem.blocked.push_back({n - 1, column});
    for (u32 left = random() % (2 * n); left > 0; --left) {
      const Square square = problem.blocked.emplace_back(any_square(n, random));
      if (split::colour_of(square) == split::kLight && square.row < n - 1 && random() % 8 != 0) {
        problem.blocked.push_back({n - 2 - square.row, square.column});
      }
    }
    problem.blocked = images(problem.blocked, kSymmetries[random() % 8], n);
    const auto plan = split::second_plan(Puzzle(problem).row_board());
    INFO("round ", round);
    CHECK(split::total(fast_sums(*plan)) == 3 * reference_solutions(problem).size());
    with_arcs += has_arcs(*plan) ? 1 : 0;
  }
  CHECK(with_arcs > 500);
  CHECK(with_arcs < 1500);
}

TEST_CASE("a few blocked squares give the reference counter's totals and the tree's classes") {
  std::mt19937 random(15);
  for (int round = 0; round < 600; ++round) {
    Problem problem{1 + round % 9};
    for (u32 left = 1 + random() % 3; left > 0; --left) {
      problem.blocked.push_back(any_square(problem.n, random));
    }
    INFO("round ", round);
    const RunOptions run{.threads = 1};
    CHECK(count(problem, {.run = run, .plan = "split/2"}).count ==
          reference_solutions(problem).size());
    CHECK(count(problem, {.run = run, .unique = true, .plan = "split/2"}).count ==
          count(problem, {.run = run, .unique = true, .plan = "tree/1"}).count);
  }
}

TEST_CASE("the choice of a difference is frozen") {
  const auto name = [](std::vector<Square> blocked) {
    const Puzzle puzzle({.n = 15, .blocked = std::move(blocked)});
    return split::second_plan_or_difference(puzzle.row_board())->facts().name;
  };
  CHECK(name({}) == "split/2");
  CHECK(name({{7, 7}}) == "split/2");
  CHECK(name({{0, 0}}) == "(split/2-split/2)");
  CHECK(name({{2, 6}}) == "(split/2-split/2)");
  CHECK(name({{2, 6}, {3, 9}}) == "(split/2-split/2-split/2)");
  CHECK(name({{2, 6}, {6, 2}}) == "split/2");
  CHECK(name({{1, 1}, {2, 6}, {3, 9}}) == "(split/2-split/2-split/2-split/2)");
  CHECK(name({{1, 2}, {2, 6}, {3, 9}}) == "split/2");
}

TEST_CASE("a difference below 0 is a fault") {
  const auto difference = [](int larger, int smaller) {
    std::vector<std::unique_ptr<Plan>> plans;
    for (const int n : {larger, smaller}) plans.push_back(split::second_plan(RowBoard(n)));
    Session session({});
    return run_plan(*difference_plan(std::move(plans)), session);
  };
  CHECK(difference(8, 7) == 92 - 40);
  check_fails(Failure::kCheckFailed, "below 0", [&] { difference(7, 8); });
}

TEST_CASE("the estimate of a difference is near its count") {
  const Problem problem{.n = 12, .blocked = {{0, 5}, {0, 7}}};
  const Estimate guess =
      estimate(problem, {.run = {.threads = 1, .timeout_seconds = 60}, .plan = "split/2"});
  CHECK(std::abs(guess.count - static_cast<double>(count(problem).count)) < 2 * guess.count_error);
  CHECK(guess.count_error < guess.count / 4);
}

TEST_CASE("each task of a shared table has the plain sum of its batch with that queen") {
  const std::vector<split::Limits> choices{{.kinds = kBothDense},
                                           {.table_bytes = 0, .kinds = kBothSparse}};
  const std::vector<Square> squares{{0, 4}, {2, 3}, {5, 2}, {7, 7}, {4, 4}};
  for (const int n : {9, 10}) {
    RowBoard board(n);
    board.block({1, 3});  // With no symmetry, no square has a stand-in.
    const auto batches = split::unreduced_plan(board);
    std::vector<Count> expected;
    for (u64 task = 0; task < batches->facts().tasks; ++task) {
      for (const Square square : squares) {
        RowBoard with_queen = board;
        with_queen.require(square);
        expected.push_back(batches->plain_sum(batches->batch_of(task), with_queen, kNeverStops));
      }
    }
    REQUIRE(split::total(expected) > 0);
    for (const split::Limits& limits : choices) {
      for (const std::string& isa : this_machine().isas) {
        CHECK(fast_sums(*split::shared_plan(board, squares, limits), isa) == expected);
      }
    }
  }
}

TEST_CASE("shared tables are the reference counter's, with every subgroup of the symmetries") {
  std::mt19937 random(16);
  for (int round = 0; round < 600; ++round) {
    const int n = 4 + round / 10 % 6;
    Problem problem = problem_of(symmetric_masks(n, kSubgroups[round % 10], random));
    if (round % 7 == 0) problem.placed.push_back(any_square(n, random));
    CountTable expected(n, std::vector<Count>(n));
    for (const reference::Columns& queens : reference_solutions(problem)) {
      for (int row = 0; row < n; ++row) ++expected[row][queens[row]];
    }
    INFO("round ", round);
    CHECK(count(problem, {.run = {.threads = 1}, .plan = "split/2", .by = By::kSquare}).counts ==
          expected);
  }
}

TEST_CASE("rounds of several batches miss none, and a shard takes whole rounds") {
  Session session({});
  const Job job = make_job(Puzzle({24}), {.by = By::kSquare}, session);
  const Plan& plan = *job.plan;
  const auto batches = split::unreduced_plan(RowBoard(24), {.weighed_colour = split::kDark});
  REQUIRE(plan.facts().entries == 78);
  CHECK(plan.units() / 78 < batches->facts().tasks);
  CHECK(plan.units() <= Plan::kMostUnits);
  CHECK(plan.work_before(plan.facts().tasks) == batches->work_before(batches->facts().tasks));
  std::vector<u32> all;
  for (int index = 1; index <= 1000; ++index) {
    const std::vector<u32> units = units_of({index, 1000}, plan);
    CHECK(units.size() % 78 + units.at(0) % 78 == 0);
    all.insert(all.end(), units.begin(), units.end());
  }
  std::ranges::sort(all);
  CHECK(all == all_units(plan));
}

TEST_CASE("auto takes each method where it is clearly the fastest") {
  const auto fastest = [](int n, int open) {
    reference::Masks masks(n);
    std::mt19937 random(17);
    for (u32& mask : masks) {
      while (std::popcount(mask) < open) mask |= bit_at(static_cast<int>(random() % n));
    }
    return fastest_method(Puzzle(problem_of(masks)));
  };
  CHECK(fastest(18, 17) == CountMethod::kSplit);
  CHECK(fastest(18, 11) == CountMethod::kTree);
  CHECK(fastest(22, 9) == CountMethod::kTree);
  CHECK(fastest(28, 5) == CountMethod::kSearch);
  const Problem top_rows{.n = 20, .placed = {{0, 19}, {1, 7}, {2, 13}, {3, 17}}};
  CHECK(fastest_method(Puzzle(top_rows)) == CountMethod::kSplit);
}

// These pin the plan. They are never to be regenerated.
TEST_CASE("half-finished journals of split/2 with conditions still finish") {
  const std::vector<std::tuple<std::string, Problem, CountOptions>> fixtures{
      {"edge-queen", {.n = 12, .placed = {{4, 0}}}, {}},
      {"inner-queen", {.n = 13, .placed = {{3, 5}}}, {}},
      {"corners", {.n = 12, .blocked = {{0, 0}, {0, 11}, {11, 0}, {11, 11}}}, {}},
      {"diagonal", {.n = 13, .blocked = {{0, 12}, {12, 0}}}, {}},
      {"difference", {.n = 12, .blocked = {{2, 6}, {3, 9}}}, {}},
      {"difference-unique", {.n = 11, .blocked = {{2, 2}}}, {.unique = true}},
      {"by-square", {9}, {.by = By::kSquare}},
      {"by-column", {10}, {.by = By::kColumn}},
  };
  for (auto [name, problem, options] : fixtures) {
    const Folder folder;
    const std::filesystem::path path = folder / name;
    INFO(path.filename());
    save(path, contents(NQUEENS_FIXTURES "/split2-" + name + ".journal"));
    CHECK(!merge({path}).count);
    CHECK(audit({path}, {.sample = 1'000'000}).faults.empty());
    options.method = CountMethod::kTree;
    const CountResult expected = count(problem, options);
    options.method = CountMethod::kAuto;
    options.journal = path;
    const CountResult resumed = count(problem, options);
    CHECK(resumed.plan == "split/2");
    CHECK(resumed.count == expected.count);
    CHECK(resumed.counts == expected.counts);
    CHECK(merge({path}).count == expected.count);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
