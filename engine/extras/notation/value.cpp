#include "engine/extras/notation/value.hpp"

namespace nqueens::notation {
namespace {

/// The first place where `stops(place, depth of brackets)` holds. A string counts as its last sign.
std::size_t scan(std::string_view text, const auto& stops, int depth = 0) {
  constexpr int kDeepest = 16;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_any_of(text[at], kOpeners)) ++depth;
    if (is_any_of(text[at], kClosers)) --depth;
    if (depth > kDeepest) refuse("brackets are read up to {} deep", kDeepest);
    const char before = at == 0 ? ' ' : text[at - 1];
    if (is_any_of(text[at], "\"'") && !is_letter(before) && before != '\\') {
      std::size_t end = at + 1;
      while (end < text.size() && text[end] != text[at]) end += text[end] == '\\' ? 2 : 1;
      if (end < text.size()) at = end;
    }
    if (stops(at, depth)) return at;
  }
  return kNowhere;
}

std::size_t find_outermost(std::string_view text, std::string_view signs) {
  if (!has_any(text, signs)) return kNowhere;
  return scan(text, [&](auto at, int depth) { return depth == 0 && is_any_of(text[at], signs); });
}

/// Where the bracket of `[...]` or `np.array(...)` is. The name must be known to say no more than
/// "this is a list, a number or a queen", since `wall(1,2)` would otherwise place a queen.
std::size_t find_opener(std::string_view text) {
  const std::size_t opener = text.substr(0, 32).find_first_of(kOpeners);
  const std::string_view name = text.substr(0, opener);
  if (opener == 0 || opener == kNowhere || has_any(name, " \t,=")) {
    return opener == 0 ? 0 : kNowhere;
  }
  constexpr std::string_view kWrappers =
      "ARRAY* MATRIX TENSOR LIST* VEC* TUPLE INT* UINT* FLOAT* STR* ANY SOME C Q QUEEN* POS* POINT "
      "SOL*";
  return is_among(in_capitals(name.substr(name.rfind('.') + 1)), kWrappers) ? opener : kNowhere;
}

/// What the brackets hold, if the text is one group in brackets, with or without a wrapper.
std::optional<std::string_view> unwrapped(std::string_view text) {
  const std::size_t opener = find_opener(text);
  if (opener == kNowhere) return std::nullopt;
  text = trimmed(text.substr(opener), ".");
  if (scan(text, [](auto, int depth) { return depth == 0; }) + 1 != text.size()) {
    return std::nullopt;
  }
  return text.substr(1, text.size() - 2);
}

nlohmann::json printed_word(std::string_view word) {
  const bool is_quoted = word.size() > 1 && is_any_of(word[0], "\"'") && word.back() == word[0];
  if (is_quoted) return trimmed(word, word.substr(0, 1));
  if (has_any(word, "(")) check_label(word);
  const std::string capitals = in_capitals(word);
  if (capitals == "TRUE" || capitals == "FALSE") return capitals == "TRUE";
  std::string_view rest = word;
  const auto number = take_real_whole(rest);
  return number && rest.empty() ? nlohmann::json(*number) : nlohmann::json(word);
}

/// A weaker delimiter makes an inner list, as in `[1 0; 0 1]`. Only square brackets and braces
/// make a list of a single item, so `np.int64(1)` is a number.
nlohmann::json printed_value(std::string_view text) {
  const auto inner = unwrapped(text);
  const char opener = inner ? text[find_opener(text)] : '(';
  auto cells = cells_of(inner.value_or(text), "|;,");
  if (!inner && cells.size() <= 1) return printed_word(text);
  const bool has_keys = opener == '{' && find_outermost(*inner, ":") != kNowhere;
  if (has_keys && find_outermost(*inner, ",") == kNowhere) cells = {trimmed(*inner, kSpaces)};
  auto items = has_keys ? nlohmann::json::object() : nlohmann::json::array();
  for (const std::string_view cell : cells) {
    // NumPy adds the type of an array, and MiniZinc the range of its indices.
    const bool is_range = opener == '(' && cells.size() == 2 && cell.starts_with("1..");
    if (cell.empty() || is_range || cell.starts_with("dtype=")) continue;
    if (has_keys) {
      const std::size_t colon = find_outermost(cell, ":");
      if (colon == kNowhere) refuse("{} is not a key with its value", excerpt(cell));
      items[std::string(trimmed(cell.substr(0, colon), " \"'"))] =
          printed_value(trimmed(cell.substr(colon + 1), kSpaces));
    } else {
      items.push_back(printed_value(cell));
    }
  }
  return opener == '(' && items.size() == 1 ? items[0] : items;
}

}  // namespace

