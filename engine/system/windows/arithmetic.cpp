#include "engine/system/arithmetic.hpp"

#include <bit>

namespace nqueens {

// MinGW's fma rounds more than once. Here the product is exact in 113 bits. A sum that is not gets
// an odd last bit, so that it cannot pass for a tie when it is rounded to a double.
double fused_multiply_add(double a, double b, double c) {
  __extension__ using Quad = __float128;
  __extension__ using Bits = unsigned __int128;
  const Quad product = Quad{a} * b;
  const Quad sum = product + c;
  const Quad kept_of_c = sum - product;
  const Quad lost = (product - (sum - kept_of_c)) + (c - kept_of_c);
  auto bits = std::bit_cast<Bits>(sum);
  if (lost != 0 && bits % 2 == 0) bits = (lost > 0) == (sum > 0) ? bits + 1 : bits - 1;
  return static_cast<double>(std::bit_cast<Quad>(bits));
}

}  // namespace nqueens
