// Both plans of the split method against its plain version, and that against other counters.
#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/formula.hpp"
#include "tests/split/sums.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("split");

constexpr std::array kSplitPlans{split::first_plan, split::second_plan};

TEST_CASE("the bare formula gives the published counts") {
  for (int n = 0; n <= 9; ++n) CHECK(split::count_by_formula(n) == published::kQueens[n]);
}

TEST_CASE("the plain version gives the published counts under both rules") {
  for (const auto make : kSplitPlans) {
    for (int n = 0; n <= 11; ++n) {
      INFO("N=", n);
      CHECK(split::total(plain_sums(*make(RowBoard(n), {}))) == 3 * published::kQueens[n]);
    }
  }
}

TEST_CASE("the task that docs/algorithms.md works through has the numbers shown there") {
  constexpr u64 kTask = 19;
  constexpr u32 kRows = 0b1011'0100;
  const RowBoard board(8);
  const auto plan = split::first_plan(board);
  const split::Batch batch = plan->batch_of(kTask);
  CHECK(batch.dark_rows(batch.members.at(0), batch.steps.at(0)) == kRows);

  // The placements on the squares of one colour, in these rows and columns.
  const auto ways = [](u32 rows, u32 columns, int colour) {
    const auto conflict = [](int a, int b) {
      return a / 8 == b / 8 || a % 8 == b % 8 || std::abs(a / 8 - b / 8) == std::abs(a % 8 - b % 8);
    };
    static const auto all = reference::peaceful_sets(64, 4, conflict);
    return std::ranges::count_if(all, [&](const std::vector<int>& squares) {
      return std::ranges::all_of(squares, [&](int square) {
        return has_bit(rows, square / 8) && has_bit(columns, square % 8) &&
               (square / 8 + square % 8) % 2 == colour;
      });
    });
  };
  std::vector<std::array<std::int64_t, 4>> shown;
  for (u32 columns = 0; columns < 256; ++columns) {
    const std::int64_t dark = ways(kRows, columns, 0);
    const std::int64_t light = dark == 0 ? 0 : ways(~kRows, ~columns, 1);
    if (light != 0) {
      shown.push_back({columns, dark, light, split::first_plain_weight(board)({kRows, columns})});
    }
  }
  CHECK(shown == std::vector<std::array<std::int64_t, 4>>{
                     {0b0011'0011, 1, 1, 24}, {0b1001'1001, 2, 1, 24}, {0b1100'1100, 1, 1, 24}});
  CHECK(plan->worker(kernels_named(""), kNeverStops)->run(kTask) == 96);
  CHECK(split::first_plain_weight(board)({0b0011'1100, 0b1001'0011}) == 8);
  std::vector<Count> sums = fast_sums(*plan);
  std::erase(sums, 0);
  CHECK(sums == std::vector<Count>{60, 16, 96, 48, 56});
}

void check_every_path(const std::vector<RowBoard>& boards) {
  std::vector<split::Limits> choices{
      {},
      {.kinds = kBothDense, .suffix_rows = {2, 3}},
      {.chunk = 150,
       .band_bytes = 0,
       .table_bytes = 20'000,
       .kinds = kBothDense,
       .suffix_rows = {2, 2}},
  };
  for (const split::JoinKind* kind : split::kJoinKinds) {
    choices.push_back({.kinds = {kind, kind}});
    choices.push_back({.chunk = 0,
                       .sprouts = 0,
                       .blocks = 0,
                       .probe_bytes = 0,
                       .kinds = {kind, kind},
                       .suffix_rows = {3, 2}});
  }
  for (const auto make : kSplitPlans) {
    for (const RowBoard& board : boards) {
      const std::vector<Count> expected = plain_sums(*make(board, {}));
      for (const std::string& isa : this_machine().isas) {
        for (std::size_t i = 0; i < choices.size(); ++i) {
          const auto plan = make(board, choices[i]);
          INFO(plan->facts().name, ", N=", board.n(), ", ", isa, ", choice ", i);
          CHECK(fast_sums(*plan, isa) == expected);
        }
      }
    }
  }
}

TEST_CASE("each task has its plain sum, by every path and on every instruction set") {
  std::mt19937 random(4);
  check_every_path({RowBoard(5), RowBoard(8), RowBoard(10), RowBoard(11),
                    board_of(reference::random_masks(9, random)),
                    board_of(symmetric_masks(10, kSubgroups[6], random))});
}

void check_every_subgroup(int rounds) {
  std::mt19937 random(6);
  for (int round = 0; round < rounds; ++round) {
    const int n = 4 + round / 10 % 6;
    const reference::Masks masks = symmetric_masks(n, kSubgroups[round % 10], random);
    const auto plan = split::second_plan(board_of(masks));
    const std::vector<Count> sums = fast_sums(*plan);
    INFO("round ", round);
    CHECK(split::total(sums) == 3 * reference::solutions(masks).size());
    if (round < 100) CHECK(sums == plain_sums(*plan));
  }
}

TEST_CASE("boards with every subgroup of the symmetries have the reference counter's totals") {
  check_every_subgroup(600);
}

TEST_CASE("tables of several tiles give the sums of narrow ones and of wide ones") {
  const RowBoard board(18);
  const auto wide = split::second_plan(board, {.kinds = kBothDense});
  const auto narrow = split::second_plan(board, {.kinds = kBothDense, .widest_tile = 64});
  const auto sparse = split::second_plan(board, {.kinds = kBothSparse});
  const Count expected = sparse->worker(kernels_named(""), kNeverStops)->run(1);
  REQUIRE(expected > 0);
  for (const std::string& isa : this_machine().isas) {
    CHECK(wide->worker(kernels_named(isa), kNeverStops)->run(1) == expected);
    CHECK(narrow->worker(kernels_named(isa), kNeverStops)->run(1) == expected);
  }
}

/// The distances of some rows from the first or from the last, whichever gives the lesser list.
std::vector<int> up_to_a_mirror(std::vector<int> rows) {
  std::ranges::sort(rows);
  std::vector<int> from_first;
  std::vector<int> from_last;
  for (const int row : rows) {
    from_first.push_back(row - rows.front());
    from_last.insert(from_last.begin(), rows.back() - row);
  }
  return std::min(from_first, from_last);
}

void check_rows(const split::Slide& slide, const split::Quarter& probes, u32 real_rows) {
  std::vector<int> rows;
  for (const split::Quarter& quarter : {slide.targets(), probes}) {
    for (const split::QuarterRow& row : quarter.rows()) {
      rows.push_back(row.diagonal - row.antidiagonal);
      const int antidiagonal = row.antidiagonal - slide.diagonals();
      CHECK(std::min(row.diagonal, antidiagonal) >= 0);
      CHECK(std::max(row.diagonal, antidiagonal) + quarter.width() <= slide.diagonals());
    }
  }
  std::vector<int> expected;
  for (; real_rows != 0; real_rows &= real_rows - 1) {
    expected.push_back(std::countr_zero(real_rows));
  }
  CHECK(up_to_a_mirror(rows) == up_to_a_mirror(expected));
}

TEST_CASE("a slide has the rows of each of its steps, within the bits of a mask") {
  for (const int n : {12, 20, 30, 32}) {
    const auto plan = split::second_plan(RowBoard(n));
    const Interleaving leap(plan->facts().tasks);
    std::size_t longest = 0;
    for (u64 i = 0; i < 20; ++i) {
      const split::Batch batch = plan->batch_of(leap(i));
      if (batch.members.empty()) continue;
      const split::Batch::Member& member = batch.members.back();
      const split::Colour colour = i % 2 == 0 ? split::kDark : split::kLight;
      for (std::size_t step = 0; step < batch.steps.size();) {
        const split::Slide slide(batch, plan->tactics_of(batch).board(), colour, step,
                                 split::kLongestSlide);
        CHECK(slide.diagonals() <= 32);
        longest = std::max(longest, slide.end() - step);
        for (; step < slide.end(); ++step) {
          const u32 dark_rows = batch.dark_rows(member, batch.steps[step]);
          check_rows(slide, slide.probe_rows().with_rows(slide.probe_places(member, step)),
                     colour == split::kDark ? dark_rows : dark_rows ^ low_bits(n));
        }
      }
    }
    CHECK(longest > (n < 32 ? 2 : 1));
  }
}

// The colour that is weighed has most of the work, and here it is light.
TEST_CASE("a batch whose light rows are central is expected to take less time") {
  const auto plan = split::second_plan(RowBoard(20));
  split::Batch batch = plan->batch_of(0);
  const split::Tactics& tactics = plan->tactics_of(batch);
  REQUIRE(tactics.colour(split::kWeigh) == split::kLight);
  const auto seconds_with_dark_rows = [&](u32 lines) {
    batch.lead.lines = lines;
    for (split::Batch::Member& member : batch.members) member.rows.lines = lines;
    return tactics.work(batch).seconds();
  };
  CHECK(2 * seconds_with_dark_rows(0b11'0000'0011) < seconds_with_dark_rows(0b00'0111'1000));
}

TEST_CASE("a counter may change its kind of join from one batch to the next") {
  const RowBoard board(12);
  const std::array plans{split::second_plan(board, {.kinds = kBothDense}),
                         split::second_plan(board, {.kinds = kBothSparse})};
  split::Counter counter(kernels_named("").joins, kNeverStops);
  std::vector<Count> sums;
  for (u64 task = 0; task < plans[0]->facts().tasks; ++task) {
    const split::Batch batch = plans[task % 2]->batch_of(task);
    sums.push_back(split::total(counter.count(batch, plans[task % 2]->tactics_of(batch))));
  }
  CHECK(sums == plain_sums(*plans[0]));
}

TEST_CASE("a worker gives the same sums in any order of tasks") {
  for (const auto make : kSplitPlans) {
    for (const int n : {13, 14}) {
      const auto plan = make(RowBoard(n), {});
      const auto leaping = plan->worker(kernels_named(""), kNeverStops);
      const Interleaving leap(plan->facts().tasks);
      std::vector<Count> sums(plan->facts().tasks);
      for (u64 task = 0; task < sums.size(); ++task) sums[leap(task)] = leaping->run(leap(task));
      CHECK(sums == fast_sums(*plan));
    }
  }
}

TEST_CASE("a worker that a poll has stopped gives the right sums afterwards") {
  const auto plan = split::second_plan(RowBoard(20));
  int polls_left = -1;
  const Poll poll = [&] {
    if (polls_left-- == 0) throw std::range_error("stop");
  };
  const auto worker = plan->worker(kernels_named(""), poll);
  const Count expected = plan->worker(kernels_named(""), poll)->run(1);
  REQUIRE(expected > 0);
  for (const int polls : {0, 2}) {
    worker->run(plan->facts().tasks / 2);
    polls_left = polls;
    CHECK_THROWS_AS(worker->run(1), std::range_error);
    CHECK(worker->run(1) == expected);
  }
}

// A sprout has room to number only 16, 4 and 1 slots of these boards.
TEST_CASE("every kind of join counts the completions of the widest boards") {
  for (const int n : {28, 30, 32}) {
    Problem problem{n};
    const Board solution =
        solve(problem, {.method = SolveMethod::kRepair}).solution.value_or(Board());
    for (int row = 0; row < n - 14; ++row) {
      problem.placed.push_back({row, solution.columns.at(row)});
    }
    const Count expected = count(problem, {.method = CountMethod::kTree}).count;
    CHECK(expected > 1);
    for (const split::JoinKind* kind : split::kJoinKinds) {
      const auto plan = split::second_plan(Puzzle(problem).row_board(), {.kinds = {kind, kind}});
      CHECK(split::total(fast_sums(*plan)) == 3 * expected);
    }
  }
}

TEST_CASE("a wide board with many given queens is planned to be small, and sampled whole") {
  RowBoard board(32);
  const Board solution = solve({32}, {.method = SolveMethod::kRepair}).solution.value_or(Board());
  for (int row = 0; row < 16; ++row) board.require({row, solution.columns.at(row)});
  REQUIRE(!board.is_stuck());
  for (const auto make : kSplitPlans) {
    const auto plan = make(board, {});
    CHECK(plan->facts().bytes_per_thread < 20'000'000);
    std::mt19937_64 random(1);
    const auto worker = plan->worker(kernels_named(""), kNeverStops);
    CHECK(worker->sample(plan->facts().tasks / 2, random).parts <= 1);
  }
}

TEST_CASE("no set of rows is in two tasks, and the expected work rises") {
  for (const auto make : kSplitPlans) {
    for (const int n : {9, 12, 16, 19}) {
      const auto plan = make(RowBoard(n), {});
      std::vector<u32> sets;
      u64 falls = 0;
      for (u64 task = 0; task < plan->facts().tasks; ++task) {
        const split::Batch batch = plan->batch_of(task);
        for (const split::Step& step : batch.steps) {
          for (const auto& member : batch.members) sets.push_back(batch.dark_rows(member, step));
        }
        falls += plan->work_before(task + 1) > plan->work_before(task) ? 0 : 1;
      }
      std::ranges::sort(sets);
      CHECK(std::ranges::adjacent_find(sets) == sets.end());
      CHECK(falls == 0);
    }
  }
}

// Each line has N, the numbers of tasks and of units, and a hash of the rows and weights of some
// tasks.
TEST_CASE("split/2 keeps the tasks that journals of open boards rely on") {
  std::istringstream pinned(contents(NQUEENS_FIXTURES "/split2-plans.txt"));
  int n = 0;
  int last = 0;
  for (std::array<u64, 3> expected{}; pinned >> n >> expected[0] >> expected[1] >> expected[2];) {
    const auto plan = split::second_plan(RowBoard(n));
    const Interleaving leap(plan->facts().tasks);
    u64 hash = 0;
    for (u64 i = 0; i < 100; ++i) {
      const split::Batch batch = plan->batch_of(leap(i));
      for (const split::Step& step : batch.steps) {
        for (const auto& member : batch.members) {
          hash = hash * 1'000'003 + batch.dark_rows(member, step) + member.weight;
        }
      }
    }
    last = n;
    INFO("N=", n);
    CHECK(std::array<u64, 3>{plan->facts().tasks, plan->units(), hash} == expected);
  }
  CHECK(last == 32);
}

TEST_CASE("up to N=30 a thread is planned to need at most 256 MiB") {
  for (const auto make : kSplitPlans) {
    for (int n = 24; n <= 30; ++n) {
      INFO("N=", n);
      CHECK(make(RowBoard(n), {})->facts().bytes_per_thread <= u64{256} << 20);
    }
  }
}

/// A few sets of each axis, with all that the plan's mirrors turn them into.
split::Layer few_cells_of(const split::Batch& batch, std::size_t most_sets) {
  std::array<std::vector<split::KeyedSet>, 2> columns;
  const split::Layer& layer = *batch.layer;
  for (const int parity : {0, 1}) {
    const auto family_of = [&](split::KeyedSet set) {
      const u32 least =
          std::min(set.lines, reversed(set.lines, split::half_width(layer.n, parity)));
      return set.key == split::kAboveEveryLead ? least : set.key;
    };
    std::map<u32, std::vector<split::KeyedSet>> families;
    for (const split::KeyedSet set : layer.columns[parity]) {
      if (set.key >= batch.lead.key) families[family_of(set)].push_back(set);
    }
    for (const auto& [key, family] : families) {
      if (columns[parity].size() + family.size() > most_sets) continue;
      columns[parity].insert(columns[parity].end(), family.begin(), family.end());
    }
  }
  return {layer.n, layer.dark_odd_rows, columns, layer.twins};
}

void check_pieces_of_large_tasks(std::initializer_list<int> sizes) {
  for (const auto make : kSplitPlans) {
    for (const int n : sizes) {
      const auto plan = make(RowBoard(n), {});
      const std::size_t smallest_family = n <= 28 ? 14 : 8;  // Of those with any solutions.
      const std::size_t most_sets = n % 2 == 0 && make == split::second_plan ? smallest_family : 3;
      const Interleaving leap(plan->facts().tasks);
      std::optional<split::Layer> few;
      split::Batch batch;
      Count expected = 0;
      for (u64 i = 1; expected == 0; ++i) {
        batch = plan->batch_of(leap(i));
        if (batch.members.empty() || std::abs(4 * batch.layer->dark_odd_rows - n) > 3) {
          continue;
        }
        batch.layer = &few.emplace(few_cells_of(batch, most_sets));
        batch.members.resize(1);
        batch.steps.resize(std::min<std::size_t>(batch.steps.size(), 3));
        expected = plan->plain_sum(batch, plan->board(), kNeverStops);
      }
      INFO(plan->facts().name, ", N=", n);
      for (const std::string& isa : this_machine().isas) {
        split::Counter counter(kernels_named(isa).joins, kNeverStops);
        CHECK(counter.count(batch, split::Tactics(plan->board(), *few, {})).at(0) == expected);
      }
    }
  }
}

TEST_CASE("pieces of the tasks of large open boards have their plain sums") {
  check_pieces_of_large_tasks({21, 22});
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("exhaustive");

TEST_CASE("pieces of the tasks of the largest open boards have their plain sums") {
  check_pieces_of_large_tasks({26, 27, 28, 31, 32});
}

TEST_CASE("each task of wider boards has its plain sum, by every path") {
  std::mt19937 random(4);
  check_every_path({RowBoard(12), board_of(reference::random_masks(11, random))});
}

TEST_CASE("thousands of symmetric boards have the reference counter's totals") {
  check_every_subgroup(3000);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
