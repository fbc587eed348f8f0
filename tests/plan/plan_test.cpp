#include <set>

#include "engine/methods/tree/frozen/cross.hpp"
#include "engine/methods/tree/frozen/tree_plan.hpp"
#include "engine/methods/turn/frozen/fixed_plan.hpp"
#include "engine/plan/frozen/simple_plan.hpp"
#include "engine/plan/frozen/sum_plan.hpp"
#include "engine/run/frozen/shard.hpp"
#include "engine/run/runner.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("plan");

std::unique_ptr<Plan> constant_plan(u64 tasks, Count each, Count divisor = 1) {
  return simple_plan({.name = "constant", .tasks = tasks, .divisor = divisor},
                     [each](const auto& /*kernels*/, const Poll& /*poll*/) {
                       return [each](u64 /*task*/) { return each; };
                     });
}

Count answer_of(const Plan& plan) {
  Session session({});
  return run_plan(plan, session);
}

TEST_CASE("orbit weights add up to every placement on the cross") {
  for (int n = 4; n <= 9; ++n) {
    const int width = 2 + n % 2;
    const int first = (n - width) / 2;
    std::vector<Square> cross;
    const auto is_central = [&](int line) { return line >= first && line < first + width; };
    for (int square = 0; square < n * n; ++square) {
      if (is_central(square / n) || is_central(square % n)) {
        cross.push_back({square / n, square % n});
      }
    }
    const auto conflict = [&](int a, int b) {
      const int down = std::abs(cross[a].row - cross[b].row);
      const int right = std::abs(cross[a].column - cross[b].column);
      return down == 0 || right == 0 || down == right;
    };
    int expected = 0;
    for (int queens = width; queens <= 2 * width; ++queens) {
      for (const auto& set :
           reference::peaceful_sets(static_cast<int>(cross.size()), queens, conflict)) {
        int lines = 0;
        for (const int i : set) {
          lines += (is_central(cross[i].row) ? 1 : 0) + (is_central(cross[i].column) ? 1 : 0);
        }
        expected += lines == 2 * width ? 1 : 0;
      }
    }
    int weights = 0;
    for (const Prefix& prefix : cross_prefixes(RowBoard(n), width)) weights += prefix.weight;
    CHECK(weights == expected);
  }
}

TEST_CASE("sums are exact past 64 bits, and refused past 128") {
  CHECK(to_string(answer_of(*constant_plan(1000, ~u64{0}))) == "18446744073709551615000");
  CHECK(to_string(~Count{0}) == "340282366920938463463374607431768211455");
  check_refused("128 bits", [] { answer_of(*constant_plan(2, Count{1} << 127)); });
}

TEST_CASE("a sum that its divisor does not divide is a fault") {
  CHECK(answer_of(*constant_plan(3, 5, 3)) == 5);
  check_fails(Failure::kCheckFailed, "not a multiple of 3",
              [] { answer_of(*constant_plan(2, 5, 3)); });
}

TEST_CASE("a sum of plans weighs each, and skips the empty") {
  std::vector<Term> terms;
  terms.push_back({constant_plan(30000, 1, 3)});
  terms.push_back({constant_plan(0, 9), 5});
  terms.push_back({constant_plan(7, 2), 2});
  CHECK(answer_of(*sum_plan(std::move(terms), 4)) == (10000 + 28) / 4);
  CHECK(answer_of(*sum_plan({})) == 0);
}

TEST_CASE("an interleaving takes every number once") {
  for (const u64 size : {1, 2, 6, 1000, 1814}) {
    std::set<u64> seen;
    for (u64 i = 0; i < size; ++i) seen.insert(Interleaving(size)(i));
    CHECK(seen.size() == size);
    CHECK(*seen.rbegin() == size - 1);
  }
}

TEST_CASE("shards take every unit once") {
  for (const int shards : {1, 2, 16, 1000, 5000}) {
    const auto plan = tree_plan(RowBoard(16));
    std::vector<u32> units;
    for (int index = 1; index <= shards; ++index) {
      const std::vector<u32> share = units_of({index, shards}, *plan);
      CHECK(std::abs(std::ssize(share) - plan->units() / shards) <=
            1 + plan->units() / shards / 10);
      units.insert(units.end(), share.begin(), share.end());
    }
    std::ranges::sort(units);
    CHECK(units == all_units(*plan));
  }
}

TEST_CASE("solutions with a turn of their own are the published ones") {
  for (int n = 1; n <= 16; ++n) {
    CHECK(answer_of(*fixed_plan(RowBoard(n), kHalfTurn)) == published::kHalfTurn[n - 1]);
  }
  for (int n = 1; n <= 21; ++n) {
    CHECK(answer_of(*fixed_plan(RowBoard(n), kQuarterTurn)) == published::kQuarterTurn[n - 1]);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
