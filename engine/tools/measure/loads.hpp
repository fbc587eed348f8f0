// The benchmark and the soak test, with a place for tests to put faults in.
#pragma once

#include "engine/tools/measure/workload.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {

BenchReport bench(const BenchOptions& options, const Workload::Tamper& tamper);
WorkReport time_work(const WorkOptions& options, const Workload::Tamper& tamper);
StressReport stress(const StressOptions& options, const Workload::Tamper& tamper);

}  // namespace nqueens
