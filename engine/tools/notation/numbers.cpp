// Notations made of numbers: permutations, and lists of coordinates.
#include "engine/tools/notation/readers.hpp"

namespace nqueens::notation {

Numbers numbers_in(std::string_view line) {
  Numbers numbers;
  std::size_t with_points = 0;
  for (take_while(line, kSeparators); !line.empty(); take_while(line, kSeparators)) {
    const auto number = is_digit(line[0]) ? take_whole(line) : std::nullopt;
    if (!number || *number > kMaxBoardSize) return {};
    if (*std::prev(line.begin()) == '.') ++with_points;
    if (numbers.size() == kMaxBoardSize) refuse("the line has over {} numbers", kMaxBoardSize);
    numbers.push_back(static_cast<int>(*number));
  }
  // Unless all have one, a bare point ends a sentence, or the number of an item in a list.
  if (with_points != 0 && with_points != numbers.size()) return {};
  return numbers;
}

std::size_t group_width(std::string_view line, const Numbers& numbers) {
  std::string gaps;  // The last sign of each gap, or else its kind of blank.
  for (take_word(line); gaps.size() + 1 < numbers.size(); take_word(line)) {
    const auto gap = take_while(line, kSeparators);
    const auto signs = trimmed(gap);
    if (count_of(gap, ",;") > 1) refuse("cell {} of the list is empty", gaps.size() + 2);
    const char blank = has_any(gap, "\t") ? '\t' : ' ';
    gaps += signs.empty() ? blank : signs.back();
  }
  const std::size_t width = gaps.find_first_not_of(gaps[0]) + 1;
  if (width == 0) return numbers.size();
  const bool is_regular = numbers.size() % width == 0 && gaps.starts_with(gaps.substr(width));
  // A permutation may be grouped for the eye alone, as in "1 5 8 6, 3 7 2 4".
  const bool may_be_flat =
      (is_regular && width > 3) || (has_only(gaps, " ,;|") && (gaps[0] == ' ' || !is_regular));
  if (may_be_flat && is_permutation(numbers)) return numbers.size();
  return is_regular ? width : 0;
}

bool is_permutation(std::span<const int> numbers) {
  const int base = std::min(1, std::ranges::min(numbers));
  std::vector<bool> is_taken(numbers.size());
  for (const int number : numbers) {
    if (number - base >= std::ssize(numbers) || is_taken[number - base]) return false;
    is_taken[number - base] = true;
  }
  return true;
}

bool counts_up(const Numbers& numbers) {
  return numbers.size() > 2 && std::ranges::is_sorted(numbers) && is_permutation(numbers);
}

Board list_board(std::string_view line, Numbers numbers, const ReadOptions& options) {
  const std::size_t count = numbers.size();
  if (options.is_cube && count % 3 == 0) return coordinates_board(numbers, 3, options);
  const std::size_t width = has_only(line, "0123456789 ") ? count : group_width(line, numbers);
  if (width == count) return permutation_board(std::move(numbers), options);
  if (width == 2 || width == 3) return coordinates_board(numbers, width, options);
  refuse("these groups may be an index or several boards: give each board a line of its own");
}

Board permutation_board(Numbers columns, const ReadOptions& options) {
  const int n = static_cast<int>(columns.size());
  const int base = options.base.value_or(std::min(1, std::ranges::min(columns)));
  for (int& column : columns) {
    if (column < base || column >= n + base) {
      refuse("column {} is off the board: {} numbers that count from {} go up to {}", column, n,
             base, n + base - 1);
    }
    column -= base;
  }
  return {n, std::move(columns)};
}

Board coordinates_board(const Numbers& numbers, std::size_t width, const ReadOptions& options) {
  if (options.is_cube && width != 3) refuse("a square has 3 coordinates, not {}", width);
  const bool is_cube = width == 3;
  const int base = options.base.value_or(std::min(1, std::ranges::min(numbers)));
  std::vector<Square> squares;
  for (auto at = numbers.begin(); at != numbers.end(); at += static_cast<int>(width)) {
    squares.push_back({at[0] - base, at[1] - base, is_cube ? at[2] - base : 0});
  }
  const int fitting =
      std::max<int>(std::ranges::max(numbers) + 1 - base, is_cube ? 0 : std::ssize(squares));
  return make_board(options.size.value_or(fitting), std::move(squares), is_cube);
}

}  // namespace nqueens::notation
