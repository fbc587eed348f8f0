#pragma once

#include <doctest/doctest.h>

#include <random>
#include <string>

#include "kernels/kernels.hpp"

namespace nqueens::kernels {

/// Runs `check` for each instruction set, with the same random numbers.
inline void for_each_isa(const std::function<void(const Kernels&, std::mt19937&)>& check) {
  for (const Kernels& kernels : supported()) {
    INFO("isa ", std::string(kernels.isa));
    std::mt19937 random(20);
    check(kernels, random);
  }
}

}  // namespace nqueens::kernels
