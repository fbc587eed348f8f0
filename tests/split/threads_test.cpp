// Divided units and shared probes, against the plain version. tests/outside/races runs this file
// under ThreadSanitizer.
#include <thread>

#include "engine/plan/frozen/sum_plan.hpp"
#include "engine/plan/plain.hpp"
#include "engine/run/recount.hpp"
#include "tests/split/sums.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("split");

/// With these, even the tasks of a small board are divided. The second keeps only some probes.
std::vector<split::Limits> shrunken_limits() {
  return {{.kinds = kBothDense, .suffix_rows = {2, 2}, .part_seconds = 0},
          {.chunk = 150,
           .band_bytes = 6000,
           .table_bytes = 20'000,
           .kinds = kBothDense,
           .suffix_rows = {2, 3},
           .part_seconds = 0},
          {.sprouts = 0, .kinds = kBothSparse, .part_seconds = 0}};
}

RowBoard blocked_board(int n) {
  RowBoard board(n);
  board.block({1, 3});
  return board;
}

/// Each unit whole, on this thread.
std::map<u32, Count> plain_unit_sums(const Plan& plan) {
  const auto worker = plan.worker(plain_kernels(), kNeverStops);
  std::map<u32, Count> sums;
  for (const u32 unit : all_units(plan)) {
    for (u64 task = plan.first_task(unit); task < plan.first_task(unit + 1); ++task) {
      sums[unit] += worker->run(task);
    }
  }
  return sums;
}

void check_on_threads(const std::function<std::unique_ptr<Plan>(const split::Limits&)>& make) {
  const std::map<u32, Count> expected = plain_unit_sums(*make({}));
  const ThreadAllowance allowance(64);
  for (const int threads : {1, 2, 3, 16, 64}) {
    Session session({.threads = threads});
    for (int choice = 0; const split::Limits& limits : shrunken_limits()) {
      const auto plan = make(limits);
      INFO(plan->facts().name, ", ", threads, " threads, limits ", choice);
      for (const kernels::Kernels& kernels : kernels::supported()) {
        INFO(std::string(kernels.isa));
        CHECK(recount(*plan, all_units(*plan), kernels, session) == expected);
      }
      if (choice++ != 0) continue;
      CHECK(recount(*plan, all_units(*plan), plain_kernels(), session) == expected);
    }
  }
}

TEST_CASE("the parts of a task add up to its plain sum, however many there are") {
  for (const split::Limits& limits : shrunken_limits()) {
    for (const RowBoard& board : {RowBoard(10), RowBoard(11), RowBoard(12), blocked_board(9)}) {
      const auto plan = split::second_plan(board, limits);
      const std::vector<Count> expected = plain_sums(*plan);
      const auto worker = plan->worker(kernels_named(""), kNeverStops);
      for (u32 parts = 2; parts <= 64; parts *= 2) {
        std::vector<Count> sums(expected.size());
        for (u64 task = 0; task < sums.size(); ++task) {
          for (u32 part = 0; part < parts; ++part) {
            sums[task] += worker->run_part(task, {part, parts});
          }
        }
        INFO("N=", board.n(), ", ", parts, " parts");
        CHECK(sums == expected);
      }
    }
  }
}

TEST_CASE("each unit of an open board has its plain sum, on any number of threads") {
  check_on_threads([](const auto& limits) { return split::second_plan(RowBoard(11), limits); });
  check_on_threads([](const auto& limits) { return split::second_plan(RowBoard(12), limits); });
  check_on_threads([](const auto& limits) { return split::first_plan(RowBoard(10), limits); });
}

TEST_CASE("each unit of a difference or a table has its plain sum, on any number of threads") {
  check_on_threads([](const split::Limits& limits) {
    std::vector<std::unique_ptr<Plan>> plans;
    plans.push_back(split::second_plan(RowBoard(10), limits));
    plans.push_back(split::second_plan(blocked_board(10), limits));
    return difference_plan(std::move(plans));
  });
  check_on_threads([](const split::Limits& limits) {
    return split::shared_plan(blocked_board(9), std::vector<Square>{{0, 4}, {2, 3}, {5, 2}},
                              limits);
  });
}

TEST_CASE("workers share the probes that any of them keeps, and no others") {
  std::array<int, 2> told{};  // By whether the probes were new.
  const auto plan = split::second_plan(
      RowBoard(14), {.kinds = kBothDense, .on_kept_probes = [&](const void* probes, bool is_new) {
                       if (probes != nullptr) ++told[is_new ? 1 : 0];
                     }});
  const auto shared_and_new = [&](Worker& worker, u64 task) {
    told = {};
    worker.run(task);
    return told;
  };
  const auto one = plan->worker(kernels_named(""), kNeverStops);
  auto another = plan->worker(kernels_named(""), kNeverStops);
  const int probes = shared_and_new(*one, 0)[1];
  REQUIRE(probes > 0);
  CHECK(shared_and_new(*one, 0) == std::array{0, 0});
  one->run(plan->facts().tasks - 1);
  CHECK(shared_and_new(*another, 0) == std::array{0, probes});
  CHECK(shared_and_new(*one, 0) == std::array{probes, 0});
}

/// One task, whose parts each wait until all of them are under way.
class Meeting final : public Plan {
 public:
  explicit Meeting(u32 parts) : parts_(parts) { describe({.tasks = 1}); }

  [[nodiscard]] u32 most_parts(u64 /*task*/) const override { return parts_; }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& /*kernels*/,
                                               const Poll& poll) const override {
    return std::make_unique<Guest>(arrived_, poll);
  }

 private:
  struct Guest final : Worker {
    Guest(std::atomic<u32>& arrived, const Poll& poll) : arrived(arrived), poll(poll) {}

    Count run(u64 /*task*/) override { return 0; }
    Count run_part(u64 /*task*/, TaskPart part) override {
      for (++arrived; arrived < part.count; std::this_thread::yield()) poll();
      return bit_at(static_cast<int>(part.index));
    }

    std::atomic<u32>& arrived;
    const Poll& poll;
  };

  u32 parts_;
  mutable std::atomic<u32> arrived_ = 0;
};

TEST_CASE("idle threads steal the parts of a single unit") {
  const ThreadAllowance allowance(8);
  Session session({.threads = 8, .timeout_seconds = 100});
  CHECK(run_plan(Meeting(8), session) == low_bits(8));
}

TEST_CASE("a stop among divided units reports only whole ones") {
  const ThreadAllowance allowance(16);
  const auto plan = split::second_plan(RowBoard(12), shrunken_limits().front());
  const std::map<u32, Count> expected = plain_unit_sums(*plan);
  Cancellation cancellation;
  Session session({.threads = 16, .cancellation = &cancellation});
  std::map<u32, Count> reported;
  check_fails(Failure::kCancelled, "stopped", [&] {
    Runner(*plan, session).run(all_units(*plan), [&](const UnitResult& result) {
      session.exclusively([&] { reported[result.unit] = result.sum; });
      cancellation.cancel();
      session.poll()();
    });
  });
  CHECK(!reported.empty());
  CHECK(std::ranges::includes(expected, reported));
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
