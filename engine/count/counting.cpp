#include "engine/count/counting.hpp"

#include <cmath>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/base/pacer.hpp"
#include "engine/methods/find.hpp"
#include "engine/planner/answer.hpp"
#include "engine/run/frozen/shard.hpp"
#include "engine/run/shares.hpp"

namespace nqueens {
namespace {

/// How many of a run's units the journal has.
struct Saved {
  std::size_t all_units;
  double all_work;  ///< 0 if the plan has no model of its work.
  std::atomic<std::size_t> units = 0;
  std::atomic<double> work = 0;

  [[nodiscard]] std::string text() const {
    std::string part = fmt::format("{} of {} units", units.load(), all_units);
    if (all_work == 0) return part;
    const double percent = units == all_units ? 100 : std::floor(1000 * work / all_work) / 10;
    return fmt::format("{} ({:.1f}% of the work)", part, percent);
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

Job Counting::first_job(const Puzzle& asked) {
  if (!journal_) return make_job(asked, options_, session_);
  // A check adds its plans to whatever the journal has.
  std::optional<Job> job =
      options_.double_check || options_.cross_check
          ? journal_->find(asked, question_of(options_), options_.method, options_.plan)
          : journal_->resume(asked, options_);
  if (job) return std::move(*job);
  job = make_job(asked, options_, session_,
                 [&](const Puzzle& open) { return settle_in_journal(open); });
  if (auto sliced = options_.plan.empty() ? in_shorter_units(*job, session_) : std::nullopt) {
    unsliced_ = std::exchange(job, std::move(sliced));
  }
  if (job->plan->facts().lengths == UnitLengths::kEndless) {
    session_.warn(
        "this count is too large to cut into units that end, so the journal may save nothing");
  }
  return std::move(*job);
}

double Counting::brief_seconds() const {
  return std::min(1.0, options_.run.timeout_seconds.value_or(1)) / 2;
}

/// A long search for a number of pieces or pawns is saved too, as a trial of each number in turn.
Puzzle Counting::settle_in_journal(const Puzzle& asked) {
  std::optional<Puzzle> found;
  if (asked.is_settled() || std::ranges::none_of(journal_->ledgers(), &Ledger::is_trial)) {
    session_.attempt(brief_seconds(), [&](Session& brief) { found = settled(asked, brief); });
  }
  if (found) return *found;
  return settled(asked, [&](const Puzzle& candidate) {
    const std::optional<Job> begun = journal_->find_trial(candidate);
    return begun ? has_solution(*begun) : has_solution(trial_job(asked, candidate, session_));
  });
}

/// It stops soon after the first unit that has a solution, since each round is only as long as all
/// that came before it.
bool Counting::has_solution(const Job& trial) {
  std::atomic<bool> is_found = false;
  const auto in_rounds = [&](std::span<const u32> units, const UnitSink& record) {
    Runner runner(*trial.plan, session_);
    for (std::size_t done = 0, size = 0; done < units.size() && !is_found; done += size) {
      size = std::min(done + session_.threads(), units.size() - done);
      runner.run(units.subspan(done, size), record);
    }
    return Sums(*trial.plan);
  };
  const auto watch = [&](const UnitResult& result) {
    if (result.sum != 0) is_found = true;
  };
  session_.memory().check(*trial.plan);
  sum_of(trial, {.watch = watch, .run = in_rounds});
  return is_found;
}

Job Counting::job_by(CountMethod method, std::string_view plan) {
  std::optional<Job> job;
  if (journal_) job = journal_->find(job_.asked, job_.question, method, plan);
  if (!job) {
    job = job_under(job_, method, plan, session_);
    if (auto sliced = journal_ && plan.empty() ? in_shorter_units(*job, session_) : std::nullopt) {
      job = std::move(sliced);
    }
  }
  session_.memory().check(*job->plan);
  return std::move(*job);
}

/// A search that remembers its states can end long before the size of its tree suggests, and the
/// slices would then be nearly all of its cost. So the plan without slices gets a brief attempt.
CountResult Counting::count_whole() {
  std::vector<UnitResult> results;
  const auto run_unsliced = [&](Session& brief) {
    results.resize(unsliced_->plan->units());
    Runner(*unsliced_->plan, brief).run(all_units(*unsliced_->plan), [&](const UnitResult& result) {
      results[result.unit] = result;
    });
  };
  if (!unsliced_ || !session_.attempt(brief_seconds(), run_unsliced)) {
    return result(sum_of(job_).answers());
  }
  job_ = std::move(*unsliced_);
  const auto replay = [&](std::span<const u32> units, const UnitSink& record) {
    Sums sums(*job_.plan);
    for (const u32 unit : units) {
      record(results[unit]);
      sums.add(unit, results[unit].sum);
    }
    return sums;
  };
  return result(sum_of(job_, {.run = replay}).answers());
}

Sums Counting::sum_of(const Job& job, const How& how) {
  const Plan& plan = *job.plan;
  std::vector<u32> units = how.shard ? units_of(*how.shard, plan) : all_units(plan);
  Saved saved{units.size(), plan.facts().is_work_known ? UnitList(plan, units).work() : 0};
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
    if (saved.units != 0 && !(job.question.is_trial && units.empty())) {
      session_.note(fmt::format("resuming {}: found {} of plan {}", journal_->name(), saved.text(),
                                job.row->name));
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
         error.what(), saved.text(), job.row->name, journal_->name());
  }
  if (journal_) journal_->sync();
  return sums;
}

CountResult Counting::result(const std::vector<Count>& entries) const {
  if (journal_) {
    const Header own = header_of(job_);
    for (const Ledger& ledger : journal_->ledgers()) {
      if (ledger.header() == own || !ledger.is_complete() || ledger.is_trial()) continue;
      const Job other = job_of(ledger, session_);
      check_agreement("the comparison of the journal's plans", {job_.row->name, entries},
                      {other.row->name, ledger.answers(*other.plan)});
    }
  }
  Answer answer = answer_of(job_, entries);
  return {.count = answer.count,
          .pieces = job_.puzzle.pieces(),
          .pawns = job_.puzzle.problem().pawns,
          .method = job_.row->method,
          .isa = std::string(session_.kernels().isa),
          .threads = session_.threads(),
          .tasks = job_.plan->facts().tasks,
          .seconds = session_.seconds(),
          .plan = std::string(job_.row->name),
          .counts = std::move(answer.counts)};
}

}  // namespace nqueens
