// Times batches of the split method, and prints each time beside how often the model of cost
// expects each chore in it. scripts/refit fits the model to this table, which is CSV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/run/session.hpp"

namespace nqueens::split {
namespace {

/// The least of a few runs. The first also encodes the probes, as an earlier batch would have.
double time_batch(Counter& counter, const Batch& batch) {
  double least = 0;
  for (int run = 0; run < 3; ++run) {
    const Stopwatch clock;
    counter.count(batch);
    least = run == 0 ? clock.seconds() : std::min(least, clock.seconds());
  }
  return least;
}

/// Both joins are timed wherever neither is far behind, since the model must choose between them.
void time_batches(int n, u64 batches) {
  const RowBoard board(n);
  const auto plan = second_plan(board);
  const Interleaving leap(plan->facts().tasks);
  const Poll no_poll = [] {};
  for (u64 i = 0; i < std::min(batches, plan->facts().tasks); ++i) {
    const Batch batch = plan->batch_of(leap(i));
    const double usual = LayerTactics(board, *batch.layer, {}).work(batch).seconds();
    for (const bool is_sparse : {false, true}) {
      const Limits limits{.is_sparse = {std::nullopt, is_sparse}};
      const Work work = LayerTactics(board, *batch.layer, limits).work(batch);
      if (batch.members.empty() || work.seconds() > 3 * usual) continue;
      Counter counter(board, kernels_named("").joins, no_poll, limits);
      fmt::print("{},{}\n", time_batch(counter, batch), fmt::join(work.times, ","));
    }
  }
}

}  // namespace
}  // namespace nqueens::split

int main(int argc, char** argv) try {
  using namespace nqueens::split;
  if (argc != 3) throw std::invalid_argument("usage: nqueens_chores SMALLEST_N LARGEST_N");
  fmt::print("seconds,{}\n", fmt::join(kChoreNames, ","));
  for (int n = std::max(std::stoi(argv[1]), 0); n <= std::min(std::stoi(argv[2]), 32); ++n) {
    time_batches(n, 100 >> std::clamp(n - 20, 0, 4));
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
