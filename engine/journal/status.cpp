// How far journals have come: the work done, what it cost, and the shards that are not finished.
#include <algorithm>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/base/pacer.hpp"
#include "engine/journal/ledger.hpp"
#include "engine/run/frozen/shard.hpp"

namespace nqueens {
namespace {

/// Journals may come from several attempts, each with its own number of shards. This is the number
/// of which the most have begun.
std::optional<int> number_of_shards(const Ledger& ledger) {
  const auto most = std::ranges::max_element(ledger.shards(), {},
                                             [](const auto& cut) { return cut.second.size(); });
  return most == ledger.shards().end() ? std::nullopt : std::optional(most->first);
}

CountStatus status_of(const Ledger& ledger, Session& session) {
  constexpr double kHour = 3600;
  const Job job = job_of(ledger, session);
  const Plan& plan = *job.plan;
  CountStatus status{.problem = job.asked.problem(),
                     .description = description_of(ledger.header()),
                     .method = job.row->method,
                     .plan = std::string(job.row->name),
                     .files = ledger.names(),
                     .units = ledger.entries().size(),
                     .total_units = plan.units(),
                     .shards = number_of_shards(ledger),
                     .unfinished_shards = unfinished_shards(ledger, plan, session.poll()),
                     .is_finished = ledger.is_complete() && !ledger.is_trial(),
                     .versions = {ledger.versions().begin(), ledger.versions().end()}};
  double done = 0;
  double timed = 0;
  double hours = 0;
  Pacer pacer(session.poll());
  for (const auto& [unit, entry] : ledger.entries()) {
    pacer.step();
    const double work = plan.work_of_unit(unit);
    done += work;
    timed += entry.seconds ? work : 0;
    hours += entry.seconds.value_or(0) / kHour;
  }
  const double all = plan.work_before(plan.facts().tasks);
  status.has_fraction = status.is_finished || (plan.facts().is_work_known && !ledger.is_trial());
  if (status.has_fraction) {
    status.fraction = status.is_finished ? 1 : std::min(done / all, std::nextafter(1.0, 0.0));
  }
  if (timed > 0) status.core_hours_spent = hours / timed * done;
  if (timed > 0 && status.has_fraction) {
    status.core_hours_left = hours / timed * std::max(0.0, all - done);
  }
  if (ledger.entries().empty()) status.core_hours_spent = 0;
  if (status.is_finished) status.core_hours_left = 0;
  return status;
}

}  // namespace

std::vector<Shard> unfinished_shards(const Ledger& ledger, const Plan& plan, const Poll& poll) {
  const int count = number_of_shards(ledger).value_or(0);
  const auto is_recorded = [&](u32 unit) { return ledger.entries().contains(unit); };
  std::vector<Shard> shards;
  // Where there are more shards than units, the later ones have nothing to do.
  for (int index = 1; index <= std::min(count, static_cast<int>(plan.units())); ++index) {
    poll();
    const Shard shard{index, count};
    if (!std::ranges::all_of(units_of(shard, plan), is_recorded)) shards.push_back(shard);
  }
  return shards;
}

std::vector<CountStatus> status(const std::vector<std::filesystem::path>& journals,
                                const RunOptions& run) {
  return public_call([&] {
    Session session(run);
    std::vector<CountStatus> statuses;
    const Ledgers ledgers = read_ledgers(journals, session);
    for (const Ledger& ledger : ledgers) {
      if (is_past_trial(ledger, ledgers)) continue;
      for (const Ledger::Note& note : ledger.damage(session.poll())) session.warn(note.text);
      statuses.push_back(status_of(ledger, session));
    }
    return statuses;
  });
}

}  // namespace nqueens
