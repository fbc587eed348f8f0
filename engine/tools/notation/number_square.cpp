// Squares of whole numbers, such as magic squares, a row a line.
#include <charconv>
#include <cmath>

#include "engine/tools/notation/reading.hpp"
#include "nqueens/study.hpp"

namespace nqueens {
namespace notation {
namespace {

/// A title adds no row: it is mostly words.
void add_row(Tokens tokens, NumberSquare& square) {
  constexpr double kLargestExact = 1e15;
  std::vector<std::int64_t> row;
  std::vector<std::string_view> others;
  for (const Token& token : tokens) {
    const std::string_view text = token.plain().text;
    double value = 0.5;
    const bool is_read = std::from_chars(text.begin(), text.end(), value).ptr == text.end();
    if (is_read && std::abs(value) <= kLargestExact && value == std::floor(value)) {
      row.push_back(static_cast<std::int64_t>(value));
    } else {
      others.push_back(text);
    }
  }
  if (others.size() >= row.size()) return;
  const std::string_view where = text_of(tokens);
  if (row.size() > kMaxGridSize) object(where, "a square is read up to size {}", kMaxGridSize);
  if (!others.empty()) object(where, "{} is not a whole number", excerpt(others[0]));
  if (!square.empty() && row.size() != square[0].size()) {
    object(where, "this row has {} numbers, but the first has {}", row.size(), square[0].size());
  }
  if (square.size() == row.size()) {
    object(where, "there are more rows than the {} columns", row.size());
  }
  square.push_back(std::move(row));
}

/// The rows of a line are those of its first list of lists, as in JSON, or else the line itself.
void add_rows(Tokens tokens, NumberSquare& square) {
  const auto is_list = [](const Token& token) { return token.is_group() && !token.is_string(); };
  const auto list = std::ranges::find_if(tokens, is_list);
  if (list == tokens.end() || tokens[0].is_number()) {
    add_row(tokens, square);
    return;
  }
  const std::vector<Token> items = list->items();
  if (list->text.ends_with('}') && token_at(items, 1).gap == ':') {
    const auto key = std::ranges::find_if(items, [](auto& item) { return item.is("square"); });
    add_rows({key == items.end() ? items.begin() : key, items.end()}, square);
  } else if (!is_list(token_at(items, 0))) {
    add_row(items, square);
  } else {
    for (const Token& row : items) {
      if (is_list(row)) add_row(row.items(), square);
    }
  }
}

}  // namespace
}  // namespace notation

NumberSquare read_number_square(std::string_view text) {
  return notation::read_checked(text, {}, [&] {
    NumberSquare square;
    for (notation::Text rest{text}; !rest.empty();) {
      const notation::Line line(rest);
      notation::add_rows(line.tokens, square);
      rest = line.below;
    }
    if (square.empty()) refuse("there is no square of numbers");
    if (square.size() == square[0].size()) return square;
    refuse("the square ends after {} rows of {} numbers", square.size(), square[0].size());
  });
}

}  // namespace nqueens
