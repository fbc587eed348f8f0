#include "engine/extras/measure/pinning.hpp"

#include <algorithm>

#include "engine/core/system/cpus.hpp"

namespace nqueens {

Pinning::Pinning(Session& session) : tbb::task_scheduler_observer(session.arena()) {
  const std::vector<std::vector<int>> cores = allowed_cores();
  const std::size_t most_siblings = std::ranges::max(cores, {}, &std::vector<int>::size).size();
  for (std::size_t sibling = 0; sibling < most_siblings; ++sibling) {
    for (const std::vector<int>& core : cores) {
      if (sibling < core.size()) cpus_.push_back(core[sibling]);
    }
  }
  observe(true);
}

// A worker may linger in the arena after the observer has gone, so each is freed here.
Pinning::~Pinning() {
  observe(false);
  for (const int thread : pinned_) allow_cpus(cpus_, thread);
}

void Pinning::on_scheduler_entry(bool /*is_worker*/) {
  const std::size_t slot = tbb::this_task_arena::current_thread_index();
  if (!allow_cpus({{cpus_[slot % cpus_.size()]}})) has_failed_ = true;
  const std::scoped_lock lock(mutex_);
  pinned_.insert(current_thread());
}

void Pinning::on_scheduler_exit(bool /*is_worker*/) {
  allow_cpus(cpus_);
  const std::scoped_lock lock(mutex_);
  pinned_.erase(current_thread());
}

}  // namespace nqueens
