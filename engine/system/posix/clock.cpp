#include "engine/system/clock.hpp"

#include <ctime>

namespace nqueens {
namespace {

std::chrono::nanoseconds reading_of(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::chrono::nanoseconds thread_cpu_time() { return reading_of(CLOCK_THREAD_CPUTIME_ID); }
std::chrono::nanoseconds process_cpu_time() { return reading_of(CLOCK_PROCESS_CPUTIME_ID); }

}  // namespace nqueens
