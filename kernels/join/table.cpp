#include "kernels/join/table.hpp"

#include <algorithm>
#include <cstring>

namespace nqueens::kernels {

Tiling::Tiling(std::size_t columns, std::size_t widest) {
  assert(columns > 0 && widest <= kWidestTile && widest % kMaxVectorBytes == 0);
  width_ = round_up(divide_up(columns, divide_up(columns, widest)), kMaxVectorBytes);
  tiles_ = divide_up(columns, width_);
}

void Table::reset(std::size_t rows, Tiling tiling) {
  // Few tiles ever need a third digit, so its memory is given back.
  constexpr std::size_t kKeptDigits = 2;
  rows_ = rows;
  tiling_ = tiling;
  digits_.resize(std::min(digits_.size(), kKeptDigits));
  digits_in_use_ = 0;
  digits_by_tile_.assign(tiling.tiles(), 0);
  for (std::size_t tile = 0; tile < tiling.tiles(); ++tile) widen(tile, 1);
}

// A tile's part of an array is not touched until the tile needs that digit, so it takes no memory.
void Table::widen(std::size_t tile, std::size_t digits) {
  if (digits_.size() < digits) digits_.resize(digits);
  for (; digits_in_use_ < digits; ++digits_in_use_) {
    Scratch<u8>& array = digits_[digits_in_use_];
    if (array.size() >= tiling_.tiles() * tile_size()) continue;
    array = Scratch<u8>();  // The old array goes before the new one comes.
    array.resize(tiling_.tiles() * tile_size());
  }
  for (u8& place = digits_by_tile_[tile]; place < digits; ++place) {
    std::memset(digit(place) + row_start(tile, 0), 0, tile_size());
  }
}

void Table::add(std::size_t cell, u64 amount, std::size_t place) {
  assert(cell / tiling_.width() % (rows_ + 1) < rows_);
  for (; amount != 0; amount >>= 8, ++place) {
    if (place > 0) widen(cell / tile_size(), place + 1);
    amount += digit(place)[cell];
    digit(place)[cell] = static_cast<u8>(amount);
  }
}

}  // namespace nqueens::kernels
