// Rectangles, semiqueens, riders that take long steps, and closed diagonals.
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("variants");

TEST_CASE("rectangles have their published counts, under every plan and on every instruction set") {
  std::size_t at = 0;
  for (int columns = 1; columns <= 10; ++columns) {
    for (int rows = 1; rows <= columns; ++rows, ++at) {
      INFO(rows, "x", columns);
      const Problem problem = rectangle(rows, columns);
      for (const std::string& isa : this_machine().isas) {
        CHECK(count(problem, {.run = {.threads = 1, .isa = isa}}).count ==
              published::kRectangles[at]);
      }
      CHECK(all_solutions(problem).size() == published::kRectangles[at]);
      if (columns == 7) {
        CHECK(count(problem, {.plan = "tree/2"}).count == published::kRectangles[at]);
      }
    }
  }
  CHECK(count(rectangle(12, 14)).count == 4511922);
  CHECK(count(rectangle(8, 6)).count == 0);
}

TEST_CASE(
    "a rectangle with conditions or another piece is counted and listed as the graph has it") {
  std::mt19937 random(3);
  for (int round = 0; round < 60; ++round) {
    const int rows = 1 + static_cast<int>(random() % 6);
    Problem problem = rectangle(rows, rows + 1 + static_cast<int>(random() % 3));
    problem.piece = std::array{"queen", "amazon", "semiqueen"}[round % 3];
    const auto square = [&] {
      return Square{static_cast<int>(random() % rows), static_cast<int>(random() % problem.n)};
    };
    if (round % 2 == 0) problem.blocked.push_back(square());
    if (round % 5 == 0) problem.placed.push_back(square());
    INFO(to_json(problem));
    const Count expected = count(problem, {.method = CountMethod::kSearch}).count;
    CHECK(count(problem).count == expected);
    CHECK(count(problem, {.unique = true}).count ==
          all_solutions(problem, {.unique = true}).size());
    const std::vector<Board> boards = all_solutions(problem);
    CHECK(boards.size() == expected);
    CHECK(std::ranges::is_sorted(boards, {}, &Board::scattered));
    const Verifier verifier(problem);
    CHECK(std::ranges::none_of(
        boards, [&](const Board& board) { return verifier.fault(board).has_value(); }));
  }
}

TEST_CASE(
    "semiqueens have their published counts, and only the symmetries that keep their diagonal") {
  for (int n = 0; n < std::ssize(published::kSemiqueens); ++n) {
    CHECK(count({.n = n, .piece = "semiqueen"}).count == published::kSemiqueens[n]);
  }
  for (const Shape shape : {Shape::kFlat, Shape::kTorus}) {
    for (const char* piece : {"semiqueen", "semiqueen+knight"}) {
      const Problem problem{.n = 7, .shape = shape, .piece = piece};
      const std::vector<Board> boards = all_solutions(problem);
      CountTable by_square(7, std::vector<Count>(7));
      std::size_t symmetric = 0;
      for (const Board& board : boards) {
        for (const Square at : pieces(board)) ++by_square[at.row][at.column];
        symmetric += std::equal(board.columns.begin(), board.columns.end(), board.columns.rbegin(),
                                [](int a, int b) { return a + b == 6; })
                         ? 1
                         : 0;
      }
      CHECK(count(problem, {.double_check = true}).count == boards.size());
      CHECK(count(problem, {.by = By::kSquare}).counts == by_square);
      CHECK(count(problem, {.symmetry = Turn::kHalf}).count == symmetric);
    }
  }
  const Problem seven{.n = 7, .piece = "semiqueen"};
  CHECK(count(seven, {.unique = true, .double_check = true}).count ==
        all_solutions(seven, {.unique = true}).size());
  CHECK(count({.n = 8, .piece = "semiqueen+bishop"}).count == 92);
  check_refused("quarter turn", [&] { count(seven, {.symmetry = Turn::kQuarter}); });
}

TEST_CASE("a rider whose distances share a factor attacks only where its steps land") {
  for (const auto& [a, b] : {std::pair(2, 4), {0, 2}, {2, 2}, {3, 3}, {4, 6}}) {
    for (const Shape shape : {Shape::kFlat, Shape::kTorus}) {
      for (const int n : {5, 6, 8, 9}) {
        const auto conflict = [&, a = a, b = b](int one, int other) {
          for (int k = -n; k <= n; ++k) {
            for (const auto& [down, right] : {std::pair(a, b), {b, a}, {a, -b}, {b, -a}}) {
              const int rows = one / n + k * down - other / n;
              const int columns = one % n + k * right - other % n;
              if (shape == Shape::kFlat ? rows == 0 && columns == 0
                                        : rows % n == 0 && columns % n == 0) {
                return true;
              }
            }
          }
          return false;
        };
        const Problem problem{.n = n,
                              .shape = shape,
                              .piece = "rider:" + std::to_string(a) + "," + std::to_string(b),
                              .pieces = 2};
        INFO(to_json(problem));
        CHECK(count(problem).count == reference::peaceful_sets(n * n, 2, conflict).size());
      }
    }
  }
  CHECK(count({.n = 8, .piece = "queen+rider:0,2+rider:3,3"}).count == 92);
  CHECK(count({.n = 7, .piece = "rook+rider:2,2"}, {.double_check = true}).count ==
        all_solutions({.n = 7, .piece = "rook+rider:2,2"}).size());
}

TEST_CASE("a board with its long diagonals closed has its published count") {
  for (int n = 1; const Count expected : published::kOffDiagonals) {
    CHECK(count({.n = n, .blocked = long_diagonals(n)}).count == expected);
    ++n;
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
