// This is a file of its own so that the tests can link faulty kernels in its place.
#include "kernels/kernels.hpp"

namespace nqueens::kernels {

std::span<const Kernels> supported() {
  static const std::vector<Kernels> found = detect();
  return found;
}

}  // namespace nqueens::kernels
