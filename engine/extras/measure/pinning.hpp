// Binds each thread of a session to a CPU of its own, while it works there.
#pragma once

#include <tbb/task_scheduler_observer.h>

#include <atomic>
#include <mutex>
#include <set>
#include <vector>

#include "engine/core/run/session.hpp"

namespace nqueens {

/// Every physical core gets a thread before any gets a second.
class Pinning final : public tbb::task_scheduler_observer {
 public:
  explicit Pinning(Session& session);
  Pinning(const Pinning&) = delete;
  Pinning& operator=(const Pinning&) = delete;
  ~Pinning() override;

  [[nodiscard]] bool has_failed() const { return has_failed_; }

  void on_scheduler_entry(bool is_worker) override;
  void on_scheduler_exit(bool is_worker) override;

 private:
  std::vector<int> cpus_;
  std::atomic<bool> has_failed_ = false;
  std::mutex mutex_;
  std::set<int> pinned_;  ///< Threads, by their numbers in the operating system.
};

}  // namespace nqueens
