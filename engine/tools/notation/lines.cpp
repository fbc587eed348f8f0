#include "engine/tools/notation/lines.hpp"

namespace nqueens::notation {
namespace {

constexpr std::string_view kNoQueens =
    "block* banned* forbid* pawn* hole* wall* obstacle* exclu* avoid*";

/// A word that is a number, or a failed attempt at one or at several: not a date, and not "8x8".
bool is_numeric(std::string_view word) {
  if (!has_any(word, kDigits) || has_any(word, ":/")) return false;
  const auto marks = count_of(word, "-.");
  const bool is_date = marks >= 2 && marks != 3 && word.size() >= 8;
  const bool is_dimensions = count_of(word, "xX") == 1 && word.size() <= 5;
  return !is_date && !is_dimensions &&
         3 * count_of(word, kDigits) + 2 * marks >= 2 * std::ssize(word);
}

/// Such as 3142 or 3/1/4/2, but not a year or a seed like 1234.
bool spells_board(std::string_view word) {
  std::string digits(word);
  std::erase(digits, '/');
  std::ranges::sort(digits);
  return digits.size() > 3 && std::string_view("0123456789").find(digits) <= 1 &&
         !is_among(word, "123* 201*");
}

/// The part that a word plays in prose: 'b' is a board, 's' a square, 'm' maybe one, and 'n' a
/// coordinate. 'r' names a row or a column, 'q' a queen or a block, and 't' starts a title.
char part_of(std::string_view word) {
  if (!has_any(word, kDigits)) {
    if (word.size() < 3) return word == "Q" ? 'q' : 'w';
    if (is_among(word, "true false")) return 'n';
    if (is_among(word, "row* col* rank*")) return 'r';
    if (is_among(word, "queen") || is_among(word, kNoQueens)) return 'q';
    return is_among(word, "puzzle attempt sol* board case test problem run example try level part")
               ? 't'
               : 'w';
  }
  if (spells_board(word)) return 'b';
  std::string_view name = take_while(word, is_letter);
  if (take_while(word, is_digit).size() > 2) return 'w';
  if (is_among(name, "r row") && is_among(word, "c*")) return 's';               // r1c2
  if (!word.empty()) return word.size() < 4 && has_any(word, "/-") ? 'm' : 'w';  // 1/2
  if (name.empty() || is_among(name, "q x")) return 'n';
  if (name.size() > 1 && is_piece_letter(name[0])) name.remove_prefix(1);
  if (!is_among(name, "a b c d e f g h")) return 'w';
  return name[0] == lower(name[0]) ? 's' : 'm';  // "A1" may as well be the name of a puzzle.
}

/// Whether prose gives a square, as in b4, r1c2, (1,2), "row 1, column 2" or "q1 = 2".
bool mentions_square(std::string_view line) {
  std::string parts;
  for (const auto word : words_of(line, " \t,;|[](){}<>\"'`=")) {
    // In "N=8, 92 solutions", the second number may count things.
    const bool may_count = parts.ends_with('n') && line.end() - word.end() > 1 &&
                           word.end()[0] == ' ' && is_letter(word.end()[1]);
    const char part = part_of(trimmed(word, ".:-"));
    if (!has_only(word, ".:-")) parts += part == 'n' && may_count ? 'm' : part;
  }
  const auto has = [&](std::string_view pattern) { return parts.find(pattern) != kNowhere; };
  // What follows the first word of a title is its name, as in "Puzzle b2" or "Attempt 3, 4".
  if (parts.starts_with("ts") || parts.starts_with("tnn")) parts[1] = has("q") ? 's' : 'w';
  return has_any(parts, "bs") || has("nn") || count_of(parts, "m") > (has("q") ? 0 : 1) ||
         parts.find("rn") != parts.rfind("rn") || (parts == "nw" && line.size() <= 4);
}

/// The line without a comment or a full stop at its end.
std::string_view without_remark(std::string_view line) {
  line = trimmed(line.substr(0, std::min({line.rfind(" #"), line.find(" //"), line.find(" %")})));
  const bool is_sentence = count_of(line, ".") == 1 && count_of(line, " ,") >= 3;
  return is_sentence && line.ends_with('.') ? trimmed(line, ".") : line;
}

}  // namespace

std::string_view take_filled_line(std::string_view& text) {
  std::string_view line;
  while (!text.empty() && is_gap(line)) line = take_line(text);
  return line;
}

void take_run(std::string_view& text, const std::function<bool(std::string_view)>& take) {
  const bool has_gaps = is_gap(text.substr(0, text.find('\n')));
  for (std::string_view rest = text; !rest.empty();) {
    const auto line = take_line(rest);
    if (take(line)) {
      text = rest;
    } else if (is_gap(line) ? !has_gaps : !is_comment(line) || names_no_queens(line)) {
      return;
    }
    check_no_error_cell(line);
  }
}

std::optional<int> stated_size(std::string_view line) {
  constexpr Signs kGaps = " \t=:,;().";
  if (line.starts_with("#const ")) take_word(line);
  if (!is_among(take_word(line, kGaps), "n size") || line.size() > 32) return {};
  return whole_number(trimmed(line, kGaps));
}

std::string_view without_list_number(std::string_view line) {
  std::string_view rest = line;
  const auto mark = take_word(rest, " \t");
  rest = trimmed(rest);
  if (rest.size() <= 3 || mark.size() > 12) return line;
  const bool is_number = is_any_of(mark.back(), ".)]") && numbers_in(mark).size() == 1;
  const bool is_cell = rest[0] == mark[0] && !is_digit(rest[0]) && is_any_of(rest[2], "])");
  const bool is_real = mark.back() == '.' && has_any(rest, ".") && !has_any(rest, "[");
  return is_number && !is_cell && !is_real ? rest : line;
}

Words data_within(std::string_view line) {
  Words parts{without_remark(line)};
  const std::size_t mark = line.find_first_of(":=");
  if (mark == kNowhere) return parts;
  const auto label = trimmed(line.substr(0, mark));
  const auto data = without_remark(line.substr(mark + 1));
  // "Solution: 2413" is a board, but not "Solutions: 14200" or "Year: 2026".
  const bool is_digits =
      has_only(data, kDigits) && !label.ends_with('s') && (data.size() > 4 || spells_board(data));
  if (count_of(data, " \t,;/") < 3 && !has_any(data, "[") && !is_digits) return parts;
  if (has_any(data, kDigits) && names_no_queens(label)) check_label(line);
  if (is_among(label, "row rows") && counts_up(numbers_in(data))) return parts;
  if (count_of(label, " ,") > 1 && looks_like_data(label)) return parts;
  return {parts[0], trimmed(line.substr(mark + 1)), data};  // A grid's # is no remark.
}

bool is_caption(std::string_view line) {
  const bool is_short = words_of(line, " #%").size() <= 2 && line.find("ueen") == kNowhere;
  return (is_short || (line.ends_with(':') && !is_comment(line))) && names_no_queens(line);
}

void check_no_error_cell(std::string_view line) {
  if (!has_any(line, "#")) return;
  for (const std::string_view error : {"#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#DIV/0!"}) {
    if (line.find(error) != kNowhere) refuse("a cell holds the error {}", error);
  }
}

bool names_no_queens(std::string_view label) {
  const auto words = words_of(label, " \t#_-,:=(");
  for (const auto word : words) {
    if (is_among(word, "sol* puzzle* board*")) return is_among(words[0], kNoQueens);
  }
  return std::ranges::any_of(words, [](auto word) { return is_among(word, kNoQueens); });
}

void check_label(std::string_view label) {
  if (!names_no_queens(label)) return;
  refuse(
      "{} would be read as queens; mark blocked squares with # in a grid, or as CSPLib's `blocks`",
      excerpt(label));
}

std::string fault_of(std::string_view line) {
  const auto words = words_of(line);
  const auto numbers = std::ranges::count_if(words, is_numeric);
  const auto leading = std::ranges::find_if_not(words, is_numeric) - words.begin();
  if (leading >= 4 || (numbers >= 3 && 2 * numbers > std::ssize(words)) ||
      (numbers > 0 && numbers == std::ssize(words))) {
    const auto odd = std::ranges::find_if(
        words, [](auto word) { return word.size() > 8 || !has_only(word, kDigits); });
    return excerpt(odd == words.end() ? line : *odd) + " is not the number of a column";
  }
  const auto is_square = [](auto word) {
    return word.size() <= 4 && is_letter(word[0]) && is_digit(word.back());
  };
  const auto squares = std::ranges::count_if(words, is_square);
  if (squares >= 2 && squares < std::ssize(words) && 2 * squares > std::ssize(words)) {
    return excerpt(*std::ranges::find_if_not(words, is_square)) + " is not a square";
  }
  const auto is_stranger = [](char c) { return !is_any_of(c, "._Qq#-") && !kSeparators(c); };
  const auto strangers = std::ranges::count_if(line, is_stranger);
  const auto cells = count_of(line, "._Qq");
  const bool has_other_marks =
      (words.size() > 3 || has_any(line, "Qq")) && strangers == count_of(line, "xX*oO+?");
  if (strangers > 0 && ((cells > 2 && cells >= 2 * strangers) || has_other_marks)) {
    return fmt::format(
        "'{}' is no square of a grid: use Q for a queen, . for empty and # for blocked",
        *std::ranges::find_if(line, is_stranger));
  }
  if (!mentions_square(line)) return {};
  return excerpt(line) + " is data in no known notation; if it is a note, put # before it";
}

void check_is_prose(std::string_view line) {
  if (!looks_like_data(line)) return;
  check_label(line);
  refuse("{}", fault_of(line));
}

}  // namespace nqueens::notation
