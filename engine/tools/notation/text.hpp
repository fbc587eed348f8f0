// Turns a file as people save it into plain text, and small steps for taking that apart.
#pragma once

#include <array>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/base/scan.hpp"
#include "engine/board/names.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::notation {

/// A set of characters, which is also the test for being one of them.
class Signs {
 public:
  consteval Signs(const char* signs) {
    for (; *signs != 0; ++signs) bits_[*signs / 64] |= std::uint64_t{1} << *signs % 64;
  }
  constexpr bool operator()(unsigned char c) const { return (bits_[c / 64] >> c % 64 & 1) != 0; }

 private:
  std::array<std::uint64_t, 4> bits_{};
};

inline constexpr std::size_t kNowhere = std::string_view::npos;
inline constexpr Signs kDigits = "0123456789";
inline constexpr Signs kOpeners = "[({";
inline constexpr Signs kClosers = "])}";

using Words = std::vector<std::string_view>;

/// What may stand between the items of a list.
inline constexpr Signs kSeparators = " \t,;|[](){}<>\"'`";

/// Whether what stands in double quotes is made plain too, or is kept whole by JSON's escapes.
enum class Strings : bool { kPlain, kEscaped };

/// ASCII with "\n" for line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252. Chess glyphs become
/// letters, dots of any kind ".", and other signs '?'. The result may refer to `storage`.
std::string_view plain_text(std::string_view bytes, std::string& storage,
                            Strings strings = Strings::kPlain);

constexpr bool is_digit(char c) { return kDigits(c); }
constexpr bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
constexpr char lower(char c) { return is_letter(c) ? static_cast<char>(c | ' ') : c; }
constexpr char upper(char c) { return is_letter(c) ? static_cast<char>(c & ~' ') : c; }
constexpr bool is_any_of(char c, Signs set) { return set(c); }
constexpr bool is_piece_letter(char c) { return is_any_of(c, "QKRBNPqkrbnp"); }

constexpr bool has_any(std::string_view text, Signs set) { return std::ranges::any_of(text, set); }
constexpr bool has_only(std::string_view text, Signs set) { return std::ranges::all_of(text, set); }
constexpr auto count_of(std::string_view text, Signs set) {
  return std::ranges::count_if(text, set);
}

/// Removes and returns the characters at the front that pass the test.
constexpr std::string_view take_while(std::string_view& text, const auto& test) {
  const std::string_view run(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(run.size());
  return run;
}

constexpr std::string_view trimmed(std::string_view text, Signs junk = " \t") {
  take_while(text, junk);
  while (!text.empty() && junk(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes and returns the next run of characters that are not separators. Empty at the end.
constexpr std::string_view take_word(std::string_view& text, Signs separators = kSeparators) {
  take_while(text, separators);
  return take_while(text, std::not_fn(separators));
}

/// The first words of a text: enough to judge it by.
Words words_of(std::string_view text, Signs separators = kSeparators);

/// For digits alone. Refuses a number that is past the limit on any board's size.
std::optional<int> whole_number(std::string_view word);

/// Removes a whole number, which spreadsheets and NumPy may write as 2., 2.0 or 2.0e+00.
std::optional<std::int64_t> take_whole(std::string_view& text);

/// Whether `word`, in any case, is in a list such as "row col*". A star stands for any ending.
bool is_among(std::string_view word, std::string_view list);

/// A short piece of the user's text, for a message.
std::string excerpt(std::string_view text);

/// A refusal that knows its line.
struct LineError : Error {
  using Error::Error;
};

template <class... Args>
[[noreturn]] void refuse_at(std::size_t line, fmt::format_string<Args...> format, Args&&... args) {
  const std::string cause = fmt::format(format, std::forward<Args>(args)...);
  throw LineError(Failure::kBadInput, fmt::format("line {}: {}", line, cause));
}

/// Runs `read`, and gives its refusals this line, unless they have one.
template <class Read>
auto at_line(std::size_t line, const Read& read) {
  try {
    return read();
  } catch (const LineError&) {
    throw;
  } catch (const Error& error) {
    refuse_at(line, "{}", error.what());
  }
}

}  // namespace nqueens::notation
