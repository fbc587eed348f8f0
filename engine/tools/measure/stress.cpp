// Keeps every thread busy, and checks each task. A thread counts large tasks of `split`, and breaks
// off for half of its time to walk the workload, which gives its speed. Threads are pinned where
// the system allows, so that every core is loaded and a fault names its own.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/system/setting.hpp"
#include "engine/tools/measure/large_tasks.hpp"
#include "engine/tools/measure/loads.hpp"
#include "engine/tools/measure/peers.hpp"
#include "engine/tools/measure/pinning.hpp"
#include "engine/tools/measure/samples.hpp"
#include "kernels/cycles.hpp"

namespace nqueens {
namespace {

/// What one thread has done. The threads are numbered as `Pinning` numbers them.
template <class Number>
struct alignas(64) Tally {
  Number nodes{};
  Number tasks{};
  Number errors{};
  Number split_tasks{};
  Number walking_nanoseconds{};
  Number megahertz{};  ///< After its latest walk.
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
      sum.nodes_per_second += 1e9 * static_cast<double>(after.nodes - before.nodes) /
                              static_cast<double>(std::max<u64>(
                                  after.walking_nanoseconds - before.walking_nanoseconds, 1));
    };
    add_to(report);
    report.split_tasks += after.split_tasks - before.split_tasks;
    if (cpus.empty()) continue;
    add_to(report.cores[thread % cpus.size()]);
    ++loads[thread % cpus.size()];
  }
  judge_among_peers(report.cores, loads);
  std::ranges::sort(report.cores, {}, &StressCore::cpu);
  return report;
}

std::optional<double> gigahertz_in(const Reading& reading) {
  std::vector<double> speeds;
  for (const Tally<u64>& tally : reading.threads) {
    if (tally.megahertz != 0) speeds.push_back(static_cast<double>(tally.megahertz) / 1000);
  }
  return speeds.empty() ? std::nullopt : std::optional(median(speeds));
}

/// One thread's part of the test.
class Stoker {
 public:
  Stoker(const Workload& workload, Tally<std::atomic<u64>>& tally, Session& session, bool goes_on)
      : workload_(workload), tally_(tally), session_(session), goes_on_(goes_on) {}

  /// Works until `is_over`, which it asks after every walk.
  void run(LargeTasks& tasks, std::size_t number, const std::function<bool()>& is_over) {
    const Stopwatch clock;
    std::size_t walks = 31 * number;
    double walking = 0;
    const Poll poll = [&] {
      while (2 * walking <= clock.seconds()) {
        walking += walk(walks++);
        session_.poll()();
        if (is_over()) throw TimeIsUp();
      }
    };
    LargeTasks::Hand hand(tasks, poll);
    try {
      for (std::size_t turn = number;; ++turn) {
        poll();
        const std::optional<std::string> fault = hand.count(turn);
        ++tally_.split_tasks;
        ++tally_.tasks;
        if (fault) report(Error(Failure::kCheckFailed, *fault));
      }
    } catch (const TimeIsUp&) {  // NOLINT(bugprone-empty-catch): the task under way is dropped.
    }
  }

 private:
  struct TimeIsUp {};

  /// Returns its seconds. The vector kernel draws the most power, and one scalar task in eight
  /// checks the other units.
  double walk(std::size_t turn) {
    constexpr std::size_t kStride = 25;  // It shares no factor with the number of tasks.
    const auto kernel = turn % 8 == 7 ? Workload::kScalar : Workload::kVector;
    const Stopwatch clock;
    ++tally_.tasks;
    try {
      tally_.nodes += workload_.walk(kernel, turn * kStride % workload_.tasks());
    } catch (const Error& wrong_result) {
      report(wrong_result);
    }
    const double seconds = clock.seconds();
    tally_.walking_nanoseconds += std::llround(1e9 * seconds);
    if (turn % 8 == 0) tally_.megahertz = std::llround(1000 * kernels::gigahertz());
    return seconds;
  }

  void report(const Error& wrong_result) {
    const u64 errors = ++tally_.errors;
    if (!goes_on_) throw wrong_result;
    if (errors == 1) session_.warn(wrong_result.what());
  }

  const Workload& workload_;
  Tally<std::atomic<u64>>& tally_;
  Session& session_;
  bool goes_on_;  ///< After a wrong result.
};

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
  const double duration = options.run.timeout_seconds.value_or(HUGE_VAL);
  if (!(duration >= 0)) refuse("the timeout must not be negative");
  const Topology topology;
  RunOptions run = options.run;
  run.timeout_seconds.reset();
  // A quota would otherwise leave some CPUs untested.
  if (options.per_core && run.threads == 0) {
    run.threads = std::min(kMaxThreads, static_cast<int>(topology.cpus().size()));
  }
  Session session(run, options.memory_bytes);
  const bool must_pin = options.pin || options.per_core;
  std::optional<Pinning> pinning;
  if (must_pin ||
      (topology.can_bind() && std::cmp_equal(session.threads(), topology.cpus().size()))) {
    pinning.emplace(session, topology);
  }
  LargeTasks large_tasks(session);
  const Workload workload(session, tamper);

  const auto cpus = options.per_core ? topology.cpus() : std::span<const Cpu>();
  std::vector<Tally<std::atomic<u64>>> tallies(session.threads());
  const auto read = [&] {
    Reading now{session.seconds()};
    for (const auto& tally : tallies) {
      now.threads.push_back({tally.nodes, tally.tasks, tally.errors, tally.split_tasks,
                             tally.walking_nanoseconds, tally.megahertz});
    }
    return now;
  };
  const Reading start = read();
  Reading last = start;
  constexpr double kEndlessPeriod = 2;
  const double period = std::isinf(duration)
                            ? kEndlessPeriod
                            : std::clamp(std::round(duration / 30), duration < 2 ? 0.25 : 1, 60.0);
  session.add_chore(&workload, period, [&] {
    const Reading before = std::exchange(last, read());
    const StressReport part = report_between(before, last, cpus);
    if (options.on_interval) {
      options.on_interval(
          {part.seconds, part.nodes_per_second, part.cores, gigahertz_in(last), cpu_celsius()});
    }
  });
  const auto is_over = [&] {
    if (must_pin && pinning) pinning->check();
    return session.seconds() >= duration;
  };
  try {
    session.for_each_index(session.threads(), [&](std::size_t number) {
      auto& tally = tallies[tbb::this_task_arena::current_thread_index() % tallies.size()];
      Stoker(workload, tally, session, options.per_core).run(large_tasks, number, is_over);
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
  } catch (...) {
    // A callback's exception must not hide the wrong results that were found before it.
    const StressReport so_far = report_between(start, read(), cpus);
    if (so_far.errors > 0 && options.on_failure) options.on_failure(so_far);
    throw;
  }
}

StressReport stress(const StressOptions& options) {
  return public_call([&] { return stress(options, std::identity()); });
}

}  // namespace nqueens
