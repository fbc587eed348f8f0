// One call's threads, kernels, memory and clock. Every loop polls it, and the poll is where
// time-outs, cancellation and progress happen, so no thread is set aside to watch.
#pragma once

#include <tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

#include "engine/run/crew.hpp"
#include "engine/run/memory.hpp"
#include "kernels/kernels.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Gives the seconds since a call began, on any thread. A test supplies one that it can set.
using Clock = std::function<double()>;

inline Clock real_clock() {
  return [watch = Stopwatch()] { return watch.seconds(); };
}

/// The fastest kernels for an empty name. Refuses a set that this CPU lacks.
const kernels::Kernels& kernels_named(const std::string& isa);

class Session {
 public:
  explicit Session(const RunOptions& options, std::optional<u64> memory_limit = {},
                   Clock clock = real_clock());
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] const kernels::Kernels& kernels() const { return kernels_; }
  [[nodiscard]] const MemoryBudget& memory() const { return memory_; }
  [[nodiscard]] tbb::task_arena& arena() { return crew_.arena(); }
  [[nodiscard]] double seconds() const { return clock_(); }

  /// Throws once the call must stop, on every thread.
  [[nodiscard]] const Poll& poll() const { return poll_; }

  /// Calls `body` for 0 to size - 1, on all threads, by work stealing. Stopping is always an
  /// exception, so a return means that every call was made.
  void for_each_index(std::size_t size, const std::function<void(std::size_t)>& body);

  /// Likewise for 0 to threads() - 1, dealt out at once, one to a thread.
  void for_each_thread(const std::function<void(std::size_t)>& body);

  /// Runs `work`, and the parallel loops in it, on this session's threads.
  void execute(const std::function<void()>& work) { crew_.execute(work); }

  /// Wraps the body of a parallel loop. oneTBB does not interrupt running bodies when one throws;
  /// this makes the others throw the same exception at their next poll.
  template <class Work>
  auto guarded(const Work& work) {
    try {
      return work();
    } catch (...) {
      stop_with(std::current_exception());
      throw;
    }
  }

  /// Runs `work` while no other such work does, and no callback.
  template <class Work>
  auto exclusively(const Work& work) {
    const std::scoped_lock lock(callback_mutex_);
    return guarded(work);
  }

  /// Runs code of the user's, exclusively and in an arena of its own. If that code waits for
  /// oneTBB, its thread then finds none of our work to steal, and our failures cancel none of its
  /// loops.
  template <class Work>
  auto call_back(const Work& work) {
    return exclusively([&] { return callback_arena_.execute(work); });
  }

  /// Gives `work` a session like this one, which shows no progress and lasts at most so long.
  /// Returns whether that was long enough.
  bool attempt(double seconds, const std::function<void(Session&)>& work) const;

  /// Starts a stage of `work` in all, of which `done` was finished by an earlier run.
  void begin_stage(double work, double done = 0);
  void advance(double work) { done_ += work; }

  /// The stages that follow fill only this part of the call's progress, and not all from 0 to 1.
  void narrow_progress(double from, double to);

  /// Has `work` run at most once a `period` in seconds, as a callback of whichever thread polls,
  /// until its `owner` removes it.
  void add_chore(const void* owner, double period, Poll work);
  void remove_chore(const void* owner);

  void warn(const std::string& message);
  void note(const std::string& message);

 private:
  struct Chore {
    const void* owner;
    double period;
    double next;
    Poll work;
  };

  template <class Partitioner>
  void loop(std::size_t size, const std::function<void(std::size_t)>& body);
  void check();
  void report_progress();
  void stop_with(const std::exception_ptr& failure);

  RunOptions options_;
  Clock clock_;
  const kernels::Kernels& kernels_;
  int threads_;
  MemoryBudget memory_;
  tbb::task_arena callback_arena_;
  Poll poll_ = [this] { check(); };

  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::atomic<bool> failed_ = false;

  std::recursive_mutex callback_mutex_;  ///< Guards what follows, and keeps callbacks apart.
  std::atomic<double> next_callback_ = 0;
  std::vector<Chore> chores_;
  std::pair<double, double> stage_part_{0, 1};
  double stage_start_ = 0;
  double stage_work_ = 0;
  double done_before_ = 0;
  std::atomic<double> done_ = 0;

  Crew crew_;  ///< It comes last, so that its threads end before all that they use.
};

}  // namespace nqueens
