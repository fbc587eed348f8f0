// The benchmark and the soak test, with a place for tests to put faults in.
#pragma once

#include "engine/tools/measure/workload.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {

/// Gets the true walk, and returns the one to use.
using Tamper = std::function<Workload::Walk(Workload::Walk)>;

BenchReport bench(const BenchOptions& options, const Tamper& tamper);
WorkReport time_work(const WorkOptions& options, const Tamper& tamper);
StressReport stress(const StressOptions& options, const Tamper& tamper);

}  // namespace nqueens
