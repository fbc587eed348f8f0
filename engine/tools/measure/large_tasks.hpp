// A few tasks of `split` on a large board, which load the large caches and the memory.
#pragma once

#include <mutex>

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/run/session.hpp"

namespace nqueens {

class LargeTasks {
 public:
  /// Takes a smaller board where the session's memory demands that.
  explicit LargeTasks(const Session& session);

  /// One thread's means of counting them.
  class Hand {
   public:
    Hand(LargeTasks& tasks, Poll poll) : tasks_(tasks), poll_(std::move(poll)) {}

    /// Counts a task, and says what is wrong if its sum is not the confirmed one. A sum is
    /// confirmed when two instruction sets give it, so a task that has none yet is counted twice.
    std::optional<std::string> count(std::size_t turn);

   private:
    LargeTasks& tasks_;
    Poll poll_;
    std::optional<split::Counter> counter_;
  };

 private:
  const kernels::Kernels& kernels_;
  const kernels::Kernels& witness_;
  std::unique_ptr<split::SplitPlan> plan_;
  std::vector<split::Batch> batches_;
  std::mutex mutex_;  ///< Guards the sums.
  std::vector<std::optional<Count>> sums_;
};

}  // namespace nqueens
