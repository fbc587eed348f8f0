#include "engine/tools/notation/lexer.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <utility>

#include "nqueens/notation.hpp"

namespace nqueens::notation {
namespace {

/// Each string has an ASCII character, and then those that stand for it.
constexpr auto kLookalikes = std::to_array<std::u32string_view>(
    {U"Q♕♛👑👸", U"K♔♚", U"R♖♜", U"B♗♝", U"N♘♞", U"P♙♟", U"x×", U".·•∙⋅․‧・･◦。．⸱⸳˙", U"-‐‑‒–—―−",
     U"|│┃║¦", U",，、", U":：", U"\n\r\f\v\u0085\u2028\u2029",
     U" “”„‘’\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\ufeff\u200b\u200e\u200f\ufe0e\ufe0f\x1a"});

constexpr bool is_plain(char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; }
constexpr bool is_alphanumeric(char32_t sign) { return is_digit(sign) || is_letter(sign); }
constexpr bool is_within_line(char c) { return c != '\n' && c != '\r'; }
constexpr char char_at(std::string_view text, std::size_t at) {
  return at < text.size() ? text[at] : '\0';
}

/// The letters of other alphabets lie in these ranges, and symbols lie outside them.
constexpr bool is_foreign_letter(char32_t sign) {
  return (sign >= 0xc0 && sign < 0x2000) || (sign >= 0x3040 && sign < 0xd800);
}

char32_t take_utf8(std::string_view& text) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  static const auto& decoder = std::use_facet<Decoder>(std::locale::classic());
  const auto* first = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* next = first;
  std::mbstate_t state{};
  char32_t sign = 0;
  char32_t* end = nullptr;
  decoder.in(state, first, first + text.size(), next, &sign, &sign + 1, end);
  if (sign == 0) object(text, "this is not text in UTF-8; save it as UTF-8");
  text.remove_prefix(next - first);
  return sign;
}

/// Whether the sign at `at` holds a word together, as in np.array, 1e+00, 1..8, 3Q/Q3 or 12:30:05.
bool joins(std::string_view text, std::size_t at) {
  const char before = text[at - 1];
  const char after = char_at(text, at + 1);
  const bool is_in_figure = !is_letter(text[0]) && is_digit(after);
  switch (text[at]) {
    case '_':
    case '/': return is_alphanumeric(after);
    case '+':
    case '-': return is_in_figure;
    case ':': return is_in_figure && (char_at(text, at + 3) == ':' || char_at(text, at - 3) == ':');
    case '\'': return is_letter(after);
    case '.':
      if (is_letter(before)) return is_letter(after);
      return is_in_figure || (after == '.' && is_digit(char_at(text, at + 2)));
    default: return false;
  }
}

/// Removes a number, a figure, a square or a word.
Token take_word(std::string_view& text) {
  std::string_view rest = text;
  if (take_while(rest, is_digit).empty()) take_sign(rest);
  for (std::string_view next = rest; !rest.empty(); rest = next) {
    const char32_t sign = take_sign(next);
    const bool belongs = is_alphanumeric(sign) || is_foreign_letter(sign);
    if (!belongs && !joins(text, text.size() - rest.size())) break;
  }
  const std::string_view word(text.begin(), rest.begin());
  text = rest;
  std::string_view tail = word;
  const bool has_letters = !take_while(tail, is_letter).empty();
  int whole = -1;
  const bool is_whole = std::from_chars(tail.begin(), tail.end(), whole).ptr == tail.end();
  if (has_letters && is_whole && whole >= 0) return {word, whole, Kind::kSquare};
  if (!is_digit(word[0]) && word[0] != '-') return {word, 0, Kind::kWord};
  double real = whole;
  if (!is_whole && std::from_chars(word.begin(), word.end(), real).ptr != word.end()) real = -1;
  if (real < 0 || real > kMaxBoardSize || real != std::floor(real)) return {word, 0, Kind::kFigure};
  return {word, static_cast<int>(real), Kind::kNumber};
}

/// The length of the string at the front, or 0. Only one in double quotes may span lines.
std::size_t string_length(std::string_view text) {
  if (!is_any_of(text[0], "\"'`")) return 0;
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[0]) return at + 1;
    if (text[0] != '"' && !is_within_line(text[at])) break;
  }
  return 0;
}

/// "#1", "#N/A" and the heading of an index in "#,q1" are no comments. R's heading "[,1]" is one.
bool starts_comment(std::string_view text) {
  if (text[0] == '#') return !is_among(text, "#,* #;* #n/a* #value!* #ref!* #num!* #name?* #div*");
  return text[0] == '%' || text[0] == '$' || text.starts_with("//") || text.starts_with("/*") ||
         text.starts_with("[,1]");
}

/// Whether a row of a grid goes on here, so that the # before it is a blocked square.
bool goes_on_as_row(std::string_view text) {
  char32_t sign = ' ';
  while (sign == ' ' && !text.empty()) sign = take_sign(text);
  return is_any_of(sign, " \n") || (is_any_of(sign, "#.QKRBNP") && !is_letter(char_at(text, 0)));
}

