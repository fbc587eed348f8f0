// Tables by column, by square and by pieces, and the solutions that a turn leaves unchanged.
#include <fmt/format.h>

#include "engine/plan/frozen/simple_plan.hpp"
#include "engine/plan/frozen/sum_plan.hpp"
#include "engine/planner/frozen/square_table.hpp"
#include "engine/planner/planner.hpp"
#include "engine/run/runner.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("tables");

using Placements = std::vector<std::vector<Square>>;

CountTable one_row(const published::Values& values) { return {{values.begin(), values.end()}}; }

Placements listed(const Problem& problem, Turn turn = Turn::kNone) {
  Placements all;
  for (const Board& board : all_solutions(problem, {.symmetry = turn})) {
    all.push_back(pieces(board));
  }
  return all;
}

Placements by_reference(const reference::Masks& masks) {
  Placements all;
  for (const reference::Columns& columns : reference::solutions(masks)) {
    all.push_back(pieces({static_cast<int>(masks.size()), columns}));
  }
  return all;
}

Placements unchanged_by(Turn turn, int n, Placements all) {
  std::erase_if(all, [&](const std::vector<Square>& placement) {
    return std::ranges::any_of(placement, [&](Square square) {
      const Square image = turn == Turn::kHalf ? Square{n - 1 - square.row, n - 1 - square.column}
                                               : Square{square.column, n - 1 - square.row};
      return turn != Turn::kNone && !std::ranges::binary_search(placement, image);
    });
  });
  return all;
}

CountTable tally_squares(int n, const Placements& all) {
  CountTable table(n, std::vector<Count>(n));
  for (const auto& placement : all) {
    for (const Square square : placement) ++table[square.row][square.column];
  }
  return table;
}

/// Checks both tables and the list, with and without each turn, against all the solutions.
void check_tables(const Problem& problem, const Placements& all) {
  for (const Turn turn : {Turn::kNone, Turn::kHalf, Turn::kQuarter}) {
    const Placements kept = unchanged_by(turn, problem.n, all);
    const CountTable expected = tally_squares(problem.n, kept);
    const CountResult result = count(problem, {.symmetry = turn, .by = By::kSquare});
    CHECK(result.counts == expected);
    CHECK(result.count == kept.size());
    CHECK(count(problem, {.symmetry = turn, .by = By::kColumn}).counts == CountTable{expected[0]});
    CHECK(count(problem, {.symmetry = turn}).count == kept.size());
    CHECK(listed(problem, turn) == kept);
  }
}

TEST_CASE("tables by column are the published ones, under every method") {
  for (int n = 1; const published::Values& row : published::kByColumn) {
    for (const auto method : {CountMethod::kTree, CountMethod::kSplit, CountMethod::kSearch}) {
      CHECK(count({n}, {.method = method, .by = By::kColumn}).counts == one_row(row));
    }
    ++n;
  }
}

TEST_CASE("symmetric solutions are as many as published, counted or listed") {
  for (const auto& [turn, values] : {std::pair(Turn::kHalf, published::kHalfTurn),
                                     std::pair(Turn::kQuarter, published::kQuarterTurn)}) {
    for (int n = 1; n <= std::ssize(values); ++n) {
      CHECK(count({n}, {.symmetry = turn}).count == values[n - 1]);
      CHECK(listed({n}, turn).size() == values[n - 1]);
    }
  }
}

TEST_CASE("tables agree with the reference, whatever symmetry the conditions keep") {
  std::mt19937 random(14);
  for (int round = 0; round < 192; ++round) {
    const int n = 4 + round % 5;
    const std::array generators{kSymmetries[round % 8],
                                kSymmetries[round < 128 ? 0 : random() % 8]};
    const auto any_square = [&] {
      return Square{static_cast<int>(random() % n), static_cast<int>(random() % n)};
    };
    const auto orbit_of = [&](Square first) {
      std::vector<Square> orbit{first};
      for (std::size_t i = 0; i < orbit.size(); ++i) {
        for (const Symmetry symmetry : generators) {
          const Square image = symmetry.image(orbit[i], n);
          if (std::ranges::count(orbit, image) == 0) orbit.push_back(image);
        }
      }
      return orbit;
    };
    Problem problem{.n = n, .blocked = orbit_of(any_square())};
    if (round % 3 == 0) problem.placed = orbit_of(any_square());
    reference::Masks masks = reference::open_masks(n);
    for (const Square square : problem.blocked) masks[square.row] &= ~(1U << square.column);
    for (const Square square : problem.placed) masks[square.row] &= 1U << square.column;
    CAPTURE(round);
    const Placements all = by_reference(masks);
    check_tables(problem, all);
    for (const auto method : {CountMethod::kSplit, CountMethod::kSearch}) {
      CHECK(count(problem, {.method = method, .by = By::kSquare}).counts == tally_squares(n, all));
    }
  }
}

