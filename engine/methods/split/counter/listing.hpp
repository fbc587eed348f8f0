// Lists placements a row at a time, in a separate list for each set of columns.
//
// The placements on a set of columns are those on the set less one column, wherever a queen on that
// column of the new row fits. So each list is a few vector filters of shorter ones, and nothing is
// ever sorted.
#pragma once

#include <array>
#include <vector>

#include "engine/methods/split/counter/quarter.hpp"

namespace nqueens::split {

class Listing {
 public:
  Listing(const kernels::Joins& joins, const Poll& poll) : joins_(joins), poll_(poll) {}

  /// Only the placements that can grow to one of these sets will be listed. They have `size`
  /// columns each, out of `width`.
  void aim_at(std::span<const u16> sets, int size, int width);

  /// The lists will grow from these masks, as if they were placements on no columns.
  void start(std::span<const u64> masks);

  /// Lists the placements of `size` queens, from the latest lists of one fewer and a queen in
  /// `row`. Returns false, with the lists unfinished, if they would take over `most` places.
  bool add_row(int size, const QuarterRow& row, std::size_t most = ~std::size_t{0});

  /// The latest lists of this size, one after another, in the order of their sets. Each is filled
  /// up to whole granules.
  [[nodiscard]] std::span<u64> all(int size) { return {masks_[size].data(), sizes_[size]}; }

  /// The latest list on a set that was aimed at.
  [[nodiscard]] std::span<const u64> on(u32 set, int size) const {
    assert(std::popcount(set) == size);
    return {masks_[size].data() + by_set_[set].begin, by_set_[set].size};
  }

 private:
  const kernels::Joins& joins_;
  const Poll& poll_;

  // By the number of queens.
  std::array<std::vector<u16>, kMaxHalfWidth + 1> sets_;
  std::array<Scratch<u64>, kMaxHalfWidth + 1> masks_;
  std::array<std::size_t, kMaxHalfWidth + 1> sizes_{};

  std::vector<kernels::Range> by_set_;
  std::vector<u8> is_found_;  ///< By set. All 0 between calls.
  std::size_t listed_since_poll_ = 0;
};

}  // namespace nqueens::split
