#include "engine/system/watchdog.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>

namespace nqueens::watchdog {
namespace {

// The timer ticks from the moment when the program should stop. Counting its ticks, and not reading
// a clock, leaves a process that was suspended its full time to stop by itself.
constexpr std::int64_t kTickMicroseconds = 50'000;
constexpr int kTicksOfPatience = 10;
constexpr std::array kStopSignals{SIGINT, SIGTERM};

// A signal handler can reach nothing but globals.
Cancellation by_signal;
std::atomic<int> caught_signal = 0;
std::atomic<int> late_ticks = 0;
std::atomic<int> exit_code = 0;
std::atomic<LastWords> unsaid_words = nullptr;
std::atomic<Deadline::State> deadline = Deadline::kEnforced;
std::atomic<bool> is_timer_ours = false;

bool is_ignored(int signal) {
  struct sigaction action{};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

/// A handler may interrupt itself, so that a later tick can end one that is blocked.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

[[noreturn]] void die_by(int signal) {
  handle(signal, SIG_DFL);
  std::raise(signal);
  _exit(128 + signal);  // The first process of a container outlives its own signal.
}

void on_tick(int /*signal*/) {
  const int signal = caught_signal;
  if (signal == 0 && deadline == Deadline::kLifted) late_ticks = 0;
  if (late_ticks++ < kTicksOfPatience) return;
  if (const LastWords say = unsaid_words.exchange(nullptr)) say(signal != 0);
  if (signal != 0) die_by(signal);
  _exit(exit_code);
}

void tick_after(std::int64_t microseconds) {
  constexpr std::int64_t kMillion = 1'000'000;
  is_timer_ours = true;
  handle(SIGALRM, on_tick);
  const itimerval timer{.it_interval = {0, kTickMicroseconds},
                        .it_value = {microseconds / kMillion, microseconds % kMillion}};
  setitimer(ITIMER_REAL, &timer, nullptr);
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
  // The process that started this one may have left the timer's signal blocked.
  sigset_t ticks;
  sigemptyset(&ticks);
  sigaddset(&ticks, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &ticks, nullptr);
  for (const int signal : kStopSignals) {
    if (!is_ignored(signal)) handle(signal, on_stop_signal);
  }
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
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
  for (const int signal : kStopSignals) {
    if (!is_ignored(signal)) handle(signal, SIG_DFL);
  }
  if (caught_signal != 0) die_by(caught_signal);
  if (const itimerval off{}; is_timer_ours) setitimer(ITIMER_REAL, &off, nullptr);
}

}  // namespace nqueens::watchdog
