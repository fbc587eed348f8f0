#include "engine/methods/split/counter/chooser.hpp"

#include <algorithm>

namespace nqueens::split {

Chooser::Chooser(const JoinModel& model, const JoinSize& usual, int probe_rows,
                 const JoinKind* named)
    : model_(model) {
  constexpr double kFarBehind = 1.6;
  for (const JoinKind* kind : kJoinKinds) {
    if (probe_rows >= kind->fewest_rows) kinds_.push_back(kind);
  }
  if (std::ranges::find(kinds_, named) != kinds_.end()) kinds_ = {named};
  const double most = kFarBehind * seconds(fastest(usual), usual);
  std::erase_if(kinds_, [&](const JoinKind* kind) { return seconds(kind, usual) > most; });
}

const JoinKind* Chooser::fastest(const JoinSize& size) const {
  return std::ranges::min(kinds_, {}, [&](const JoinKind* kind) { return seconds(kind, size); });
}

Work Chooser::work(const JoinSize& size) const {
  Work work;
  work.add(fastest(size)->work(model_, size), size.joins);
  return work;
}

}  // namespace nqueens::split
