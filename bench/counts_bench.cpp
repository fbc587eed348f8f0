// Planning, and whole calls by the number of threads.
#include <benchmark/benchmark.h>

#include "engine/methods/split/split_plan.hpp"
#include "engine/methods/tree/frozen/tree_plan.hpp"
#include "nqueens/nqueens.hpp"

namespace nqueens {
namespace {

void planning(benchmark::State& state, CountMethod method) {
  const RowBoard board(static_cast<int>(state.range(0)));
  for ([[maybe_unused]] auto turn : state) {
    benchmark::DoNotOptimize(method == CountMethod::kTree ? tree_plan(board)
                                                          : split::second_plan(board));
  }
}

constexpr auto kSizes = [](auto* suite) {
  for (const int n : {18, 19, 24, 28, 32}) suite->Arg(n);
  suite->Unit(benchmark::kMillisecond);
};
BENCHMARK_CAPTURE(planning, tree, CountMethod::kTree)->Apply(kSizes);
BENCHMARK_CAPTURE(planning, split, CountMethod::kSplit)->Apply(kSizes);

void whole_count(benchmark::State& state, CountMethod method, int n, bool unique) {
  const CountOptions options{
      .run = {.threads = static_cast<int>(state.range(0))}, .method = method, .unique = unique};
  for ([[maybe_unused]] auto turn : state) benchmark::DoNotOptimize(count({n}, options));
}

constexpr auto kThreadCounts = [](auto* suite) {
  const int most = this_machine().threads;
  for (int threads = 1; threads < most; threads *= 2) suite->Arg(threads);
  suite->Arg(most)->ArgName("threads")->UseRealTime()->Unit(benchmark::kMillisecond);
};
BENCHMARK_CAPTURE(whole_count, tree_17, CountMethod::kTree, 17, false)->Apply(kThreadCounts);
BENCHMARK_CAPTURE(whole_count, split_18, CountMethod::kSplit, 18, false)->Apply(kThreadCounts);
BENCHMARK_CAPTURE(whole_count, unique_18, CountMethod::kSplit, 18, true)->Apply(kThreadCounts);
BENCHMARK_CAPTURE(whole_count, split_19, CountMethod::kSplit, 19, false)->Apply(kThreadCounts);

void repair_queens(benchmark::State& state) {
  SolveOptions options{.method = SolveMethod::kRepair};
  std::uint64_t steps = 0;
  for ([[maybe_unused]] auto turn : state) {
    steps += solve({static_cast<int>(state.range(0))}, options).steps;
    ++options.seed;
  }
  state.counters["steps"] =
      benchmark::Counter(static_cast<double>(steps), benchmark::Counter::kAvgIterations);
}
BENCHMARK(repair_queens)->Arg(1'000'000)->Iterations(20)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace nqueens
