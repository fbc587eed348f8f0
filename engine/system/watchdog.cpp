#include "engine/system/watchdog.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "engine/system/signals.hpp"

namespace nqueens::watchdog {
namespace {

// The timer ticks from the moment when the program should stop. Counting its ticks, and not reading
// a clock, leaves a process that was suspended its full time to stop by itself.
constexpr std::chrono::milliseconds kTickPeriod(50);
constexpr int kTicksOfPatience = 10;

// A signal handler can reach nothing but globals.
Cancellation by_signal;
std::atomic<int> caught_signal = 0;
std::atomic<int> late_ticks = 0;
std::atomic<int> exit_code = 0;
std::atomic<LastWords> unsaid_words = nullptr;
std::atomic<Deadline::State> deadline = Deadline::kEnforced;

void on_tick() {
  const int signal = caught_signal;
  if (signal == 0 && deadline == Deadline::kLifted) late_ticks = 0;
  if (late_ticks++ < kTicksOfPatience) return;
  if (const LastWords say = unsaid_words.exchange(nullptr)) say(signal != 0);
  if (signal != 0) signals::die_by(signal);
  std::_Exit(exit_code);
}

void tick_after(std::int64_t microseconds) {
  signals::tick(std::chrono::microseconds(microseconds), kTickPeriod, on_tick);
}

void on_stop_signal(int signal) {
  if (int none = 0; !caught_signal.compare_exchange_strong(none, signal)) return;
  by_signal.cancel();
  tick_after(1);
}

}  // namespace

void start(int timeout_code, LastWords last_words) {
  exit_code = timeout_code;
  unsaid_words = last_words;
  signals::catch_stops(on_stop_signal);
}

const Cancellation& cancellation() { return by_signal; }

void time_out_after(double seconds) {
  // Zero would turn the timer off, and the upper limit of 30,000 years keeps the cast in range.
  tick_after(static_cast<std::int64_t>(std::clamp(seconds * 1e6, 1.0, 1e18)));
  if (caught_signal != 0) tick_after(1);
}

Deadline::Deadline(State state) : before_(deadline.exchange(state)) {}

Deadline::~Deadline() { deadline = before_; }

void settle(int code) {
  unsaid_words = nullptr;
  exit_code = code;
}

void finish() {
  signals::release();
  if (caught_signal != 0) signals::die_by(caught_signal);
}

}  // namespace nqueens::watchdog
