#include "engine/tools/measure/pinning.hpp"

#include "engine/base/fail.hpp"

namespace nqueens {

Pinning::Pinning(Session& session, const Topology& topology)
    : tbb::task_scheduler_observer(session.arena()), topology_(topology) {
  if (topology.cpus().empty()) {
    fail(Failure::kSystem,
         "pinning needs hwloc 2.4 or later, which cannot be loaded; Debian calls it libhwloc15");
  }
  if (!topology.can_bind()) {
    refuse("this system cannot pin a thread, which --pin and --per-core need");
  }
  observe(true);
}

// A worker may linger in the arena after the observer has gone, so each is freed here.
Pinning::~Pinning() {
  observe(false);
  for (const int thread : pinned_) allow_cpus(thread, allowed_);
}

void Pinning::check() const {
  if (has_failed_) fail(Failure::kSystem, "this system does not let threads be pinned");
}

void Pinning::on_scheduler_entry(bool /*is_worker*/) {
  const std::size_t slot = tbb::this_task_arena::current_thread_index();
  const std::vector<Cpu>& cpus = topology_.cpus();
  if (!topology_.bind({{cpus[slot % cpus.size()].number}})) has_failed_ = true;
  const std::scoped_lock lock(mutex_);
  pinned_.insert(current_thread());
}

void Pinning::on_scheduler_exit(bool /*is_worker*/) {
  static_cast<void>(topology_.bind(allowed_));
  const std::scoped_lock lock(mutex_);
  pinned_.erase(current_thread());
}

}  // namespace nqueens
