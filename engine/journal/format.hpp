// The text of a journal. docs/journals.md describes it for users. Each format only adds to the one
// before, so one reader takes them all.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "engine/planner/planner.hpp"
#include "engine/run/runner.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {

inline constexpr int kJournalFormat = 3;

struct Header {
  Problem problem{};  ///< As asked, in normal form.
  int pieces = 0;     ///< As settled.
  int pawns = 0;
  Question question{};
  CountMethod method = CountMethod::kAuto;
  std::string plan{};
  u64 tasks = 0;
  u32 units = 0;
  u64 divisor = 1;

  bool operator==(const Header&) const = default;
};

Header header_of(const Job& job);

/// The checksum of the header. Every record's checksum starts from it, so a record that strays into
/// another problem's journal counts as damage.
u32 fingerprint(const Header& header);

/// Such as "N=20, 20 queens, 2 given".
std::string description_of(const Header& header);

/// The same with its method and its plan.
std::string summary(const Header& header);

std::string header_text(const Header& header);
std::string record_text(const UnitResult& result, u32 fingerprint);
std::string shard_text(Shard shard, u32 fingerprint);
std::string version_text(u32 fingerprint);

struct Record {
  u32 unit = 0;
  Count sum = 0;
  std::string_view isa;  ///< It refers to the text that was parsed.
  u64 line = 0;
  std::optional<double> seconds{};
};

struct Damage {
  u64 line = 0;
  std::optional<u32> unit;  ///< The one it seems to have been for.
};

struct JournalText {
  int format = kJournalFormat;
  std::optional<Header> header;  ///< Nothing if the text ends before the header does.
  std::deque<Record> records;
  std::deque<Damage> damage;
  std::deque<Shard> shards;               ///< Those that have written to it.
  std::deque<std::string_view> versions;  ///< Likewise, of nqueens.
  std::size_t whole_bytes = 0;            ///< Where its last whole line ends in the text.
};

/// The journals of a text. There are several where files were joined or a count took several plans,
/// and never none. Refuses text that is no journal, is of a newer format, or has a damaged header.
/// `name` is for those messages.
std::vector<JournalText> parse_journals(std::string_view text, const std::string& name,
                                        const Poll& poll);

}  // namespace nqueens
