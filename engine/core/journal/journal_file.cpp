#include "engine/core/journal/journal_file.hpp"

#include <algorithm>

#include "engine/core/fail.hpp"

namespace nqueens {

JournalFile::JournalFile(std::filesystem::path path, Session& session)
    : path_(std::move(path)), session_(session) {
  std::error_code unreachable;  // Creating the file will then name the cause.
  if (std::filesystem::exists(path_, unreachable)) open(File::Use::kResume);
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
    ledger_.add(journal, file.name(), session_.poll());
    size_ = std::max(size_, journal.whole_bytes);
  }
  lacks_newline_ = size_ != 0 && text[size_ - 1] != '\n';
  is_torn_ = size_ != text.size();
}

std::optional<Job> JournalFile::resume(const Puzzle& asked, const CountOptions& options) const {
  const std::optional<Header>& header = ledger_.header();
  if (!header) return std::nullopt;
  if (header->problem != asked.problem() || header->question != question_of(options)) {
    refuse("{} is the journal of another problem: {}", path_.string(), summary(*header));
  }
  if (options.method != CountMethod::kAuto && options.method != header->method) {
    refuse("{} is a journal of method {}, not {}", path_.string(), to_string(header->method),
           to_string(options.method));
  }
  const Planner* wanted = planner_asked(options);
  Job job = job_of(*header, path_.string(), session_);
  // Where there is nothing to count, all versions of a method write the same journal.
  if (wanted != nullptr && wanted->method == header->method && job.puzzle.obstacle()) {
    job.planner = wanted;
  }
  if (wanted != nullptr && wanted != job.planner) {
    refuse("{} is a journal of plan {}, not {}", path_.string(), job.planner->name, wanted->name);
  }
  return job;
}

void JournalFile::begin(const Job& job) {
  constexpr double kSecondsBetweenSyncs = 3;
  if (!file_) open(File::Use::kCreate);
  const Header header = header_of(job);
  fingerprint_ = fingerprint(header);
  if (const std::optional<Header>& found = ledger_.header()) {
    if (*found != header) refuse("another count has just begun the journal {}", path_.string());
  } else {
    write(header_text(header));
    sync();
    File(std::filesystem::absolute(path_).parent_path(), File::Use::kRead).sync();
  }
  for (const Ledger::Note& note : ledger_.damage(session_.poll())) session_.warn(note.text);
  session_.add_chore(this, kSecondsBetweenSyncs, [this] { sync(); });
}

std::optional<Count> JournalFile::sum_of(u32 unit) const {
  const auto found = ledger_.entries().find(unit);
  return found == ledger_.entries().end() ? std::nullopt : std::optional(found->second.sum);
}

void JournalFile::append(const UnitResult& result) { write(record_text(result, fingerprint_)); }

void JournalFile::write(std::string_view text) {
  if (!file_ || !file_->is_writable()) {
    refuse("the journal {} is unfinished, and read-only", path_.string());
  }
  const std::scoped_lock lock(mutex_);
  if (is_torn_) file_->truncate(size_);
  // It stays torn if the write fails part way, so that no record follows half a line.
  is_torn_ = true;
  const std::string lines = (lacks_newline_ ? "\n" : "") + std::string(text);
  file_->write(lines);
  is_torn_ = lacks_newline_ = false;
  size_ += lines.size();
  is_synced_ = false;
}

void JournalFile::sync() {
  if (file_ && !is_synced_.exchange(true)) file_->sync();
}

}  // namespace nqueens
