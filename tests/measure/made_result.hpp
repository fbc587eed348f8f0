// Benchmark results with speeds of a test's choosing.
#pragma once

#include "engine/tools/measure/samples.hpp"
#include "nqueens/measure.hpp"

namespace nqueens::testing {

/// A result from real hardware, with a round of one second for each of the `paces`. At a pace of 1,
/// a thread does 100 million nodes a second on the scalar kernel and 900 on the vector kernel.
inline BenchReport made_result(const std::vector<double>& paces, int most_threads = 4) {
  BenchReport report{.workload = "plain-14/1",
                     .signature = 27'358'553,
                     .isa = "avx2",
                     .setting = {.is_virtual = false}};
  report.machine.cpu = "Made";
  report.machine.compiler = "GCC";
  for (const auto& [kernel, speed] : {std::pair{"scalar", 100e6}, std::pair{"vector", 900e6}}) {
    for (const int threads : {1, most_threads}) {
      BenchRun run{.kernel = kernel, .threads = threads};
      for (const double pace : paces) run.samples.push_back(pace * speed * threads);
      run.nodes_per_second = median(run.samples);
      report.runs.push_back(run);
    }
  }
  while (report.round_ends.size() < paces.size()) {
    report.round_ends.push_back(static_cast<double>(report.round_ends.size() + 1));
  }
  return report;
}

inline BenchReport steady_result(double pace) { return made_result(std::vector(15, pace)); }

}  // namespace nqueens::testing
