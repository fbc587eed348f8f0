#include "engine/journal/ledger.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/base/pacer.hpp"
#include "engine/system/file.hpp"

namespace nqueens {

void Ledger::add(const JournalText& journal, const std::string& name, const Poll& poll) {
  if (names_.empty() || names_.back() != name) names_.push_back(name);
  const std::size_t file = names_.size() - 1;
  for (const Shard shard : journal.shards) shards_[shard.count].insert(shard.index);
  for (const std::string_view version : journal.versions) versions_.emplace(version);
  Pacer pacer(poll);
  for (const Record& record : journal.records) {
    pacer.step();
    const Entry entry{record.sum, std::string(record.isa), record.seconds, record.line, file};
    const Entry& first = entries_.try_emplace(record.unit, entry).first->second;
    if (first.sum != record.sum) {
      fail(Failure::kCheckFailed, "records conflict for unit {}: {} has {}, but {} has {}",
           record.unit, place(first), to_string(first.sum), place(entry), to_string(record.sum));
    }
  }
  for (const Damage& damage : journal.damage) {
    pacer.step();
    damage_.emplace_back(file, damage);
  }
}

std::vector<Count> Ledger::answers(const Plan& plan) const {
  Sums sums(plan);
  for (const auto& [unit, entry] : entries_) sums.add(unit, entry.sum);
  return sums.answers();
}

std::string Ledger::place(const Entry& entry) const {
  return fmt::format("{}, line {}", names_[entry.file], entry.line);
}

std::vector<Ledger::Note> Ledger::damage(const Poll& poll) const {
  constexpr std::size_t kMostNotes = 20;
  std::vector<Note> notes;
  Pacer pacer(poll);
  for (const auto& [file, damage] : damage_) {
    pacer.step();
    const bool is_mended = is_complete() || (damage.unit && entries_.contains(*damage.unit));
    if (notes.size() < kMostNotes) {
      notes.push_back(
          {fmt::format("{}, line {} is damaged; {}", names_[file], damage.line,
                       is_mended ? "its unit was counted again" : "its unit must be counted again"),
           is_mended});
    } else if (notes.size() == kMostNotes) {
      notes.push_back(
          {fmt::format("{} more lines are damaged", damage_.size() - kMostNotes), is_mended});
    } else {
      notes.back().is_mended &= is_mended;
    }
  }
  return notes;
}

void add_to(Ledgers& ledgers, const JournalText& journal, const std::string& name,
            const Poll& poll) {
  if (!journal.header) return;
  const auto found = std::ranges::find(ledgers, *journal.header, &Ledger::header);
  (found != ledgers.end() ? *found : ledgers.emplace_back(*journal.header))
      .add(journal, name, poll);
}

Ledgers read_ledgers(const std::vector<std::filesystem::path>& paths, Session& session) {
  if (paths.empty()) refuse("no journal was given");
  Ledgers ledgers;
  for (const std::filesystem::path& path : paths) {
    const File file(path, File::Use::kRead);
    const std::string text = file.read_all(session.poll());
    for (const JournalText& journal : parse_journals(text, file.name(), session.poll())) {
      if (!journal.header) session.warn(fmt::format("{} ends before its header does", file.name()));
      add_to(ledgers, journal, file.name(), session.poll());
    }
  }
  return ledgers;
}

bool is_past_trial(const Ledger& ledger, const Ledgers& ledgers) {
  bool is_later = false;
  return ledger.is_trial() && std::ranges::any_of(ledgers, [&](const Ledger& other) {
           const bool follows = std::exchange(is_later, is_later || &other == &ledger);
           return other.header().problem == ledger.header().problem &&
                  (follows || !other.is_trial());
         });
}

void check_one_count(const Ledgers& ledgers) {
  for (auto later = ledgers.begin(); later != ledgers.end(); ++later) {
    for (auto earlier = ledgers.begin(); earlier != later; ++earlier) {
      const Header& header = later->header();
      const Header& other = earlier->header();
      const bool has_own_plan = header.plan != other.plan || header.method != other.method;
      const bool fits = later->is_trial() || earlier->is_trial() ||
                        (header.question == other.question && has_own_plan);
      if (header.problem == other.problem && fits) continue;
      refuse("{} ({}) is the journal of another count than {} ({})", later->names().front(),
             summary(header), earlier->names().front(), summary(other));
    }
  }
}

Ledgers read_one_count(const std::vector<std::filesystem::path>& paths, Session& session) {
  Ledgers ledgers = read_ledgers(paths, session);
  if (ledgers.empty()) refuse("{} is not a journal: it has no header", paths.front().string());
  check_one_count(ledgers);
  return ledgers;
}

Job job_of(const Ledger& ledger, Session& session) {
  const Header& header = ledger.header();
  const std::string& name = ledger.names().front();
  const Puzzle asked(header.problem);
  if (header.pieces < 0 || header.pawns < 0) refuse("{}, line 2: the header is not valid", name);
  Job job = recorded_job(asked, asked.with(header.pieces, header.pawns), header.question,
                         header.method, header.plan, session);
  if (const Header own = header_of(job); own != header) {
    refuse(
        "{} has plan {}, which needs a newer version of nqueens: it has {} units, and this version "
        "makes {} of plan {}",
        name, header.plan, header.units, own.units, own.plan);
  }
  return job;
}

}  // namespace nqueens
