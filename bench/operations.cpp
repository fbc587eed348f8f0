// Times batches of the split method, and prints each time beside how often the model of cost
// expects each operation in it. scripts/refit fits the model to this table, which is CSV.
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

constexpr std::array<std::string_view, kOperations> kOperationNames{
    "kTalliedProbes", "kWeighedProbes",  "kBlocks", "kGranules",
    "kSprouts",       "kVisitedMatches", "kCells",  "kJoins"};

/// The least of a few runs. The first also encodes the probes, as an earlier batch would have.
double time_batch(Counter& counter, const Batch& batch, const Tactics& tactics) {
  double least = 0;
  for (int run = 0; run < 3; ++run) {
    const Stopwatch clock;
    counter.count(batch, tactics);
    least = run == 0 ? clock.seconds() : std::min(least, clock.seconds());
  }
  return least;
}

/// Each kind of join is timed wherever it is not far behind, since the model must choose between
/// them.
void time_batches(int n, u64 batches) {
  const RowBoard board(n);
  const auto plan = second_plan(board);
  const Interleaving leap(plan->facts().tasks);
  const Poll no_poll = [] {};
  for (u64 i = 0; i < std::min(batches, plan->facts().tasks); ++i) {
    const Batch batch = plan->batch_of(leap(i));
    const double usual = plan->tactics_of(batch).work(batch).seconds();
    for (const JoinKind* kind : kJoinKinds) {
      const Tactics tactics(board, *batch.layer, {.kinds = {nullptr, kind}});
      const Work work = tactics.work(batch);
      if (batch.members.empty() || work.seconds() > 3 * usual) continue;
      Counter counter(kernels_named("").joins, no_poll);
      fmt::print("{},{}\n", time_batch(counter, batch, tactics), fmt::join(work.times, ","));
    }
  }
}

}  // namespace
}  // namespace nqueens::split

int main(int argc, char** argv) try {
  using namespace nqueens::split;
  if (argc != 3) throw std::invalid_argument("usage: nqueens_operations SMALLEST_N LARGEST_N");
  fmt::print("seconds,{}\n", fmt::join(kOperationNames, ","));
  for (int n = std::max(std::stoi(argv[1]), 0); n <= std::min(std::stoi(argv[2]), 32); ++n) {
    time_batches(n, 100 >> std::clamp(n - 20, 0, 4));
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
