// Boards on which a careless choice of method, or of error bar, never ends or fails a right count.
#include <cmath>
#include <random>

#include "engine/board/matching.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("count");

/// A fixture has a line for each row, with # on the blocked squares.
Problem board_in(const std::string& fixture) {
  std::istringstream lines(contents(NQUEENS_FIXTURES "/" + fixture));
  Problem problem;
  for (std::string line; lines >> line; ++problem.n) {
    for (int column = 0; column < std::ssize(line); ++column) {
      if (line[column] == '#') problem.blocked.push_back({problem.n, column});
    }
  }
  return problem;
}

TEST_CASE("an error bar allows for a branch that no run drew") {
  const Problem problem = board_in("one-solution.txt");
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    INFO("seed ", seed);
    CHECK(count(problem, {.cross_check = true, .seed = seed}).count == 1);
    const Approximation found = approximate(problem, {.seed = seed, .runs = 100});
    CHECK(std::abs(found.log10.value_or(1)) <= 3 * found.log10_error);
  }
}

TEST_CASE("a cross-check of a tight board searches, as its count does") {
  const CountResult result = count(board_in("tight-30.txt"), {.cross_check = true});
  CHECK(result.count == 36);
  CHECK(result.cross_check.value_or(CrossCheck{}).plans ==
        std::vector<std::string>{"cover/1", "cover/3"});
}

TEST_CASE("a board whose rows and columns cannot be matched has no tasks") {
  Problem closed_column{32};
  Problem crowded_rows{32};
  for (int line = 0; line < 32; ++line) {
    closed_column.blocked.push_back({line, 5});
    for (const int row : {9, 19, 29}) {
      if (line != 3 && line != 20) crowded_rows.blocked.push_back({row, line});
    }
  }
  for (const Problem& problem : {closed_column, crowded_rows}) {
    for (const bool cross_check : {false, true}) {
      const CountResult result = count(problem, {.cross_check = cross_check});
      CHECK((result.count == 0 && result.tasks == 0));
    }
    CHECK(!solve(problem).solution);
  }
}

TEST_CASE("rows and columns can be matched exactly where rooks can stand") {
  std::mt19937 random(3);
  int unmatched = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Problem problem{.n = 2 + trial % 6, .piece = "rook"};
    for (int square = 0; square < problem.n * problem.n; ++square) {
      if (random() % 5 < 3) problem.blocked.push_back({square / problem.n, square % problem.n});
    }
    const bool has_none = count(problem, {.run = {.threads = 1}, .plan = "tree/1"}).count == 0;
    CHECK(why_unsolvable(Puzzle(problem)).has_value() == has_none);
    unmatched += why_unmatched(Puzzle(problem)) ? 1 : 0;
  }
  CHECK(unmatched > 30);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
