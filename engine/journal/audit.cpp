// Counts a sample of the journals' units again.
#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/journal/ledger.hpp"
#include "engine/plan/plain.hpp"
#include "engine/run/recount.hpp"
#include "engine/run/shares.hpp"

namespace nqueens {
namespace {

/// Unless the options say, the fastest kernels that are not those `used`, if this CPU has others.
const kernels::Kernels& kernels_to_audit(std::string_view used, const AuditOptions& options,
                                         const Session& session) {
  if (options.plain) return plain_kernels();
  if (!options.run.isa.empty()) return session.kernels();
  const auto all = kernels::supported();
  return all.front().isa == used && all.size() > 1 ? all[1] : all.front();
}

void audit_units(const Ledger& ledger, const Plan& plan, const AuditOptions& options,
                 Session& session, AuditResult& result) {
  std::vector<u32> units;
  for (const auto& [unit, entry] : ledger.entries()) units.push_back(unit);
  result.recorded += units.size();
  units = sample_of(std::move(units), options.sample, options.seed);
  result.checked += units.size();

  std::map<const kernels::Kernels*, std::vector<u32>> by_kernels;
  for (const u32 unit : units) {
    by_kernels[&kernels_to_audit(ledger.entries().at(unit).isa, options, session)].push_back(unit);
  }
  std::map<u32, Count> sums;
  session.begin_stage(UnitList(plan, units).work());
  for (const auto& [kernels, share] : by_kernels) {
    if (std::ranges::count(result.isas, kernels->isa) == 0) result.isas.emplace_back(kernels->isa);
    sums.merge(recount(plan, share, *kernels, session));
  }
  for (const auto& [unit, sum] : sums) {
    const Ledger::Entry& entry = ledger.entries().at(unit);
    if (sum == entry.sum) continue;
    result.faults.push_back(
        fmt::format("unit {} differs: {} has {}, but counting it again gives {}", unit,
                    ledger.place(entry), to_string(entry.sum), to_string(sum)));
  }
}

}  // namespace

AuditResult audit(const std::vector<std::filesystem::path>& journals, const AuditOptions& options) {
  return public_call([&] {
    if (options.sample == 0) refuse("an audit needs a sample of at least 1");
    if (options.plain && !options.run.isa.empty()) {
      refuse("the plain version has no instruction set");
    }
    Session session(options.run);
    const Ledgers ledgers = read_one_count(journals, session);
    AuditResult result{.problem = ledgers.front().header().problem, .is_finished = true};
    for (const Ledger& ledger : ledgers) {
      const Job job = job_of(ledger, session);
      const bool is_past = is_past_trial(ledger, ledgers);
      result.is_finished &= is_past || (ledger.is_complete() && !ledger.is_trial());
      session.memory().check(*job.plan);
      audit_units(ledger, *job.plan, options, session, result);
      for (const Ledger::Note& note : ledger.damage(session.poll())) {
        if (note.is_mended || is_past) {
          session.warn(note.text);
        } else {
          result.faults.push_back(note.text);
        }
      }
    }
    return result;
  });
}

}  // namespace nqueens
