// Chooses the kind of join for one pass of a layer. In most layers one kind is far ahead. In the
// others it depends on the batch, since rows near the centre have few matches to visit.
#pragma once

#include <vector>

#include "engine/methods/split/counter/join_kind.hpp"

namespace nqueens::split {

class Chooser {
 public:
  /// It refers to the model. It keeps only the `named` kind if that can take probes on so many
  /// rows, and otherwise those that are not far behind in joins of the usual size.
  Chooser(const JoinModel& model, const JoinSize& usual, int probe_rows, const JoinKind* named);

  [[nodiscard]] const std::vector<const JoinKind*>& kinds() const { return kinds_; }

  [[nodiscard]] const JoinKind* fastest(const JoinSize& size) const;

  /// The work of the fastest kind.
  [[nodiscard]] Work work(const JoinSize& size) const;

 private:
  [[nodiscard]] double seconds(const JoinKind* kind, const JoinSize& size) const {
    return kind->work(model_, size).seconds();
  }

  const JoinModel& model_;
  std::vector<const JoinKind*> kinds_;
};

}  // namespace nqueens::split
