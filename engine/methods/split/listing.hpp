// Lists a quarter's placements, sorted by the set of columns that they use.
//
// The placements of the first k rows on a set of columns are those of the first k - 1 rows on that
// set less one column, wherever a queen on that column fits. So each list is a few vector filters
// of shorter ones, and nothing is ever sorted.
#pragma once

#include <vector>

#include "engine/methods/split/quarter.hpp"

namespace nqueens::split {

class Listing {
 public:
  /// Whole granules of `placements()`, the last topped up with fillers.
  struct Range {
    u32 begin = 0;
    u32 end = 0;
  };

  /// A list holds at most about `chunk` placements, and at least a granule.
  Listing(const kernels::Joins& joins, const Poll& poll, std::size_t chunk, bool with_paths);

  /// Lists the placements on each of the `wanted` sets of columns, and calls `use`. If they are too
  /// many, it does so a chunk at a time. `use` is told whether it has them all.
  void for_each_chunk(const Quarter& quarter, std::span<const u32> wanted,
                      const std::function<void(bool is_whole)>& use);

  /// The last chunk, which stays until the next listing.
  [[nodiscard]] kernels::Placements placements() { return level_.view(); }
  [[nodiscard]] std::size_t size() const { return level_.size; }

  /// One for each wanted set.
  [[nodiscard]] std::span<const Range> ranges() const { return level_.ranges; }

 private:
  /// The placements of the first few rows.
  struct Level {
    Scratch<u64> masks;
    Scratch<u64> paths;
    std::size_t size = 0;
    std::vector<u32> sets;
    std::vector<Range> ranges;

    kernels::Placements view() { return {masks.data(), paths.empty() ? nullptr : paths.data()}; }
  };

  void list_chunks(const Quarter& quarter, int fixed_rows, std::span<const u32> wanted,
                   const std::function<void(bool)>& use);
  bool list(const Quarter& quarter, std::span<const u32> wanted);
  void start(std::span<const u32> sets);
  void find_next_sets(u32 open);
  bool add_row(const Quarter::Row& row, int depth);
  void make_room(Level& level, std::size_t size) const;

  const kernels::Joins& joins_;
  const Poll& poll_;
  std::size_t chunk_;
  bool with_paths_;
  Level level_;
  Level next_;
  std::vector<Range> by_set_;  ///< Empty, but for the sets of `level_` while a row is added.
  std::vector<u8> is_found_;   ///< By set. All 0 between calls.
};

}  // namespace nqueens::split
