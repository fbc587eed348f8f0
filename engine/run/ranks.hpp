// One count over the ranks of a cluster. Every thread of every rank asks rank 0 for a stretch of
// units when it runs out, and reports each unit as it ends. Rank 0 counts too, and answers from its
// polls, so it needs no thread for that. The cluster is the user's code, so threads at work reach
// it only through callbacks.
#pragma once

#include <mutex>
#include <optional>

#include "engine/run/runner.hpp"
#include "nqueens/cluster.hpp"

namespace nqueens {

/// Rank 0.
class Leader {
 public:
  Leader(Cluster& cluster, Session& session, const Plan& plan, std::span<const u32> units,
         UnitSink sink);
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;
  ~Leader();

  /// Tells the others what is counted, and returns the sums of the units.
  Sums run(std::string_view plan, u32 fingerprint);

  /// Of all ranks that have been heard from.
  [[nodiscard]] int threads() const { return threads_; }

 private:
  std::span<const u32> take_stretch();
  void accept(const UnitResult& result);
  void serve();
  void answer(const Cluster::Message& message);

  Cluster& cluster_;
  Session& session_;
  const Plan& plan_;
  UnitSink sink_;
  std::recursive_mutex mutex_;  ///< Guards all that follows.
  std::span<const u32> waiting_;
  std::vector<bool> is_owed_;  ///< By unit.
  std::size_t owed_;
  std::vector<std::string> isas_;  ///< By rank.
  int threads_;
  int ranks_working_;
  Sums sums_;
};

/// Any other rank.
class Follower {
 public:
  /// Waits to hear what is counted.
  Follower(Cluster& cluster, Session& session);

  [[nodiscard]] const std::string& plan() const { return plan_; }

  /// Refuses a plan whose fingerprint is not rank 0's.
  void work(const Plan& plan, u32 fingerprint);

 private:
  void send(std::vector<u64> words);
  std::vector<u64> await();

  Cluster& cluster_;
  Session& session_;
  std::string plan_;
  u64 fingerprint_ = 0;
};

}  // namespace nqueens
