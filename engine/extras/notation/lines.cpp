#include "engine/extras/notation/lines.hpp"

#include "engine/extras/notation/grid.hpp"

namespace nqueens::notation {
namespace {

using Fault = std::optional<std::string>;

/// A word that is a number, or a failed attempt at one or at several: not a date, and not "8x8".
bool is_numeric(std::string_view word) {
  const bool is_date =
      count_of(word, "-/.:") >= 2 && count_of(word, "-/.:") != 3 && word.size() >= 8;
  const bool is_dimensions = count_of(word, "xX") == 1 && word.size() <= 5;
  return !is_date && !is_dimensions &&
         3 * count_of(word, kDigits) >= 2 * std::ssize(word) - count_of(word, "-.") * 2 &&
         has_any(word, kDigits) && !has_any(word, ":/");
}

/// For a line that is mostly numbers or squares, the word that is neither.
Fault stray_word(std::string_view line) {
  const auto words = words_of(line);
  const auto numbers = std::ranges::count_if(words, is_numeric);
  const auto leading = std::ranges::find_if_not(words, is_numeric) - words.begin();
  if (leading >= 4 || (numbers >= 3 && 2 * numbers > std::ssize(words)) ||
      (numbers > 0 && numbers == std::ssize(words))) {
    const auto odd = std::ranges::find_if(
        words, [](auto word) { return word.size() > 8 || !has_only(word, kDigits); });
    return excerpt(odd == words.end() ? line : *odd) + " is not the number of a column";
  }
  const auto is_square = [](std::string_view word) {
    return word.size() <= 4 && is_letter(word[0]) && is_digit(word.back());
  };
  const auto squares = std::ranges::count_if(words, is_square);
  if (squares < 2 || squares == std::ssize(words) || 2 * squares <= std::ssize(words)) return {};
  return excerpt(*std::ranges::find_if_not(words, is_square)) + " is not a square";
}

/// For a line that is mostly the cells of a grid, the sign that is none.
Fault stray_sign(std::string_view line) {
  const auto is_stranger = [](char c) {
    return !is_any_of(c, "._Qq#-") && !is_any_of(c, kSeparators);
  };
  const auto strangers = std::ranges::count_if(line, is_stranger);
  const bool is_mostly_cells =
      count_of(line, "._Qq") > std::max<std::ptrdiff_t>(2, 2 * strangers - 1);
  const auto words = words_of(line);
  const bool is_spaced =
      words.size() > 3 && std::ranges::all_of(words, [](auto word) { return word.size() == 1; });
  const bool has_other_marks =
      (is_spaced || has_any(line, "Qq")) && strangers == count_of(line, "xX*oO+?");
  if (strangers == 0 || !(is_mostly_cells || has_other_marks)) return {};
  return fmt::format(
      "'{}' is no square of a grid: use Q for a queen, . for empty and # for blocked",
      *std::ranges::find_if(line, is_stranger));
}

/// Such as 3142 or 3/1/4/2, but not a year or a seed like 1234.
bool spells_board(std::string_view word) {
  std::vector<int> digits;
  for (const char c : word.substr(0, 20)) {
    if (c != '/') digits.push_back(c - '0');
  }
  return digits.size() > 3 && has_only(word, "0123456789/") && !is_among(word, "123* 201*") &&
         is_permutation(digits);
}

/// Whether prose gives a square: as b4, 1,2, "row 1, column 2", "q1 = 2" or truth values.
bool mentions_square(std::string_view line) {
  constexpr std::string_view kTruths = "True False TRUE FALSE true false";
  const auto names_queen = [](auto word) { return is_among(in_capitals(word), "Q QUEEN QUEEN:"); };
  const bool is_condition =
      names_no_queens(line) || std::ranges::any_of(words_of(line), names_queen);
  const auto words = words_of(line, is_condition ? " \t,;|[](){}<>\"'`=/-" : " \t,;|[](){}<>\"'`=");
  const auto is_number = [&](std::size_t at) {
    const std::string_view word = at < words.size() ? trimmed(words[at], ".:-") : "";
    return !word.empty() && word.size() < 4 && has_only(word, kDigits);
  };
  if (words.size() == 2 && is_number(0) && has_only(words[1], "abcdefgh") && words[1].size() == 1) {
    return true;
  }
  int weight = 0;  // Capitals count for half, since "A1" may as well be a puzzle's name.
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string_view word = trimmed(words[at], ".:");
    if (is_number(at + 1) && is_among(in_capitals(word), "ROW* COL* RANK*")) ++weight;
    if (spells_board(word)) return true;
    if (at > 0 && is_among(word, kTruths) && is_among(words[at - 1], kTruths)) ++weight;
    if (word.size() > 2 && is_piece_letter(word[0]) && is_letter(word[1])) word.remove_prefix(1);
    const bool is_name = word.size() > 1 && word.size() < 4 && has_only(word.substr(1), kDigits);
    if (is_name && is_any_of(upper(word[0]), "ABCDEFGH")) {
      weight += word[0] >= 'a' || is_condition ? 2 : 1;
    }
    const std::size_t next = at + 1 < words.size() && words[at + 1] == "-" ? at + 2 : at + 1;
    if (!(is_number(at) || (is_name && has_any(line, "="))) || !is_number(next)) continue;
    // In "N=8, 92 solutions" and in "14,200", the second number is no column.
    const std::string_view after = trimmed({words[next].end(), line.end()});
    const bool counts_things = !after.empty() && is_letter(after[0]) && !is_condition;
    if (after.starts_with(')') || (!counts_things && words[next].size() < 3)) return true;
  }
  return weight >= 2;
}

Fault data_fault(std::string_view line) {
  if (auto fault = stray_word(line)) return fault;
  if (auto fault = stray_sign(line)) return fault;
  if (!mentions_square(line)) return {};
  return excerpt(line) + " gives squares in no known notation; if it is a note, put # before it";
}

std::string_view without_full_stop(std::string_view text) {
  return text.ends_with('.') && count_of(text, ".") == 1 && count_of(text, " ,") >= 3
             ? trimmed(text, ".")
             : text;
}

}  // namespace

