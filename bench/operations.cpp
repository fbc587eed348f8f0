// Times some batches of each layer of the split method, and prints their time beside how often the
// model of cost expects each operation in them. scripts/refit fits the model to this CSV table.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/run/session.hpp"

namespace nqueens::split {
namespace {

constexpr std::array<std::string_view, kOperations> kOperationNames{
    "kTalliedProbes",    "kWeighedProbes",  "kBlocks",
    "kNarrowedGranules", "kListedGranules", "kSprouts",
    "kVisitedMatches",   "kCells",          "kJoins"};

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

void print_row(std::span<const Batch> batches, const Tactics& tactics) {
  const Poll no_poll = [] {};
  Counter counter(kernels_named("").joins, no_poll);
  Work work;
  double seconds = 0;
  for (const Batch& batch : batches) {
    seconds += time_batch(counter, batch, tactics);
    work.add(tactics.work(batch), 1);
  }
  fmt::print("{},{}\n", seconds, fmt::join(work.times, ","));
}

/// A row has many batches, so that the fit follows the differences between layers and between kinds
/// of join. Each kind is timed wherever it is not far behind, since the model must choose.
void time_layers(int n) {
  constexpr std::size_t kBatches = 24;
  const auto plan = second_plan(RowBoard(n));
  const Interleaving leap(plan->facts().tasks);
  std::map<int, std::vector<Batch>> by_layer;
  for (u64 i = 0; i < std::min<u64>(plan->facts().tasks, 20 * kBatches); ++i) {
    const Batch batch = plan->batch_of(leap(i));
    std::vector<Batch>& batches = by_layer[batch.layer->dark_odd_rows];
    if (batches.size() < kBatches && !batch.members.empty()) batches.push_back(batch);
  }
  for (const auto& [layer, batches] : by_layer) {
    if (batches.size() < kBatches / 2) continue;
    const Batch& first = batches.front();
    const double usual = plan->tactics_of(first).work(first).seconds();
    for (const JoinKind* kind : kJoinKinds) {
      const Tactics tactics(plan->board(), *first.layer, {.kinds = {nullptr, kind}});
      if (tactics.work(first).seconds() < 3 * usual) print_row(batches, tactics);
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
    time_layers(n);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
