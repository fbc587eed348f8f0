// The worker of a plan whose tasks are batches.
#pragma once

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"

namespace nqueens::split {

class BatchWorker : public Worker {
 public:
  BatchWorker(const SplitPlan& plan, const kernels::Joins& joins, const Poll& poll)
      : plan_(plan), joins_(joins), poll_(poll), counter_(joins, poll) {}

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

  /// Times the batch if it is brief, and otherwise a piece of it, such as one step on a random
  /// share of each axis. The model of cost says how much more the whole is. The sample has no sum.
  Sample sample_of(const Batch& batch, std::mt19937_64& random);

 private:
  const SplitPlan& plan_;
  const kernels::Joins& joins_;
  const Poll& poll_;
  Counter counter_;
};

}  // namespace nqueens::split
