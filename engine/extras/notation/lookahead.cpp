#include "engine/extras/notation/lookahead.hpp"

#include <algorithm>
#include <utility>

#include "engine/extras/notation/grid.hpp"
#include "engine/extras/notation/lines.hpp"

namespace nqueens::notation {

bool starts_with_grid(std::string_view text, const ReadOptions& options) {
  constexpr int kFarthest = 8;
  constexpr std::size_t kLongestRow = std::size_t{8} * kMaxGridSize;
  text = text.substr(0, 2 * kLongestRow);
  std::vector<int> numbers;
  for (int i = 0; i < kFarthest && !text.empty(); ++i) {
    const std::string_view line = take_line(text);
    if (line.size() > kLongestRow) return false;
    if (trimmed(line).empty() || is_rule(trimmed(line))) continue;
    if (read_numbers(line, numbers)) {
      if (!counts_up(numbers)) return could_be_matrix_row(line, numbers);
    } else if (read_square_names(line, options)) {
      return false;
    } else if (const auto row = read_grid_row(line, 0); row && !row->is_doubtful) {
      return true;
    }
  }
  return false;
}

bool starts_with_number(std::string_view text) {
  const std::size_t next = text.substr(0, 256).find_first_not_of(" \t\n[({");
  return next != std::string_view::npos && is_digit(text[next]);
}

bool starts_with_blank_line(std::string_view text) { return trimmed(take_line(text)).empty(); }

NumberLines leading_number_lines(std::string_view text) {
  NumberLines lines;
  int largest = 0;
  bool has_two = false;  // Any board of 3 or more has that column, and no other notation that line.
  for (std::vector<int> numbers; read_numbers(take_line(text), numbers) && numbers.size() == 1;) {
    ++lines.count;
    largest = std::max(largest, numbers[0]);
    has_two |= numbers[0] == 2;
  }
  lines.are_one_board = has_two && largest >= 100 && std::cmp_less_equal(largest, lines.count);
  return lines;
}

}  // namespace nqueens::notation
