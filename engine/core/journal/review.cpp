// The calls that only read journals: adding them up, and counting parts of them again.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/fail.hpp"
#include "engine/core/journal/ledger.hpp"
#include "engine/core/run/shares.hpp"
#include "engine/core/system/file.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {
namespace {

struct Review {
  Ledger ledger;
  Job job;
};

/// The ledger for the journal's plan. A journal of another problem goes to the first, which refuses
/// it.
Ledger& ledger_for(const Header& header, std::vector<Ledger>& ledgers) {
  for (Ledger& ledger : ledgers) {
    if (!ledger.header()->has_question_of(header) || ledger.header()->plan == header.plan) {
      return ledger;
    }
  }
  return ledgers.emplace_back();
}

/// One ledger for each plan that the journals have. There is at least one.
std::vector<Ledger> read_ledgers(const std::vector<std::filesystem::path>& paths,
                                 Session& session) {
  if (paths.empty()) refuse("no journal was given");
  std::vector<Ledger> ledgers;
  for (const std::filesystem::path& path : paths) {
    const File file(path, File::Use::kRead);
    const std::string text = file.read_all(session.poll());
    for (const JournalText& journal : parse_journals(text, file.name(), session.poll())) {
      if (journal.header) {
        ledger_for(*journal.header, ledgers).add(journal, file.name(), session.poll());
      } else {
        session.warn(fmt::format("{} ends before its header does", file.name()));
      }
    }
  }
  if (ledgers.empty()) refuse("{} is not a journal: it has no header", paths.front().string());
  return ledgers;
}

/// How far one plan's journals have come, and how to go on with them.
std::string state_of(const Ledger& ledger, std::string_view plan) {
  const std::string files =
      ledger.journals() == 1
          ? fmt::format("{} has", ledger.first_name())
          : fmt::format("{} and {} more have", ledger.first_name(), ledger.journals() - 1);
  const u32 units = ledger.header()->units;
  if (ledger.entries().size() == units) return fmt::format("{} every unit of {}", files, plan);
  return fmt::format("{0} {1} of the {2} units of {3}, so count the rest with --plan {3}", files,
                     ledger.entries().size(), units, plan);
}

Review read_journals(const std::vector<std::filesystem::path>& paths, Session& session) {
  std::vector<Review> reviews;
  std::vector<std::string> states;
  for (Ledger& ledger : read_ledgers(paths, session)) {
    Job job = job_of(*ledger.header(), ledger.first_name(), session);
    states.push_back(state_of(ledger, job.planner->name));
    reviews.push_back({std::move(ledger), std::move(job)});
  }
  if (reviews.size() > 1) {
    refuse("these journals count one problem under {} plans, whose units do not mix: {}",
           reviews.size(), fmt::join(states, "; "));
  }
  return std::move(reviews.front());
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

std::vector<u32> sample_units(const Ledger& ledger, const AuditOptions& options) {
  std::vector<u32> units;
  for (const auto& [unit, entry] : ledger.entries()) units.push_back(unit);
  std::mt19937_64 random(options.seed);
  const std::size_t size = std::min<std::size_t>(options.sample, units.size());
  for (std::size_t i = 0; i < size; ++i) {
    std::swap(units[i], units[i + random() % (units.size() - i)]);
  }
  units.resize(size);
  std::ranges::sort(units);
  return units;
}

/// The fastest that is not `used`, if this CPU has another.
const kernels::Kernels& other_kernels(std::string_view used) {
  const auto all = kernels::supported();
  return all.front().isa == used && all.size() > 1 ? all[1] : all.front();
}

}  // namespace

MergeResult merge(const std::vector<std::filesystem::path>& journals, const RunOptions& run) {
  Session session(run);
  const auto [ledger, job] = read_journals(journals, session);
  for (const Ledger::Note& note : ledger.damage(session.poll())) session.warn(note.text);
  MergeResult result{.problem = job.asked.problem(),
                     .method = job.planner->method,
                     .units = ledger.entries().size(),
                     .total_units = job.plan->units(),
                     .missing = missing_ranges(ledger, job.plan->units()),
                     .plan = std::string(job.planner->name),
                     .unique = job.question.unique,
                     .symmetry = job.question.symmetry,
                     .by = job.question.by,
                     .fewest_pieces = job.question.fewest_pieces};
  if (result.units == result.total_units) {
    Sums sums(*job.plan);
    for (const auto& [unit, entry] : ledger.entries()) sums.add(unit, entry.sum);
    Answer answer = answer_of(job, sums.answers());
    result.count = answer.count;
    result.counts = std::move(answer.counts);
  }
  return result;
}

AuditResult audit(const std::vector<std::filesystem::path>& journals, const AuditOptions& options) {
  if (options.sample == 0) refuse("an audit needs a sample of at least 1");
  Session session(options.run);
  const Review review = read_journals(journals, session);
  const Ledger& ledger = review.ledger;
  const Plan& plan = *review.job.plan;
  session.memory().check(plan);
  const std::vector<u32> units = sample_units(ledger, options);
  AuditResult result{.checked = units.size(), .recorded = ledger.entries().size()};

  std::map<const kernels::Kernels*, std::vector<u32>> by_kernels;
  for (const u32 unit : units) {
    const bool is_named = !options.run.isa.empty();
    by_kernels[is_named ? &session.kernels() : &other_kernels(ledger.entries().at(unit).isa)]
        .push_back(unit);
  }
  std::map<u32, Count> differing;
  session.begin_stage(UnitList(plan, units).work());
  for (const auto& [kernels, share] : by_kernels) {
    result.isas.emplace_back(kernels->isa);
    Runner(plan, session, *kernels).run(share, [&](const UnitResult& again) {
      if (again.sum == ledger.entries().at(again.unit).sum) return;
      session.exclusively([&] { differing[again.unit] = again.sum; });
    });
  }
  for (const auto& [unit, sum] : differing) {
    const Ledger::Entry& entry = ledger.entries().at(unit);
    result.faults.push_back(
        fmt::format("unit {} differs: {} has {}, but counting it again gives {}", unit,
                    ledger.place(entry), to_string(entry.sum), to_string(sum)));
  }
  for (const Ledger::Note& note : ledger.damage(session.poll())) {
    if (note.is_mended) {
      session.warn(note.text);
    } else {
      result.faults.push_back(note.text);
    }
  }
  return result;
}

}  // namespace nqueens