std::vector<std::string_view> cells_of(std::string_view text, std::string_view delimiters) {
  std::vector<std::string_view> cells;
  for (const char& delimiter : delimiters) {
    if (find_outermost(text, {&delimiter, 1}) == kNowhere) continue;
    if (delimiter == '|') text = trimmed(trimmed(text, kSpaces), "|");
    for (std::size_t end = 0; end != kNowhere; text.remove_prefix(end + 1)) {
      end = find_outermost(text, {&delimiter, 1});
      cells.push_back(trimmed(text.substr(0, end), kSpaces));
    }
    return cells;
  }
  while (!(text = trimmed(text, kSpaces)).empty()) {
    const std::size_t last = scan(text, [&](std::size_t at, int depth) {
      if (at + 1 == text.size()) return true;
      const bool groups_touch = is_any_of(text[at], kClosers) && is_any_of(text[at + 1], kOpeners);
      return depth == 0 && (groups_touch || is_any_of(text[at + 1], kSpaces));
    });
    cells.push_back(text.substr(0, last + 1));
    text.remove_prefix(last + 1);
  }
  return cells;
}

std::size_t structure_length(std::string_view text) {
  const std::size_t last = scan(text, [](auto, int depth) { return depth == 0; });
  if (last == kNowhere) refuse("the bracket that opens here is never closed");
  return last + 1;
}

bool opens_value(std::string_view line) {
  const std::size_t opener = find_opener(line);
  if (opener == kNowhere) return false;
  const auto groups = count_of(line, kOpeners);
  if (groups > count_of(line, kClosers)) return true;
  if (opener > 0) return find_outermost(line, ":=") == kNowhere && looks_like_data(line);
  // Past nine numbers, pairs cannot be a matrix, and need no tree of values.
  std::vector<int> numbers;
  if (groups > 4 && read_numbers(line, numbers) && numbers.size() > 9 &&
      group_width(line, numbers) == 2) {
    return false;
  }
  if (groups > 1) return line.size() <= 4 || line[0] != '[' || line[2] != ']';  // Not [ ][Q].
  if (has_any(line, ":") || line.starts_with("[|")) return true;
  // Rows parted by semicolons, or strings, but not the single signs of one row.
  const auto is_long = [](std::string_view cell) { return trimmed(cell, "\"'").size() > 1; };
  return has_any(trimmed(line, ";"), ";\"'") &&
         std::ranges::any_of(cells_of(trimmed(line, "[](){},; ")), is_long);
}

std::string take_brackets(std::string_view line, std::string_view& below) {
  std::string value;
  for (int open = 0;; line = take_line(below)) {
    if (value.size() + line.size() > kLongestValue) refuse("brackets may hold up to 128 MiB");
    const auto ends_data = [&](std::size_t at, int depth) {
      open = depth;
      // In [. # .], the sign is a blocked square.
      return is_any_of(line[at], "/#%$") && is_comment(line.substr(at)) &&
             (depth == 0 || !has_any(line.substr(at), "]"));
    };
    value.append(line.substr(0, scan(line, ends_data, open))).push_back('\n');
    if (open <= 0) return value;
    if (below.empty()) refuse("the bracket that opens here is never closed");
  }
}

nlohmann::json parse_value(std::string_view text) {
  text = trimmed(text, " \t\n,;");
  nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
  return json.is_discarded() ? printed_value(text) : json;
}

bool is_fact(std::string_view line) {
  if (line.empty() || !is_letter(line[0]) || has_any(line, "[:=")) return false;
  const std::string_view inner = unwrapped(line.substr(0, line.find(')') + 1)).value_or("");
  // A capital is a variable, as in the query queens(8, Qs).
  return has_any(inner, ",") && count_of(inner, ",") < 3 && has_any(inner, kDigits) &&
         std::ranges::none_of(inner, [](char c) { return c >= 'A' && c <= 'Z'; });
}

}  // namespace nqueens::notation
