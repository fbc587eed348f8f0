// Windows has no signals of its own. It calls the handler of Ctrl-C on a new thread, and a timer's
// too.
#include "engine/system/signals.hpp"

#include <windows.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <csignal>
#include <cstdlib>

namespace nqueens::signals {
namespace {

std::atomic<void (*)(int)> stop_handler = nullptr;
std::atomic<void (*)()> tick_handler = nullptr;

BOOL WINAPI on_console_event(DWORD event) {
  stop_handler.load()(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
  // If the window is closing, a return would end the process before it has cleaned up.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

void CALLBACK on_timer(PTP_CALLBACK_INSTANCE instance, void* /*context*/, PTP_TIMER /*timer*/) {
  CallbackMayRunLong(instance);
  tick_handler.load()();
}

PTP_TIMER timer() {
  static TP_TIMER* const only = CreateThreadpoolTimer(on_timer, nullptr, nullptr);
  return only;
}

}  // namespace

void catch_stops(void (*handler)(int)) {
  stop_handler = handler;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void tick(std::chrono::microseconds after, std::chrono::microseconds period, void (*handler)()) {
  tick_handler = handler;
  // A negative time is counted from now, in tenths of a microsecond.
  auto due = std::bit_cast<FILETIME>(-10 * std::min<std::int64_t>(after.count(), INT64_MAX / 100));
  SetThreadpoolTimer(timer(), &due, static_cast<DWORD>(period.count() / 1000), 0);
}

void release() {
  SetConsoleCtrlHandler(on_console_event, FALSE);
  if (tick_handler != nullptr) SetThreadpoolTimer(timer(), nullptr, 0, 0);
}

void die_by(int signal) { std::_Exit(128 + signal); }

}  // namespace nqueens::signals
