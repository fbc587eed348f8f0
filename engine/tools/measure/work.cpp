// Times a fixed number of workloads, for harnesses that want seconds and do their own statistics.
#include "engine/base/fail.hpp"
#include "engine/tools/measure/loads.hpp"
#include "engine/tools/measure/pinning.hpp"

namespace nqueens {

WorkReport time_work(const WorkOptions& options, const Workload::Tamper& tamper) {
  if (options.workloads < 1 || options.workloads > kMaxWorkloads) {
    refuse("the number of workloads must be 1 to {}, not {}", kMaxWorkloads, options.workloads);
  }
  std::vector<Workload::Kernel> chosen;
  for (const Workload::Kernel kernel : Workload::kKernels) {
    if (options.kernel.empty() || options.kernel == to_string(kernel)) chosen.push_back(kernel);
  }
  if (chosen.empty()) refuse("the kernel must be scalar or vector, not '{}'", options.kernel);
  Session session(options.run);
  std::optional<Topology> topology;
  std::optional<Pinning> pinning;
  if (options.pin) pinning.emplace(session, topology.emplace());
  const Workload workload(session, tamper);

  session.begin_stage(static_cast<double>(options.workloads));
  const Stopwatch clock;
  session.for_each_index(options.workloads * workload.tasks(), [&](std::size_t index) {
    session.poll()();
    if (pinning) pinning->check();
    const std::size_t task = index % workload.tasks();
    for (const auto kernel : chosen) workload.walk(kernel, task);
    if (task == 0) session.advance(1);
  });
  return {std::string(Workload::kName), clock.seconds(), session.threads(),
          std::string(session.kernels().isa)};
}

WorkReport time_work(const WorkOptions& options) {
  return public_call([&] { return time_work(options, std::identity()); });
}

}  // namespace nqueens
