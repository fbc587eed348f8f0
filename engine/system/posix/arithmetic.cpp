#include "engine/system/arithmetic.hpp"

#include <cmath>

namespace nqueens {

double fused_multiply_add(double a, double b, double c) { return std::fma(a, b, c); }

}  // namespace nqueens
