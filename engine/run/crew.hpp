// The threads of one call. oneTBB deals the work among them, but does not make them: when it cannot
// start a thread of its own it ends the process, and no caller can catch that.
#pragma once

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace nqueens {

class Crew {
 public:
  using FailureSink = std::function<void(const std::exception_ptr&)>;

  /// The calling thread is one of the `threads`. If another cannot be started, `on_failure` is told
  /// from any thread.
  Crew(int threads, FailureSink on_failure);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() noexcept;

  [[nodiscard]] tbb::task_arena& arena() { return arena_; }

  /// Runs `work`, and the parallel loops in it, on the crew. The first call starts the threads.
  void execute(const std::function<void()>& work);

 private:
  std::jthread start(int number);
  void serve(int number);

  int own_threads_;
  FailureSink on_failure_;
  tbb::task_arena arena_;
  std::once_flag started_;
  std::atomic<bool> is_dismissed_ = false;

  /// A thread steals work while it waits for a group. This one has a task that never runs, so they
  /// all go on waiting until that task is dropped.
  tbb::task_group shift_;
  tbb::task_handle end_of_shift_;
  std::jthread first_;
};

}  // namespace nqueens
