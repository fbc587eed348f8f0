// Keeps every thread on the workload, and checks each task. Threads are pinned where the system
// allows, so that every core is loaded and a fault names its own.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/tools/measure/loads.hpp"
#include "engine/tools/measure/peers.hpp"
#include "engine/tools/measure/pinning.hpp"

namespace nqueens {
namespace {

/// What one thread has done. The threads are numbered as `Pinning` numbers them.
template <class Number>
struct alignas(64) Tally {
  Number nodes{};
  Number tasks{};
  Number errors{};
};

struct Reading {
  double seconds;
  std::vector<Tally<u64>> threads{};
};

/// The report tells the `cpus` apart, of which there may be none.
StressReport report_between(const Reading& first, const Reading& last, std::span<const Cpu> cpus) {
  const std::size_t threads = last.threads.size();
  StressReport report{.seconds = last.seconds, .threads = static_cast<int>(threads)};
  for (const Cpu& cpu : cpus.first(std::min(cpus.size(), threads))) {
    report.cores.push_back({cpu.number, cpu.core, cpu.package, cpu.kind});
  }
  std::vector<int> loads(report.cores.size());
  for (std::size_t thread = 0; thread < threads; ++thread) {
    const Tally<u64>& before = first.threads[thread];
    const Tally<u64>& after = last.threads[thread];
    const auto add_to = [&](auto& sum) {
      sum.tasks += after.tasks - before.tasks;
      sum.errors += after.errors - before.errors;
      sum.nodes_per_second +=
          static_cast<double>(after.nodes - before.nodes) / (last.seconds - first.seconds);
    };
    add_to(report);
    if (cpus.empty()) continue;
    add_to(report.cores[thread % cpus.size()]);
    ++loads[thread % cpus.size()];
  }
  judge_among_peers(report.cores, loads);
  std::ranges::sort(report.cores, {}, &StressCore::cpu);
  return report;
}

void check_cores(const StressReport& report) {
  if (report.errors == 0) return;
  std::vector<int> faulty;
  for (const StressCore& core : report.cores) {
    if (core.errors > 0) faulty.push_back(core.cpu);
  }
  fail(Failure::kCheckFailed, "wrong result on CPU {}: {} of {} tasks were wrong",
       fmt::join(faulty, ", "), report.errors, report.tasks);
}

}  // namespace

StressReport stress(const StressOptions& options, const Workload::Tamper& tamper) {
  if (!options.run.timeout_seconds) {
    refuse("a stress test needs a timeout, to say how long it runs");
  }
  const double duration = *options.run.timeout_seconds;
  if (!(duration >= 0)) refuse("the timeout must not be negative");
  const Topology topology;
  RunOptions run = options.run;
  run.timeout_seconds.reset();
  // A quota would otherwise leave some CPUs untested.
  if (options.per_core && run.threads == 0) {
    run.threads = std::min(kMaxThreads, static_cast<int>(topology.cpus().size()));
  }
  Session session(run);
  const bool must_pin = options.pin || options.per_core;
  std::optional<Pinning> pinning;
  if (must_pin || std::cmp_equal(session.threads(), topology.cpus().size())) {
    pinning.emplace(session, topology);
  }
  const Workload workload(session, tamper);

  const auto cpus = options.per_core ? topology.cpus() : std::span<const Cpu>();
  std::vector<Tally<std::atomic<u64>>> tallies(session.threads());
  const auto read = [&] {
    Reading now{session.seconds()};
    for (const auto& tally : tallies) {
      now.threads.push_back({tally.nodes, tally.tasks, tally.errors});
    }
    return now;
  };
  const Reading start = read();
  Reading last = start;
  const double period = std::clamp(std::round(duration / 30), duration < 2 ? 0.25 : 1, 60.0);
  session.add_chore(&workload, period, [&] {
    const Reading before = std::exchange(last, read());
    const StressReport part = report_between(before, last, cpus);
    if (options.on_interval) options.on_interval({part.seconds, part.nodes_per_second, part.cores});
  });
  const auto take_turn = [&](std::size_t turn) {
    // The vector kernel draws the most power. One scalar task in eight checks the other units.
    constexpr std::size_t kStride = 25;  // It shares no factor with the number of tasks.
    const auto kernel = turn % 8 == 7 ? Workload::kScalar : Workload::kVector;
    auto& tally = tallies[tbb::this_task_arena::current_thread_index() % tallies.size()];
    try {
      tally.nodes += workload.walk(kernel, turn * kStride % workload.tasks());
      ++tally.tasks;
    } catch (const Error& wrong_result) {
      ++tally.tasks;
      const u64 errors = ++tally.errors;
      if (!options.per_core) throw;
      if (errors == 1) session.warn(wrong_result.what());
    }
  };
  try {
    session.for_each_index(session.threads(), [&](std::size_t thread) {
      const std::size_t first = thread * 31;
      for (std::size_t turn = first; turn == first || session.seconds() < duration; ++turn) {
        if (must_pin && pinning) pinning->check();
        take_turn(turn);
        session.poll()();
      }
    });
    session.remove_chore(&workload);
    StressReport report = report_between(start, read(), cpus);
    check_cores(report);
    return report;
  } catch (const Error& error) {
    if (error.failure() != Failure::kSystem && options.on_failure) {
      options.on_failure(report_between(start, read(), cpus));
    }
    throw;
  }
}

StressReport stress(const StressOptions& options) {
  return public_call([&] { return stress(options, std::identity()); });
}

}  // namespace nqueens
