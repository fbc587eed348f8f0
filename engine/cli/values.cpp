#include "engine/cli/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <optional>

#include "nqueens/board.hpp"

namespace nqueens::cli {
namespace {

/// A decimal number above 0, times the factor of the unit that follows it.
std::optional<double> parse_quantity(std::string_view text,
                                     const std::map<std::string, double>& units) {
  double value = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), value, std::chars_format::fixed);
  std::string unit(end, text.end());
  std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::tolower(c); });
  const auto found = units.find(unit);
  if (error != std::errc() || found == units.end() || !(value > 0)) return std::nullopt;
  constexpr double kLargest = 1e18;
  return value * found->second < kLargest ? std::optional(value * found->second) : std::nullopt;
}

/// A number, or the `word` that stands for `meaning`.
int parse_amount(std::string_view text, std::string_view what, std::string_view word, int meaning) {
  if (text == word) return meaning;
  return parse_int(text, fmt::format("{}, if not '{}',", what, word), 0, kMaxBoardSize);
}

}  // namespace

std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || value < least || value > most) {
    refuse("{} must be a whole number from {} to {}, not '{}'", what, least, most, text);
  }
  return value;
}

int parse_int(std::string_view text, std::string_view what, int least, int most) {
  return static_cast<int>(parse_number(text, what, least, most));
}

double parse_duration(std::string_view text, std::string_view what) {
  const auto value =
      parse_quantity(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
  if (!value) {
    refuse("{} must be a duration above 0, such as 0.5, 30s, 10m or 2h, not '{}'", what, text);
  }
  return *value;
}

double parse_ratio(std::string_view text, std::string_view what) {
  const auto value = parse_quantity(text, {{"", 1}, {"%", 0.01}});
  if (!value) refuse("{} must be a ratio above 0, such as 0.9 or 90%, not '{}'", what, text);
  return *value;
}

std::uint64_t parse_memory(std::string_view text, std::string_view what) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  for (double factor = 1024; const std::string prefix : {"k", "m", "g", "t"}) {
    for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = factor;
    factor *= 1024;
  }
  const auto value = parse_quantity(text, units);
  if (!value) refuse("{} must be a size above 0, such as 500M or 2G, not '{}'", what, text);
  return static_cast<std::uint64_t>(*value);
}

int parse_pieces(std::string_view text, std::string_view what) {
  if (text == "all" || text.find("..") != std::string_view::npos) {
    refuse("{} {} is a range, which only `count` takes", what, text);
  }
  return parse_amount(text, what, "max", kMostPieces);
}

PieceRange parse_piece_range(std::string_view text, std::string_view what) {
  if (text == "all") return {0, kMostPieces};
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {std::nullopt, parse_pieces(text, what)};
  return {
      parse_int(text.substr(0, dots), fmt::format("A in {} A..B", what), 0, kMaxBoardSize),
      parse_amount(text.substr(dots + 2), fmt::format("B in {} A..B", what), "max", kMostPieces)};
}

int parse_pawns(std::string_view text, std::string_view what) {
  return parse_amount(text, what, "min", kFewestPawns);
}

std::vector<int> parse_thread_counts(std::string_view text, std::string_view what) {
  std::vector<int> counts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view item = text.substr(start, text.find(',', start) - start);
    counts.push_back(parse_int(item, fmt::format("each of {}", what), 1, kMaxThreads));
    start += item.size() + 1;
  }
  return counts;
}

Shard parse_shard(std::string_view text, std::string_view what) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) refuse("{} must be I/K, such as 3/16, not '{}'", what, text);
  const int count = parse_int(text.substr(slash + 1), fmt::format("K in {} I/K", what), 1, 1 << 20);
  return {parse_int(text.substr(0, slash), fmt::format("I in {} I/K", what), 1, count), count};
}

std::string parse_name(std::string_view text, std::string_view what) {
  if (text.empty()) refuse("{} needs a name; `nqueens info --json` lists them", what);
  return std::string(text);
}

std::string parse_file_name(std::string_view text, std::string_view what) {
  if (text.empty() || text == "-") refuse("{} needs the name of a file", what);
  return std::string(text);
}

}  // namespace nqueens::cli
