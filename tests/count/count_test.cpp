#include <future>
#include <map>
#include <set>

#include "engine/board/frozen/symmetry.hpp"
#include "kernels/bits.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("count");

constexpr std::array kTwoMethods{CountMethod::kTree, CountMethod::kSplit};

TEST_CASE("both methods give the published counts on every instruction set and thread count") {
  const ThreadAllowance allowance(7);
  for (const std::string& isa : this_machine().isas) {
    for (const CountMethod method : kTwoMethods) {
      for (int n = 0; n <= (method == CountMethod::kSplit ? 16 : 14); ++n) {
        const int threads = std::array{1, 2, 7}[(n + isa.size()) % 3];
        INFO(isa, " ", to_string(method), " ", n);
        const CountResult result =
            count({n}, {.run = {.threads = threads, .isa = isa}, .method = method});
        CHECK(result.count == published::kQueens[n]);
        CHECK(result.threads == threads);
        CHECK(result.isa == isa);
        CHECK(result.method == method);
      }
    }
  }
}

TEST_CASE("both methods agree up to N=18" * doctest::test_suite("long")) {
  for (int n = 15; n <= 18; ++n) {
    CHECK(count({n}, {.double_check = true}).count == published::kQueens[n]);
  }
}

void check_random_masks(int narrowest, int widest) {
  std::mt19937 random(2);
  const std::vector<std::string> isas = this_machine().isas;
  for (int n = narrowest; n <= widest; ++n) {
    const reference::Masks masks = reference::random_masks(n, random);
    const Count expected = reference::solutions(masks).size();
    CHECK((n <= 12 || expected > 0));
    for (const CountMethod method :
         {CountMethod::kAuto, CountMethod::kTree, CountMethod::kSplit, CountMethod::kSearch}) {
      for (const std::string& isa : isas) {
        INFO(isa, " ", to_string(method), " ", n);
        CHECK(count(problem_of(masks), {.run = {.isa = isa}, .method = method}).count == expected);
      }
    }
  }
}

TEST_CASE("every method agrees with the reference on random masks") { check_random_masks(1, 18); }

TEST_CASE("every method agrees with the reference on wide masks" * doctest::test_suite("long")) {
  check_random_masks(19, kMaxCountSize);
}

TEST_CASE("unique counts are the published ones") {
  for (int n = 1; n <= 14; ++n) {
    for (const CountMethod method : kTwoMethods) {
      CHECK(count({n}, {.method = method, .unique = true}).count ==
            published::kUniqueQueens[n - 1]);
    }
  }
  CHECK(count({0}, {.unique = true}).count == 1);
  CHECK(count({9}, {.method = CountMethod::kSearch, .unique = true}).count == 46);
}

TEST_CASE("a board with conditions uses only the symmetries that it has") {
  std::mt19937 random(3);
  for (int round = 0; round < 48; ++round) {
    const int n = 7 + round % 3;
    Problem problem{n};
    // The orbit of a square or two under one symmetry, or under two.
    for (int seeds = 0; seeds < 1 + round % 2; ++seeds) {
      problem.blocked.push_back({static_cast<int>(random() % n), static_cast<int>(random() % n)});
    }
    for (int turns = 0; turns < 3; ++turns) {
      for (const Symmetry symmetry : {kSymmetries[round % 8], kSymmetries[round / 8]}) {
        std::ranges::copy(images(problem.blocked, symmetry, n),
                          std::back_inserter(problem.blocked));
      }
    }
    reference::Masks masks = reference::open_masks(n);
    for (const Square square : problem.blocked) masks[square.row] &= ~bit_at(square.column);
    std::set<std::vector<Square>> classes;
    const auto solutions = reference::solutions(masks);
    for (const reference::Columns& columns : solutions) {
      std::set<std::vector<Square>> orbit;
      for (const Symmetry symmetry : symmetries_of(problem_of(masks))) {
        orbit.insert(images(pieces({n, columns}), symmetry, n));
      }
      classes.insert(*orbit.begin());
    }
    for (const CountMethod method :
         {CountMethod::kTree, CountMethod::kSplit, CountMethod::kSearch}) {
      INFO(round, " ", to_string(method));
      CHECK(count(problem, {.method = method}).count == solutions.size());
      CHECK(count(problem, {.method = method, .unique = true}).count == classes.size());
    }
    CHECK(all_solutions(problem, {.unique = true}).size() == classes.size());
  }
}

