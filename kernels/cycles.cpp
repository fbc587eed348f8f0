#include "kernels/cycles.hpp"

#include <algorithm>
#include <chrono>

#include "kernels/bits.hpp"

namespace nqueens::kernels {

// Each addition needs the result of the last, and takes one cycle. What it adds is hidden in a
// register, since some CPUs add constants in no time. The quickest of a few bursts was not
// interrupted.
double gigahertz() {
  constexpr int kBursts = 3;
  constexpr int kAdditions = 1 << 15;
  auto least = std::chrono::steady_clock::duration::max();
  u64 sum = 0;
  u64 step = 1;
  asm volatile("" : "+r"(step));
  for (int burst = 0; burst < kBursts; ++burst) {
    const auto start = std::chrono::steady_clock::now();
#pragma GCC unroll 16
    for (int i = 0; i < kAdditions; ++i) {
      sum += step;
      asm volatile("" : "+r"(sum));
    }
    least = std::min(least, std::chrono::steady_clock::now() - start);
  }
  return kAdditions / std::max(std::chrono::duration<double, std::nano>(least).count(), 1.0);
}

}  // namespace nqueens::kernels
