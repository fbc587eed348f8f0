#include <algorithm>
#include <utility>

#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("variants");

/// Compares `measure` of each size from 1 with the published values.
void check_sequence(const published::Values& values, Problem problem, bool unique = false,
                    const std::function<Count(const CountResult&)>& measure = &CountResult::count) {
  for (problem.n = 1; std::cmp_less_equal(problem.n, values.size()); ++problem.n) {
    INFO(problem.piece, ", N=", problem.n);
    CHECK(measure(count(problem, {.unique = unique})) == values[problem.n - 1]);
  }
}

TEST_CASE("one piece a row") {
  check_sequence(published::kTorus, {.shape = Shape::kTorus});
  check_sequence(published::kAmazons, {.piece = "amazon"});
  check_sequence(published::kUniqueAmazons, {.piece = "superqueen"}, true);
  check_sequence(published::kQueenNightriders, {.piece = "queen+nightrider"});
  check_sequence(published::kQueenCamels, {.piece = "queen+leaper:1,3"});
  check_sequence(published::kEmpresses, {.piece = "empress"});
  check_sequence(published::kUniqueRooks, {.piece = "rook"}, true);
  CHECK(count({.n = 1'000'000, .shape = Shape::kTorus}).count == 0);
  CHECK(count({.n = 11, .shape = Shape::kTorus}, {.double_check = true}).count == 88);
}

TEST_CASE("any number of any piece") {
  check_sequence(published::kKings, {.piece = "king"});
  check_sequence(published::kKnights, {.piece = "knight"});
  check_sequence(published::kBishops, {.piece = "bishop"});
  for (int k = 0; k <= 9; ++k) {
    CHECK(count({.n = 8, .pieces = k}).count == (k < 9 ? published::kQueensOnEight[k] : 0));
  }
}

TEST_CASE("the most pieces") {
  check_sequence(published::kWaysOfMostKings, {.piece = "king", .pieces = kMostPieces});
  check_sequence(published::kWaysOfMostKnights, {.piece = "knight", .pieces = kMostPieces});
  check_sequence(published::kMostNightriders, {.piece = "nightrider", .pieces = kMostPieces}, false,
                 &CountResult::pieces);
  check_sequence(published::kMostInCube, {.shape = Shape::kCube, .pieces = kMostPieces}, false,
                 &CountResult::pieces);
  const CountResult bishops = count({.n = 8, .piece = "bishop", .pieces = kMostPieces});
  CHECK(bishops.pieces == 14);
  CHECK(bishops.count == 256);
  CHECK(count({.n = 8, .piece = "rook", .pieces = kMostPieces}).count == 40320);
  CHECK(count({.n = 3, .pieces = kMostPieces}).pieces == 2);
}

TEST_CASE("pawns") {
  check_sequence(published::kOnePawn, {.pawns = 1});
  check_sequence(published::kUniqueOnePawn, {.pawns = 1}, true);
  check_sequence(published::kTwoPawns, {.pawns = 2});
  check_sequence(published::kUniqueTwoPawns, {.pawns = 2}, true);
  check_sequence(published::kThreePawns, {.pawns = 3});
  const Board fewest =
      solve({.n = 8, .pieces = 10, .pawns = kFewestPawns}).solution.value_or(Board{});
  CHECK(fewest.pawns.size() == 2);
  CHECK(fewest.piece_count() == 10);
  CHECK(count({.n = 6, .pieces = kMostPieces, .pawns = 1}).pieces == 7);
}

TEST_CASE("pawns agree with the reference, with fewer queens and with conditions") {
  constexpr int kSize = 4;
  for (int queens = 0; queens <= 5; ++queens) {
    Count all = 0;
    Count conditioned = 0;
    for (const auto& pawns :
         reference::peaceful_sets(kSize * kSize, 2, [](int, int) { return false; })) {
      const auto is_pawn = [&](int square) { return std::ranges::count(pawns, square) > 0; };
      const auto conflict = [&](int a, int b) {
        const int down = b / kSize - a / kSize;
        const int right = std::abs(b % kSize - a % kSize);
        if (down != 0 && right != 0 && down != right) return false;
        for (int square = a; square != b; square += (b - a) / std::max(down, right)) {
          if (is_pawn(square)) return false;
        }
        return true;
      };
      for (const auto& set : reference::peaceful_sets(kSize * kSize, queens, conflict)) {
        if (std::ranges::any_of(set, is_pawn)) continue;
        ++all;
        if (std::ranges::count(set, 4) == 1 && std::ranges::count(set, 11) == 0 && !is_pawn(11)) {
          ++conditioned;
        }
      }
    }
    INFO(queens);
    CHECK(count({.n = kSize, .pieces = queens, .pawns = 2}).count == all);
    CHECK(all_solutions({.n = kSize, .pieces = queens, .pawns = 2}).size() == all);
    CHECK(count({.n = kSize, .placed = {{1, 0}}, .blocked = {{2, 3}}, .pieces = queens, .pawns = 2})
              .count == conditioned);
  }
}

TEST_CASE("domination") {
  const Problem plain{.goal = Goal::kDomination};
  const Problem independent{.goal = Goal::kIndependentDomination};
  check_sequence(published::kDominators, plain, false, &CountResult::pieces);
  check_sequence(published::kDominations, plain);
  check_sequence(published::kUniqueDominations, plain, true);
  check_sequence(published::kIndependentDominators, independent, false, &CountResult::pieces);
  check_sequence(published::kIndependentDominations, independent);
  CHECK(all_solutions({.n = 5, .goal = Goal::kDomination}).size() == 186);
}