bool is_comment(std::string_view line) {
  return line.starts_with("//") || line.starts_with("/*") || has_any(line.substr(0, 1), "#%$");
}

bool is_gap(std::string_view line) { return has_only(line, "+-=|:*~,; \t"); }

std::string_view take_filled_line(std::string_view& text) {
  std::string_view line;
  while (!text.empty() && is_gap(line)) line = take_line(text);
  return line;
}

void take_run(std::string_view& text, const std::function<bool(std::string_view)>& take) {
  const bool has_gaps = is_gap(text.substr(0, text.find('\n')));
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (take(line)) {
      text = rest;
    } else if (is_gap(line) ? !has_gaps : !is_comment(line) || names_no_queens(line)) {
      return;
    }
    check_no_error_cell(line);
  }
}

std::optional<int> stated_size(std::string_view line) {
  constexpr std::string_view kGaps = " \t=:,;().";
  if (line.starts_with("#const ")) take_word(line);
  const std::string name = in_capitals(take_word(line, kGaps));
  if (line.size() > 32 || (name != "N" && name != "SIZE")) return std::nullopt;
  return whole_number(trimmed(line, kGaps));
}

std::string_view without_list_mark(std::string_view line) {
  std::string_view rest = line;
  const std::string_view mark = take_word(rest, " \t");
  const bool stands_apart = rest.starts_with("   ") && trimmed(rest).find("  ") == kNowhere;
  rest = trimmed(rest);
  if (rest.size() <= 3 || mark.size() > 12) return line;
  const bool is_bullet =
      (mark == "-" || mark == "*") && has_any(rest, kDigits) && !has_any(rest, mark);
  const bool is_number =
      (is_any_of(mark.back(), ".)]") || (stands_apart && count_of(rest, "23456789") > 1)) &&
      !mark.starts_with("[,") && whole_number(trimmed(mark, "[(,.)]").substr(0, 8));
  const bool is_cell = rest[0] == mark[0] && !is_digit(rest[0]) && is_any_of(rest[2], "])");
  const bool is_real = mark.back() == '.' && has_any(rest, ".") && !has_any(rest, "[");
  return is_bullet || (is_number && !is_cell && !is_real) ? rest : line;
}

