#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("board");

TEST_CASE("verify accepts exactly the solutions") {
  const auto solutions = reference::solutions(reference::open_masks(5));
  for (int number = 0; number < 3125; ++number) {
    const reference::Columns columns{number % 5, number / 5 % 5, number / 25 % 5, number / 125 % 5,
                                     number / 625};
    CHECK(verify({5, columns}).has_value() != std::ranges::binary_search(solutions, columns));
  }
}

TEST_CASE("a fault is named") {
  CHECK(verify({4, {0, 2, 3, 1}}) ==
        "the queens on c3 (row 2, column 3) and d2 (row 3, column 4) attack each other");
  CHECK(verify(make_board(4, {{0, 1}, {2, 0}, {3, 2}})) ==
        "the number of queens is 3, not 4: one is missing from row 2");
  CHECK(verify(make_board(4, {{0, 1}, {0, 1}})) == "two pieces stand on b4 (row 1, column 2)");
  const Board solution{4, {1, 3, 0, 2}};
  CHECK(Verifier({.n = 4, .blocked = {{0, 1}}}).fault(solution) ==
        "b4 (row 1, column 2) is blocked, yet holds a piece");
  CHECK(Verifier({.n = 4, .placed = {{0, 0}}}).fault(solution) ==
        "the given piece on a4 (row 1, column 1) is missing");
  CHECK(Verifier({5}).fault(solution) == "the board's size is 4, not 5");
  CHECK(Verifier({.n = 4, .shape = Shape::kTorus}).fault(solution).has_value());
  CHECK(Verifier({.n = 4, .piece = "amazon"}).fault(solution).has_value());
  const Verifier domination({.n = 3, .goal = Goal::kDomination});
  CHECK(!domination.fault(make_board(3, {{1, 1}})));
  CHECK(domination.fault(make_board(3, {{0, 0}})) == "no queen covers c2 (row 2, column 3)");
  check_refused("off the board", [] { verify({2, {0, 2}}); });
  check_refused("one for each row", [] { verify({3, {0}}); });
}

TEST_CASE("images are the distinct ones") {
  CHECK(images({4, {1, 3, 0, 2}}).size() == 2);
  CHECK(images(read_board("15863724")).size() == 8);
  CHECK(images(read_board("53172864")).size() == 4);
}

TEST_CASE("files run on past z") {
  CHECK(square_name({0, 25}, 30) == "z30");
  CHECK(square_name({29, 26}, 30) == "aa1");
  CHECK(square_name({0, 702}, 800) == "aaa800");
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
