#include "engine/tools/notation/value.hpp"

namespace nqueens::notation {
namespace {

/// Removes a name such as `np.array`, and tells whether it says no more than "this is a list, a
/// number or a queen". Any other, as in `wall(1,2)`, might change the meaning.
bool take_wrapper(std::string_view& text) {
  const auto name = take_while(text, std::not_fn(Signs("[({ \t,=")));
  return name.empty() || is_among(name.substr(name.rfind('.') + 1),
                                  "array matrix tensor list* vec* tuple int* uint* float* "
                                  "str* any some c q queen* pos* point sol*");
}

/// JSON may spell a glyph as an escape, so a string is made plain again.
Json take_string(std::string_view& text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
  if (end >= text.size()) refuse("the string {} is never closed", excerpt(text));
  const auto written = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  if (!has_any(written, "\\")) return written;
  const Json string = Json::parse(fmt::format("\"{}\"", written), nullptr, false);
  std::string storage;
  return string.is_string() ? plain_text(string.get<std::string>(), storage) : written;
}

Json value_of(std::string_view word) {
  std::string_view rest = word;
  if (const auto number = take_whole(rest); number && rest.empty()) return *number;
  if (is_among(word, "true false")) return is_among(word, "true") ? 1 : 0;
  return is_among(word, "null none") ? Json() : Json(word);
}

Json object_of(Json items, std::size_t colons) {
  if (items.size() != 2 * colons) refuse("each key must have a colon and one value");
  Json object;
  for (std::size_t at = 0; at < items.size(); at += 2) {
    std::string key = plain(items[at]);
    std::ranges::transform(key, key.begin(), lower);
    object[key] = std::move(items[at + 1]);
  }
  return object;
}

/// MATLAB parts rows by semicolons or line ends, and NumPy wraps one long list in the same way.
/// Only that has numbers too large for rows of this `width`.
void check_is_one_row(const Json& items, std::size_t width) {
  if (width < 2 || width == items.size()) return;
  const Json largest = std::max(width, items.size() / width);
  if (std::ranges::all_of(items, [&](const Json& item) { return item <= largest; })) {
    refuse("these brackets hold several rows: put each row in brackets of its own, or use none");
  }
}

}  // namespace

std::string plain(const Json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

int integer(const Json& value) {
  if (value.is_number() && value >= 0 && value <= kMaxBoardSize) return value;
  if (const auto number = whole_number(plain(value))) return *number;
  refuse("{} is not a whole number from 0 to {}", excerpt(plain(value)), kMaxBoardSize);
}

Json take_item(std::string_view& text, int depth) {
  constexpr int kDeepest = 16;
  if (is_any_of(text[0], "\"'")) return take_string(text);
  std::string_view start = text;
  const auto word = take_while(text, std::not_fn(Signs(" \t\n,;|:[](){}")));
  if (text.empty() || !kOpeners(text[0])) return value_of(word);
  if (!take_wrapper(start)) refuse("{} is not known to hold queens", excerpt(word));
  if (depth == kDeepest) refuse("brackets are read up to {} deep", kDeepest);
  const bool is_call = text[0] == '(';
  text.remove_prefix(1);
  Json items = take_items(text, depth + 1);
  if (text.starts_with('.')) text.remove_prefix(1);  // Prolog ends a fact so.
  return is_call && items.is_array() && items.size() == 1 ? std::move(items[0]) : std::move(items);
}

Json take_items(std::string_view& text, int depth) {
  constexpr std::size_t kLongest = std::size_t{128} << 20;
  const std::size_t size_before = text.size();
  Json items = Json::array();
  std::size_t width = 0;
  std::size_t colons = 0;
  for (;;) {
    if (size_before - text.size() > kLongest) refuse("brackets may hold up to 128 MiB");
    const auto gap = take_while(text, depth > 0 ? Signs(" \t,;|:\n") : Signs(" \t,;|:"));
    colons += count_of(gap, ":");
    if (width == 0 && has_any(gap, ";|\n") && !has_any(gap, ",")) width = items.size();
    if (text.empty() || text[0] == '\n' || kClosers(text[0])) break;
    // In [. # .], the sign is a blocked square.
    if (is_comment(text) && (text[0] != '#' || depth == 0 || text.find('\n') < text.find(']'))) {
      take_word(text, "\n");
    } else if (text.starts_with("dtype=")) {
      take_word(text, ",)");  // NumPy adds the type of an array.
    } else {
      items.push_back(take_item(text, depth));
    }
  }
  if (depth > 0 && text.empty()) refuse("the bracket that opens here is never closed");
  if (!text.empty() && text[0] != '\n' && depth == 0) refuse("'{}' closes nothing", text[0]);
  if (!text.empty()) text.remove_prefix(1);
  if (colons > 0) return object_of(std::move(items), colons);
  check_is_one_row(items, width);
  return items;
}

bool opens_value(std::string_view line) {
  std::string_view group = line;
  if (!has_any(line, kOpeners) || !take_wrapper(group) || !has_any(group.substr(0, 1), kOpeners)) {
    return false;
  }
  const auto groups = count_of(line, kOpeners);
  if (groups > count_of(line, kClosers)) return true;
  if (group != line) {
    // In "Solution[0] = ..." the group is part of a label, and "queens(8, Qs)" is a question.
    const auto first = take_word(group, kClosers);
    return !has_any(trimmed(group, "]) ").substr(0, 1), ":=") &&
           (numbers_in(first).size() > 1 || looks_like_data(line));
  }
  // Five pairs or more cannot be a matrix, and need no tree of values.
  if (groups > 4 && group_width(line, numbers_in(line)) == 2) return false;
  if (groups > 1) return line.size() <= 4 || line[0] != '[' || line[2] != ']';  // Not [ ][Q].
  // One group is a plain list or the row of a grid, unless it has keys or longer strings.
  const auto is_long = [](auto cell) { return trimmed(cell, " \"'").size() > 1; };
  return has_any(line, ":") ||
         (has_any(line, "\"'") && std::ranges::any_of(words_of(line, "[](){},;"), is_long));
}

}  // namespace nqueens::notation
