#include "engine/journal/journal_file.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"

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
    end_ = {*journal.header, journal.format};
    size_ = journal.whole_bytes;
  }
  check_one_count(ledgers_);
  lacks_newline_ = size_ != 0 && text[size_ - 1] != '\n';
  is_torn_ = size_ != text.size();
}

std::optional<Job> JournalFile::find(const Puzzle& asked, const CountOptions& options) const {
  for (const Ledger& ledger : ledgers_) {
    const Header& header = ledger.header();
    if (header.problem != asked.problem() || header.question != question_of(options)) {
      refuse("{} is the journal of another problem: {}", name(), summary(header));
    }
    if (options.method != CountMethod::kAuto && options.method != header.method) continue;
    const Planner* wanted = planner_asked(options);
    Job job = job_of(ledger, session_);
    // Where there is nothing to count, all versions of a method write the same journal.
    if (wanted != nullptr && wanted->method == header.method && job.puzzle.obstacle()) {
      job.planner = wanted;
    }
    if (wanted == nullptr || wanted == job.planner) return job;
  }
  return std::nullopt;
}

std::optional<Job> JournalFile::resume(const Puzzle& asked, const CountOptions& options) const {
  std::optional<Job> job = find(asked, options);
  if (job || ledgers_.empty()) return job;
  const Ledger& first = ledgers_.front();
  if (options.method != CountMethod::kAuto && options.method != first.header().method) {
    refuse("{} is a journal of method {}, not {}", name(), to_string(first.header().method),
           to_string(options.method));
  }
  refuse("{} is a journal of plan {}, not {}", name(), job_of(first, session_).planner->name,
         options.plan);
}

void JournalFile::begin(const Job& job, std::optional<Shard> shard) {
  const Header header = header_of(job);
  if (!file_) {
    open(File::Use::kCreate);
    if (end_ && end_->header != header) {
      refuse("another count has just begun the journal {}", name());
    }
  }
  const auto found = std::ranges::find(ledgers_, header, &Ledger::header);
  ledger_ = found == ledgers_.end() ? nullptr : &*found;
  fingerprint_ = fingerprint(header);
  const bool goes_on = end_ && end_->header == header;
  section_ = goes_on ? *end_ : Section{header, kJournalFormat};
  preamble_ = goes_on ? "" : header_text(header);
  if (shard && section_.format >= 2) preamble_ += shard_text(*shard, fingerprint_);
  if (ledger_ == nullptr) {
    write("");
    sync();
    File(std::filesystem::absolute(path_).parent_path(), File::Use::kRead).sync();
    return;
  }
  for (const Ledger::Note& note : ledger_->damage(session_.poll())) session_.warn(note.text);
}

std::optional<Count> JournalFile::sum_of(u32 unit) const {
  if (ledger_ == nullptr) return std::nullopt;
  const auto found = ledger_->entries().find(unit);
  return found == ledger_->entries().end() ? std::nullopt : std::optional(found->second.sum);
}

void JournalFile::append(const UnitResult& result) {
  write(record_text(result, fingerprint_, section_.format));
}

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
  if (!preamble_.empty()) end_ = section_;
  preamble_.clear();
  is_torn_ = lacks_newline_ = false;
  size_ += lines.size();
  is_synced_ = false;
}

void JournalFile::sync() {
  if (file_ && !is_synced_.exchange(true)) file_->sync();
}

}  // namespace nqueens
