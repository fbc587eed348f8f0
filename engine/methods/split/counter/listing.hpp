// Lists a quarter's placements a row at a time, in a separate list for each set of columns.
//
// The placements on a set of columns are those on the set less one column, wherever a queen on that
// column of the new row fits. So each list is a few vector filters of shorter ones, and nothing is
// ever sorted. The lists of the first four rows would be too short for that to pay, so they are
// made at once, by trying all 24 ways.
#pragma once

#include <array>
#include <vector>

#include "engine/methods/split/counter/quarter.hpp"

namespace nqueens::split {

class Listing {
 public:
  Listing(const kernels::Joins& joins, const Poll& poll) : joins_(joins), poll_(poll) {}

  /// Lists the placements on each of these sets. Returns false, with nothing listed, if they or the
  /// placements of the first few rows would take over `most` places.
  bool list(const Quarter& quarter, std::span<const u16> sets, std::size_t most);

  /// The lists one after another, in the order of their sets. Each is filled up to whole granules.
  [[nodiscard]] std::span<u64> masks() { return {masks_.data(), size_}; }

  /// How many placements one of the sets has.
  [[nodiscard]] std::size_t count(u32 set) const { return by_set_[set].size; }

 private:
  void find_subsets(std::span<const u16> sets, int size, int least_size);
  bool list_up_to(const Quarter& quarter, int rows, std::size_t most);

  const kernels::Joins& joins_;
  const Poll& poll_;

  /// By their size, the sets that lie within one of those wanted.
  std::array<std::vector<u16>, kMaxHalfWidth + 1> subsets_;
  std::vector<u8> is_found_;  ///< By set. All 0 between calls.

  Scratch<u64> masks_;
  Scratch<u64> shorter_;  ///< The lists of one row fewer.
  std::size_t size_ = 0;
  std::vector<kernels::Range> by_set_;  ///< Sets of two sizes are in use at once, and never clash.
  std::size_t listed_since_poll_ = 0;
};

}  // namespace nqueens::split