TEST_CASE("tables of open boards agree with the reference, under split too") {
  for (int n = 1; n <= 10; ++n) {
    const Placements all = by_reference(reference::open_masks(n));
    check_tables({n}, all);
    CHECK(count({n}, {.method = CountMethod::kSplit, .double_check = true, .by = By::kSquare})
              .counts == tally_squares(n, all));
  }
}

TEST_CASE("tables take the torus, other pieces and wide boards") {
  for (const Problem& problem :
       std::vector<Problem>{{.n = 5, .shape = Shape::kTorus},
                            {.n = 6, .shape = Shape::kTorus},
                            {.n = 13, .shape = Shape::kTorus},
                            {.n = 7, .blocked = {{1, 2}}, .shape = Shape::kTorus},
                            {.n = 6, .shape = Shape::kTorus, .piece = "empress"},
                            {.n = 10, .piece = "amazon"},
                            {.n = 6, .placed = {{0, 2}}, .piece = "empress"},
                            {.n = 5, .blocked = {{0, 1}}, .piece = "rook"}}) {
    INFO(problem.n, " ", problem.piece);
    check_tables(problem, listed(problem));
  }
  Problem wide{.n = 40, .placed = pieces(solve({40}).solution.value_or(Board{}))};
  wide.placed.resize(24);
  CHECK(count(wide, {.by = By::kSquare}).counts == tally_squares(40, listed(wide)));
}

TEST_CASE("a turn takes any number of any piece, with conditions that it does not keep") {
  for (const Problem& problem : std::vector<Problem>{
           {.n = 5, .piece = "king"},
           {.n = 5, .placed = {{0, 1}}, .blocked = {{0, 0}}, .piece = "knight", .pieces = 8},
           {.n = 5, .placed = {{0, 1}}, .pieces = 1},
           {.n = 6, .blocked = {{2, 1}}, .pieces = 4}}) {
    for (const Turn turn : {Turn::kHalf, Turn::kQuarter}) {
      const Placements kept = unchanged_by(turn, problem.n, listed(problem));
      CHECK(listed(problem, turn) == kept);
      CHECK(count(problem, {.symmetry = turn}).count == kept.size());
    }
  }
}

TEST_CASE("tables by pieces are the published ones") {
  const auto all = [](int n, const std::string& piece) {
    return count({.n = n, .piece = piece, .pieces = kMostPieces}, {.by = By::kPieces}).counts;
  };
  CHECK(all(8, "queen") == one_row(published::kQueensOnEight));
  CHECK(all(3, "queen") == one_row(published::kQueensOnThree));
  CHECK(all(4, "king") == one_row(published::kKingsOnFour));
}

TEST_CASE("a table by pieces has the counts of its numbers, taken one by one") {
  for (Problem problem : std::vector<Problem>{{6},
                                              {.n = 6, .placed = {{0, 1}, {5, 4}}},
                                              {.n = 6, .placed = {{0, 0}, {1, 1}}},
                                              {.n = 6, .pawns = 1},
                                              {.n = 5, .piece = "rook"},
                                              {.n = 6, .shape = Shape::kTorus},
                                              {.n = 3, .shape = Shape::kCube}}) {
    std::vector<CountOptions> questions{{}};
    if (problem.shape == Shape::kFlat) questions.push_back({.unique = true});
    if (problem.shape != Shape::kCube && problem.pawns == 0) {
      questions.push_back({.symmetry = Turn::kHalf});
    }
    for (CountOptions options : questions) {
      CountTable expected(1);
      for (int number = 1; number <= 7; ++number) {
        problem.pieces = number;
        expected[0].push_back(count(problem, options).count);
      }
      options.by = By::kPieces;
      options.fewest_pieces = 1;
      CHECK(count(problem, options).counts == expected);
    }
  }
}

