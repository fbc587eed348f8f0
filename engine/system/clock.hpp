// The time that was really worked. On a busy machine that is less than the time of day.
#pragma once

#include <chrono>

namespace nqueens {

std::chrono::nanoseconds thread_cpu_time();
std::chrono::nanoseconds process_cpu_time();

/// Only the thread that made it may read it.
class ThreadClock {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(thread_cpu_time() - start_).count();
  }

 private:
  std::chrono::nanoseconds start_ = thread_cpu_time();
};

}  // namespace nqueens
