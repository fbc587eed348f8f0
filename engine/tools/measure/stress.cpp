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

/// What each thread has done. The threads are numbered as `Pinning` numbers them.
class Logbook {
 public:
  struct Entry {
    u64 nodes = 0;
    u64 tasks = 0;
    u64 errors = 0;
  };

  struct Reading {
    double seconds;
    std::vector<Entry> entries;
  };

  /// Reports tell the `cpus` apart, of which there may be none.
  Logbook(int threads, std::span<const Cpu> cpus)
      : pages_(threads), cpus_(cpus.first(std::min(cpus.size(), pages_.size()))) {}

  /// Returns the calling thread's errors so far.
  u64 record(u64 nodes, bool is_wrong) {
    Page& page = pages_[tbb::this_task_arena::current_thread_index() % pages_.size()];
    page.nodes += nodes;
    ++page.tasks;
    return is_wrong ? ++page.errors : page.errors.load();
  }

  [[nodiscard]] Reading read(double seconds) const {
    Reading reading{seconds, {}};
    for (const Page& page : pages_) {
      reading.entries.push_back({page.nodes, page.tasks, page.errors});
    }
    return reading;
  }

  [[nodiscard]] StressReport between(const Reading& first, const Reading& last) const {
    StressReport report{.seconds = last.seconds, .threads = static_cast<int>(pages_.size())};
    for (const Cpu& cpu : cpus_) {
      report.cores.push_back({cpu.number, cpu.core, cpu.package, cpu.kind});
    }
    std::vector<int> threads(cpus_.size());
    for (std::size_t thread = 0; thread < pages_.size(); ++thread) {
      const Entry& before = first.entries[thread];
      const Entry& after = last.entries[thread];
      const auto add_to = [&](auto& sum) {
        sum.tasks += after.tasks - before.tasks;
        sum.errors += after.errors - before.errors;
        sum.nodes_per_second +=
            static_cast<double>(after.nodes - before.nodes) / (last.seconds - first.seconds);
      };
      add_to(report);
      if (cpus_.empty()) continue;
      add_to(report.cores[thread % cpus_.size()]);
      ++threads[thread % cpus_.size()];
    }
    judge_among_peers(report.cores, threads);
    std::ranges::sort(report.cores, {}, &StressCore::cpu);
    return report;
  }

 private:
  struct alignas(64) Page {
    std::atomic<u64> nodes;
    std::atomic<u64> tasks;
    std::atomic<u64> errors;
  };

  std::vector<Page> pages_;
  std::span<const Cpu> cpus_;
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

StressReport stress(const StressOptions& options, const Tamper& tamper) {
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
  Workload workload;
  const Workload::Walk walk = tamper(workload.walk_with(session.kernels()));
  workload.calibrate(walk, session);

  Logbook log(session.threads(), options.per_core ? topology.cpus() : std::span<const Cpu>());
  const Logbook::Reading start = log.read(session.seconds());
  Logbook::Reading last = start;
  const double period = std::clamp(std::round(duration / 30), duration < 2 ? 0.25 : 1, 60.0);
  session.add_chore(&workload, period, [&] {
    const Logbook::Reading before = std::exchange(last, log.read(session.seconds()));
    const StressReport part = log.between(before, last);
    if (options.on_interval) options.on_interval({part.seconds, part.nodes_per_second, part.cores});
  });
  const auto take_turn = [&](std::size_t turn) {
    // The vector kernel draws the most power. One scalar task in eight checks the other units.
    constexpr std::size_t kStride = 25;  // It shares no factor with the number of tasks.
    const auto kernel = turn % 8 == 7 ? Workload::kScalar : Workload::kVector;
    try {
      log.record(workload.checked(walk, kernel, turn * kStride % workload.tasks()), false);
    } catch (const Error& wrong_result) {
      const u64 errors = log.record(0, true);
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
    StressReport report = log.between(start, log.read(session.seconds()));
    check_cores(report);
    return report;
  } catch (const Error& error) {
    if (error.failure() != Failure::kSystem && options.on_failure) {
      options.on_failure(log.between(start, log.read(session.seconds())));
    }
    throw;
  }
}

StressReport stress(const StressOptions& options) {
  return public_call([&] { return stress(options, std::identity()); });
}

}  // namespace nqueens
