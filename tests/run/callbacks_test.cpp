// A user's code may use oneTBB itself, inside our calls or around them.
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <thread>

#include "engine/plan/frozen/simple_plan.hpp"
#include "engine/run/runner.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("run");

/// A parallel loop whose caller ends its own part first, and so looks for other work while it
/// waits.
void wait_for_other_threads() {
  const auto caller = std::this_thread::get_id();
  const auto step = [&](int /*index*/) {
    std::this_thread::sleep_for(
        std::chrono::milliseconds(std::this_thread::get_id() == caller ? 1 : 8));
  };
  // Entering the current arena again undoes any isolation that oneTBB was asked for.
  tbb::task_arena(tbb::task_arena::attach()).execute([&] {
    tbb::parallel_for(0, 16, step, tbb::static_partitioner());
  });
}

TEST_CASE("a callback that waits for oneTBB steals none of the count") {
  const ThreadAllowance allowance(8);
  Session session({.threads = 8});
  int callbacks = 0;
  session.add_chore(&callbacks, 0, [&] {
    if (++callbacks <= 40) wait_for_other_threads();
  });
  const auto plan =
      simple_plan({.name = "slow", .tasks = 4000}, [](const auto& /*kernels*/, const Poll& poll) {
        return [&poll, current = u64{0}](u64 task) mutable -> Count {
          current = task;
          std::this_thread::sleep_for(std::chrono::microseconds(300));
          poll();
          return current;
        };
      });
  CHECK(run_plan(*plan, session) == 4000 * 3999 / 2);
  CHECK(callbacks > 0);
}

TEST_CASE("a thread that enters its worker twice fails the check") {
  Session session({.threads = 1});
  std::optional<Runner> runner;
  const auto plan = simple_plan({.name = "nested", .tasks = 2},
                                [&](const auto& /*kernels*/, const Poll& /*poll*/) {
                                  return [&, depth = 0](u64 /*task*/) mutable {
                                    return ++depth == 1 ? runner->run_unit(1).sum : 1;
                                  };
                                });
  runner.emplace(*plan, session);
  check_fails(Failure::kCheckFailed, "inside its first", [&] { runner->run(all_units(*plan)); });
}

TEST_CASE("a count can be started inside a callback") {
  const ThreadAllowance allowance(4);
  Count inner = 0;
  Cancellation cancellation;
  const auto count_inside = [&](const Progress& /*progress*/) {
    inner = count({12}, {.run = {.threads = 4}}).count;
    cancellation.cancel();
  };
  check_fails(Failure::kCancelled, "stopped", [&] {
    count({26},
          {.run = {.threads = 4, .cancellation = &cancellation, .on_progress = count_inside}});
  });
  CHECK(inner == 14200);

  std::vector<Board> boards;
  const auto visit = [&](const Board& board) {
    if (boards.size() % 100 == 0) {
      wait_for_other_threads();
      CHECK(count({8}, {.run = {.threads = 4}}).count == 92);
    }
    boards.push_back(board);
    return true;
  };
  list({10}, visit, {.run = {.threads = 4}});
  CHECK(boards == all_solutions({10}));
}

TEST_CASE("counts can be started inside the user's parallel loop, even one that is cancelled") {
  const ThreadAllowance allowance(4);
  std::array<Count, 15> totals{};
  tbb::task_arena(4).execute([&] {
    tbb::parallel_for(0, 15, [&](int n) { totals[n] = count({n}, {.run = {.threads = 3}}).count; });
  });
  for (int n = 0; n < 15; ++n) CHECK(totals[n] == published::kQueens[n]);

  tbb::task_group_context context;
  Count total = 0;
  const auto cancel_and_count = [&](int /*index*/) {
    context.cancel_group_execution();
    total = count({12}).count;
  };
  tbb::parallel_for(0, 1, cancel_and_count, context);
  CHECK(total == 14200);
}

TEST_CASE("every thread of a session takes work") {
  constexpr int kThreads = 7;
  const ThreadAllowance allowance(kThreads);
  Session session({.threads = kThreads, .timeout_seconds = 300});
  for (int loop = 0; loop < 2; ++loop) {
    std::atomic<int> arrived = 0;
    session.for_each_thread([&](std::size_t /*thread*/) {
      for (++arrived; arrived < kThreads; std::this_thread::yield()) session.poll()();
    });
    CHECK(arrived == kThreads);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
