// State that each thread of a parallel loop keeps from one step to the next.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <functional>
#include <optional>

#include "engine/base/fail.hpp"

namespace nqueens {

/// A thread that waits for oneTBB in the middle of a step may steal another step, and would then
/// overwrite the state of the first. Session::call_back keeps that from happening. Since the result
/// would be a wrong count, every build checks for it as well.
template <class State>
class PerThread {
 public:
  explicit PerThread(std::function<State()> make = [] { return State(); })
      : make_(std::move(make)) {}

  /// Calls `step` with the calling thread's state, which is made on first use.
  template <class Step>
  void use(const Step& step) {
    Slot& slot = slots_.local();
    if (slot.is_in_use) {
      fail(Failure::kCheckFailed, "a thread began a second piece of work inside its first");
    }
    if (!slot.state) slot.state.emplace(make_());
    slot.is_in_use = true;
    try {
      step(*slot.state);
    } catch (...) {
      slot.is_in_use = false;
      throw;
    }
    slot.is_in_use = false;
  }

 private:
  struct Slot {
    std::optional<State> state;
    bool is_in_use = false;
  };

  std::function<State()> make_;
  tbb::enumerable_thread_specific<Slot> slots_;
};

}  // namespace nqueens
