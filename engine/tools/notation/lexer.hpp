// The one lexer of users' text. A token is a view of the text itself, so a message can quote it and
// name its line.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/base/scan.hpp"

namespace nqueens::notation {

/// Why a part of the text cannot be read in some way.
struct Objection {
  std::string_view where;
  std::string cause;
};

template <class... Args>
[[noreturn]] void object(std::string_view where, fmt::format_string<Args...> format,
                         Args&&... args) {
  throw Objection{where, fmt::format(format, std::forward<Args>(args)...)};
}

constexpr bool is_digit(char32_t sign) { return sign >= '0' && sign <= '9'; }
constexpr bool is_letter(char32_t sign) { return (sign | ' ') >= 'a' && (sign | ' ') <= 'z'; }
constexpr char upper(char c) { return is_letter(c) ? static_cast<char>(c & ~' ') : c; }
constexpr bool is_any_of(char32_t sign, std::string_view set) {
  return std::ranges::any_of(set, [&](char c) { return static_cast<char32_t>(c) == sign; });
}
constexpr bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == std::string_view::npos;
}
constexpr bool has_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != std::string_view::npos;
}

/// Removes and returns the characters at the front that pass the test.
constexpr std::string_view take_while(std::string_view& text, const auto& test) {
  std::size_t size = 0;
  while (size < text.size() && test(text[size])) ++size;
  text.remove_prefix(size);
  return {text.data() - size, size};
}

/// Whether `word`, in any case, is in a list such as "row col*". A star stands for any ending.
constexpr bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const auto item = take_until(list, ' ');
    const auto [rest, ending] = std::ranges::mismatch(word, item, {}, upper, upper);
    if (ending == item.end() ? rest == word.end() : *ending == '*') return true;
  }
  return false;
}

/// The start of the first line of a text, in quotes.
std::string excerpt(std::string_view text);

/// Objects to a text that is not UTF-8.
void check_encoding(std::string_view text);

/// Removes one character. A chess glyph gives its letter, and a dot, dash, blank or line end of any
/// kind gives the ASCII one. What does not show, such as a terminal's colour code, gives a blank.
char32_t take_sign(std::string_view& text);

enum class Kind : std::uint8_t {
  kNumber,  ///< A whole number that could be a column: 2, 2. or 2.0e+00.
  kFigure,  ///< Anything else that starts like a number: -1, 0.5, 8x8 or a date.
  kSquare,  ///< Letters and then digits.
  kWord,
  kSign,
  kGroup,  ///< Quotes or brackets with all that they hold, and the name in "array(...)".
};

/// The gaps between tokens, from weak to strong. '_' is an empty cell, and '=' counts as ':'.
inline constexpr std::string_view kGaps = " .\n\t|,;_:";
constexpr bool is_stronger(char one, char other) { return kGaps.find(one) > kGaps.find(other); }

struct Token {
  std::string_view text;
  int number = 0;  ///< A number's value, a square's rank, or the length of a group's name.
  Kind kind = Kind::kSign;
  char gap = ' ';  ///< The strongest one before it.

  [[nodiscard]] bool is_number() const { return kind == Kind::kNumber; }
  [[nodiscard]] bool is_group() const { return kind == Kind::kGroup; }
  [[nodiscard]] bool is_string() const { return is_group() && !is_any_of(text.back(), ")]}"); }
  [[nodiscard]] bool is(std::string_view words) const { return is_among(inside(), words); }
  [[nodiscard]] std::string_view name() const { return text.substr(0, is_group() ? number : 0); }
  [[nodiscard]] std::string_view inside() const {
    return is_group() ? text.substr(number + 1, text.size() - number - 2) : text;
  }

  /// Brackets nest alike in JSON, Python, Lisp, R and FlatZinc, so one tree of groups serves them
  /// all. These are a group's branches.
  [[nodiscard]] std::vector<Token> items() const;

  /// The one token that a group holds, as in "3" or int64(3). Any other token gives itself.
  [[nodiscard]] Token plain() const;
};
using Tokens = std::span<const Token>;

inline std::string_view text_of(Tokens tokens) {
  return tokens.empty() ? "" : std::string_view(tokens[0].text.begin(), tokens.back().text.end());
}

/// Removes a line, which goes on while a group is open, and adds its tokens but for comments.
/// Returns its text without the line end. If `is_one_line`, line ends are only gaps.
std::string_view take_tokens(std::string_view& text, std::vector<Token>& tokens, bool is_one_line);

}  // namespace nqueens::notation
