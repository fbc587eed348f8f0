// The journal that a count resumes from and appends to. Nothing is written before every check on
// the file has passed, and a finished journal is never written at all.
//
// A count that checks itself runs under several plans, and trials may come before it. Each has a
// section of the one file, which is a journal in its own right, as if files had been joined.
#pragma once

#include <atomic>
#include <mutex>

#include "engine/journal/ledger.hpp"
#include "engine/system/file.hpp"

namespace nqueens {

class JournalFile {
 public:
  /// Locks and reads the file, if there is one.
  JournalFile(std::filesystem::path path, Session& session);
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;
  ~JournalFile();

  [[nodiscard]] std::string name() const { return path_.string(); }

  /// What the file held when it was opened.
  [[nodiscard]] const Ledgers& ledgers() const { return ledgers_; }

  /// The first job in the journal that has the method and the plan, where those are given. Refuses
  /// the journal of another problem or question.
  [[nodiscard]] std::optional<Job> find(const Puzzle& asked, const Question& question,
                                        CountMethod method, std::string_view plan) const;

  /// Likewise, but it also refuses a journal that has only other plans.
  [[nodiscard]] std::optional<Job> resume(const Puzzle& asked, const CountOptions& options) const;

  /// The trial of this settled puzzle, if the journal has begun it.
  [[nodiscard]] std::optional<Job> find_trial(const Puzzle& candidate) const;

  /// Turns to the job's section, writes its header if it is new, and reports any damage.
  void begin(const Job& job, std::optional<Shard> shard);

  [[nodiscard]] std::optional<Count> sum_of(u32 unit) const;

  /// From any thread. The record is with the operating system when this returns.
  void append(const UnitResult& result);

  /// Puts all records on the disk. It also happens every few seconds.
  void sync();

 private:
  void open(File::Use use);
  void write(std::string_view text);

  std::filesystem::path path_;
  Session& session_;
  std::optional<File> file_;
  Ledgers ledgers_;
  const Ledger* ledger_ = nullptr;  ///< Of the job that has begun, if the file had one.
  Header header_;                   ///< Of the job that has begun.
  u32 fingerprint_ = 0;
  std::mutex mutex_;
  std::optional<Header> end_;   ///< Of the last section, if that is of the newest format.
  std::string preamble_;        ///< Lines that must come before the next record.
  std::size_t size_ = 0;        ///< Of the whole lines.
  bool is_torn_ = false;        ///< Whether part of a line follows them.
  bool lacks_newline_ = false;  ///< Whether the last whole line does, as after some editors.
  std::atomic<bool> is_synced_ = true;
};

}  // namespace nqueens
