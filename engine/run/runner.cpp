#include "engine/run/runner.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <numeric>

#include "engine/base/fail.hpp"
#include "engine/run/shares.hpp"
#include "engine/system/clock.hpp"

namespace nqueens {

UnitResult Runner::run_unit(u32 unit) {
  const ThreadClock clock;
  Count sum = 0;
  workers_.use([&](const std::unique_ptr<Worker>& worker) {
    const u64 end = plan_.first_task(unit + 1);
    for (u64 task = plan_.first_task(unit); task < end; ++task) {
      session_.poll()();
      sum = exact_sum(sum, worker->run(task));
    }
  });
  return {unit, sum, kernels_.isa, clock.seconds()};
}

Sums Runner::run(std::span<const u32> units, const UnitSink& sink) {
  tbb::enumerable_thread_specific<Sums> by_thread{Sums(plan_)};
  const auto add = [&](u32 unit) {
    const UnitResult result = run_unit(unit);
    if (sink) sink(result);
    session_.advance(plan_.work_of_unit(unit));
    by_thread.local().add(unit, result.sum);
  };
  const Shares shares(plan_, units);
  const auto queue = queue_of(plan_, units, session_.threads());
  std::atomic<std::size_t> dealt = 0;
  std::atomic<std::size_t> next = 0;
  session_.for_each_thread([&](std::size_t thread) {
    if (queue) {
      for (std::size_t index = next++; index < queue->size(); index = next++, ++dealt) {
        add((*queue)[index]);
      }
      return;
    }
    const std::vector<u32> share = shares.of(thread, session_.threads());
    dealt += share.size();
    session_.for_each_index(share.size(), [&](std::size_t index) { add(share[index]); });
  });
  if (dealt != units.size()) {
    fail(Failure::kCheckFailed, "the threads took {} units of {}", dealt.load(), units.size());
  }
  Sums sums(plan_);
  for (const Sums& own : by_thread) sums.add(own);
  return sums;
}

std::vector<u32> all_units(const Plan& plan) {
  std::vector<u32> units(plan.units());
  std::iota(units.begin(), units.end(), 0);
  return units;
}

std::vector<Count> run_entries(const Plan& plan, Session& session) {
  session.begin_stage(plan.work_before(plan.facts().tasks));
  return Runner(plan, session).run(all_units(plan)).answers();
}

Count run_plan(const Plan& plan, Session& session) { return run_entries(plan, session).front(); }

}  // namespace nqueens
