#include "engine/run/runner.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <numeric>

#include "engine/base/fail.hpp"
#include "engine/system/clock.hpp"

namespace nqueens {

UnitResult Runner::run_whole(u32 unit, const Portion& portion) {
  const ThreadClock clock;
  Count sum = 0;
  workers_.use([&](const auto& worker) { sum = portion.count(*worker, session_.poll()); });
  return {unit, sum, kernels_.isa, clock.seconds()};
}

// A thread waits for a stolen half with its worker free, so it may well count other portions
// meanwhile.
UnitResult Runner::run_divided(u32 unit, const Portion& portion, std::atomic<double>& waiting) {
  const auto halves = portion.halves(plan_, waiting, session_.threads());
  if (!halves) {
    waiting -= portion.work;
    return run_whole(unit, portion);
  }
  std::array<UnitResult, 2> results;
  session_.for_each_index(
      2, [&](std::size_t i) { results[i] = run_divided(unit, (*halves)[i], waiting); });
  const auto& [first, second] = results;
  return {unit, exact_sum(first.sum, second.sum), kernels_.isa, first.seconds + second.seconds};
}

Sums Runner::run(std::span<const u32> units, const UnitSink& sink) {
  const UnitList list(plan_, units);
  std::atomic<double> waiting = list.work();
  std::atomic<std::size_t> dealt = 0;
  tbb::enumerable_thread_specific<Sums> by_thread{Sums(plan_)};

  // The thread that takes the first of some linked units takes them all.
  const auto are_linked = [&](std::size_t i) {
    const u32 linked = plan_.facts().linked_units;
    return i > 0 && i < units.size() && units[i] / linked == units[i - 1] / linked;
  };
  const auto take = [&](std::size_t i) {
    if (are_linked(i)) return;
    do {
      const Portion portion = Portion::of(plan_, units[i]);
      const UnitResult result = run_divided(units[i], portion, waiting);
      if (sink) sink(result);
      session_.advance(portion.work);
      by_thread.local().add(result.unit, result.sum);
      ++dealt;
    } while (are_linked(++i));
  };
  std::atomic<std::size_t> next = 0;
  session_.for_each_thread([&](std::size_t thread) {
    if (plan_.facts().lengths != UnitLengths::kEven) {
      for (std::size_t i = next++; i < units.size(); i = next++) take(i);
      return;
    }
    const std::span<const u32> share = list.part(thread, session_.threads());
    session_.for_each_index(share.size(),
                            [&](std::size_t i) { take(share.data() - units.data() + i); });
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
