#include "engine/tools/notation/text.hpp"

#include <iconv.h>

#include <bit>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <memory>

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
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32";
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return "UTF-16";
  // Without a mark, UTF-16 shows by the zero half of its first ASCII character.
  const std::size_t zero = bytes.substr(0, 256).find('\0');
  if (zero == kNowhere) return "UTF-8";
  return zero % 2 == 1 ? "UTF-16LE" : "UTF-16BE";
}

/// Follows a text sign by sign, to tell whether it is within one of JSON's strings.
class StringTracker {
 public:
  bool is_inside_after(char32_t sign) {
    if (sign == '"' && !follows_backslash_) is_inside_ = !is_inside_;
    if (sign == '\n' || sign == '\r') is_inside_ = false;
    follows_backslash_ = sign == '\\' && !follows_backslash_;
    return is_inside_;
  }

 private:
  bool is_inside_ = false;
  bool follows_backslash_ = false;
};

std::string json_escape(std::uint32_t sign) {
  if (sign <= 0xffff) return fmt::format("\\u{:04x}", sign);
  return json_escape(0xd800 + ((sign - 0x10000) >> 10)) + json_escape(0xdc00 + (sign & 0x3ff));
}

/// Leaves out terminal colour codes, and the second half of "\r\n".
bool decode(std::string_view bytes, const std::string& encoding, Strings strings,
            std::string& out) {
  iconv_t opened = iconv_open(std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE",
                              encoding.c_str());
  if (std::bit_cast<std::intptr_t>(opened) == -1) refuse("this system cannot read {}", encoding);
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  out.clear();
  char32_t previous = 0;
  bool in_escape = false;
  StringTracker tracker;
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
  for (std::size_t left = bytes.size(); left != 0;) {
    std::array<char32_t, 4096> signs{};
    char* next = reinterpret_cast<char*>(signs.data());
    std::size_t room = sizeof signs;
    if (iconv(opened, &in, &left, &next, &room) == static_cast<std::size_t>(-1) && errno != E2BIG) {
      return false;
    }
    for (const char32_t sign : std::u32string_view(signs.data(), signs.size() - room / 4)) {
      if (sign == 0) refuse("this is a binary file, not text");
      const char plain = sign == '\r' ? '\n' : plain_sign(sign);
      if (strings == Strings::kEscaped && tracker.is_inside_after(sign) && sign > '~') {
        out += json_escape(sign);
      } else if (sign == U'\x1b' || in_escape) {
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

std::string_view plain_text(std::string_view bytes, std::string& storage, Strings strings) {
  if (bytes.size() > kMaxTextBytes) refuse("the text is over the limit of 1 GiB");
  if (std::ranges::all_of(bytes, [](unsigned char c) { return is_plain(c); })) return bytes;
  const std::string encoding = encoding_of(bytes);
  if (!decode(bytes, encoding, strings, storage) &&
      (encoding != "UTF-8" || !decode(bytes, "CP1252", strings, storage))) {
    refuse("this is not text: it is not valid {}", encoding);
  }
  return storage;
}

Words words_of(std::string_view text, Signs separators) {
  constexpr std::size_t kEnough = 10'000;
  Words words;
  while (words.size() < kEnough && !has_only(text, separators)) {
    words.push_back(take_word(text, separators));
  }
  return words;
}

std::optional<int> whole_number(std::string_view word) {
  if (word.empty() || !has_only(word, kDigits)) return {};
  int value = kMaxBoardSize + 1;
  std::from_chars(word.begin(), word.end(), value);
  if (value > kMaxBoardSize) refuse("{} is past the limit of {}", excerpt(word), kMaxBoardSize);
  return value;
}

std::optional<std::int64_t> take_whole(std::string_view& text) {
  constexpr double kLargestExact = 1e15;
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || std::abs(value) > kLargestExact || value != std::floor(value)) {
    return {};
  }
  text = {end, text.end()};
  return static_cast<std::int64_t>(value);
}

bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const auto item = take_until(list, ' ');
    const auto [rest, ending] = std::ranges::mismatch(word, item, {}, lower);
    if (ending == item.end() ? rest == word.end() : *ending == '*') return true;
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
