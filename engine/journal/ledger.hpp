// The records of journals, by count and by unit.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "engine/journal/format.hpp"

namespace nqueens {

/// The records of all the journals that have one header.
class Ledger {
 public:
  struct Entry {
    Count sum;
    std::string isa;
    std::optional<double> seconds;
    u64 line;
    std::size_t file;
  };

  explicit Ledger(Header header) : header_(std::move(header)) {}

  /// Two sums for one unit fail the check.
  void add(const JournalText& journal, const std::string& name, const Poll& poll);

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const std::map<u32, Entry>& entries() const { return entries_; }
  [[nodiscard]] bool is_complete() const { return entries_.size() == header_.units; }

  [[nodiscard]] bool is_trial() const { return header_.question.is_trial; }

  /// The answers of the entries of its plan. It must be complete.
  [[nodiscard]] std::vector<Count> answers(const Plan& plan) const;

  /// The files that it has read from. There is at least one.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  [[nodiscard]] const std::set<std::string>& versions() const { return versions_; }

  /// For each number of shards that the journals name, the shards that have begun.
  [[nodiscard]] const std::map<int, std::set<int>>& shards() const { return shards_; }

  /// "FILE, line N".
  [[nodiscard]] std::string place(const Entry& entry) const;

  struct Note {
    std::string text;
    bool is_mended;  ///< Its unit has a sound record too.
  };

  /// One for each damaged line, up to a few, and then one for all the rest.
  [[nodiscard]] std::vector<Note> damage(const Poll& poll) const;

 private:
  Header header_;
  std::vector<std::string> names_;
  std::set<std::string> versions_;
  std::map<u32, Entry> entries_;
  std::map<int, std::set<int>> shards_;
  std::deque<std::pair<std::size_t, Damage>> damage_;
};

/// One for each header, in the order met.
using Ledgers = std::deque<Ledger>;

/// Adds a journal to its ledger, unless it has no header.
void add_to(Ledgers& ledgers, const JournalText& journal, const std::string& name,
            const Poll& poll);

/// Only reads the files, and takes no lock. It warns of those that end before their headers do.
Ledgers read_ledgers(const std::vector<std::filesystem::path>& paths, Session& session);

/// A trial is of no interest once a later one has begun, or the count itself.
bool is_past_trial(const Ledger& ledger, const Ledgers& ledgers);

/// Refuses ledgers that do not count one thing, each under a plan of its own. The trials that
/// came before a count need only be of its problem.
void check_one_count(const Ledgers& ledgers);

/// Reads them as above, and refuses all but the journals of one count. There is at least one.
Ledgers read_one_count(const std::vector<std::filesystem::path>& paths, Session& session);

/// The shards that lack a unit. There are none if the journals name no shard.
std::vector<Shard> unfinished_shards(const Ledger& ledger, const Plan& plan, const Poll& poll);

/// The job that a ledger's header describes. Refuses a plan that this version does not make to the
/// letter.
Job job_of(const Ledger& ledger, Session& session);

}  // namespace nqueens
