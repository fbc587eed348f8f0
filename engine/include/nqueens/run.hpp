// How to run: threads, instruction set, progress and stopping. Calls share no state, so any number
// may run at once.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "nqueens/export.h"

namespace nqueens {

inline constexpr int kMaxThreads = 4096;

/// Stops the calls that were given it. `cancel` is safe from any thread and in a signal handler.
class Cancellation {
 public:
  void cancel() noexcept { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const noexcept { return cancelled_; }

  /// Lets later calls run again. A call that is under way might miss an earlier `cancel`.
  void reset() noexcept { cancelled_ = false; }

 private:
  std::atomic<bool> cancelled_ = false;
};

struct Progress {
  double fraction = 0;  ///< Of the expected work, from 0 to 1.
  double seconds = 0;   ///< Since the call began.
  std::optional<double> seconds_left{};
};

/// The callbacks run on the call's own threads, one at a time. They may use oneTBB, and may make
/// calls of their own to this library. If one throws, the call ends with that exception.
struct RunOptions {
  int threads = 0;    ///< 0: every core that the affinity mask and the CPU quota allow.
  std::string isa{};  ///< One of Machine::isas. Empty: the fastest.
  std::optional<double> timeout_seconds{};
  const Cancellation* cancellation = nullptr;
  std::function<void(const Progress&)> on_progress{};    ///< Up to ten times a second.
  std::function<void(const std::string&)> on_warning{};  ///< Things that do not stop the call.

  /// News of a long call, such as how much work a journal has saved it.
  std::function<void(const std::string&)> on_note{};
};

/// Lets calls use more threads than the machine has cores, while it lives. This is a setting of the
/// whole process, so the library never makes it by itself: without one, `threads` is capped, a
/// warning says so, and results report the number used. Of several, the largest holds. No call uses
/// more than 32 threads for each core.
class NQUEENS_EXPORT ThreadAllowance {
 public:
  NQUEENS_API explicit ThreadAllowance(int threads);
  ThreadAllowance(const ThreadAllowance&) = delete;
  ThreadAllowance& operator=(const ThreadAllowance&) = delete;
  NQUEENS_API ~ThreadAllowance();

 private:
  struct Control;
  std::unique_ptr<Control> control_;
};

}  // namespace nqueens