TEST_CASE("given queens") {
  CHECK(count({.n = 8, .placed = {{4, 1}, {3, 3}}}, {.double_check = true}).count == 2);
  CHECK(count({.n = 9, .placed = {{4, 4}}}, {.double_check = true}).count == 40);
  std::string warning;
  const CountOptions options{
      .run = {.on_warning = [&](const std::string& text) { warning = text; }}};
  CHECK(count({.n = 8, .placed = {{7, 0}, {0, 7}}}, options).count == 0);
  CHECK(warning ==
        "the given queens on h8 (row 1, column 8) and a1 (row 8, column 1) attack each other");
}

TEST_CASE("two counts run at once") {
  auto other = std::async(std::launch::async,
                          [] { return count({14}, {.method = CountMethod::kTree}).count; });
  CHECK(count({15}).count == published::kQueens[15]);
  CHECK(other.get() == published::kQueens[14]);
}

TEST_CASE("a stopped count gives no number") {
  for (const CountMethod method : kTwoMethods) {
    for (const int n : {23, 32}) {
      check_fails(Failure::kUnfinished, "timed out",
                  [&] { count({n}, {.run = {.timeout_seconds = 0.05}, .method = method}); });
    }
    Cancellation cancellation;
    const RunOptions run{.cancellation = &cancellation,
                         .on_progress = [&](const Progress& progress) {
                           CHECK(progress.fraction < 1);
                           cancellation.cancel();
                         }};
    check_fails(Failure::kCancelled, "stopped",
                [&] { count({24}, {.run = run, .method = method}); });
  }
}

TEST_CASE("bad counts are refused by their cause") {
  check_refused("N must be 0 to", [] { count({-1}); });
  check_refused("0 to 32", [] { count({33}); });
  check_refused("0 to 32",
                [] { count({.n = 33, .placed = {{0, 0}}}, {.method = CountMethod::kSplit}); });
  check_refused("off the board", [] { count({.n = 8, .blocked = {{8, 0}}}); });
  check_refused("threads", [] { count({8}, {.run = {.threads = -1}}); });
  check_refused("mmx", [] { count({8}, {.run = {.isa = "mmx"}}); });
  check_refused("MiB of memory", [] { count({28}, {.memory_bytes = 1 << 20}); });
  check_refused("method split",
                [] { count({.n = 7, .shape = Shape::kTorus}, {.method = CountMethod::kSplit}); });
  check_refused("two methods", [] { count({.n = 4, .piece = "king"}, {.double_check = true}); });
}

TEST_CASE("a plan can be asked for by name, and is reported") {
  const std::map<std::string, std::pair<Problem, Count>> others{
      {"graph", {{.n = 4, .piece = "king"}, 79}},
      {"pawns", {{.n = 6, .pawns = 1}, 16}},
      {"domination", {{.n = 6, .goal = Goal::kDomination}, 4}}};
  const Folder folder;
  int journals = 0;
  for (const std::string& plan : plan_names()) {
    INFO(plan);
    const std::string search = plan.substr(0, plan.find('/'));
    if (search == "turn" || search == "unmatched") continue;  // They count no plain board.
    const auto [problem, total] =
        others.contains(search) ? others.at(search) : std::pair(Problem{10}, Count{724});
    CHECK(count(problem, {.plan = plan}).count == total);
    CHECK(estimate(problem, {.run = {.timeout_seconds = 20}, .plan = plan}).plan == plan);
    for (const bool unique : {false, true}) {
      const auto journal = folder / std::to_string(++journals);
      CHECK(count(problem, {.unique = unique, .journal = journal, .plan = plan}).plan == plan);
      CHECK(count(problem, {.unique = unique, .journal = journal}).plan == plan);
      CHECK(merge({journal}).plan == plan);
    }
  }
  CHECK(journals >= 12);
}

TEST_CASE("a plan that is unknown, unsuitable or of another method is refused") {
  check_refused("the plans are tree/1, ", [] { count({8}, {.plan = "split/0"}); });
  check_refused("no plan 'split'", [] { estimate({8}, {.plan = "split"}); });
  check_refused("which takes graph/1 or graph/2",
                [] { count({.n = 4, .piece = "king"}, {.plan = "split/1"}); });
  check_refused("plan pawns/1 cannot", [] { count({8}, {.plan = "pawns/1"}); });
  check_refused("method split, not tree",
                [] { count({8}, {.method = CountMethod::kTree, .plan = "split/1"}); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
