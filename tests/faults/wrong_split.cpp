// The faults of method `split` in `nqueens-faulty`. The environment variable FAULT picks one. Each
// keeps every sum a multiple of what it was a multiple of, so that no division gives it away.
#include <cstdlib>

#include "engine/methods/split/counter/counter.hpp"
#include "kernels/kernels.hpp"

namespace nqueens {
namespace {

bool is_planted(std::string_view fault) {
  const char* name = std::getenv("FAULT");
  return name != nullptr && name == fault;
}

}  // namespace

using KernelSets = std::span<const kernels::Kernels>;
KernelSets true_kernels() __asm__("__real_" NQUEENS_SUPPORTED);
KernelSets wrong_kernels() __asm__("__wrap_" NQUEENS_SUPPORTED);

std::vector<Count> true_count(split::Counter* counter, const split::Batch& batch,
                              const split::Tactics& tactics) __asm__("__real_" NQUEENS_COUNT_BATCH);
std::vector<Count> wrong_count(
    split::Counter* counter, const split::Batch& batch,
    const split::Tactics& tactics) __asm__("__wrap_" NQUEENS_COUNT_BATCH);

/// "matches": the fastest instruction set loses about a tenth of the matches that it weighs.
KernelSets wrong_kernels() {
  static const std::vector<kernels::Kernels> sets = [] {
    std::vector<kernels::Kernels> all(true_kernels().begin(), true_kernels().end());
    if (!is_planted("matches")) return all;
    all.front().joins.weigh = [](std::span<const kernels::Block> blocks, const u64* planes,
                                 const kernels::Runs& runs, kernels::Rank end,
                                 const kernels::Worth& worth, std::size_t place) {
      const u64 sum = true_kernels().front().joins.weigh(blocks, planes, runs, end, worth, place);
      return sum - sum / 360 * 36;
    };
    return all;
  }();
  return sets;
}

/// "weight": the sets of rows that have the first odd row weigh four times as much as they should.
std::vector<Count> wrong_count(split::Counter* counter, const split::Batch& batch,
                               const split::Tactics& tactics) {
  split::Batch changed = batch;
  for (split::Batch::Member& member : changed.members) {
    if (is_planted("weight") && has_bit(member.rows.lines, 0)) member.weight *= 4;
  }
  return true_count(counter, changed, tactics);
}

}  // namespace nqueens
