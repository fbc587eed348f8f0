// One call's count, with its journal if it has one. A check runs the same count as several jobs.
#pragma once

#include "engine/journal/journal_file.hpp"

namespace nqueens {

class Counting {
 public:
  /// Runs the units that the journal lacks, and tells `record` of each.
  using Run = std::function<Sums(std::span<const u32> pending, const UnitSink& record)>;

  struct How {
    std::optional<Shard> shard{};  ///< Without one, all the units.
    UnitSink watch{};  ///< Told every unit's sum, whether it is counted or found in the journal.
    Run run{};         ///< Without one, on the session's threads.
  };

  /// Takes the job from the journal, or else plans it. It refers to the options and the session.
  Counting(const Problem& problem, const CountOptions& options, Session& session);

  [[nodiscard]] const Job& job() const { return job_; }

  /// The same count by another method, or under another plan. The journal's own comes first.
  [[nodiscard]] Job job_by(CountMethod method, std::string_view plan = "");

  /// If the run is stopped, its error says what the journal has saved.
  Sums sum_of(const Job& job, const How& how);
  Sums sum_of(const Job& job) { return sum_of(job, {}); }

  /// Counts all of `job()`. A short count may end up under a plan that has fewer units.
  CountResult count_whole();

  /// From the answers of the entries of `job()`. Fails the check if the journal holds the whole
  /// count under another plan, with other answers.
  [[nodiscard]] CountResult result(const std::vector<Count>& entries) const;

 private:
  [[nodiscard]] Job first_job(const Puzzle& asked);
  [[nodiscard]] Puzzle settle_in_journal(const Puzzle& asked);
  [[nodiscard]] bool has_solution(const Job& trial);

  /// Work that ends within this time is not worth the cost of saving it piece by piece.
  [[nodiscard]] double brief_seconds() const;

  const CountOptions& options_;
  Session& session_;
  std::unique_ptr<JournalFile> journal_;
  std::optional<Job> unsliced_;  ///< What `job_` would be with no journal, if that differs.
  Job job_;
};

}  // namespace nqueens
