// Samples are fair. Each bound is five standard deviations above what a fair one gives on average.
#include <cmath>
#include <map>

#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("solve");

void check_against_table(const Problem& problem, const std::vector<Board>& drawn) {
  const CountResult table = count(problem, {.by = By::kSquare});
  std::map<Square, double> seen;
  for (const Board& board : drawn) {
    for (const Square square : pieces(board)) ++seen[square];
  }
  for (const auto& [square, times] : seen) {
    const double chance = static_cast<double>(table.counts[square.row][square.column]) /
                          static_cast<double>(table.count);
    const double expected = chance * static_cast<double>(drawn.size());
    INFO("row ", square.row, ", column ", square.column);
    CHECK(std::abs(times - expected) <= 5 * std::sqrt(expected * (1 - chance)) + 1);
  }
}

TEST_CASE("every solution is drawn equally often, in a large sample and in many small ones") {
  constexpr int kEach = 30;
  for (const int size : {92 * kEach, 3}) {
    std::map<std::vector<int>, double> seen;
    for (int seed = 0; seed < 92 * kEach / size; ++seed) {
      const SampleResult result = sample(
          {8},
          {{.threads = 1}, static_cast<std::uint64_t>(size), static_cast<std::uint64_t>(seed)});
      for (const Board& board : result.solutions) ++seen[board.columns];
    }
    double squares = 0;
    for (const auto& [columns, times] : seen) squares += (times - kEach) * (times - kEach) / kEach;
    CHECK(seen.size() == 92);
    CHECK(squares < 91 + 5 * std::sqrt(2 * 91));
  }
}

TEST_CASE("a sample agrees with the table by square, whether it is exact or from the chain") {
  Problem wide{22};
  for (const Square piece : pieces(solve({22}, {.seed = 2}).solution.value_or(Board{}))) {
    if (piece.row % 4 == 0) wide.placed.push_back(piece);
  }
  wide.blocked = {{1, 1}, {21, 10}};
  for (const Problem& problem :
       {Problem{11}, Problem{.n = 12, .placed = {{3, 4}}, .blocked = long_diagonals(12)}, wide}) {
    const SampleResult result = sample(problem, {.size = problem.n > 20 ? 150U : 5000U, .seed = 1});
    CHECK(result.is_exact == (problem.n <= 20));
    check_against_table(problem, result.solutions);
  }
}

TEST_CASE("a seed gives one sample on any number of threads") {
  const ThreadAllowance allowance(5);
  for (const int n : {0, 1, 13, 40}) {
    const std::vector<Board> alone = sample({n}, {{.threads = 1}, 6, 9}).solutions;
    CHECK(alone.size() == 6);
    CHECK(sample({n}, {{.threads = 5}, 6, 9}).solutions == alone);
  }
  CHECK(sample({3}).solutions.empty());
  CHECK(sample({.n = 30, .placed = {{0, 0}, {1, 1}}}).solutions.empty());
  check_refused("1000", [] { sample({1001}); });
  check_refused("flat board", [] { sample({.n = 7, .shape = Shape::kTorus}); });
}

TEST_CASE("an array holds the listed solutions") {
  std::vector<std::int8_t> listed;
  for (const Board& board : all_solutions({9})) {
    listed.insert(listed.end(), board.columns.begin(), board.columns.end());
  }
  CHECK(list_as_array({9}) == listed);
  check_refused("0 to 20", [] { list_as_array({24}); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