TEST_CASE("journals of tables and turns shard, merge, audit and resume, and never mix") {
  const Problem problem{.n = 9, .blocked = {{0, 0}}};
  const std::vector<CountOptions> questions{{},
                                            {.by = By::kColumn},
                                            {.by = By::kSquare},
                                            {.method = CountMethod::kSplit, .by = By::kSquare},
                                            {.symmetry = Turn::kHalf},
                                            {.symmetry = Turn::kQuarter},
                                            {.symmetry = Turn::kHalf, .by = By::kSquare},
                                            {.by = By::kPieces, .fewest_pieces = 7},
                                            {.by = By::kPieces, .fewest_pieces = 8}};
  for (CountOptions options : questions) {
    INFO(summary(question_of(options)));
    const Folder folder;
    const CountResult whole = count(problem, options);
    for (const int index : {2, 1}) {
      options.journal = folder / std::to_string(index);
      count_shard(problem, {index, 2}, options);
    }
    const MergeResult part = merge({folder / "1"});
    CHECK(!part.count);
    CHECK(part.counts.empty());
    const MergeResult merged = merge({folder / "1", folder / "2"});
    CHECK(merged.count == whole.count);
    CHECK(merged.counts == whole.counts);
    CHECK(merged.by == options.by);
    CHECK(audit({folder / "1", folder / "2"}, {.sample = 100'000}).faults.empty());
    const CountResult resumed = count(problem, options);
    CHECK(resumed.count == whole.count);
    CHECK(resumed.counts == whole.counts);
    for (CountOptions other : questions) {
      if (question_of(other) == question_of(options)) continue;
      other.journal = options.journal;
      check_refused("another problem", [&] { count(problem, other); });
      other.journal = folder / ("other" + summary(question_of(other)));
      if (!std::filesystem::exists(other.journal)) count_shard(problem, {1, 1000}, other);
      check_refused("another count", [&] { merge({options.journal, other.journal}); });
    }
  }
}

TEST_CASE("saved journals of tables and turns still resume") {
  const auto resume = [](const std::string& name, const Problem& problem, CountOptions options) {
    const Folder folder;
    options.journal = folder / name;
    save(options.journal, contents(NQUEENS_FIXTURES "/" + name + ".journal"));
    CHECK(!merge({options.journal}).count);
    CHECK(audit({options.journal}, {.sample = 1000}).faults.empty());
    return count(problem, options);
  };
  const Problem corners{.n = 8, .blocked = {{0, 7}, {7, 0}}};
  CHECK(resume("tree-8-by-square", corners, {.by = By::kSquare}).counts ==
        tally_squares(8, listed(corners)));
  CHECK(resume("split-9-by-column", {9}, {.by = By::kColumn}).counts ==
        one_row(published::kByColumn[8]));
  CHECK(resume("half-turn-16", {16}, {.symmetry = Turn::kHalf}).count == published::kHalfTurn[15]);
  CHECK(resume("pieces-5", {.n = 5, .pieces = kMostPieces}, {.by = By::kPieces}).counts ==
        one_row({1, 25, 140, 204, 82, 10}));
}

TEST_CASE("a table joins units to fit a journal, and keeps each within one entry") {
  std::vector<std::unique_ptr<Plan>> plans;
  const std::vector<u64> sizes{700'001, 0, 5, 900'000};
  for (const u64 tasks : sizes) {
    const u64 divisor = 1 + plans.size();
    plans.push_back(simple_plan({.tasks = tasks, .divisor = divisor},
                                [=](const auto& /*kernels*/, const Poll& /*poll*/) {
                                  return [=](u64 /*task*/) { return divisor; };
                                }));
  }
  const auto table = table_plan({.name = "test"}, std::move(plans));
  CHECK(table->units() <= Plan::kMostUnits);
  Session session({});
  CHECK(run_entries(*table, session) == one_row(sizes)[0]);
}

TEST_CASE("one square of each orbit is counted, and a wrong count of any fails the check") {
  const SquareTable table(Puzzle({8}), By::kSquare);
  REQUIRE(table.counted().size() == 10);
  const CountTable right = tally_squares(8, by_reference(reference::open_masks(8)));
  std::vector<Count> counts;
  for (const Square square : table.counted()) counts.push_back(right[square.row][square.column]);
  CHECK(table.filled(counts) == right);
  for (Count& entry : counts) {
    ++entry;
    check_fails(Failure::kCheckFailed, "the table is wrong",
                [&] { static_cast<void>(table.filled(counts)); });
    --entry;
  }
}

TEST_CASE("questions that make no sense are refused by name") {
  const auto check = [](std::string_view words, const Problem& problem,
                        const CountOptions& options) {
    check_refused(words, [&] { count(problem, options); });
  };
  check("by square does not go with unique", {8}, {.unique = true, .by = By::kSquare});
  check("one piece in each row", {.n = 8, .pieces = 5}, {.by = By::kColumn});
  check("one piece in each row", {.n = 3, .pieces = kMostPieces}, {.by = By::kColumn});
  check("N must be 1 to 100", {0}, {.by = By::kColumn});
  check("at most 1025 open squares", {.n = 60, .placed = {{0, 1}}}, {.by = By::kSquare});
  check("does not go with unique", {8}, {.unique = true, .symmetry = Turn::kHalf});
  check("pawns", {.n = 8, .pawns = 1}, {.symmetry = Turn::kHalf});
  check("cube", {.n = 3, .shape = Shape::kCube}, {.symmetry = Turn::kHalf});
  check("only by method search", {8}, {.method = CountMethod::kSplit, .symmetry = Turn::kHalf});
  check("double check", {8}, {.double_check = true, .symmetry = Turn::kHalf});
  check("from 9 to 8 is empty", {8}, {.by = By::kPieces, .fewest_pieces = 9});
  check("at most 1025 numbers", {.n = 8, .pieces = 100'000'000}, {.by = By::kPieces});
  check("fewest pawns", {.n = 8, .pawns = kFewestPawns}, {.by = By::kPieces});
  check("only for a table by pieces", {8}, {.fewest_pieces = 2});
  check_refused("not a range", [] { estimate({8}, {.by = By::kPieces}); });
  check_refused("N rows of N", [] { heat_map({{1, 2}, {3}}); });
  CHECK(heat_map({{1, 2}}).find("<title>b2: 2<") != std::string::npos);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
