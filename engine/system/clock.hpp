// The time that a thread has really worked. On a busy machine that is less than the time of day.
#pragma once

#include <chrono>
#include <ctime>

namespace nqueens {

/// Only the thread that made it may read it.
class ThreadClock {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(now() - start_).count();
  }

 private:
  static std::chrono::nanoseconds now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  std::chrono::nanoseconds start_ = now();
};

}  // namespace nqueens
