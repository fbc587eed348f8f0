// The public calls that count: alone, as a shard, or as one rank of a cluster.
#include "nqueens/count.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/fail.hpp"
#include "engine/core/job/job.hpp"
#include "engine/core/journal/journal_file.hpp"
#include "engine/core/plan/pacer.hpp"
#include "engine/core/run/ranks.hpp"
#include "engine/core/run/runner.hpp"
#include "engine/core/run/shard.hpp"
#include "engine/core/run/shares.hpp"
#include "engine/methods/method.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {
namespace {

/// A job with its journal, if it has one.
class Counting {
 public:
  Counting(const Problem& problem, const CountOptions& options, Session& session)
      : session_(session) {
    if (options.double_check && !options.journal.empty()) {
      refuse("a double check cannot share one journal; count with each method into its own");
    }
    if (options.double_check && (options.symmetry != Turn::kNone || options.by == By::kPieces)) {
      refuse(
          "a double check needs two methods, and only one counts a symmetry or a range of pieces");
    }
    const Puzzle asked(problem);
    if (!options.journal.empty()) {
      job_ = journal_.emplace(options.journal, session).resume(asked, options);
    }
    if (!job_) job_ = make_job(asked, options, session);
    session.memory().check(plan());
    if (journal_) journal_->begin(*job_);
  }

  [[nodiscard]] const Job& job() const { return *job_; }
  [[nodiscard]] const Plan& plan() const { return *job_->plan; }

  /// The sums of `units`. `run` gets those that the journal lacks, and where to record them.
  template <class Run>
  Sums sum_of(std::vector<u32> units, Run run) {
    const double work = UnitList(plan(), units).work();
    Sums sums(plan());
    UnitSink record;
    if (journal_) {
      Pacer pacer(session_.poll());
      std::erase_if(units, [&](u32 unit) {
        pacer.step();
        const auto sum = journal_->sum_of(unit);
        if (sum) sums.add(unit, *sum);
        return sum.has_value();
      });
      record = [this](const UnitResult& result) { journal_->append(result); };
    }
    session_.begin_stage(work, work - UnitList(plan(), units).work());
    sums.add(run(units, record));
    if (journal_) journal_->sync();
    return sums;
  }

  Sums sum_here(std::vector<u32> units) {
    return sum_of(std::move(units), [&](std::span<const u32> pending, const UnitSink& record) {
      return Runner(plan(), session_).run(pending, record);
    });
  }

  [[nodiscard]] CountResult result(const Sums& sums) const {
    Answer answer = answer_of(job(), sums.answers());
    return {.count = answer.count,
            .pieces = job().puzzle.pieces(),
            .pawns = job().puzzle.problem().pawns,
            .method = job().planner->method,
            .isa = std::string(session_.kernels().isa),
            .threads = session_.threads(),
            .tasks = plan().facts().tasks,
            .seconds = session_.seconds(),
            .plan = std::string(job().planner->name),
            .counts = std::move(answer.counts)};
  }

 private:
  Session& session_;
  std::optional<JournalFile> journal_;
  std::optional<Job> job_;
};

}  // namespace

std::string to_string(Count count) { return fmt::to_string(count); }

std::string_view to_string(CountMethod method) {
  constexpr std::array<std::string_view, 4> kNames{"auto", "tree", "split", "search"};
  return kNames.at(static_cast<std::size_t>(method));
}

CountResult count(const Problem& problem, const CountOptions& options) {
  Session session(options.run, options.memory_bytes);
  Counting counting(problem, options, session);
  const Job& job = counting.job();
  if (!options.double_check) return counting.result(counting.sum_here(all_units(*job.plan)));

  const CountMethod other = second_method(job.puzzle, job.planner->method);
  const auto other_plan =
      plan_for(job.puzzle, job.question, default_planner(job.puzzle, other), session);
  session.memory().check(*other_plan);
  const Sums sums = counting.sum_here(all_units(*job.plan));
  CountResult result = counting.result(sums);
  const std::vector<Count> first = sums.answers();
  const std::vector<Count> again = run_entries(*other_plan, session);
  if (const auto [own, others] = std::ranges::mismatch(first, again); own != first.end()) {
    fail(Failure::kCheckFailed, "the double check failed: {} gave {}, but {} gave {}",
         to_string(result.method), to_string(*own), to_string(other), to_string(*others));
  }
  result.seconds = session.seconds();
  return result;
}

ShardResult count_shard(const Problem& problem, Shard shard, const CountOptions& options) {
  if (shard.index < 1 || shard.index > shard.count) {
    refuse("shard {} of {} does not exist: they are numbered from 1", shard.index, shard.count);
  }
  if (options.journal.empty()) refuse("a shard needs a journal to record its part in");
  Session session(options.run, options.memory_bytes);
  Counting counting(problem, options, session);
  const std::vector<u32> units = units_of(shard, counting.plan());
  counting.sum_here(units);
  return {units.size(), counting.plan().units(), session.seconds()};
}

std::optional<CountResult> count_on(Cluster& cluster, const Problem& problem,
                                    const CountOptions& options) {
  if (options.double_check) {
    refuse("a double check does not run on a cluster; count with each method");
  }
  Session session(options.run, options.memory_bytes);
  if (cluster.rank() != 0) {
    Follower follower(cluster, session);
    // Rank 0 chooses the plan, since it alone has the journal.
    if (!options.plan.empty() && options.plan != follower.plan()) {
      refuse("rank {} was given plan {}, but rank 0 counts with {}", cluster.rank(), options.plan,
             follower.plan());
    }
    CountOptions chosen = options;
    chosen.method = CountMethod::kAuto;
    chosen.plan = follower.plan();
    const Job job = make_job(Puzzle(problem), chosen, session);
    session.memory().check(*job.plan);
    follower.work(*job.plan, fingerprint(header_of(job)));
    return std::nullopt;
  }
  Counting counting(problem, options, session);
  const Job& job = counting.job();
  int threads = 0;
  CountResult result = counting.result(counting.sum_of(
      all_units(*job.plan), [&](std::span<const u32> pending, const UnitSink& record) {
        Leader leader(cluster, session, *job.plan, pending, record);
        Sums sums = leader.run(job.planner->name, fingerprint(header_of(job)));
        threads = leader.threads();
        return sums;
      }));
  result.threads = threads;
  return result;
}

}  // namespace nqueens
