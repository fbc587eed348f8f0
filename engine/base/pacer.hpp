// Polling from loops whose steps are too short to poll each.
#pragma once

#include "kernels/bits.hpp"

namespace nqueens {

/// Polls once in `period` steps.
class Pacer {
 public:
  explicit Pacer(const Poll& poll, u32 period = 4096)
      : poll_(poll), period_(period), left_(period) {}

  void step() {
    if (--left_ != 0) return;
    left_ = period_;
    poll_();
  }

 private:
  const Poll& poll_;
  u32 period_;
  u32 left_;
};

}  // namespace nqueens
