// Adds up journals, and compares the totals where they have several plans.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/journal/ledger.hpp"
#include "engine/planner/answer.hpp"

namespace nqueens {
namespace {

/// How far one plan's journals have come, and how to go on with them.
std::string state_of(const Ledger& ledger, std::string_view plan) {
  const std::vector<std::string>& names = ledger.names();
  const std::string files =
      names.size() == 1 ? fmt::format("{} has", names.front())
                        : fmt::format("{} and {} more have", names.front(), names.size() - 1);
  const u32 units = ledger.header().units;
  if (ledger.entries().size() == units) return fmt::format("{} every unit of {}", files, plan);
  return fmt::format("{0} {1} of the {2} units of {3}, so count the rest with --plan {3}", files,
                     ledger.entries().size(), units, plan);
}

/// The units of different plans do not mix, so each plan must have all of its own.
void check_all_complete(const Ledgers& ledgers, Session& session) {
  if (ledgers.size() == 1 || std::ranges::all_of(ledgers, &Ledger::is_complete)) return;
  std::vector<std::string> states;
  for (const Ledger& ledger : ledgers) {
    const Job job = job_of(ledger, session);
    states.push_back(state_of(ledger, job.row->name));
    std::vector<std::string> shards;
    for (const Shard shard : unfinished_shards(ledger, *job.plan, session.poll())) {
      shards.push_back(to_string(shard));
    }
    if (!shards.empty()) states.back() += fmt::format(" (shards {})", fmt::join(shards, ", "));
  }
  refuse("these journals count one problem under {} plans, whose units do not mix: {}",
         ledgers.size(), fmt::join(states, "; "));
}

std::string missing_ranges(const Ledger& ledger, u32 units) {
  constexpr std::size_t kMostRanges = 8;
  std::vector<std::string> ranges;
  u32 first = 0;
  const auto add_gap_before = [&](u32 unit) {
    if (unit == first + 1) ranges.push_back(fmt::to_string(first));
    if (unit > first + 1) ranges.push_back(fmt::format("{}-{}", first, unit - 1));
    first = unit + 1;
  };
  for (const auto& [unit, entry] : ledger.entries()) add_gap_before(unit);
  add_gap_before(units);
  if (ranges.size() > kMostRanges) {
    ranges[kMostRanges] = fmt::format("and {} more ranges", ranges.size() - kMostRanges);
    ranges.resize(kMostRanges + 1);
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
}

}  // namespace

MergeResult merge(const std::vector<std::filesystem::path>& journals, const RunOptions& run) {
  return public_call([&]() -> MergeResult {
    Session session(run);
    Ledgers ledgers = read_one_count(journals, session);
    std::erase_if(ledgers, std::mem_fn(&Ledger::is_trial));
    if (ledgers.empty()) {
      fail(Failure::kUnfinished,
           "unfinished: the search for the number of pieces or pawns has not ended");
    }
    check_all_complete(ledgers, session);
    for (const Ledger& each : ledgers) {
      for (const Ledger::Note& note : each.damage(session.poll())) session.warn(note.text);
    }
    const Ledger& ledger = ledgers.front();
    const Job job = job_of(ledger, session);
    MergeResult result{.problem = job.asked.problem(),
                       .method = job.row->method,
                       .units = ledger.entries().size(),
                       .total_units = job.plan->units(),
                       .missing = missing_ranges(ledger, job.plan->units()),
                       .plan = std::string(job.row->name),
                       .unique = job.question.unique,
                       .symmetry = job.question.symmetry,
                       .by = job.question.by,
                       .fewest_pieces = job.question.fewest_pieces};
    if (!ledger.is_complete()) {
      result.unfinished_shards = unfinished_shards(ledger, *job.plan, session.poll());
      return result;
    }
    const Testimony first{job.row->name, ledger.answers(*job.plan)};
    if (ledgers.size() > 1) result.agreeing_plans.push_back(result.plan);
    for (std::size_t index = 1; index < ledgers.size(); ++index) {
      const Job other = job_of(ledgers[index], session);
      check_agreement("the comparison of the plans", first,
                      {other.row->name, ledgers[index].answers(*other.plan)});
      result.agreeing_plans.emplace_back(other.row->name);
    }
    Answer answer = answer_of(job, first.entries);
    result.count = answer.count;
    result.counts = std::move(answer.counts);
    return result;
  });
}

}  // namespace nqueens
