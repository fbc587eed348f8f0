#include "engine/journal/journal_file.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "nqueens/version.h"

namespace nqueens {

JournalFile::JournalFile(std::filesystem::path path, Session& session)
    : path_(std::move(path)), session_(session) {
  std::error_code unreachable;  // Creating the file will then name the cause.
  if (std::filesystem::exists(path_, unreachable)) open(File::Use::kResume);
  constexpr double kSecondsBetweenSyncs = 3;
  session_.add_chore(this, kSecondsBetweenSyncs, [this] { sync(); });
}

JournalFile::~JournalFile() {
  session_.remove_chore(this);
  try {
    sync();
  } catch (const Error&) {
    return;  // Only a count that already fails gets here unsynced, and its own error says more.
  }
}

void JournalFile::open(File::Use use) {
  const File& file = file_.emplace(path_, use);
  if (!file.is_regular()) {
    refuse("{} is not a regular file, so it cannot be a journal", file.name());
  }
  if (!file.try_lock()) refuse("another process is writing the journal {}", file.name());
  const std::string text = file.read_all(session_.poll());
  for (const JournalText& journal : parse_journals(text, file.name(), session_.poll())) {
    if (!journal.header) continue;
    add_to(ledgers_, journal, file.name(), session_.poll());
    end_ = journal.format == kJournalFormat ? journal.header : std::nullopt;
    size_ = journal.whole_bytes;
  }
  check_one_count(ledgers_);
  lacks_newline_ = size_ != 0 && text[size_ - 1] != '\n';
  is_torn_ = size_ != text.size();
}

std::optional<Job> JournalFile::find(const Puzzle& asked, const Question& question,
                                     CountMethod method, std::string_view plan) const {
  for (const Ledger& ledger : ledgers_) {
    const Header& header = ledger.header();
    if (header.problem != asked.problem() || (header.question != question && !ledger.is_trial())) {
      refuse("{} is the journal of another problem: {}", name(), summary(header));
    }
    if (ledger.is_trial()) continue;
    Job job = job_of(ledger, session_);
    // With an obstacle, all the plans of a method write the same journal.
    if (!plan.empty() && row_named(plan).method == header.method && job.puzzle.obstacle()) {
      job.row = &row_named(plan);
    }
    const bool has_method =
        method == CountMethod::kAuto || method == header.method || job.row->name == kUnmatched;
    if (has_method && (plan.empty() || plan == job.row->name)) return job;
  }
  return std::nullopt;
}

std::optional<Job> JournalFile::resume(const Puzzle& asked, const CountOptions& options) const {
  std::optional<Job> job = find(asked, question_of(options), options.method, options.plan);
  const auto other = std::ranges::find(ledgers_, false, &Ledger::is_trial);
  if (job || other == ledgers_.end()) return job;
  if (options.method != CountMethod::kAuto && options.method != other->header().method) {
    refuse("{} is a journal of method {}, not {}", name(), to_string(other->header().method),
           to_string(options.method));
  }
  refuse("{} is a journal of plan {}, not {}", name(), job_of(*other, session_).row->name,
         row_named(options.plan).name);
}

std::optional<Job> JournalFile::find_trial(const Puzzle& candidate) const {
  const auto found = std::ranges::find_if(ledgers_, [&](const Ledger& ledger) {
    return ledger.is_trial() && ledger.header().pieces == candidate.pieces() &&
           ledger.header().pawns == candidate.problem().pawns;
  });
  return found == ledgers_.end() ? std::nullopt : std::optional(job_of(*found, session_));
}

void JournalFile::begin(const Job& job, std::optional<Shard> shard) {
  header_ = header_of(job);
  if (!file_) {
    open(File::Use::kCreate);
    if (!ledgers_.empty() && ledgers_.back().header() != header_) {
      refuse("another count has just begun the journal {}", name());
    }
  }
  const auto found = std::ranges::find(ledgers_, header_, &Ledger::header);
  ledger_ = found == ledgers_.end() ? nullptr : &*found;
  fingerprint_ = fingerprint(header_);
  preamble_ = end_ == header_ ? "" : header_text(header_);
  if (!preamble_.empty() || ledger_ == nullptr || !ledger_->versions().contains(NQUEENS_VERSION)) {
    preamble_ += version_text(fingerprint_);
  }
  if (shard) preamble_ += shard_text(*shard, fingerprint_);
  if (ledger_ == nullptr) {
    write("");
    sync();
    file_->sync_name();
    return;
  }
  for (const Ledger::Note& note : ledger_->damage(session_.poll())) session_.warn(note.text);
}

std::optional<Count> JournalFile::sum_of(u32 unit) const {
  if (ledger_ == nullptr) return std::nullopt;
  const auto found = ledger_->entries().find(unit);
  return found == ledger_->entries().end() ? std::nullopt : std::optional(found->second.sum);
}

void JournalFile::append(const UnitResult& result) { write(record_text(result, fingerprint_)); }

void JournalFile::write(std::string_view text) {
  if (!file_ || !file_->is_writable()) {
    refuse("the journal {} is unfinished, and read-only", name());
  }
  const std::scoped_lock lock(mutex_);
  if (is_torn_) file_->truncate(size_);
  // It stays torn if the write fails part way, so that no record follows half a line.
  is_torn_ = true;
  const std::string lines = (lacks_newline_ ? "\n" : "") + preamble_ + std::string(text);
  file_->write(lines);
  if (!preamble_.empty()) end_ = header_;
  preamble_.clear();
  is_torn_ = lacks_newline_ = false;
  size_ += lines.size();
  is_synced_ = false;
}

void JournalFile::sync() {
  if (file_ && !is_synced_.exchange(true)) file_->sync();
}

}  // namespace nqueens
