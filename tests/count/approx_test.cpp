// The Monte Carlo count, and whether its error bars hold.
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("count");

/// How far estimates were from the truth, in their own standard errors.
class Misses {
 public:
  void add(const Approximation& found, double count) {
    if (found.log10) misses_.push_back((*found.log10 - std::log10(count)) / found.log10_error);
  }

  /// The bars must hold, and must not be needlessly wide.
  void check(std::size_t fewest) const {
    REQUIRE(misses_.size() >= fewest);
    const auto size = static_cast<double>(misses_.size());
    const auto share_within = [&](double errors) {
      return std::ranges::count_if(misses_, [&](double miss) { return std::abs(miss) <= errors; }) /
             size;
    };
    CHECK(share_within(0.25) < 0.5);
    CHECK(share_within(1) > 0.55);
    CHECK(share_within(2) > 0.88);
    CHECK(share_within(4.5) == 1);
    CHECK(std::abs(std::reduce(misses_.begin(), misses_.end()) / size) < 0.4);
  }

 private:
  std::vector<double> misses_;
};

Approximation after_runs(const Problem& problem, std::uint64_t runs, std::uint64_t seed,
                         int threads = 1) {
  return approximate(problem, {.run = {.threads = threads}, .seed = seed, .runs = runs});
}

TEST_CASE("an approximate count of a small board is exact") {
  for (int n = 0; n <= 8; ++n) {
    INFO("N=", n);
    const Approximation found = approximate({n});
    CHECK(found.met_solution == (published::kQueens[n] != 0));
    CHECK(found.log10.has_value() == found.met_solution);
    if (!found.log10) continue;
    CHECK(std::abs(*found.log10 - std::log10(published::kQueens[n])) <= found.log10_error);
    CHECK(found.log10_error < 1e-6);
  }
}

TEST_CASE("the error bars of approximate counts cover the published counts") {
  for (const int runs : {16, 150}) {
    Misses misses;
    for (int n = 9; n <= 27; ++n) {
      const auto count = static_cast<double>(published::queens(n));
      for (int seed = 0; seed < 5; ++seed) misses.add(after_runs({n}, runs, 100 * n + seed), count);
    }
    INFO(runs, " runs");
    misses.check(60);
  }
}

TEST_CASE("the error bars hold with given and blocked squares, and with few solutions") {
  std::mt19937 random(1);
  Misses misses;
  int with_few = 0;
  for (int trial = 0; trial < 120; ++trial) {
    Problem problem{12 + trial % 3};
    if (trial % 2 == 0) problem.placed = {{trial % 12, trial % 7}};
    const unsigned percent = 10 + trial / 3 - (trial % 2 == 0 ? 10 : 0);
    for (int square = 0; square < problem.n * problem.n; ++square) {
      if (random() % 100 < percent) {
        problem.blocked.push_back({square / problem.n, square % problem.n});
      }
    }
    const auto exact = static_cast<double>(count(problem, {.run = {.threads = 1}}).count);
    const Approximation found = after_runs(problem, 200, trial);
    if (exact == 0) CHECK(!found.met_solution);
    if (found.runs > 1) misses.add(found, exact);
    with_few += found.log10 && exact < 20 ? 1 : 0;
  }
  CHECK(with_few >= 5);
  misses.check(60);
}

TEST_CASE("an approximate count depends on its seed, and not on the threads") {
  const ThreadAllowance allowance(3);
  const double one = after_runs({30}, 50, 7).log10.value_or(0);
  CHECK(one == doctest::Approx(after_runs({30}, 50, 7, 3).log10.value_or(1)).epsilon(1e-12));
  CHECK(one != after_runs({30}, 50, 8).log10);
}

TEST_CASE("too few runs give no figure") {
  const Approximation found = after_runs({20}, 5, 0);
  CHECK((found.met_solution && !found.log10 && found.runs == 5));
  CHECK(approximate({1000}, {.run = {.timeout_seconds = 0}}).runs == 0);
}

TEST_CASE("an approximate count refuses other problems by name") {
  check_refused("amazons", [] { approximate({.n = 12, .piece = "amazon"}); });
  check_refused("torus", [] { approximate({.n = 13, .shape = Shape::kTorus}); });
  check_refused("cube", [] { approximate({.n = 4, .shape = Shape::kCube}); });
  check_refused("pawns", [] { approximate({.n = 8, .pawns = 1}); });
  check_refused("number of pieces", [] { approximate({.n = 8, .pieces = 7}); });
  check_refused("1000", [] { approximate({1001}); });
  check_refused("1 run", [] { approximate({20}, {.runs = 0}); });
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("program");

TEST_CASE("--approx marks its figure as an estimate, or says why it has none") {
  const Shell shell;
  shell.check_prints("nqueens count 3..4 --approx",
                     "3\tmet no solution in 1 run (an estimate, not the exact count)\n"
                     "4\tabout 2 +- 0 (an estimate with one standard error, from 1 run)\n");
  const auto found =
      nlohmann::json::parse(shell.run("nqueens 16 --approx --seed 3 --timeout 1 --json").out);
  CHECK((!found.contains("count") && found["log10_error"] > 0 && found["seed"] == 3));
  CHECK(found["log10"].get<double>() == doctest::Approx(7.17).epsilon(0.02));
  CHECK(nlohmann::json::parse(shell.run("nqueens 50 --place a1,b2 --approx --json").out)["log10"]
            .is_null());
  shell.check_stops("nqueens 1000 --approx --timeout 0.001", 3, "");
  shell.check_stops("nqueens 1001 --approx", 2, "1000");
  shell.check_stops("nqueens 20 --approx --unique", 2, "--unique");
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
