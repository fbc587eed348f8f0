// Keeps every thread on the workload, and checks each task. Threads are pinned where the system
// allows, so that every core is loaded and a fault names its own.
#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/fail.hpp"
#include "engine/core/system/cpus.hpp"
#include "engine/extras/measure/loads.hpp"
#include "engine/extras/measure/pinning.hpp"

namespace nqueens {

StressReport stress(const StressOptions& options, const Tamper& tamper) {
  if (!options.run.timeout_seconds) {
    refuse("a stress test needs a timeout, to say how long it runs");
  }
  const double duration = *options.run.timeout_seconds;
  if (!(duration >= 0)) refuse("the timeout must not be negative");
  RunOptions run = options.run;
  run.timeout_seconds.reset();
  Session session(run);
  const Topology topology;
  std::optional<Pinning> pinning;
  if (std::cmp_equal(session.threads(), topology.cpus().size())) pinning.emplace(session, topology);
  Workload workload;
  const Workload::Walk walk = tamper(workload.walk_with(session.kernels()));
  workload.calibrate(walk, session);

  const double start = session.seconds();
  std::atomic<u64> nodes = 0;
  std::atomic<u64> tasks = 0;
  double last_time = start;
  u64 last_nodes = 0;
  const double period = std::clamp(std::round(duration / 30), duration < 2 ? 0.25 : 1, 60.0);
  session.add_chore(&workload, period, [&] {
    const double now = session.seconds();
    const u64 total = nodes;
    const double rate = static_cast<double>(total - std::exchange(last_nodes, total)) /
                        (now - std::exchange(last_time, now));
    if (options.on_interval) options.on_interval({now, rate});
  });
  session.for_each_index(session.threads(), [&](std::size_t thread) {
    // The vector kernel draws the most power. One scalar task in eight checks the other units.
    for (std::size_t turn = thread * 31; turn == thread * 31 || session.seconds() < duration;
         ++turn) {
      constexpr std::size_t kStride = 25;  // It shares no factor with the number of tasks.
      const auto kernel = turn % 8 == 7 ? Workload::kScalar : Workload::kVector;
      nodes += workload.checked(walk, kernel, turn * kStride % workload.tasks());
      ++tasks;
      session.poll()();
    }
  });
  session.remove_chore(&workload);
  const double seconds = session.seconds();
  return {seconds, session.threads(), tasks, static_cast<double>(nodes) / (seconds - start)};
}

StressReport stress(const StressOptions& options) { return stress(options, std::identity()); }

}  // namespace nqueens