std::vector<std::string_view> data_within(std::string_view line) {
  std::size_t comment = line.rfind(" #");
  if (comment != kNowhere && has_any(line.substr(comment + 2, 1), kDigits) &&
      has_any(line.substr(comment), ":=")) {
    comment = kNowhere;  // It is part of a label, as in "Solution #1:".
  }
  comment = std::min({comment, line.find(" //"), line.find(" %")});
  const std::string_view uncommented = trimmed(line.substr(0, comment));
  std::vector parts{without_full_stop(uncommented)};
  for (const std::string_view text : {line, uncommented}) {
    for (const std::size_t mark : {text.find_first_of(":="), text.find_last_of(":=")}) {
      if (mark == kNowhere || (text == line && mark > comment)) continue;
      const std::string_view label = text.substr(0, mark);
      if (has_any(label, " ,") && looks_like_data(label)) continue;
      const std::string_view data = without_full_stop(trimmed(text.substr(mark + 1)));
      // "Solution: 2413" is a board, but not "Solutions: 14200" or "Year: 2026".
      const std::string name = in_capitals(trimmed(label));
      const bool is_digits =
          has_only(data, kDigits) && !name.ends_with('S') &&
          data.size() > (name.starts_with("SOL") && has_only(data, "01234") ? 3 : 4);
      if (count_of(data, " \t,;/") < 3 && !has_any(data, "[") && !is_digits) continue;
      if (has_any(data, kDigits) && names_no_queens(label)) check_label(line);
      std::vector<int> numbers;
      const bool numbers_rows =
          is_among(name, "ROW ROWS") && read_numbers(data, numbers) && counts_up(numbers);
      if (!numbers_rows) parts.push_back(data);
    }
  }
  return parts;
}

bool is_caption(std::string_view line) {
  if (line.ends_with(':') && !is_comment(line)) return true;
  return words_of(line, " #%").size() <= 2 && line.find("ueen") == kNowhere;
}

void check_no_error_cell(std::string_view line) {
  if (!has_any(line, "#")) return;
  for (const std::string_view error : words_of("#N/A #VALUE! #REF! #NUM! #NAME? #DIV/0!")) {
    if (line.find(error) != kNowhere) refuse("a cell holds the error {}", error);
  }
}

bool names_no_queens(std::string_view label) {
  bool names_others = false;
  for (int index = 0; const std::string_view word : words_of(label, " \t#_-,:=(")) {
    const std::string name = in_capitals(word);
    if (is_among(name, "BLOCK* BANNED* FORBID* PAWN* HOLE* WALL* OBSTACLE* EXCLU* AVOID*")) {
      if (index == 0) return true;
      names_others = true;
    }
    if (is_among(name, "SOL* PUZZLE* BOARD*")) return false;
    ++index;
  }
  return names_others;
}

void check_label(std::string_view label) {
  if (!names_no_queens(label)) return;
  refuse(
      "{} would be read as queens; mark blocked squares with # in a grid, or as CSPLib's `blocks`",
      excerpt(label));
}

bool looks_like_data(std::string_view line) { return data_fault(line).has_value(); }

void check_is_prose(std::string_view line) {
  if (const Fault fault = data_fault(line)) {
    check_label(line);
    refuse("{}", *fault);
  }
}

}  // namespace nqueens::notation
