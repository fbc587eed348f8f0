#include "engine/extras/notation/lines.hpp"

#include <algorithm>

#include "engine/extras/notation/text.hpp"

namespace nqueens::notation {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == std::string_view::npos;
}

bool has_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != std::string_view::npos;
}

std::ptrdiff_t count_of(std::string_view text, std::string_view set) {
  return std::ranges::count_if(text, [&](char c) { return is_any_of(c, set); });
}

/// A word that is a number, or a failed attempt at one or at several: not a date, and not "8x8".
bool is_numeric(std::string_view word) {
  const bool is_date =
      count_of(word, "-/.:") >= 2 && count_of(word, "-/.:") != 3 && word.size() >= 8;
  const bool is_dimensions = count_of(word, "xX") == 1 && word.size() <= 5;
  return !is_date && !is_dimensions &&
         3 * count_of(word, kDigits) >= 2 * std::ssize(word) - count_of(word, "-.") * 2 &&
         has_any(word, kDigits) && !has_any(word, ":/");
}

void check_words(std::string_view line) {
  std::vector<std::string_view> words;
  constexpr std::size_t kEnoughWords = 10'000;
  for (std::string_view rest = line, word;
       words.size() < kEnoughWords && !(word = take_word(rest)).empty();) {
    words.push_back(word);
  }
  const auto numbers = std::ranges::count_if(words, is_numeric);
  const auto leading = std::ranges::find_if_not(words, is_numeric) - words.begin();
  if (leading >= 4 || (numbers >= 3 && 2 * numbers > std::ssize(words)) ||
      (numbers > 0 && numbers == std::ssize(words))) {
    const auto odd = std::ranges::find_if(
        words, [](auto word) { return word.size() > 8 || !has_only(word, kDigits); });
    refuse("{} is not the number of a column", excerpt(odd == words.end() ? line : *odd));
  }
  const auto is_square = [](std::string_view word) {
    return word.size() <= 4 && is_letter(word[0]) && is_digit(word.back());
  };
  const auto squares = std::ranges::count_if(words, is_square);
  if (squares >= 2 && squares < std::ssize(words) && 2 * squares > std::ssize(words)) {
    refuse("{} is not a square", excerpt(*std::ranges::find_if_not(words, is_square)));
  }
}

void check_cells(std::string_view line) {
  const auto is_stranger = [](char c) {
    return !is_any_of(c, "._Qq#-") && !is_any_of(c, kSeparators);
  };
  const auto strangers = std::ranges::count_if(line, is_stranger);
  const bool is_mostly_cells =
      count_of(line, "._Qq") > std::max<std::ptrdiff_t>(2, 2 * strangers - 1);
  const bool has_other_marks = has_any(line, "Qq") && strangers == count_of(line, "xX*oO+?");
  if (strangers > 0 && (is_mostly_cells || has_other_marks)) {
    refuse("'{}' is no square of a grid: use Q for a queen, . for empty and # for blocked",
           *std::ranges::find_if(line, is_stranger));
  }
}

}  // namespace

bool is_comment(std::string_view line) {
  return line.starts_with("//") || line.starts_with("/*") || is_any_of(line[0], "#%$");
}

bool is_rule(std::string_view line) {
  return has_only(line, "+-=|:*~ \t") && has_any(line, "+=:*~");
}

std::optional<int> stated_size(std::string_view line) {
  constexpr std::string_view kGaps = " \t=:";
  if (line.size() > 32 || !has_any(line, "=:")) return std::nullopt;
  const std::string name = in_capitals(take_word(line, kGaps));
  if (name != "N" && name != "SIZE") return std::nullopt;
  return whole_number(trimmed(line, " \t=:,;"));
}

bool opens_structure(std::string_view line) {
  if (!is_any_of(line[0], "[({")) return false;
  const bool is_one_group = count_of(line, "[({") == 1;
  const bool is_row_of_cells = line.size() > 4 && line[0] == '[' &&
                               (line[2] == ']' || (is_one_group && is_any_of(line[3], "\"'")));
  const bool is_plain_list = is_one_group && has_any(line, "])}") && !has_any(line, "\"':");
  return !is_row_of_cells && !is_plain_list;
}

std::string_view without_list_number(std::string_view line) {
  const std::size_t first = line.starts_with('[') || line.starts_with('(') ? 1 : 0;
  const std::size_t end = line.find_first_not_of(kDigits, first);
  if (end == first || end == std::string_view::npos || !is_any_of(line[end], ".)]")) return line;
  const std::string_view rest = trimmed(line.substr(end + 1));
  const bool has_gap = rest.size() < line.size() - end - 1;
  const bool is_cells =
      rest.starts_with(line[0]) && first == 1 && rest.size() > 2 && is_any_of(rest[2], "])");
  return has_gap && rest.size() > 3 && !is_cells && (line[end] != '.' || !has_any(rest, "."))
             ? rest
             : line;
}

void check_label(std::string_view line) {
  if (!names_no_queens(line)) return;
  refuse(
      "{} would be read as queens; mark blocked squares with # in a grid, or as CSPLib's `blocks`",
      excerpt(line));
}

std::vector<std::string_view> data_within(std::string_view line) {
  std::vector<std::string_view> parts;
  if (const std::size_t mark = std::min(line.rfind(" #"), line.find(" //"));
      mark != std::string_view::npos) {
    parts.push_back(trimmed(line.substr(0, mark)));
  }
  if (const std::size_t mark = line.find_first_of(":="); mark != std::string_view::npos) {
    const std::string_view data = trimmed(line.substr(mark + 1));
    if (has_any(data, kDigits)) check_label(line);
    if (count_of(data, " \t,;/") >= 3 || data.starts_with('[') ||
        (data.size() > 4 && has_only(data, kDigits))) {
      parts.push_back(data);
    }
  }
  if (line.ends_with('.') && count_of(line, ".") == 1 && count_of(line, " ,") >= 3) {
    parts.push_back(trimmed(line, "."));
  }
  return parts;
}

void check_no_error_cell(std::string_view line) {
  for (const std::string_view error : {"#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#DIV/0!"}) {
    if (line.find(error) != std::string_view::npos) refuse("a cell holds the error {}", error);
  }
}

void check_is_prose(std::string_view line) {
  check_words(line);
  check_cells(line);
}

bool counts_up(const std::vector<int>& numbers) {
  return numbers.size() > 2 && numbers[0] <= 1 &&
         std::ranges::adjacent_find(numbers, [](int a, int b) { return b != a + 1; }) ==
             numbers.end();
}

bool could_be_matrix_row(std::string_view line, const std::vector<int>& numbers) {
  const auto is_bit = [](int number) { return number <= 1; };
  if (numbers.size() <= 3) {  // Such as "0100", or "8 01000000".
    std::string_view rest = line;
    for (std::string_view word; !(word = take_word(rest)).empty();) {
      if (has_only(word, "01") && (word.size() > 3 || (word.size() > 1 && word[0] == '0'))) {
        return true;
      }
    }
  }
  if (numbers.size() == 1) return false;
  if (std::ranges::all_of(numbers, is_bit)) return std::ranges::count(numbers, 0) > 0;
  return numbers.size() >= 5 && std::all_of(numbers.begin() + 1, numbers.end() - 1, is_bit) &&
         (is_bit(numbers.back()) || is_bit(numbers[0]) || numbers.back() == numbers[0]);
}

}  // namespace nqueens::notation
