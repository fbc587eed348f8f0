// Arithmetic that plans depend on, and that some system's own library gets wrong.
#pragma once

namespace nqueens {

/// a * b + c for finite numbers, rounded only once, so the same to the last bit on every system.
double fused_multiply_add(double a, double b, double c);

}  // namespace nqueens
