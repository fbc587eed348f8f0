#include "engine/run/crew.hpp"

#include <tbb/task.h>

#include <system_error>

#include "engine/base/fail.hpp"

namespace nqueens {

// A call from inside a task of the user's shares the pool that already runs that task. Otherwise
// each step of their parallel loop would bring a thread for every core.
Crew::Crew(int threads, FailureSink on_failure)
    : own_threads_(tbb::task::current_context() == nullptr ? threads : 1),
      on_failure_(std::move(on_failure)),
      arena_(threads, own_threads_) {}

Crew::~Crew() noexcept {
  is_dismissed_ = true;
  end_of_shift_ = {};
}

void Crew::execute(const std::function<void()>& work) {
  std::call_once(started_, [this] {
    arena_.initialize();
    end_of_shift_ = shift_.defer([] {});
    first_ = start(1);
  });
  arena_.execute(work);
}

std::jthread Crew::start(int number) {
  if (number >= own_threads_ || is_dismissed_) return {};
  try {
    return std::jthread([this, number] { serve(number); });
  } catch (const std::system_error& error) {
    fail(Failure::kSystem,
         "cannot start {} threads ({}): use fewer, or raise the limits on memory and processes",
         own_threads_, error.code().message());
  }
}

/// Each thread starts two more, so that hundreds are at work soon, and a brief call starts few.
void Crew::serve(int number) {
  std::jthread left;
  std::jthread right;
  try {
    left = start(2 * number);
    right = start(2 * number + 1);
    arena_.execute([this] { shift_.wait(); });
  } catch (...) {
    on_failure_(std::current_exception());
  }
}

}  // namespace nqueens
