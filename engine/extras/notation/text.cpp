#include "engine/extras/notation/text.hpp"

#include <iconv.h>

#include <array>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <memory>
#include <span>

#include "nqueens/notation.hpp"

namespace nqueens::notation {
namespace {

constexpr char kNothing = '\0';

constexpr auto kLookalikes = std::to_array<std::pair<std::u32string_view, char>>(
    {{U"♕♛👑", 'Q'},
     {U"♔♚", 'K'},
     {U"♖♜", 'R'},
     {U"♗♝", 'B'},
     {U"♘♞", 'N'},
     {U"♙♟", 'P'},
     {U"·•∙⋅․‧・･◦。．⸱⸳˙", '.'},
     {U"‐‑‒–—―−", '-'},
     {U"│┃║¦", '|'},
     {U"“”„", '"'},
     {U"‘’", '\''},
     {U"，、", ','},
     {U"\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", ' '},
     {U"\f\v\u0085\u2028\u2029", '\n'},
     {U"\ufeff\u200b\u200e\u200f\ufe0e\ufe0f\x1a", kNothing}});

constexpr bool is_plain(char32_t sign) {
  return sign == '\n' || sign == '\t' || (sign >= ' ' && sign <= '~');
}

char plain_sign(char32_t sign) {
  if (is_plain(sign)) return static_cast<char>(sign);
  for (const auto& [signs, plain] : kLookalikes) {
    if (signs.find(sign) != kNowhere) return plain;
  }
  const bool draws_boxes = sign >= U'─' && sign <= U'╿';
  return draws_boxes ? '=' : '?';
}

const char* encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  // Without a mark, UTF-16 shows by the zero half of its first ASCII character.
  const std::size_t zero = bytes.substr(0, 256).find('\0');
  if (zero == kNowhere) return "UTF-8";
  return zero % 2 == 1 ? "UTF-16LE" : "UTF-16BE";
}

/// Leaves out terminal colour codes, and the second half of "\r\n".
bool decode(std::string_view bytes, const char* encoding, std::string& out) {
  iconv_t opened =
      iconv_open(std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE", encoding);
  if (std::bit_cast<std::intptr_t>(opened) == -1) {
    refuse("this system cannot read {} text", encoding);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  out.clear();
  char32_t previous = 0;
  bool in_escape = false;
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
  for (std::size_t left = bytes.size(); left != 0;) {
    std::array<char32_t, 4096> signs{};
    char* next = reinterpret_cast<char*>(signs.data());
    std::size_t room = sizeof signs;
    if (iconv(opened, &in, &left, &next, &room) == static_cast<std::size_t>(-1) && errno != E2BIG) {
      return false;
    }
    for (const char32_t sign : std::span(signs).first(signs.size() - room / sizeof(char32_t))) {
      if (sign == 0) refuse("this is a binary file, not text");
      const char plain = sign == '\r' ? '\n' : plain_sign(sign);
      if (sign == U'\x1b' || in_escape) {
        in_escape = sign == U'\x1b' || is_any_of(plain, "[;0123456789");
      } else if (plain != kNothing && (sign != '\n' || previous != '\r')) {
        out.push_back(plain);
      }
      previous = sign;
    }
  }
  return true;
}

}  // namespace

std::string_view plain_text(std::string_view bytes, std::string& storage) {
  if (bytes.size() > kMaxTextBytes) refuse("the text is over the limit of 1 GiB");
  if (std::ranges::all_of(bytes, [](unsigned char c) { return is_plain(c); })) return bytes;
  const std::string_view encoding = encoding_of(bytes);
  if (!decode(bytes, encoding_of(bytes), storage) &&
      (encoding != "UTF-8" || !decode(bytes, "CP1252", storage))) {
    refuse("this is not text: it is not valid {}", encoding);
  }
  return storage;
}

std::string_view trimmed(std::string_view text, std::string_view junk) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(junk)));
  return text.substr(0, text.find_last_not_of(junk) + 1);
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(separators)));
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  constexpr std::size_t kEnough = 10'000;
  std::vector<std::string_view> words;
  while (words.size() < kEnough && !has_only(text, separators)) {
    words.push_back(take_word(text, separators));
  }
  return words;
}

std::optional<int> whole_number(std::string_view word) {
  if (word.empty() || !std::ranges::all_of(word, is_digit)) return std::nullopt;
  int value = 0;
  for (const char digit : word) {
    value = 10 * value + (digit - '0');
    if (value > kMaxBoardSize) refuse("{} is past the limit of {}", excerpt(word), kMaxBoardSize);
  }
  return value;
}

std::optional<std::int64_t> take_real_whole(std::string_view& text) {
  constexpr double kLargestExact = 1e15;
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || std::abs(value) > kLargestExact || value != std::floor(value)) {
    return std::nullopt;
  }
  text.remove_prefix(end - text.begin());
  return static_cast<std::int64_t>(value);
}

std::string in_capitals(std::string_view word) {
  std::string capitals(word.substr(0, 16));
  std::ranges::transform(capitals, capitals.begin(), upper);
  return capitals;
}

bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::string_view item = take_until(list, ' ');
    if (item.ends_with('*') ? word.starts_with(trimmed(item, "*")) : word == item) return true;
  }
  return false;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 30;
  text = trimmed(text);
  text = text.substr(0, text.find('\n'));
  return fmt::format("'{}{}'", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

}  // namespace nqueens::notation
