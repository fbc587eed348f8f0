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
  rows_ = rows;
  tiling_ = tiling;
  digits_in_use_ = 0;
  digits_by_tile_.assign(tiling.tiles(), 1);
  widen(0, 1);
}

void Table::widen(std::size_t tile, std::size_t digits) {
  digits_by_tile_[tile] = std::max(digits_by_tile_[tile], static_cast<u8>(digits));
  if (digits_.size() < digits) digits_.resize(digits);
  const std::size_t size = tiling_.tiles() * (rows_ + 1) * tiling_.width();
  for (; digits_in_use_ < digits; ++digits_in_use_) {
    Scratch<u8>& zeros = digits_[digits_in_use_];
    if (zeros.size() < size) {
      zeros = Scratch<u8>();  // The old array goes before the new one comes.
      zeros.resize(size);
    }
    std::memset(zeros.data(), 0, size);
  }
}

void Table::add(std::size_t cell, u64 amount, std::size_t place) {
  assert(cell / tiling_.width() % (rows_ + 1) < rows_);
  for (; amount != 0; amount >>= 8, ++place) {
    if (place > 0) widen(cell / ((rows_ + 1) * tiling_.width()), place + 1);
    amount += digit(place)[cell];
    digit(place)[cell] = static_cast<u8>(amount);
  }
}

}  // namespace nqueens::kernels
