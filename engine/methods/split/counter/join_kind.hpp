// The ways to do a join. All give the same counts, and the model of cost picks one for each colour
// of each batch. A new kind is one source file that defines a JoinKind, and its name in the list
// below. The tests run every kind of that list.
#pragma once

#include <memory>

#include "engine/methods/split/counter/cost.hpp"
#include "engine/methods/split/counter/targets.hpp"

namespace nqueens::split {

/// One thread's means of doing joins of one kind.
class Joiner {
 public:
  virtual ~Joiner() = default;

  /// Tallies or weighs the matches of every member. `targets` are those of `join`.
  virtual void run(const Join& join, Targets& targets) = 0;

  /// Forgets the probes that it has kept, and may keep up to this many bytes of new ones.
  virtual void start_band(std::size_t /*budget_bytes*/) {}
};

template <class Kind>
std::unique_ptr<Joiner> make_joiner(const kernels::Joins& joins, const Poll& poll) {
  return std::make_unique<Kind>(joins, poll);
}

struct JoinKind {
  int fewest_rows;         ///< That the probes must have.
  double bytes_per_probe;  ///< About what it stores.
  std::size_t (*widest_tile)(const JoinModel& model);
  Work (*work)(const JoinModel& model, const JoinSize& size);  ///< For one member.
  std::unique_ptr<Joiner> (*joiner)(const kernels::Joins& joins, const Poll& poll);
};

extern const JoinKind kDenseJoin, kSparseJoin;
inline constexpr std::array kJoinKinds{&kDenseJoin, &kSparseJoin};

}  // namespace nqueens::split
