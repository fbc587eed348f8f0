// Takes the place of kernels/supported.cpp in `nqueens-faulty`, a program for the tests alone. The
// environment variable FAULT picks a fault. Those of `split` keep every sum's remainder by 36, so
// that no division gives them away.
#include <cstdlib>

#include "kernels/kernels.hpp"

namespace nqueens::kernels {
namespace {

const Kernels& sound() {
  static const Kernels fastest = detect().front();
  return fastest;
}

/// Misses every solution that has a piece on the first open square.
u64 count_too_few(const OpenRows& rows, Scratch<u32>& scratch, const Poll& poll) {
  OpenRows fewer = rows;
  fewer.allowed[0] &= fewer.allowed[0] - 1;
  return sound().count(fewer, scratch, poll);
}

/// Loses about a tenth of the matches.
u64 weigh_too_few(std::span<const Block> blocks, const u64* planes, const Runs& runs, Rank end,
                  const Worth& worth, std::size_t place) {
  const u64 sum = sound().joins.weigh(blocks, planes, runs, end, worth, place);
  return sum - sum / 360 * 36;
}

/// Gives some of the batches 37 times their weight. It is in the fold, so that it is the same
/// whichever kind of join a batch or its parts get.
bool fold_too_much(const Table& table, const Transposition& transposition, Table& sum) {
  bool has_added = false;
  for (int times = table.rows() % 2 == 1 ? 37 : 1; times > 0; --times) {
    has_added = sound().joins.add_transposed(table, transposition, sum);
  }
  return has_added;
}

std::vector<Kernels> with_fault(std::string_view fault) {
  std::vector<Kernels> sets = detect();
  if (fault == "matches") sets.front().joins.weigh = weigh_too_few;
  for (Kernels& set : sets) {
    if (fault == "square") set.count = count_too_few;
    if (fault == "weight") {
      set.joins = sound().joins;
      set.joins.add_transposed = fold_too_much;
    }
  }
  return sets;
}

}  // namespace

std::span<const Kernels> supported() {
  const char* fault = std::getenv("FAULT");
  static const std::vector<Kernels> sets = with_fault(fault == nullptr ? "" : fault);
  return sets;
}

}  // namespace nqueens::kernels
