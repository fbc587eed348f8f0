// Taking text apart from the front, without copying it.
#pragma once

#include <algorithm>
#include <string_view>

namespace nqueens {

/// Returns what comes before the next separator, and removes both.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

/// Removes and returns the next line, without its "\n" or "\r\n".
constexpr std::string_view take_line(std::string_view& text) {
  std::string_view line = take_until(text, '\n');
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace nqueens
