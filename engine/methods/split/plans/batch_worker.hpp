// The worker of a plan whose tasks are batches.
#pragma once

#include "engine/methods/split/plans/batch_timer.hpp"

namespace nqueens::split {

class BatchWorker : public Worker {
 public:
  BatchWorker(const SplitPlan& plan, const kernels::Joins& joins, const Poll& poll)
      : plan_(plan), timer_{plan, joins, poll}, counter_(joins, poll) {}

  Count run(u64 task) override { return total(count(plan_.batch_of(task))); }

  Count run_part(u64 task, TaskPart part) override {
    return total(count(part_of(plan_.batch_of(task), part)));
  }

  Sample sample(u64 task, std::mt19937_64& random) override {
    return sample_of(plan_.batch_of(task), random);
  }

 protected:
  std::vector<Count> count(const Batch& batch) {
    return counter_.count(batch, plan_.tactics_of(batch));
  }

  Sample sample_of(const Batch& batch, std::mt19937_64& random) {
    return timer_.sample_of(batch, counter_, random);
  }

 private:
  const SplitPlan& plan_;
  BatchTimer timer_;
  Counter counter_;
};

}  // namespace nqueens::split