/// The length of the brackets at the front, with all that they hold.
std::size_t brackets_length(std::string_view text) {
  constexpr int kDeepest = 16;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_any_of(c, "[({") && ++depth > kDeepest) {
      object(text, "brackets are read up to {} deep", kDeepest);
    }
    if (is_any_of(c, "])}") && --depth == 0) return at + 1;
    if (is_any_of(c, "\"'") && text[at - 1] != '\\' && !is_alphanumeric(text[at - 1])) {
      at += std::max<std::size_t>(string_length(text.substr(at)), 1) - 1;
    }
  }
  object(text, "the bracket that opens here is never closed");
}

/// Removes the token at the front, whose first character is `sign`.
Token take_token(char32_t sign, std::string_view& text) {
  const std::string_view start = text;
  const bool is_negative = text[0] == '-' && is_digit(char_at(text, 1));
  if (is_alphanumeric(sign) || is_foreign_letter(sign) || is_negative) {
    const Token word = take_word(text);
    if (!is_letter(start[0]) || !is_any_of(char_at(text, 0), "[({")) return word;
  }
  const int name = static_cast<int>(start.size() - text.size());
  const std::size_t size = is_any_of(text[0], "[({") ? brackets_length(text) : string_length(text);
  text.remove_prefix(size);
  if (size == 0) take_sign(text);
  return {{start.begin(), text.begin()}, name, size == 0 ? Kind::kSign : Kind::kGroup};
}

}  // namespace

std::string excerpt(std::string_view text) {
  take_while(text, [](char c) { return is_any_of(c, " \t\r\n"); });
  text = take_while(text, is_within_line);
  std::size_t size = 30;
  while ((char_at(text, size) & 0xc0) == 0x80) ++size;  // A character is never cut in two.
  return fmt::format("'{}'{}", text.substr(0, size), text.size() > size ? "..." : "");
}

void check_encoding(std::string_view text) {
  for (take_while(text, is_plain); !text.empty(); take_while(text, is_plain)) take_utf8(text);
}

char32_t take_sign(std::string_view& text) {
  if (text.starts_with("\r\n")) text.remove_prefix(1);
  std::uint32_t sign = static_cast<unsigned char>(text[0]);
  if (text.starts_with("\\u") && text.size() > 5 &&
      std::from_chars(&text[2], &text[5] + 1, sign, 16).ptr == &text[5] + 1) {
    text.remove_prefix(6);
  } else if (is_plain(text[0])) {
    text.remove_prefix(1);
    return sign;
  } else if (sign = take_utf8(text); sign == '\x1b') {
    take_while(text, [](char c) { return is_any_of(c, "[;0123456789"); });
    if (is_letter(char_at(text, 0))) text.remove_prefix(1);
    return ' ';
  }
  for (const std::u32string_view signs : kLookalikes) {
    if (signs.find(sign) != std::u32string_view::npos) return signs[0];
  }
  const bool draws_boxes = sign >= U'─' && sign <= U'╿';
  return draws_boxes ? '=' : sign;
}

std::string_view take_tokens(std::string_view& text, std::vector<Token>& tokens, bool is_one_line) {
  const std::string_view start = text;
  tokens.reserve(std::min<std::size_t>(text.size(), 32));
  for (char gap = 0; !text.empty();) {
    std::string_view rest = text;
    const char32_t sign = take_sign(rest);
    if (sign == '\n' && !is_one_line) return {start.begin(), std::exchange(text, rest).begin()};
    // The point of "2." or "queen(1,2)." is no empty square.
    const bool ends_item = sign == '.' && gap == 0 && !tokens.empty() && char_at(rest, 0) != '.' &&
                           (tokens.back().is_number() || tokens.back().is_group());
    const bool is_blocked_square = sign == '#' && tokens.size() == 1 && goes_on_as_row(rest);
    const bool may_be_remark = gap != 0 && !is_digit(char_at(rest, 0)) && !is_blocked_square;
    if (is_any_of(sign, " \n\t|,;:=") || ends_item) {
      char found = sign == '=' ? ':' : static_cast<char>(sign);
      if (found == gap && is_any_of(sign, ",;\t")) found = '_';
      if (gap == 0 || is_stronger(found, gap)) gap = found;
      text = rest;
    } else if (gap != '|' && starts_comment(text) && (tokens.empty() || may_be_remark)) {
      take_while(text, is_within_line);
    } else {
      if (tokens.size() == kMaxLineItems) object(text, "a line has over {} items", kMaxLineItems);
      tokens.push_back(take_token(sign, text));
      if (gap != 0) tokens.back().gap = std::exchange(gap, 0);
    }
  }
  return start;
}

std::vector<Token> Token::items() const {
  std::vector<Token> tokens;
  std::string_view rest = inside();
  take_tokens(rest, tokens, true);
  return tokens;
}

Token Token::plain() const {
  constexpr std::size_t kLongest = 40;
  if (!is_group() || text.size() > kLongest) return *this;
  if (!name().empty() && !is_among(name(), "int* float* np.* numpy.*")) return *this;
  const std::vector<Token> own = items();
  return own.size() == 1 ? own[0].plain() : *this;
}

}  // namespace nqueens::notation
