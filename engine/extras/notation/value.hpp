// Text that nests: the cells of a line, and values as programs print them.
#pragma once

#include <nlohmann/json.hpp>

#include "engine/extras/notation/lines.hpp"

namespace nqueens::notation {

inline constexpr std::size_t kLongestValue = std::size_t{128} << 20;

/// Splits at the first of `delimiters` that stands outside brackets and quotes, or else at spaces.
std::vector<std::string_view> cells_of(std::string_view text,
                                       std::string_view delimiters = "|\t;,");

/// `line`, and lines from `below` until its brackets close, without their comments.
std::string take_brackets(std::string_view line, std::string_view& below);

/// JSON, or lists and dictionaries as other languages print them, without their wrappers.
nlohmann::json parse_value(std::string_view text);

}  // namespace nqueens::notation
