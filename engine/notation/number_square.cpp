// Squares of whole numbers, such as magic squares, a row a line.
#include <algorithm>
#include <charconv>
#include <utility>

#include "engine/notation/text.hpp"
#include "nqueens/study.hpp"

namespace nqueens {
namespace notation {
namespace {

using Number = std::int64_t;

std::optional<Number> signed_number(std::string_view word) {
  constexpr Number kLargest = 1'000'000'000'000'000;
  if (const std::size_t point = word.find('.');
      point != std::string_view::npos &&
      word.find_first_not_of('0', point + 1) == std::string_view::npos) {
    word = word.substr(0, point);
  }
  Number value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  const bool is_whole =
      error == std::errc() && end == word.end() && value >= -kLargest && value <= kLargest;
  return is_whole ? std::optional(value) : std::nullopt;
}

/// Nothing for a title or a comment: a line that does not start with a number, or is mostly words.
std::vector<Number> read_number_row(std::string_view line) {
  std::vector<Number> row;
  std::vector<std::string_view> others;
  if (trimmed(line).starts_with('#')) return {};
  for (std::string_view word; !(word = take_word(line)).empty();) {
    if (std::cmp_greater(row.size() + others.size(), kMaxGridSize)) {
      refuse("a square is read up to size {}", kMaxGridSize);
    }
    if (const auto number = signed_number(word)) {
      row.push_back(*number);
    } else {
      others.push_back(word);
    }
  }
  if (others.size() >= row.size()) return {};
  if (!others.empty()) refuse("{} is not a whole number", excerpt(others.front()));
  return row;
}

}  // namespace
}  // namespace notation

NumberSquare read_number_square(std::string_view text) {
  std::string storage;
  text = notation::plain_text(text, storage);
  if (const std::size_t rows = text.find("[["); rows != std::string_view::npos) {  // As JSON.
    std::string lines(text.substr(rows, text.find("]]", rows) - rows));
    std::ranges::replace(lines, ']', '\n');
    storage = std::move(lines);
    text = storage;
  }
  NumberSquare square;
  std::size_t last_line = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    notation::at_line(number, [&] {
      auto row = notation::read_number_row(take_line(text));
      if (row.empty()) return;
      if (!square.empty() && row.size() != square[0].size()) {
        refuse("this row has {} numbers, but the first has {}", row.size(), square[0].size());
      }
      if (square.size() == row.size()) {
        refuse("there are more rows than the {} columns", row.size());
      }
      square.push_back(std::move(row));
      last_line = number;
    });
  }
  if (square.empty()) refuse("there is no square of numbers");
  if (square.size() != square[0].size()) {
    throw notation::LineError(last_line, fmt::format("the square ends after {} rows of {} numbers",
                                                     square.size(), square[0].size()));
  }
  return square;
}

}  // namespace nqueens
