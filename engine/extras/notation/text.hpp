// Turns a file as people save it into plain text, and small steps for taking that apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/fail.hpp"
#include "engine/core/scan.hpp"

namespace nqueens::notation {

/// ASCII with "\n" for line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252. Chess glyphs become
/// letters, dots of any kind ".", and other signs '?'. The result may refer to `storage`.
std::string_view plain_text(std::string_view bytes, std::string& storage);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr bool is_letter(char c) { return upper(c) >= 'A' && upper(c) <= 'Z'; }
constexpr bool is_any_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}
constexpr bool is_piece_letter(char c) { return is_any_of(upper(c), "QKRBNP"); }

/// What may stand between the items of a list.
inline constexpr std::string_view kSeparators = " \t,;|[](){}<>\"'";

std::string_view trimmed(std::string_view text, std::string_view junk = " \t");

/// Removes and returns the next run of characters that are not separators. Empty at the end.
std::string_view take_word(std::string_view& text, std::string_view separators = kSeparators);

/// For digits alone. Refuses a number that is past the limit on any board's size.
std::optional<int> whole_number(std::string_view word);

/// Removes a whole number written as a real one: 2., 2.0 or 2.0e+00, as spreadsheets and NumPy do.
std::optional<std::int64_t> take_real_whole(std::string_view& text);

/// The first few letters of a word, for comparing with a keyword.
std::string in_capitals(std::string_view word);

/// Whether a label says that its squares are blocked, or hold pawns.
bool names_no_queens(std::string_view label);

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
