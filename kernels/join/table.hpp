// A table holds one colour's count for each cell. Its rows stand for the column sets of the probes,
// and its columns for those of the targets.
//
// Most counts fit a byte, and the joins work on a vector of bytes at once. So a count is written in
// base 256, with an array for each digit, and an array is added when the first count needs it. No
// count can therefore wrap, however large it grows.
#pragma once

#include <cassert>
#include <vector>

#include "kernels/bits.hpp"

namespace nqueens::kernels {

inline constexpr std::size_t kMaxVectorBytes = 64;

/// The place of a column set in its layer's list. It chooses a row of a table.
enum class Rank : u16 {};

/// The place of a column set among those whose targets are listed. It chooses a column of a table.
enum class Slot : u16 {};

constexpr std::size_t index_of(Rank rank) { return static_cast<std::size_t>(rank); }
constexpr std::size_t index_of(Slot slot) { return static_cast<std::size_t>(slot); }

/// Greater than the rank of any set: a layer has at most 16 choose 8 of them.
inline constexpr Rank kNoRank{0xffff};

/// The most columns of a table that a join works on at a time.
inline constexpr std::size_t kWidestTile = 256;

/// Cuts a table's columns into tiles of one width, which is whole vectors. A table is stored tile
/// by tile, so that the part in use is compact.
class Tiling {
 public:
  Tiling() = default;
  Tiling(std::size_t columns, std::size_t widest);

  [[nodiscard]] std::size_t tiles() const { return tiles_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t tile_of(Slot column) const { return index_of(column) / width_; }

 private:
  std::size_t tiles_ = 0;
  std::size_t width_ = kMaxVectorBytes;
};

class Table {
 public:
  /// Gives the table this size, and makes every count 0.
  void reset(std::size_t rows, Tiling tiling);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }

  /// The cell in a row's first column of a tile. Rows are a tile's width apart. A tile ends with a
  /// spare row of zeros, so a vector may be read from any cell.
  [[nodiscard]] std::size_t row_start(std::size_t tile, std::size_t row) const {
    assert(tile < tiling_.tiles() && row <= rows_);
    return (tile * (rows_ + 1) + row) * tiling_.width();
  }

  [[nodiscard]] std::size_t cell(Rank row, Slot column) const {
    return row_start(tiling_.tile_of(column), index_of(row)) + index_of(column) % tiling_.width();
  }

  /// The most digits that any tile has.
  [[nodiscard]] std::size_t digits() const { return digits_in_use_; }

  /// How many digits a tile has, which is at least one.
  [[nodiscard]] std::size_t digits_in(std::size_t tile) const { return digits_by_tile_[tile]; }

  /// One digit of every cell, in the tiles that have it. Digit 0 is the lowest.
  [[nodiscard]] u8* digit(std::size_t place) { return digits_[place].data(); }
  [[nodiscard]] const u8* digit(std::size_t place) const { return digits_[place].data(); }

  [[nodiscard]] u64 at(std::size_t cell) const {
    u64 count = 0;
    for (std::size_t place = digits_in(cell / tile_size()); place-- > 0;) {
      count = count << 8 | digit(place)[cell];
    }
    return count;
  }

  /// Asks for some rows of a tile in the second level of the cache.
  void prefetch(std::size_t tile, std::size_t first_row, std::size_t end_row) const {
    const std::size_t first = row_start(tile, first_row);
    for (std::size_t place = 0; place < digits_in(tile); ++place) {
      nqueens::prefetch(std::span(digit(place) + first, (end_row - first_row) * tiling_.width()));
    }
  }

  /// Adds `amount` times 256 to the power of `place`, and carries.
  void add(std::size_t cell, u64 amount, std::size_t place = 0);

  /// Makes sure that this many digits are in use in a tile.
  void widen(std::size_t tile, std::size_t digits);

 private:
  [[nodiscard]] std::size_t tile_size() const { return (rows_ + 1) * tiling_.width(); }

  std::size_t rows_ = 0;
  Tiling tiling_;
  std::size_t digits_in_use_ = 0;
  std::vector<u8> digits_by_tile_;
  std::vector<Scratch<u8>> digits_;
};

}  // namespace nqueens::kernels
