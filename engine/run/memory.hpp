// How much memory a call may use: the least of the user's limit and the machine's.
#pragma once

#include <optional>

#include "engine/plan/plan.hpp"

namespace nqueens {

class MemoryBudget {
 public:
  MemoryBudget(int threads, std::optional<u64> limit) : threads_(threads), limit_(limit) {}

  /// What each thread can spend on a table that works at any size. Refuses a limit that leaves no
  /// useful room.
  [[nodiscard]] u64 table_bytes() const;

  [[nodiscard]] u64 needed_by(const Plan& plan) const;

  [[nodiscard]] bool allows(const Plan& plan) const;

  /// Refuses a plan that needs too much.
  void check(const Plan& plan) const;

  /// Likewise by the user's limit alone, for a plan that another machine is to run.
  void check_limit(const Plan& plan) const;

 private:
  void check(u64 needed, u64 each) const;

  u64 threads_;
  std::optional<u64> limit_;
};

}  // namespace nqueens
