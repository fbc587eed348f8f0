// Binds each thread of a session to a CPU of its own, while it works there.
#pragma once

#include <tbb/task_scheduler_observer.h>

#include <atomic>
#include <mutex>
#include <set>
#include <vector>

#include "engine/run/session.hpp"
#include "engine/system/topology.hpp"

namespace nqueens {

/// The threads get the first CPUs of the topology, which must outlive this.
class Pinning final : public tbb::task_scheduler_observer {
 public:
  Pinning(Session& session, const Topology& topology);
  Pinning(const Pinning&) = delete;
  Pinning& operator=(const Pinning&) = delete;
  ~Pinning() override;

  /// Fails if the system has refused to bind any thread so far.
  void check() const;

  void on_scheduler_entry(bool is_worker) override;
  void on_scheduler_exit(bool is_worker) override;

 private:
  const Topology& topology_;
  std::vector<int> allowed_ = allowed_cpus();
  std::atomic<bool> has_failed_ = false;
  std::mutex mutex_;
  std::set<int> pinned_;  ///< Threads, by their numbers in the operating system.
};

}  // namespace nqueens