struct Mover {
  std::string name;
  std::function<bool(int less, int more)> reaches;  ///< By the lesser and the greater distance.
};

TEST_CASE("every piece, shape and number agrees with the reference, in all four commands") {
  const std::vector<Mover> movers{
      {"king", [](int /*less*/, int more) { return more == 1; }},
      {"rook", [](int less, int /*more*/) { return less == 0; }},
      {"bishop", [](int less, int more) { return less == more; }},
      {"queen", [](int less, int more) { return less == 0 || less == more; }},
      {"empress", [](int less, int more) { return less == 0 || less * more == 2; }},
      {"nightrider", [](int less, int more) { return more == 2 * less; }},
      {"camel+leaper:0,2",
       [](int less, int more) { return less * more == 3 || (less == 0 && more == 2); }},
  };
  for (int round = 0; round < 84; ++round) {
    const Mover& mover = movers[round % 7];
    const int n = 4 + round / 7 % 2;
    const bool wraps = round / 14 % 2 == 1;
    Problem problem{.n = n,
                    .shape = wraps ? Shape::kTorus : Shape::kFlat,
                    .piece = mover.name,
                    .pieces = n - round / 28 % 2 * 2};
    if (round >= 56) problem.placed = {{0, 1}};
    if (round >= 56) problem.blocked = {{2, 2}};
    const auto conflict = [&](int a, int b) {
      // A torus is the plane tiled with copies of the board.
      const int copies = wraps ? 2 * n : 0;
      for (int down = -copies; down <= copies; ++down) {
        for (int right = -copies; right <= copies; ++right) {
          const int rows = std::abs(a / n - b / n + n * down);
          const int columns = std::abs(a % n - b % n + n * right);
          if (mover.reaches(std::min(rows, columns), std::max(rows, columns))) return true;
        }
      }
      return false;
    };
    std::vector<std::vector<Square>> expected;
    for (const auto& set : reference::peaceful_sets(n * n, problem.pieces.value_or(0), conflict)) {
      if (round >= 56 &&
          (std::ranges::count(set, 1) == 0 || std::ranges::count(set, 2 * n + 2) == 1)) {
        continue;
      }
      expected.emplace_back();
      for (const int square : set) expected.back().push_back({square / n, square % n});
    }
    INFO(mover.name, ", round ", round);
    CHECK(count(problem).count == expected.size());
    const std::vector<Board> listed = all_solutions(problem);
    CHECK(
        std::ranges::equal(listed, expected, {}, [](const Board& board) { return pieces(board); }));
    CHECK(solve(problem).solution.has_value() == !expected.empty());
    const Verifier verifier(problem);
    CHECK(std::ranges::none_of(
        listed, [&](const Board& board) { return verifier.fault(board).has_value(); }));
    if (!wraps) {
      CHECK(count(problem, {.unique = true}).count ==
            all_solutions(problem, {.unique = true}).size());
    }
  }
}

TEST_CASE("the cube agrees with the reference, and has a formula") {
  const auto conflict = [](int a, int b) {
    const std::array distances{std::abs(a % 3 - b % 3), std::abs(a / 3 % 3 - b / 3 % 3),
                               std::abs(a / 9 - b / 9)};
    return std::ranges::all_of(distances,
                               [&](int d) { return d == 0 || d == std::ranges::max(distances); });
  };
  for (int k = 1; k <= 5; ++k) {
    CHECK(count({.n = 3, .shape = Shape::kCube, .pieces = k}).count ==
          reference::peaceful_sets(27, k, conflict).size());
  }
  for (const int n : {1, 11, 13}) {
    CHECK(solve({.n = n, .shape = Shape::kCube}).solution.value_or(Board{}).piece_count() == n * n);
  }
  CHECK(!solve({.n = 4, .shape = Shape::kCube}).solution);
}

TEST_CASE("a count past 128 bits is refused" * doctest::test_suite("long")) {
  // Pieces that attack nothing on this board: C(144, 72) is about 1.5e42.
  check_refused("128 bits", [] { count({.n = 12, .piece = "leaper:20,21", .pieces = 72}); });
  CHECK(to_string(count({.n = 11, .piece = "leaper:20,21", .pieces = 60}).count) ==
        "191645966716130525165099506263706416");
}

TEST_CASE("unsupported variants are refused by name") {
  check_refused("queen, king, rook", [] { count({.n = 4, .piece = "dragon"}); });
  check_refused("two distances", [] { count({.n = 4, .piece = "leaper:0,0"}); });
  check_refused("pawns go only", [] { count({.n = 4, .piece = "rook", .pawns = 1}); });
  check_refused("only queens", [] { count({.n = 3, .shape = Shape::kCube, .piece = "king"}); });
  check_refused("flat boards", [] { count({.n = 5, .shape = Shape::kTorus}, {.unique = true}); });
  check_refused("0 to 10", [] { solve({.n = 12, .shape = Shape::kCube}); });
  check_refused("0 to 16", [] { solve({.n = 17, .goal = Goal::kDomination}); });
  check_refused("2^60", [] { count({.n = 20, .pawns = 30}); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
