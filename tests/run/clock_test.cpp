// Time-outs, progress and chores, on a clock that moves only when the test says so.
#include <algorithm>
#include <atomic>
#include <vector>

#include "engine/count/checks.hpp"
#include "engine/count/monte_carlo.hpp"
#include "engine/run/session.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("run");

TEST_CASE("a session times out at its time-out, and no sooner") {
  double now = 0;
  Session session({.timeout_seconds = 60}, {}, [&] { return now; });
  now = 59.9;
  CHECK_NOTHROW(session.poll()());
  now = 60;
  check_fails(Failure::kUnfinished, "timed out", session.poll());
}

TEST_CASE("progress comes ten times a second, and foretells the rest by this run's own pace") {
  double now = 0;
  std::vector<Progress> reports;
  Session session({.on_progress = [&](const Progress& progress) { reports.push_back(progress); }},
                  {}, [&] { return now; });
  session.begin_stage(100, 40);
  const auto poll_at = [&](double seconds) {
    now = seconds;
    session.poll()();
  };
  for (const double seconds : {0.05, 0.125, 0.2}) poll_at(seconds);
  session.advance(10);
  poll_at(2);
  REQUIRE(reports.size() == 2);
  CHECK((reports[0].seconds == 0.125 && reports[0].fraction == 0.4 && !reports[0].seconds_left));
  CHECK((reports[1].fraction == 0.5 && reports[1].seconds_left == 10));
}

TEST_CASE("the time left allows for the stages to come") {
  double now = 0;
  Progress latest;
  Session session({.on_progress = [&](const Progress& progress) { latest = progress; }}, {},
                  [&] { return now; });
  session.narrow_progress(0.25, 0.5);
  session.begin_stage(8);
  session.advance(4);
  now = 1;
  session.poll()();
  CHECK((latest.fraction == 0.375 && latest.seconds_left == 5));
}

TEST_CASE("the progress of a cross-check rises once, through both of its plans") {
  for (const CountMethod method : {CountMethod::kSplit, CountMethod::kTree}) {
    std::vector<double> fractions;
    const auto note = [&](const Progress& progress) { fractions.push_back(progress.fraction); };
    double now = 0;
    Session session({.threads = 1, .on_progress = note}, {}, [&] { return now += 0.05; });
    CHECK(cross_checked({12}, {.method = method, .cross_check = true}, session).count == 14200);
    REQUIRE(!fractions.empty());
    CHECK(std::ranges::is_sorted(fractions));
    CHECK(fractions.back() == 1);
  }
}

TEST_CASE("a chore that is slower than its period still leaves that period for the work") {
  double now = 0;
  Session session({}, {}, [&] { return now; });
  std::vector<double> starts;
  session.add_chore(&starts, 3, [&] {
    starts.push_back(now);
    now += 10;
  });
  while (now < 40) {
    session.poll()();
    ++now;
  }
  session.remove_chore(&starts);
  now = 100;
  session.poll()();
  CHECK(starts == std::vector<double>{3, 16, 29});
}

TEST_CASE("an approximate count ends with its time, on the most threads") {
  const ThreadAllowance allowance(kMaxThreads);
  std::atomic<int> readings = 0;
  Session session({.threads = kMaxThreads}, {}, [&] { return ++readings < 1000 ? 0.0 : 1.25; });
  const Approximation found = monte_carlo(Puzzle({30}), {.seed = 0, .runs = {}, .end = 1}, session);
  CHECK((found.runs > 0 && found.runs < 1000));
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
