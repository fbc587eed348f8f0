#include <atomic>
#include <future>
#include <memory>

#include "nqueens/nqueens.h"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("c");

TEST_CASE("the C interface counts, lists, solves and verifies") {
  nqueens_total total{};
  CHECK(nqueens_count(nullptr, 10, &total) == NQUEENS_OK);
  CHECK((total.low == 724 && total.high == 0 && std::string(total.decimal) == "724"));
  CHECK(nqueens_count_unique(nullptr, 8, &total) == NQUEENS_OK);
  CHECK(total.low == 12);

  int seen = 0;
  const auto stop_at_five = [](const int* columns, int n, void* counter) {
    return ++*static_cast<int*>(counter) == 5 || nqueens_verify(nullptr, n, columns) != NQUEENS_OK
               ? 1
               : 0;
  };
  CHECK(nqueens_list(nullptr, 8, stop_at_five, &seen) == NQUEENS_OK);
  CHECK(seen == 5);

  std::array<int, 8> columns{};
  CHECK(nqueens_verify(nullptr, 8, columns.data()) == NQUEENS_NO);
  CHECK(std::string(nqueens_last_error()).find("attack") != std::string::npos);
  CHECK(nqueens_solve(nullptr, 3, columns.data()) == NQUEENS_NO);
  CHECK(nqueens_solve(nullptr, 8, columns.data()) == NQUEENS_OK);
  CHECK(nqueens_verify(nullptr, 8, columns.data()) == NQUEENS_OK);
}

TEST_CASE("the C interface returns its errors") {
  const std::unique_ptr<nqueens_context, void (*)(nqueens_context*)> context(nqueens_context_new(),
                                                                             nqueens_context_free);
  nqueens_total total{};
  CHECK(nqueens_count(nullptr, 33, &total) == NQUEENS_BAD_INPUT);
  CHECK(nqueens_count(nullptr, 8, nullptr) == NQUEENS_BAD_INPUT);
  CHECK(nqueens_list(nullptr, 8, nullptr, nullptr) == NQUEENS_BAD_INPUT);
  CHECK(nqueens_verify(nullptr, -1, nullptr) == NQUEENS_BAD_INPUT);
  CHECK(nqueens_set_threads(context.get(), -1) == NQUEENS_BAD_INPUT);

  CHECK(nqueens_place(context.get(), 4, 1) == NQUEENS_OK);
  CHECK(nqueens_place(context.get(), 3, 3) == NQUEENS_OK);
  CHECK(nqueens_count(context.get(), 8, &total) == NQUEENS_OK);
  CHECK(total.low == 2);
  CHECK(nqueens_set_timeout(context.get(), 0.02) == NQUEENS_OK);
  CHECK(nqueens_count(context.get(), 26, &total) == NQUEENS_UNFINISHED);
  CHECK(total.low == 2);
}

TEST_CASE("the C interface cancels a call that is under way, and all later ones") {
  const std::unique_ptr<nqueens_context, void (*)(nqueens_context*)> context(nqueens_context_new(),
                                                                             nqueens_context_free);
  // The first solution shows that the call has begun. Were it not stopped, it would time out.
  REQUIRE(nqueens_set_timeout(context.get(), 300) == NQUEENS_OK);
  std::atomic<bool> has_begun = false;
  const auto announce = [](const int* /*columns*/, int /*n*/, void* flag) {
    *static_cast<std::atomic<bool>*>(flag) = true;
    return 0;
  };
  auto running = std::async(std::launch::async,
                            [&] { return nqueens_list(context.get(), 22, announce, &has_begun); });
  while (!has_begun &&
         running.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
  }
  nqueens_cancel(context.get());
  CHECK(running.get() == NQUEENS_CANCELLED);

  nqueens_total total{};
  CHECK(nqueens_count(context.get(), 8, &total) == NQUEENS_CANCELLED);
  CHECK(total.low == 0);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
