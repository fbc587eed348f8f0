#include "engine/system/signals.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace nqueens::signals {
namespace {

constexpr std::array kStopSignals{SIGINT, SIGTERM};

std::atomic<void (*)()> tick_handler = nullptr;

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

timeval timeval_of(std::chrono::microseconds time) {
  constexpr int kMillion = 1'000'000;
  return {static_cast<time_t>(time.count() / kMillion),
          static_cast<suseconds_t>(time.count() % kMillion)};
}

}  // namespace

void catch_stops(void (*handler)(int)) {
  // The process that started this one may have left the timer's signal blocked.
  sigset_t ticks;
  sigemptyset(&ticks);
  sigaddset(&ticks, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &ticks, nullptr);
  for (const int signal : kStopSignals) {
    if (!is_ignored(signal)) handle(signal, handler);
  }
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
}

void tick(std::chrono::microseconds after, std::chrono::microseconds period, void (*handler)()) {
  tick_handler = handler;
  handle(SIGALRM, [](int /*signal*/) { tick_handler.load()(); });
  const itimerval timer{.it_interval = timeval_of(period), .it_value = timeval_of(after)};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void release() {
  for (const int signal : kStopSignals) {
    if (!is_ignored(signal)) handle(signal, SIG_DFL);
  }
  if (const itimerval off{}; tick_handler != nullptr) setitimer(ITIMER_REAL, &off, nullptr);
}

void die_by(int signal) {
  handle(signal, SIG_DFL);
  std::raise(signal);
  _exit(128 + signal);  // The first process of a container outlives its own signal.
}

}  // namespace nqueens::signals
