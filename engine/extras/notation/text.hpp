// Turns a file as people save it into plain text, and small steps for taking that apart.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/fail.hpp"
#include "engine/core/scan.hpp"

namespace nqueens::notation {

inline constexpr std::size_t kNowhere = std::string_view::npos;
inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kOpeners = "[({";
inline constexpr std::string_view kClosers = "])}";
inline constexpr std::string_view kSpaces = " \t\n";

/// What may stand between the items of a list.
inline constexpr std::string_view kSeparators = " \t,;|[](){}<>\"'`";

/// ASCII with "\n" for line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252. Chess glyphs become
/// letters, dots of any kind ".", and other signs '?'. The result may refer to `storage`.
std::string_view plain_text(std::string_view bytes, std::string& storage);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr bool is_letter(char c) { return upper(c) >= 'A' && upper(c) <= 'Z'; }
constexpr bool is_any_of(char c, std::string_view set) { return set.find(c) != kNowhere; }
constexpr bool is_piece_letter(char c) { return is_any_of(upper(c), "QKRBNP"); }

constexpr bool has_any(std::string_view text, std::string_view set) {
  return std::ranges::any_of(set, [&](char c) { return is_any_of(c, text); });
}
constexpr bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == kNowhere;
}
constexpr std::ptrdiff_t count_of(std::string_view text, std::string_view set) {
  std::ptrdiff_t count = 0;
  for (const char c : set) count += std::ranges::count(text, c);
  return count;
}

std::string_view trimmed(std::string_view text, std::string_view junk = " \t");

/// Removes and returns the next run of characters that are not separators. Empty at the end.
std::string_view take_word(std::string_view& text, std::string_view separators = kSeparators);

/// The first words of a text: enough to judge it by.
std::vector<std::string_view> words_of(std::string_view text,
                                       std::string_view separators = kSeparators);

/// For digits alone. Refuses a number that is past the limit on any board's size.
std::optional<int> whole_number(std::string_view word);

/// Removes a whole number written as a real one: 2., 2.0 or 2.0e+00, as spreadsheets and NumPy do.
std::optional<std::int64_t> take_real_whole(std::string_view& text);

/// The first few letters of a word, for comparing with a keyword.
std::string in_capitals(std::string_view word);

/// Whether `word` is in a list such as "ROW COL*", where a star stands for any ending.
bool is_among(std::string_view word, std::string_view list);

/// A short piece of the user's text, for a message.
std::string excerpt(std::string_view text);

/// A refusal that knows its line.
class LineError : public Error {
 public:
  LineError(std::size_t line, const std::string& cause)
      : Error(Failure::kBadInput, fmt::format("line {}: {}", line, cause)) {}
};

/// Runs `read`, and gives its refusals this line, unless they have one.
template <class Read>
auto at_line(std::size_t line, const Read& read) {
  try {
    return read();
  } catch (const LineError&) {
    throw;
  } catch (const Error& error) {
    throw LineError(line, error.what());
  }
}

}  // namespace nqueens::notation
