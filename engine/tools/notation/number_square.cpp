// Squares of whole numbers, such as magic squares, a row a line.
#include "engine/base/fail.hpp"
#include "engine/tools/notation/value.hpp"
#include "nqueens/study.hpp"

namespace nqueens {
namespace notation {
namespace {

/// A title or a comment adds no row: it starts with # or is mostly words.
void add_row(std::string_view line, NumberSquare& square) {
  std::vector<std::int64_t> row;
  Words others;
  for (const auto word : words_of(trimmed(line).starts_with('#') ? "" : line)) {
    std::string_view rest = word;
    const auto number = take_whole(rest);
    number&& rest.empty() ? row.push_back(*number) : others.push_back(word);
  }
  if (others.size() >= row.size()) return;
  if (row.size() > kMaxGridSize) refuse("a square is read up to size {}", kMaxGridSize);
  if (!others.empty()) refuse("{} is not a whole number", excerpt(others[0]));
  if (!square.empty() && row.size() != square[0].size()) {
    refuse("this row has {} numbers, but the first has {}", row.size(), square[0].size());
  }
  if (square.size() == row.size()) refuse("there are more rows than the {} columns", row.size());
  square.push_back(std::move(row));
}

/// The rows of the first list of lists, as in JSON, or else the text as it is.
std::string rows_in(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('[', at)) != kNowhere; ++at) {
    std::string_view list = text.substr(at);
    if (!trimmed(list.substr(1), " \t\n").starts_with('[')) continue;
    std::string rows;
    for (const Json& row : take_item(list)) rows += row.dump() + "\n";
    return rows;
  }
  return std::string(text);
}

}  // namespace
}  // namespace notation

NumberSquare read_number_square(std::string_view text) {
  return public_call([&] {
    using namespace notation;
    std::string storage;
    storage = rows_in(plain_text(text, storage));
    NumberSquare square;
    std::size_t line = 0;
    for (text = storage; !has_only(text, " \n");) {
      at_line(++line, [&] { add_row(take_line(text), square); });
    }
    if (square.empty()) refuse("there is no square of numbers");
    if (square.size() != square[0].size()) {
      refuse_at(line, "the square ends after {} rows of {} numbers", square.size(),
                square[0].size());
    }
    return square;
  });
}

}  // namespace nqueens
