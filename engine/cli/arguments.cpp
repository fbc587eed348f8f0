#include "engine/cli/arguments.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>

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

}  // namespace

std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || value < least || value > most) {
    reject("{} must be a whole number from {} to {}, not '{}'", what, least, most, text);
  }
  return value;
}

int parse_int(std::string_view text, std::string_view what, int least, int most) {
  return static_cast<int>(parse_number(text, what, least, most));
}

std::optional<std::string> Arguments::text(std::string_view option) const {
  const auto found = options.find(option);
  return found == options.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> Arguments::integer(std::string_view option, int least, int most) const {
  const auto given = text(option);
  return given ? std::optional(parse_int(*given, option, least, most)) : std::nullopt;
}

std::optional<std::uint64_t> Arguments::number(std::string_view option, std::uint64_t least) const {
  const auto given = text(option);
  if (!given) return std::nullopt;
  return parse_number(*given, option, least, std::numeric_limits<std::uint64_t>::max());
}

std::optional<double> Arguments::seconds(std::string_view option) const {
  const auto given = text(option);
  if (!given) return std::nullopt;
  const auto value = parse_quantity(
      *given, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
  if (!value) {
    reject("{} must be a duration above 0, such as 0.5, 30s, 10m or 2h, not '{}'", option, *given);
  }
  return value;
}

std::optional<std::uint64_t> Arguments::bytes(std::string_view option) const {
  const auto given = text(option);
  if (!given) return std::nullopt;
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  for (double factor = 1024; const std::string prefix : {"k", "m", "g", "t"}) {
    for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = factor;
    factor *= 1024;
  }
  const auto value = parse_quantity(*given, units);
  if (!value) reject("{} must be a size above 0, such as 500M or 2G, not '{}'", option, *given);
  return static_cast<std::uint64_t>(*value);
}

void Arguments::exclude(std::string_view what,
                        std::initializer_list<std::string_view> others) const {
  for (const std::string_view option : others) {
    if (has(option)) reject("{} does not go with {}", option, what);
  }
}

}  // namespace nqueens::cli
