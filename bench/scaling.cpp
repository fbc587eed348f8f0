// Simulates a count on more cores than this machine has.
//
// It records the serial set-up and the real time of every unit on one thread, and what a unit costs
// extra when its thread has just come from elsewhere. It then replays those times as the
// runner would deal them. Shared caches, memory bandwidth and the start of threads are not
// modelled.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <queue>
#include <string_view>
#include <utility>

#include "engine/planner/planner.hpp"
#include "engine/run/frozen/shard.hpp"
#include "engine/run/runner.hpp"
#include "engine/run/shares.hpp"

namespace nqueens {
namespace {

struct Recording {
  double serial = 0;
  std::vector<double> units;
  std::vector<double> jumps;  ///< The extra time of each unit when it starts a stolen range.

  /// The unit's time on a worker that last ran `last_unit`, which it then replaces.
  double run(u32 unit, std::optional<u32>& last_unit) const {
    return units[unit] + (std::exchange(last_unit, unit) == unit - 1 ? 0 : jumps[unit]);
  }
};

double time_unit(Runner& runner, u32 unit) {
  const Stopwatch clock;
  runner.run_unit(unit);
  return clock.seconds();
}

/// Times each unit twice: after its neighbour, and on a second worker that comes from far away.
/// Each time is the least of a few passes, since one preempted unit would otherwise decide the
/// result.
void record_units(const Plan& plan, Session& session, Recording& recording) {
  constexpr u32 kLeap = 67;
  constexpr u32 kWindow = 4 * kLeap;
  constexpr double kNotYet = 1e9;
  const bool shares_set_up = plan.facts().name != "tree/1";
  std::vector<double>& units = recording.units;
  units.assign(plan.units(), kNotYet);
  std::vector<double> after_jump(plan.units(), shares_set_up ? kNotYet : 0);
  for (int pass = 0; pass < 3; ++pass) {
    Runner steady(plan, session);
    Runner jumper(plan, session);
    for (u32 first = 0; first < plan.units(); first += kWindow) {
      const u32 end = std::min(first + kWindow, plan.units());
      for (u32 unit = first; unit < end; ++unit) {
        units[unit] = std::min(units[unit], time_unit(steady, unit));
      }
      for (u32 start = first; shares_set_up && start < first + kLeap; ++start) {
        for (u32 unit = start; unit < end; unit += kLeap) {
          after_jump[unit] = std::min(after_jump[unit], time_unit(jumper, unit));
        }
      }
    }
  }
  for (u32 unit = 0; unit < plan.units(); ++unit) {
    recording.jumps.push_back(std::max(0.0, after_jump[unit] - units[unit]));
  }
}

/// Workers start from the runner's shares. As in oneTBB, an idle one takes the later half of what a
/// random other one has left.
double replay_shares(const Plan& plan, const Recording& recording, int workers) {
  constexpr double kStealSeconds = 2e-6;
  struct Range {
    std::vector<u32> share;
    std::size_t next = 0;
    std::size_t end = 0;
    std::optional<u32> last_unit{};
  };
  const Stopwatch clock;
  const std::vector<u32> units = all_units(plan);
  const Shares shares(plan, units);
  const double serial = recording.serial + clock.seconds();

  std::vector<Range> ranges;
  using Event = std::pair<double, int>;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> idle;
  for (int worker = 0; worker < workers; ++worker) {
    const Stopwatch own_clock;
    const std::vector<u32> share = shares.of(worker, workers);
    idle.emplace(serial + own_clock.seconds(), worker);
    ranges.push_back({share, 0, share.size()});
  }
  std::mt19937 random(1);
  double finish = serial;
  for (std::size_t waiting = units.size(); waiting > 0;) {
    auto [time, worker] = idle.top();
    idle.pop();
    Range& own = ranges[worker];
    if (own.next == own.end) {
      time += kStealSeconds;
      Range& victim = ranges[random() % workers];
      const std::size_t middle = std::midpoint(victim.next, victim.end);
      if (&victim != &own) {
        own = {victim.share, middle, std::exchange(victim.end, middle), own.last_unit};
      }
    }
    if (own.next != own.end) {
      time += recording.run(own.share[own.next++], own.last_unit);
      finish = std::max(finish, time);
      --waiting;
    }
    idle.emplace(time, worker);
  }
  return finish;
}

double replay(const Plan& plan, const Recording& recording, int workers) {
  const Stopwatch clock;
  const auto queue = queue_of(plan, all_units(plan), workers);
  if (!queue) return replay_shares(plan, recording, workers);
  std::vector<double> idle_from(workers, recording.serial + clock.seconds());
  std::vector<std::optional<u32>> last_units(workers);
  for (const u32 unit : *queue) {
    const auto worker = std::ranges::min_element(idle_from) - idle_from.begin();
    idle_from[worker] += recording.run(unit, last_units[worker]);
  }
  return std::ranges::max(idle_from);
}

void report(const Plan& plan, const Recording& recording) {
  const double alone =
      std::reduce(recording.units.begin(), recording.units.end(), recording.serial);
  fmt::print(
      "measured: {:.3f} s on one thread, of which {:.2f} ms serial; {} units, the longest {:.2f} "
      "ms\n",
      alone, 1e3 * recording.serial, plan.units(), 1e3 * std::ranges::max(recording.units));
  for (int workers = 8; workers <= 512; workers *= 2) {
    fmt::print("simulated: {:3} workers, {:.1f}% efficient\n", workers,
               100 * alone / workers / replay(plan, recording, workers));
  }
  double elapsed = 0;
  u32 unit_at_half = 0;
  while (elapsed < alone / 2 && unit_at_half < plan.units()) {
    elapsed += recording.units[unit_at_half++];
  }
  fmt::print(
      "measured: at half the time, progress stood at {:.0f}%\n",
      100 * plan.work_before(plan.first_task(unit_at_half)) / plan.work_before(plan.facts().tasks));
  constexpr int kShards = 16;
  std::vector<double> shares;
  for (int index = 1; index <= kShards; ++index) {
    double& share = shares.emplace_back();
    for (const u32 unit : units_of({index, kShards}, plan)) {
      share += kShards * recording.units[unit] / alone;
    }
  }
  fmt::print("simulated: {} shards take {:.0f}% to {:.0f}% of an equal share\n", kShards,
             100 * std::ranges::min(shares), 100 * std::ranges::max(shares));
}

}  // namespace
}  // namespace nqueens

int main(int argc, char** argv) try {
  using namespace nqueens;
  const std::string_view method = argc == 3 ? argv[1] : "";
  if (method != "tree" && method != "split") {
    throw std::invalid_argument("usage: nqueens_scaling tree|split N");
  }
  Session session({.threads = 1});
  const Job job =
      make_job(Puzzle({std::stoi(argv[2])}),
               {.method = method == "tree" ? CountMethod::kTree : CountMethod::kSplit}, session);
  if (job.plan->units() == 0) throw std::invalid_argument("this board has no tasks");
  Recording recording{.serial = session.seconds(), .units = {}, .jumps = {}};
  record_units(*job.plan, session, recording);
  report(*job.plan, recording);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
