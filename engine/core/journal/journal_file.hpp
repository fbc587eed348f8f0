// The journal that a count resumes from and appends to. Nothing is written before every check on
// the file has passed, and a finished journal is never written at all.
#pragma once

#include <atomic>
#include <mutex>

#include "engine/core/journal/ledger.hpp"
#include "engine/core/system/file.hpp"

namespace nqueens {

class JournalFile {
 public:
  /// Locks and reads the file, if there is one.
  JournalFile(std::filesystem::path path, Session& session);
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;
  ~JournalFile();

  /// The job that the journal holds, unless it is new. Refuses the journal of another problem, or
  /// of another method or plan than the options name.
  [[nodiscard]] std::optional<Job> resume(const Puzzle& asked, const CountOptions& options) const;

  /// Writes the header if the journal is new, and reports any damage.
  void begin(const Job& job);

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
  Ledger ledger_;
  u32 fingerprint_ = 0;
  std::mutex mutex_;
  std::size_t size_ = 0;        ///< Of the whole lines.
  bool is_torn_ = false;        ///< Whether part of a line follows them.
  bool lacks_newline_ = false;  ///< Whether the last whole line does, as after some editors.
  std::atomic<bool> is_synced_ = true;
};

}  // namespace nqueens
