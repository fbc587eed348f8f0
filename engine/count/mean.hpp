// Independent estimates of one total, and how far their mean can be trusted.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/bits.hpp"

namespace nqueens {

class Mean {
 public:
  void add(long double value) { add({1, value, value * value}); }
  void add(const Mean& other) {
    size_ += other.size_;
    sum_ += other.sum_;
    squares_ += other.squares_;
  }

  /// As if every value had been multiplied.
  void scale(long double factor) {
    sum_ *= factor;
    squares_ *= factor * factor;
  }

  Mean() = default;

  [[nodiscard]] u64 size() const { return size_; }
  [[nodiscard]] long double mean() const { return size_ == 0 ? 0 : sum_ / size_; }

  /// How many equal values would be as good. It is small if a few make up most of the sum.
  [[nodiscard]] double effective_size() const {
    return squares_ == 0 ? 0 : static_cast<double>(sum_ / squares_ * sum_);
  }

  /// The standard error of the mean, from the spread of the values. It needs two of them.
  [[nodiscard]] long double error() const {
    if (size_ < 2) return std::abs(mean());
    return std::sqrt(std::max(0.0L, squares_ - sum_ * mean()) / (size_ - 1) / size_);
  }

 private:
  Mean(u64 size, long double sum, long double squares)
      : size_(size), sum_(sum), squares_(squares) {}

  u64 size_ = 0;
  long double sum_ = 0;
  long double squares_ = 0;
};

}  // namespace nqueens
