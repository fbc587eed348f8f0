// Squares of whole numbers, such as magic squares, a row a line.
#include "engine/extras/notation/text.hpp"
#include "nqueens/study.hpp"

namespace nqueens {
namespace notation {
namespace {

using Number = std::int64_t;

/// Nothing for a title or a comment: a line that does not start with a number, or is mostly words.
std::vector<Number> read_number_row(std::string_view line) {
  std::vector<Number> row;
  std::vector<std::string_view> others;
  if (trimmed(line).starts_with('#')) return {};
  for (std::string_view word; !(word = take_word(line)).empty();) {
    if (std::cmp_greater(row.size() + others.size(), kMaxGridSize)) {
      refuse("a square is read up to size {}", kMaxGridSize);
    }
    std::string_view rest = word;
    if (const auto number = take_real_whole(rest); number && rest.empty()) {
      row.push_back(*number);
    } else {
      others.push_back(word);
    }
  }
  if (others.size() >= row.size()) return {};
  if (!others.empty()) refuse("{} is not a whole number", excerpt(others.front()));
  return row;
}

/// The rows of the first list of lists, as in JSON, a row a line.
std::optional<std::string> bracketed_rows(std::string_view text) {
  text = trimmed(text, " \t\n");
  const auto find_twice = [&](char bracket) {
    std::size_t at = text.find(bracket);
    while (at != std::string_view::npos &&
           !trimmed(text.substr(at + 1), " \t\n").starts_with(bracket)) {
      at = text.find(bracket, at + 1);
    }
    return at;
  };
  const std::size_t start = find_twice('[');
  if (start == std::string_view::npos) return std::nullopt;
  text.remove_prefix(start);
  std::string rows(text.substr(0, find_twice(']')));
  std::ranges::replace(rows, '\n', ' ');
  std::ranges::replace(rows, ']', '\n');
  return rows;
}

}  // namespace
}  // namespace notation

NumberSquare read_number_square(std::string_view text) {
  std::string storage;
  text = notation::plain_text(text, storage);
  const std::optional<std::string> rows = notation::bracketed_rows(text);
  if (rows) text = *rows;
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
