// The records of one or more journals of the same count, by unit.
#pragma once

#include <filesystem>
#include <map>

#include "engine/core/journal/format.hpp"

namespace nqueens {

class Ledger {
 public:
  struct Entry {
    Count sum;
    std::string isa;
    u64 line;
    std::size_t file;
  };

  /// Refuses a journal of another count. Two sums for one unit fail the check.
  void add(const JournalText& journal, const std::string& name, const Poll& poll);

  [[nodiscard]] const std::optional<Header>& header() const { return header_; }
  [[nodiscard]] const std::map<u32, Entry>& entries() const { return entries_; }

  [[nodiscard]] const std::string& first_name() const { return names_[header_file_]; }
  [[nodiscard]] std::size_t journals() const { return names_.size(); }

  /// "FILE, line N".
  [[nodiscard]] std::string place(const Entry& entry) const;

  struct Note {
    std::string text;
    bool is_mended;  ///< Its unit has a sound record too.
  };

  /// One for each damaged line, up to a few, and then one for all the rest.
  [[nodiscard]] std::vector<Note> damage(const Poll& poll) const;

 private:
  std::optional<Header> header_;
  std::size_t header_file_ = 0;
  std::vector<std::string> names_;
  std::map<u32, Entry> entries_;
  std::deque<std::pair<std::size_t, Damage>> damage_;
};

/// The job that a header describes. Refuses a plan that this version does not make to the letter.
Job job_of(const Header& header, const std::string& name, Session& session);

}  // namespace nqueens
