#include "engine/count/counting.hpp"

#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/base/pacer.hpp"
#include "engine/run/frozen/shard.hpp"
#include "engine/run/shares.hpp"

namespace nqueens {
namespace {

/// How many of a run's units the journal has.
struct Saved {
  std::size_t all_units;
  double all_work;
  std::atomic<std::size_t> units = 0;
  std::atomic<double> work = 0;

  [[nodiscard]] std::string text() const {
    const double percent = units == all_units ? 100 : std::floor(1000 * work / all_work) / 10;
    return fmt::format("{} of {} units ({:.1f}% of the work)", units.load(), all_units, percent);
  }
};

}  // namespace

Counting::Counting(const Problem& problem, const CountOptions& options, Session& session)
    : options_(options),
      session_(session),
      journal_(options.journal.empty() ? nullptr
                                       : std::make_unique<JournalFile>(options.journal, session)),
      job_(first_job(Puzzle(problem))) {
  session.memory().check(*job_.plan);
}

Job Counting::first_job(const Puzzle& asked) const {
  std::optional<Job> job;
  if (journal_) {
    // A check adds its plans to whatever the journal has.
    const bool may_add = options_.double_check || options_.cross_check;
    job = may_add ? journal_->find(asked, options_) : journal_->resume(asked, options_);
  }
  return job ? std::move(*job) : make_job(asked, options_, session_);
}

Job Counting::job_by(CountMethod method, std::string_view plan) const {
  CountOptions options = options_;
  options.method = method;
  options.plan = plan;
  std::optional<Job> job = journal_ ? journal_->find(job_.asked, options) : std::nullopt;
  if (!job) job = plan_job(job_.asked, job_.puzzle, options, session_);
  session_.memory().check(*job->plan);
  return std::move(*job);
}

Sums Counting::sum_of(const Job& job, const How& how) {
  const Plan& plan = *job.plan;
  std::vector<u32> units = how.shard ? units_of(*how.shard, plan) : all_units(plan);
  Saved saved{units.size(), UnitList(plan, units).work()};
  Sums sums(plan);
  UnitSink record = how.watch;
  if (journal_) {
    journal_->begin(job, how.shard);
    Pacer pacer(session_.poll());
    std::erase_if(units, [&](u32 unit) {
      pacer.step();
      const auto sum = journal_->sum_of(unit);
      if (sum) sums.add(unit, *sum);
      if (sum && how.watch) how.watch({.unit = unit, .sum = *sum, .isa = ""});
      return sum.has_value();
    });
    saved.units = saved.all_units - units.size();
    saved.work = saved.all_work - UnitList(plan, units).work();
    if (saved.units != 0) {
      session_.note(fmt::format("resuming {}: found {} of plan {}", journal_->name(), saved.text(),
                                job.planner->name));
    }
    record = [&](const UnitResult& result) {
      journal_->append(result);
      ++saved.units;
      saved.work += plan.work_of_unit(result.unit);
      if (how.watch) how.watch(result);
    };
  }
  session_.begin_stage(saved.all_work, saved.work);
  try {
    sums.add(how.run ? how.run(units, record) : Runner(plan, session_).run(units, record));
  } catch (const Error& error) {
    const Failure failure = error.failure();
    if (!journal_ || (failure != Failure::kCancelled && failure != Failure::kUnfinished)) throw;
    journal_->sync();
    fail(failure, "{}; {} of plan {} are saved in {}; run the same count again to resume",
         error.what(), saved.text(), job.planner->name, journal_->name());
  }
  if (journal_) journal_->sync();
  return sums;
}

CountResult Counting::result(const std::vector<Count>& entries) const {
  if (journal_) {
    const Header own = header_of(job_);
    for (const Ledger& ledger : journal_->ledgers()) {
      if (ledger.header() == own || !ledger.is_complete()) continue;
      const Job other = job_of(ledger, session_);
      check_agreement("the comparison of the journal's plans", {job_.planner->name, entries},
                      {other.planner->name, ledger.answers(*other.plan)});
    }
  }
  Answer answer = answer_of(job_, entries);
  return {.count = answer.count,
          .pieces = job_.puzzle.pieces(),
          .pawns = job_.puzzle.problem().pawns,
          .method = job_.planner->method,
          .isa = std::string(session_.kernels().isa),
          .threads = session_.threads(),
          .tasks = job_.plan->facts().tasks,
          .seconds = session_.seconds(),
          .plan = std::string(job_.planner->name),
          .counts = std::move(answer.counts)};
}

}  // namespace nqueens
