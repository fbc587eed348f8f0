// A real number with the digits of a double and no limit on its size. `long double` has the range
// on some systems only, and rounds differently on each.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nqueens {

class Vast {
 public:
  Vast(double value = 0, int exponent = 0) : fraction_(std::frexp(value, &exponent_)) {
    exponent_ = value == 0 ? kOfZero : exponent_ + exponent;
  }

  explicit operator double() const { return std::ldexp(fraction_, exponent_); }
  [[nodiscard]] bool is_positive() const { return fraction_ > 0; }

  [[nodiscard]] double log10() const {
    return std::log10(fraction_) + exponent_ * (std::numbers::ln2 / std::numbers::ln10);
  }
  [[nodiscard]] Vast sqrt() const {
    return {std::sqrt(std::ldexp(fraction_, exponent_ % 2)), exponent_ / 2};
  }

  friend Vast operator*(Vast a, Vast b) {
    return {a.fraction_ * b.fraction_, a.exponent_ + b.exponent_};
  }
  friend Vast operator/(Vast a, Vast b) {
    return {a.fraction_ / b.fraction_, a.exponent_ - b.exponent_};
  }
  friend Vast operator-(Vast a, Vast b) { return a + Vast(-b.fraction_, b.exponent_); }
  friend Vast operator+(Vast a, Vast b) {
    const int larger = std::max(a.exponent_, b.exponent_);
    return {std::ldexp(a.fraction_, a.exponent_ - larger) +
                std::ldexp(b.fraction_, b.exponent_ - larger),
            larger};
  }

 private:
  static constexpr int kOfZero = -(1 << 24);  ///< Below every other exponent.

  int exponent_ = 0;  ///< Of 2.
  double fraction_;
};

}  // namespace nqueens
