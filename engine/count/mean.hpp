// Independent estimates of one total, and how far their mean can be trusted.
#pragma once

#include "engine/base/vast.hpp"
#include "kernels/bits.hpp"

namespace nqueens {

/// No value is negative.
class Mean {
 public:
  void add(Vast value) { add(Mean(1, value, value * value)); }
  void add(const Mean& other) {
    size_ += other.size_;
    sum_ = sum_ + other.sum_;
    squares_ = squares_ + other.squares_;
  }

  /// As if every value had been multiplied.
  void scale(Vast factor) {
    sum_ = sum_ * factor;
    squares_ = squares_ * factor * factor;
  }

  Mean() = default;

  [[nodiscard]] u64 size() const { return size_; }
  [[nodiscard]] Vast mean() const { return size_ == 0 ? 0 : sum_ / static_cast<double>(size_); }

  /// How many equal values would be as good. It is small if a few make up most of the sum.
  [[nodiscard]] double effective_size() const {
    return squares_.is_positive() ? static_cast<double>(sum_ / squares_ * sum_) : 0;
  }

  /// The standard error of the mean, from the spread of the values. It needs two of them.
  [[nodiscard]] Vast error() const {
    if (size_ < 2) return mean();
    const Vast spread = squares_ - sum_ * mean();
    const auto size = static_cast<double>(size_);
    return spread.is_positive() ? (spread / ((size - 1) * size)).sqrt() : 0;
  }

 private:
  Mean(u64 size, Vast sum, Vast squares) : size_(size), sum_(sum), squares_(squares) {}

  u64 size_ = 0;
  Vast sum_;
  Vast squares_;
};

}  // namespace nqueens
