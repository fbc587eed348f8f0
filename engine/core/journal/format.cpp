#include "engine/core/journal/format.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "engine/core/fail.hpp"
#include "engine/core/json.hpp"
#include "engine/core/scan.hpp"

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

namespace {

constexpr std::string_view kTitle = "nqueens journal ";
constexpr int kFormat = 1;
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
  return Json{{"n", problem.n},
              {"shape", problem.shape},
              {"piece", problem.piece},
              {"pieces", header.pieces},
              {"pawns", header.pawns},
              {"sought", sought},
              {"goal", problem.goal},
              {"placed", squares_json(problem.placed, problem.shape)},
              {"blocked", squares_json(problem.blocked, problem.shape)},
              {"unique", header.unique},
              {"method", header.method},
              {"plan", header.plan},
              {"tasks", header.tasks},
              {"units", header.units},
              {"divisor", header.divisor}}
      .dump();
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
                .unique = json.at("unique"),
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

void check_title(std::string_view line, const std::string& name) {
  const auto format =
      line.starts_with(kTitle) ? parse_count(line.substr(kTitle.size())) : std::nullopt;
  if (!format || *format == 0) refuse("{} is not a journal", name);
  if (*format > kFormat) {
    refuse("{} is a journal of format {}, which needs a newer version of nqueens", name,
           to_string(*format));
  }
}

void add_line(std::string_view line, u64 number, u32 start, u32 units, JournalText& journal) {
  const auto text = unsealed(line, start);
  std::string_view fields = text.value_or(line);
  const auto unit = parse_count(take_until(fields, ' '));
  const auto sum = parse_count(take_until(fields, ' '));
  const auto known_unit =
      unit && *unit < units ? std::optional(static_cast<u32>(*unit)) : std::nullopt;
  if (text && known_unit && sum) {
    journal.records.push_back({*known_unit, *sum, std::string(fields), number});
  } else {
    journal.damage.push_back({number, known_unit});
  }
}

}  // namespace

Header header_of(const Job& job) {
  const Plan::Facts& facts = job.plan->facts();
  return {job.asked.problem(), job.puzzle.pieces(), job.puzzle.problem().pawns,
          job.unique,          job.planner->method, facts.name,
          facts.tasks,         job.plan->units(),   static_cast<u64>(facts.divisor)};
}

u32 fingerprint(const Header& header) { return checksum(header_json(header), 0); }

std::string summary(const Header& header) {
  const Problem& problem = header.problem;
  return fmt::format("N={}, {} of piece {}, {} pawns, {}, {} given, {} blocked{}, method {}",
                     problem.n, header.pieces, problem.piece, header.pawns,
                     Json(problem.shape).get<std::string>(), problem.placed.size(),
                     problem.blocked.size(), header.unique ? ", unique" : "",
                     to_string(header.method));
}

std::string header_text(const Header& header) {
  return fmt::format("{}{}\n{}", kTitle, kFormat, sealed(header_json(header), 0));
}

std::string record_text(const UnitResult& result, u32 fingerprint) {
  return sealed(fmt::format("{} {} {}", result.unit, to_string(result.sum), result.isa),
                fingerprint);
}

JournalText parse_journal(std::string_view text, const std::string& name) {
  JournalText journal;
  const std::size_t whole_bytes = text.rfind('\n') + 1;
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (fmt::format("{}{}\n", kTitle, kFormat).starts_with(text)) return journal;
  check_title(take_line(text), name);
  if (text.find('\n') == std::string_view::npos) return journal;
  journal.header = parse_header(take_line(text));
  if (!journal.header) {
    refuse("{}, line 2: the header is damaged, so no record can be trusted", name);
  }

  journal.whole_bytes = whole_bytes;
  text = text.substr(0, text.rfind('\n') + 1);
  const u32 start = fingerprint(*journal.header);
  for (u64 number = 3; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (!line.empty()) add_line(line, number, start, journal.header->units, journal);
  }
  return journal;
}

}  // namespace nqueens
