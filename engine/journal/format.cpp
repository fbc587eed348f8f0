#include "engine/journal/format.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/base/json.hpp"
#include "engine/base/pacer.hpp"
#include "engine/base/scan.hpp"
#include "engine/base/words.hpp"
#include "nqueens/version.h"

namespace nqueens {

NLOHMANN_JSON_SERIALIZE_ENUM(Shape, {{Shape::kFlat, "flat"},
                                     {Shape::kTorus, "torus"},
                                     {Shape::kCube, "cube"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Goal, {{Goal::kPeace, "peace"},
                                    {Goal::kDomination, "domination"},
                                    {Goal::kIndependentDomination, "independent domination"}})
NLOHMANN_JSON_SERIALIZE_ENUM(CountMethod, {{CountMethod::kTree, "tree"},
                                           {CountMethod::kSplit, "split"},
                                           {CountMethod::kSearch, "search"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Turn, {{Turn::kNone, "none"},
                                    {Turn::kHalf, "half"},
                                    {Turn::kQuarter, "quarter"}})
NLOHMANN_JSON_SERIALIZE_ENUM(By, {{By::kNothing, "nothing"},
                                  {By::kColumn, "column"},
                                  {By::kSquare, "square"},
                                  {By::kPieces, "pieces"}})

namespace {

constexpr std::string_view kTitle = "nqueens journal ";
constexpr std::string_view kShardWord = "shard";
constexpr std::string_view kVersionWord = "version";
constexpr std::size_t kChecksumDigits = 8;

u32 checksum(std::string_view text, u32 start) {
  return static_cast<u32>(crc32_z(start, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::string sealed(std::string_view text, u32 start) {
  return fmt::format("{} {:08x}\n", text, checksum(text, start));
}

/// The line without its checksum, if that is right.
std::optional<std::string_view> unsealed(std::string_view line, u32 start) {
  if (line.size() <= kChecksumDigits) return std::nullopt;
  const std::string_view text = line.substr(0, line.size() - kChecksumDigits - 1);
  if (line.substr(text.size()) != fmt::format(" {:08x}", checksum(text, start))) {
    return std::nullopt;
  }
  return text;
}

Json squares_json(const std::vector<Square>& squares, Shape shape) {
  Json list = Json::array();
  for (const Square square : squares) {
    list.push_back(Json::array({square.row + 1, square.column + 1}));
    if (shape == Shape::kCube) list.back().push_back(square.layer + 1);
  }
  return list;
}

std::vector<Square> squares_from(const Json& list) {
  std::vector<Square> squares;
  for (const Json& square : list) {
    const auto index = [&](std::size_t i) { return std::max(square.at(i).get<int>(), 0) - 1; };
    squares.push_back({index(0), index(1), square.size() > 2 ? index(2) : 0});
  }
  return squares;
}

std::string header_json(const Header& header) {
  const Problem& problem = header.problem;
  const char* sought = problem.pieces ? "nothing" : "fewest pieces";
  if (problem.pieces == kMostPieces) sought = "most pieces";
  if (problem.pawns == kFewestPawns) sought = "fewest pawns";
  const Question& question = header.question;
  Json json{{"n", problem.n},
            {"shape", problem.shape},
            {"piece", problem.piece},
            {"pieces", header.pieces},
            {"pawns", header.pawns},
            {"sought", sought},
            {"goal", problem.goal},
            {"placed", squares_json(problem.placed, problem.shape)},
            {"blocked", squares_json(problem.blocked, problem.shape)},
            {"unique", question.unique},
            {"method", header.method},
            {"plan", header.plan},
            {"tasks", header.tasks},
            {"units", header.units},
            {"divisor", header.divisor}};
  // Records depend on the checksum of this text, so later keys appear only where they are needed.
  if (question.symmetry != Turn::kNone) json["symmetry"] = question.symmetry;
  if (question.by != By::kNothing) json["by"] = question.by;
  if (question.by == By::kPieces) json["from"] = question.fewest_pieces;
  if (question.is_trial) json["trial"] = true;
  return json.dump();
}

Header header_from(const Json& json) {
  Header header{.problem = {.n = json.at("n"),
                            .placed = squares_from(json.at("placed")),
                            .blocked = squares_from(json.at("blocked")),
                            .shape = json.at("shape"),
                            .piece = json.at("piece"),
                            .pieces = json.at("pieces").get<int>(),
                            .pawns = json.at("pawns"),
                            .goal = json.at("goal")},
                .pieces = json.at("pieces"),
                .pawns = json.at("pawns"),
                .question = {.unique = json.at("unique"),
                             .symmetry = json.value("symmetry", Turn::kNone),
                             .by = json.value("by", By::kNothing),
                             .fewest_pieces = json.value("from", 0),
                             .is_trial = json.value("trial", false)},
                .method = json.at("method"),
                .plan = json.at("plan"),
                .tasks = json.at("tasks"),
                .units = json.at("units"),
                .divisor = json.at("divisor")};
  const std::string sought = json.at("sought");
  if (sought == "fewest pawns") header.problem.pawns = kFewestPawns;
  if (sought == "most pieces") header.problem.pieces = kMostPieces;
  if (sought == "fewest pieces") header.problem.pieces = std::nullopt;
  return header;
}

std::optional<Header> parse_header(std::string_view line) {
  constexpr int kDeepestNesting = 4;
  const auto text = unsealed(line, 0);
  if (!text) return std::nullopt;
  try {
    const auto shallow = [](int depth, auto /*event*/, const Json& /*value*/) {
      return depth <= kDeepestNesting;
    };
    Header header = header_from(Json::parse(*text, shallow));
    // Anything that did not survive the reading, such as an unknown method, shows here.
    if (header_json(header) == *text) return header;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<Count> parse_count(std::string_view digits) {
  Count value = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '9' || __builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, digit - '0', &value)) {
      return std::nullopt;
    }
  }
  return digits.empty() ? std::nullopt : std::optional(value);
}

std::optional<double> parse_seconds(std::string_view text) {
  double seconds = -1;
  std::from_chars(text.data(), text.data() + text.size(), seconds, std::chars_format::fixed);
  return seconds >= 0 && std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

std::optional<Shard> parse_shard(std::string_view text) {
  const Count index = parse_count(take_until(text, '/')).value_or(0);
  const Count count = parse_count(text).value_or(0);
  if (index < 1 || index > count || count > INT_MAX) return std::nullopt;
  return Shard{static_cast<int>(index), static_cast<int>(count)};
}

int format_of_title(std::string_view line, const std::string& name, u64 number) {
  if (!line.starts_with(kTitle)) refuse("{} is not a journal", name);
  const auto format = parse_count(line.substr(kTitle.size()));
  if (!format || *format == 0) {
    refuse("{} is not a journal: line {} should end with a format's number and a line feed", name,
           number);
  }
  if (*format > kJournalFormat) {
    refuse("{} is a journal of format {}, which needs a newer version of nqueens", name,
           to_string(*format));
  }
  return static_cast<int>(*format);
}

/// A line without the white space and the byte order mark that editors and mail put around it. A
/// mark at its end belongs to a file that was joined on.
std::string_view trimmed(std::string_view line) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::string_view kSpace = " \t\r\n";
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  if (line.ends_with(kByteOrderMark)) line.remove_suffix(kByteOrderMark.size());
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(kSpace)));
  return line.substr(0, line.find_last_not_of(kSpace) + 1);
}

/// Takes the lines of one journal, or of several in a row.
class JournalReader {
 public:
  explicit JournalReader(const std::string& name) : name_(name) {}

  /// `end` is where the line ends in the text, after its newline if it has one.
  void add(std::string_view line, std::size_t end) {
    ++number_;
    // A file may lack its last newline, so the title of one joined to it can begin inside a line.
    const std::size_t title = line.find(kTitle);
    if (title != std::string_view::npos && title != 0) {
      add_part(line.substr(0, title), end - line.size() + title);
      line.remove_prefix(title);
    }
    add_part(line, end);
  }

  std::vector<JournalText> finish() {
    if (journals_.empty()) journals_.emplace_back();
    return std::move(journals_);
  }

 private:
  /// A part with no newline may be torn. It counts if its checksum is right, and is dropped if not.
  void add_part(std::string_view part, std::size_t end) {
    const bool is_whole = part.ends_with('\n');
    const std::string_view line = trimmed(part);
    if (line.empty()) return;
    if (journals_.empty() || line.starts_with(kTitle)) {
      JournalText& journal = journals_.emplace_back();
      if (is_whole || !kTitle.starts_with(line)) {
        journal.format = format_of_title(line, name_, number_);
        // The first two formats name no version, but only one release began each.
        if (journal.format <= 2) journal.versions = {journal.format == 1 ? "1.0.0" : "1.1.0"};
      }
      return;
    }
    JournalText& journal = journals_.back();
    const bool is_sound = journal.header ? add_record(line, is_whole) : add_header(line, is_whole);
    if (is_sound || is_whole) journal.whole_bytes = end;
  }

  bool add_header(std::string_view line, bool is_whole) {
    const std::optional<Header>& header = journals_.back().header = parse_header(line);
    if (header) fingerprint_ = fingerprint(*header);
    if (!header && is_whole) {
      refuse("{}, line {}: the header is damaged, so no record can be trusted", name_, number_);
    }
    return header.has_value();
  }

  bool add_record(std::string_view line, bool is_whole) {
    JournalText& journal = journals_.back();
    const auto text = unsealed(line, fingerprint_);
    std::string_view fields = text.value_or(line);
    const std::string_view first = take_until(fields, ' ');
    if (const auto shard = text && first == kShardWord ? parse_shard(fields) : std::nullopt) {
      journal.shards.push_back(*shard);
      return true;
    }
    if (text && first == kVersionWord) {
      journal.versions.push_back(fields);
      return true;
    }
    const auto number = parse_count(first);
    const auto sum = parse_count(take_until(fields, ' '));
    std::optional<u32> unit;
    if (number && *number < journal.header->units) unit = static_cast<u32>(*number);
    if (text && unit && sum) {
      const std::string_view isa = take_until(fields, ' ');
      journal.records.push_back({*unit, *sum, isa, number_, parse_seconds(fields)});
      return true;
    }
    if (is_whole) journal.damage.push_back({number_, unit});
    return false;
  }

  const std::string& name_;
  std::vector<JournalText> journals_;
  u64 number_ = 0;
  u32 fingerprint_ = 0;
};

}  // namespace

std::string to_json(const Problem& problem) {
  return public_call([&] {
    const Problem normal = Puzzle(problem).problem();
    const Json pieces = normal.pieces ? Json(*normal.pieces) : Json("min");
    return Json{{"n", normal.n},
                {"shape", normal.shape},
                {"piece", normal.piece},
                {"pieces", normal.pieces == kMostPieces ? Json("max") : pieces},
                {"pawns", normal.pawns == kFewestPawns ? Json("min") : Json(normal.pawns)},
                {"goal", normal.goal},
                {"placed", squares_json(normal.placed, normal.shape)},
                {"blocked", squares_json(normal.blocked, normal.shape)}}
        .dump();
  });
}

Header header_of(const Job& job) {
  const Plan::Facts& facts = job.plan->facts();
  return {job.asked.problem(), job.puzzle.pieces(), job.puzzle.problem().pawns,
          job.question,        job.row->method,     facts.name,
          facts.tasks,         job.plan->units(),   static_cast<u64>(facts.divisor)};
}

u32 fingerprint(const Header& header) { return checksum(header_json(header), 0); }

std::string description_of(const Header& header) {
  const Problem& problem = header.problem;
  const std::string plural = Puzzle(Problem{.piece = problem.piece}).plural();
  std::string text = fmt::format("N={}, {} {}", problem.n, header.pieces, plural);
  if (problem.goal != Goal::kPeace) text += " that dominate";
  if (problem.shape == Shape::kTorus) text += " on a torus";
  if (problem.shape == Shape::kCube) text += " in a cube";
  if (header.pawns != 0) text += ", " + counted(header.pawns, "pawn");
  if (!problem.placed.empty()) text += fmt::format(", {} given", problem.placed.size());
  if (!problem.blocked.empty()) text += fmt::format(", {} blocked", problem.blocked.size());
  return text + summary(header.question);
}

std::string summary(const Header& header) {
  return fmt::format("{}, method {}, plan {}", description_of(header), to_string(header.method),
                     header.plan);
}

std::string header_text(const Header& header) {
  return fmt::format("{}{}\n{}", kTitle, kJournalFormat, sealed(header_json(header), 0));
}

std::string record_text(const UnitResult& result, u32 fingerprint) {
  return sealed(fmt::format("{} {} {} {:.6f}", result.unit, result.sum, result.isa, result.seconds),
                fingerprint);
}

std::string version_text(u32 fingerprint) {
  return sealed(fmt::format("{} {}", kVersionWord, NQUEENS_VERSION), fingerprint);
}

std::string shard_text(Shard shard, u32 fingerprint) {
  return sealed(fmt::format("{} {}", kShardWord, to_string(shard)), fingerprint);
}

std::vector<JournalText> parse_journals(std::string_view text, const std::string& name,
                                        const Poll& poll) {
  JournalReader reader(name);
  Pacer pacer(poll);
  for (std::size_t start = 0; start < text.size();) {
    pacer.step();
    const std::size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
    reader.add(text.substr(start, end - start), end);
    start = end;
  }
  return reader.finish();
}

}  // namespace nqueens
