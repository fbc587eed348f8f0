#include "engine/core/journal/ledger.hpp"

#include <algorithm>

#include "engine/core/fail.hpp"
#include "engine/core/plan/pacer.hpp"
#include "engine/core/plan/sum_plan.hpp"

namespace nqueens {
namespace {

const Planner& planner_of(const Header& header, const Puzzle& puzzle, const std::string& name) {
  const Turn turn = header.question.symmetry;
  if (turn != Turn::kNone) return turn_planner(turn, header.plan);
  const std::string_view plan = leading_plan(header.plan);
  // A puzzle with an obstacle has an empty sum for its plan, which names no planner.
  if (plan.empty()) return default_planner(puzzle, header.method);
  if (std::ranges::count(planners(), plan, &Planner::name) == 0) {
    refuse("{} has plan {}, which needs a newer version of nqueens", name, plan);
  }
  return planner_named(plan);
}

}  // namespace

void Ledger::add(const JournalText& journal, const std::string& name, const Poll& poll) {
  const std::size_t file = names_.size();
  names_.push_back(name);
  if (!journal.header) return;
  if (!header_) {
    header_ = journal.header;
    header_file_ = file;
  } else if (*header_ != *journal.header) {
    refuse("{} ({}) is the journal of another count than {} ({})", name, summary(*journal.header),
           names_[header_file_], summary(*header_));
  }
  Pacer pacer(poll);
  for (const Record& record : journal.records) {
    pacer.step();
    const Entry entry{record.sum, std::string(record.isa), record.line, file};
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

std::string Ledger::place(const Entry& entry) const {
  return fmt::format("{}, line {}", names_[entry.file], entry.line);
}

std::vector<Ledger::Note> Ledger::damage(const Poll& poll) const {
  constexpr std::size_t kMostNotes = 20;
  const bool is_complete = header_ && entries_.size() == header_->units;
  std::vector<Note> notes;
  Pacer pacer(poll);
  for (const auto& [file, damage] : damage_) {
    pacer.step();
    const bool is_mended = is_complete || (damage.unit && entries_.contains(*damage.unit));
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

Job job_of(const Header& header, const std::string& name, Session& session) {
  const Puzzle asked(header.problem);
  if (header.pieces < 0 || header.pawns < 0) refuse("{}, line 2: the header is not valid", name);
  const Puzzle puzzle = asked.with(header.pieces, header.pawns);
  const Planner& planner = planner_of(header, puzzle, name);
  Job job{asked, puzzle, &planner, header.question,
          plan_for(puzzle, header.question, planner, session)};
  if (const Header own = header_of(job); own != header) {
    refuse("{} has plan {} with {} units, but this version of nqueens makes plan {} with {}", name,
           header.plan, header.units, own.plan, own.units);
  }
  return job;
}

}  // namespace nqueens
