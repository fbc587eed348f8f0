// The calls that only read journals: adding them up, and counting parts of them again.
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/fail.hpp"
#include "engine/core/journal/file.hpp"
#include "engine/core/journal/ledger.hpp"
#include "engine/core/run/shares.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {
namespace {

struct Review {
  Ledger ledger;
  Job job;
};

Review read_journals(const std::vector<std::filesystem::path>& paths, Session& session) {
  if (paths.empty()) refuse("no journal was given");
  Ledger ledger;
  for (const std::filesystem::path& path : paths) {
    const File file(path == "-" ? "/dev/stdin" : path, O_RDONLY);
    const JournalText journal = parse_journal(file.read_all(), file.name());
    if (!journal.header) session.warn(fmt::format("{} ends before its header does", file.name()));
    ledger.add(journal, file.name());
    session.poll()();
  }
  const std::optional<Header> header = ledger.header();
  if (!header) refuse("{} is not a journal: it has no header", paths.front().string());
  Job job = job_of(*header, paths.front().string(), session.poll());
  return {std::move(ledger), std::move(job)};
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
  for (const Ledger::Note& note : ledger.damage()) session.warn(note.text);
  MergeResult result{.problem = job.asked.problem(),
                     .method = job.method,
                     .units = ledger.entries().size(),
                     .total_units = job.plan->units(),
                     .missing = missing_ranges(ledger, job.plan->units())};
  if (result.units == result.total_units) {
    Count sum = 0;
    for (const auto& [unit, entry] : ledger.entries()) sum = exact_sum(sum, entry.sum);
    result.count = job.plan->answer(sum);
  }
  return result;
}

AuditResult audit(const std::vector<std::filesystem::path>& journals, const AuditOptions& options) {
  if (options.sample == 0) refuse("an audit needs a sample of at least 1");
  Session session(options.run);
  const Review review = read_journals(journals, session);
  const Ledger& ledger = review.ledger;
  const Plan& plan = *review.job.plan;
  check_memory(plan, session.threads(), std::nullopt);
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
  for (const Ledger::Note& note : ledger.damage()) {
    if (note.is_mended) {
      session.warn(note.text);
    } else {
      result.faults.push_back(note.text);
    }
  }
  return result;
}

}  // namespace nqueens
