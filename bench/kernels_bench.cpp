// Each kernel on each instruction set that this CPU runs. The joins are timed on real tasks of the
// split method, since their speed depends on the data.
#include <benchmark/benchmark.h>

#include <numeric>
#include <string>

#include "engine/methods/split/split_plan.hpp"
#include "kernels/workload/backtrack.hpp"

namespace nqueens {
namespace {

constexpr int kSize = 13;

void frontier_count(benchmark::State& state, const kernels::Kernels* kernels) {
  const kernels::OpenRows rows = RowBoard(kSize).open_rows();
  Scratch<u32> scratch;
  u64 solutions = 0;
  for ([[maybe_unused]] auto turn : state) solutions += kernels->count(rows, scratch, [] {});
  state.SetItemsProcessed(static_cast<std::int64_t>(solutions));
}

void frontier_list(benchmark::State& state, const kernels::Kernels* kernels) {
  const kernels::OpenRows rows = RowBoard(kernels::kMaxListedRows).open_rows();
  Scratch<u32> scratch;
  std::vector<u64> solutions;
  for ([[maybe_unused]] auto turn : state) {
    solutions.clear();
    kernels->list(rows, scratch, [] {}, solutions);
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(solutions));
}

void plain_walk(benchmark::State& state, const kernels::Kernels* kernels) {
  Scratch<u32> scratch;
  u64 nodes = 0;
  for ([[maybe_unused]] auto turn : state) {
    const kernels::NodesByDepth by_depth = kernels->walk(kSize, {}, scratch, [] {});
    nodes = std::reduce(by_depth.begin(), by_depth.end(), nodes);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(nodes));
}

void plain_backtrack(benchmark::State& state) {
  u64 nodes = 0;
  for ([[maybe_unused]] auto turn : state) nodes += kernels::backtrack(kSize, {}).nodes;
  state.SetItemsProcessed(static_cast<std::int64_t>(nodes));
}
BENCHMARK(plain_backtrack)->Unit(benchmark::kMillisecond);

void split_tasks(benchmark::State& state, const kernels::Kernels* kernels) {
  constexpr u64 kTasks = 4;
  const auto plan = split::second_plan(RowBoard(20));
  const Poll no_poll = [] {};
  const auto worker = plan->worker(*kernels, no_poll);
  const u64 first = plan->facts().tasks / 3;
  const auto run_tasks = [&] {
    for (u64 task = first; task < first + kTasks; ++task) {
      benchmark::DoNotOptimize(worker->run(task));
    }
  };
  run_tasks();
  for ([[maybe_unused]] auto turn : state) run_tasks();
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(kTasks));
}

[[maybe_unused]] const bool kAreRegistered = [] {
  for (const auto& [name, run] :
       {std::pair("frontier_count", &frontier_count), std::pair("frontier_list", &frontier_list),
        std::pair("plain_walk", &plain_walk), std::pair("split_tasks", &split_tasks)}) {
    for (const kernels::Kernels& kernels : kernels::supported()) {
      const std::string full_name = std::string(name) + "/" + std::string(kernels.isa);
      benchmark::RegisterBenchmark(full_name.c_str(), run, &kernels)->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace nqueens
