// What an estimate says. How close its times come is measured by `scripts/trials`, and not here.
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/count/timing.hpp"
#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("count");

TEST_CASE("an estimate's figures agree with each other, and with the count") {
  const std::vector<std::pair<Problem, CountOptions>> counts{
      {{12}, {.method = CountMethod::kTree}},
      {{13}, {.method = CountMethod::kSplit, .unique = true}},
      {{.n = 13, .shape = Shape::kTorus}, {}},
      {{.n = 5, .piece = "knight"}, {}},
      {{13}, {.method = CountMethod::kSplit, .by = By::kSquare}},
      {{.n = 11, .shape = Shape::kTorus}, {.by = By::kColumn}},
      {{14}, {.symmetry = Turn::kHalf}}};
  for (auto [problem, options] : counts) {
    const auto total = static_cast<double>(count(problem, options).count);
    options.run.timeout_seconds = 20;
    const Estimate guess = estimate(problem, options);
    INFO(guess.plan, ", N=", problem.n);
    REQUIRE(guess.has_count);
    CHECK(std::abs(guess.count - total) <= 3 * guess.count_error);
    CHECK(guess.count_error < total / 2);
    CHECK((0 < guess.least_seconds && guess.least_seconds < guess.seconds));
    CHECK(guess.seconds < guess.most_seconds);
    CHECK(guess.core_hours > 0);
  }
}

TEST_CASE("an estimate is for the machine and the shard that are named" *
          doctest::test_suite("long")) {
  const auto guess = [](const std::string& options) {
    const Outcome outcome = Shell().run("nqueens 26 --estimate --json --timeout 1.5 " + options);
    REQUIRE(outcome.code == 0);
    return nlohmann::json::parse(outcome.out);
  };
  const auto whole = guess("--threads 1000");
  const double hours = whole["core_hours"];
  CHECK(whole["threads"] == 1000);
  CHECK(whole["estimated_seconds"].get<double>() == doctest::Approx(hours * 3.6).epsilon(0.2));
  CHECK(whole["estimated_memory_bytes"] > 100e9);
  CHECK(std::stod(whole["estimated_count"].get<std::string>()) ==
        doctest::Approx(22317699616364044.0).epsilon(0.2));
  CHECK(guess("--shard 5/1000")["core_hours"] < hours / 100);
  Shell().check_stops("nqueens 26 --estimate --threads 1000 --memory 8G", 2, "its limit is");
}

TEST_CASE("a larger board is never said to cost less" * doctest::test_suite("long")) {
  const auto hours = [](int n, CountMethod method, double seconds) {
    return estimate({n}, {.run = {.timeout_seconds = seconds}, .method = method}).core_hours;
  };
  CHECK(hours(30, CountMethod::kTree, 0.5) > 10 * hours(28, CountMethod::kTree, 0.5));
  CHECK(hours(30, CountMethod::kSplit, 2) > 10 * hours(28, CountMethod::kSplit, 2));
}

/// Its 100 tasks claim a second each, and three more after a gap.
class SlowStarter final : public Plan {
 public:
  SlowStarter() { describe({.tasks = 100}); }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& /*kernels*/,
                                               const Poll& /*poll*/) const override {
    return std::make_unique<Claimant>();
  }

 private:
  struct Claimant final : Worker {
    Count run(u64 /*task*/) override { return 0; }
    Sample sample(u64 /*task*/, std::mt19937_64& /*random*/) override {
      return {.seconds = 1, .set_up_seconds = 3};
    }
  };
};

TEST_CASE("an estimate charges a shard for the set-up after each of its gaps") {
  const auto seconds_of = [](const std::vector<u32>& units) {
    const RunOptions options{.threads = 1};
    Session session(options);
    return static_cast<double>(
        time_pieces(SlowStarter(), units, 1, {0.01, 1}, session).seconds.mean());
  };
  CHECK(seconds_of({10, 11, 12, 13}) == doctest::Approx(4 + 3));
  CHECK(seconds_of({10, 11, 50, 90}) == doctest::Approx(4 + 3 * 3));
}

TEST_CASE("with too little evidence an estimate gives no figure") {
  Shell().check_stops("nqueens 24 --estimate --threads 1 --timeout 0.001", 3,
                      "too little evidence");
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
