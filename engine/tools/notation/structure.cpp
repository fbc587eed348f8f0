// The boards that a value holds: lists of numbers, of squares or of lines, and objects around them.
#include "engine/tools/notation/value.hpp"

namespace nqueens::notation {
namespace {

constexpr std::string_view kBoardKeys =
    "pieces solution solutions columns queens placed board boards rows grid fen squares";

bool lists_coordinates(const Json& list) {
  return list.is_array() && !list.empty() && list[0].is_array() && list[0].size() >= 2 &&
         list[0].size() <= 3 && whole_number(plain(list[0][0]));
}

/// Whether it is a list of rows, with one sign in each cell.
bool is_matrix(const Json& list) {
  const auto is_sign = [](const Json& cell) {
    return cell.is_primitive() && plain(cell).size() < 2 && !has_any(plain(cell), "23456789");
  };
  return list.is_array() && std::ranges::all_of(list, [&](const Json& row) {
           return row.is_array() && (row.size() == list.size() || row.size() > 3) &&
                  std::ranges::all_of(row, is_sign);
         });
}

bool has_zero(const Json& value) {
  return value.is_array() ? std::ranges::any_of(value, has_zero) : value == 0 || value == "0";
}

/// The items as text, each followed by `end`. An inner list becomes the row of a grid.
std::string text_of(const Json& list, char end) {
  std::string text;
  for (const Json& item : list) {
    const std::string part = item.is_array() ? "|" + text_of(item, '|') : plain(item);
    text += (item == 0 ? "." : part) + end;
  }
  return text;
}

Board board_of_coordinates(const Json& list, const ReadOptions& options) {
  Numbers numbers;
  for (const Json& tuple : list) {
    if (!tuple.is_array() || tuple.size() < 2 || tuple.size() > 3 ||
        tuple.size() != list[0].size()) {
      refuse("{} is not a square like the others", excerpt(plain(tuple)));
    }
    for (const Json& value : tuple) numbers.push_back(integer(value));
  }
  return coordinates_board(numbers, list[0].size(), options);
}

std::vector<Board> boards_of(const Json& value, const ReadOptions& options);

/// The boards of the first key that has any. Later lists must agree. A number is only a count.
std::vector<Board> pieces_of(Json& object, const ReadOptions& options) {
  std::vector<Board> first;
  std::string_view first_key;
  bool is_stated = options.size == 0 || object.contains("blocked");
  for (const auto key : words_of(kBoardKeys)) {
    const Json& value = object[key];
    is_stated |= value.is_array() && is_among(key, "pieces queens placed");
    if (value.empty() || value.is_number()) continue;
    if (!value.is_array() && (key == "pieces" || !first.empty())) continue;
    const auto next = key == "pieces" && lists_coordinates(value)
                          ? std::vector{board_of_coordinates(value, options)}
                          : boards_of(value, options);
    if (first.empty()) {
      first = next;
      first_key = key;
    }
    if (next != first) refuse("the keys '{}' and '{}' hold different boards", first_key, key);
  }
  if (!first.empty()) return first;
  if (!options.size || !is_stated) {
    refuse("the object has no board: none of solution, pieces, queens, board, rows, grid or fen");
  }
  return {make_board(*options.size, {}, options.is_cube)};
}

void add_squares(const Json& list, const ReadOptions& options, std::vector<Square>& squares) {
  if (list.empty() || list.is_number()) return;
  const auto more = list.front().is_string() ? read_squares(text_of(list, ' '), options)
                                             : pieces(board_of_coordinates(list, options));
  squares.insert(squares.end(), more.begin(), more.end());
}

/// All of an object's lists count from the same base: 0 if any of them has a 0.
std::vector<Board> boards_of_object(Json object, ReadOptions options) {
  const std::optional<int> outer_size = options.size;
  for (const auto& [key, value] : object.items()) {
    if (key == "n" || (key == "size" && !object.contains("n"))) options.size = integer(value);
    const bool holds_squares = is_among(key, "pieces blocked pawns");
    if (holds_squares || is_among(key, kBoardKeys)) {
      const bool is_from_zero =
          value.is_array() && has_zero(value) && (holds_squares || !is_matrix(value));
      if (!options.base && is_from_zero) options.base = 0;
    } else if (lists_coordinates(value) || (value.is_array() && is_among(key, "data cols")) ||
               (names_no_queens(key) && (value.is_array() || looks_like_data(plain(value))))) {
      // To ignore these squares would change the problem in silence.
      refuse("the key {} is unknown: use pieces, blocked or pawns", excerpt(key));
    }
  }
  if (object.contains("base")) options.base = integer(object["base"]);
  check_base(options.base.value_or(1));
  options.is_cube |= object["cube"] == 1;
  std::vector<Board> boards = pieces_of(object, options);
  const std::string letter = plain(object["letter"]);
  for (Board& board : boards) {
    if (options.size != outer_size && options.size != board.n) {
      refuse("n is {}, but the board's size is {}", options.size.value_or(0), board.n);
    }
    const ReadOptions own{board.n, options.base.value_or(1), board.is_cube};
    add_squares(object["pawns"], own, board.pawns);
    add_squares(object["blocked"], own, board.blocked);
    if (is_among(letter, "q k r b n")) board.letter = upper(letter[0]);
  }
  return boards;
}

std::vector<Board> boards_of(const Json& value, const ReadOptions& options) {
  if (value.is_object()) return boards_of_object(value, options);
  if (value.empty() || value.is_number()) refuse("{} is no board", excerpt(value.dump()));
  const Json& first = value.front();
  if (first.is_number()) {
    Numbers numbers;
    for (const Json& number : value) numbers.push_back(integer(number));
    if (!options.size && numbers.size() > 3 && has_zero(value) && std::ranges::max(numbers) < 2) {
      refuse("{} is only one row of a matrix", excerpt(value.dump()));
    }
    return {permutation_board(numbers, options)};
  }
  std::vector<Board> boards;
  if (value.is_string() || is_matrix(value) ||
      (first.is_string() && !has_any(plain(first), "\n"))) {
    const std::string text = text_of(value, '\n');
    if (has_any(text, kOpeners)) refuse("{} is in no known notation", excerpt(text));
    try {
      read_boards(text, [&](Board board) { boards.push_back(std::move(board)); }, options);
    } catch (const Error& error) {
      refuse("within {}, {}", excerpt(plain(value)), error.what());
    }
    return boards;
  }
  if (lists_coordinates(value)) return {board_of_coordinates(value, options)};
  for (const Json& item : value) {
    std::ranges::move(boards_of(item, options), std::back_inserter(boards));
  }
  return boards;
}

/// Such as queen(1,2). Facts that make no whole board go on in the lines below.
Board take_facts(Json facts, std::string_view& below, const ReadOptions& options) {
  if (facts.size() <= 3 || !board_of_coordinates(facts, options).is_one_per_row()) {
    take_run(below, [&](std::string_view line) {
      if (!opens_value(trimmed(line)) || has_any(line, "[{")) return false;
      for (const Json& fact : take_items(line)) facts.push_back(fact);
      return true;
    });
  }
  Board board = board_of_coordinates(facts, options);
  const int rows = pieces(board).back().row + 1;
  if (!board.is_cube && rows > 1 && options.size.value_or(rows) == rows &&
      std::ssize(facts) >= 2L * rows && facts.size() % rows == 0) {
    refuse("these squares may be several boards: part them by blank lines, or use JSON");
  }
  return board;
}

}  // namespace

std::vector<Board> take_value(std::string_view line, std::string_view& below,
                              const ReadOptions& options) {
  if (!opens_value(line)) return {};
  const bool may_be_fact = is_letter(line[0]) && !has_any(line, "[");
  const bool is_closed = count_of(line, kOpeners) <= count_of(line, kClosers);
  if (!is_closed) below = {line.begin(), below.end()};
  const Json items = take_items(is_closed ? line : below);
  if (may_be_fact && lists_coordinates(items)) return {take_facts(items, below, options)};
  return boards_of(items.is_array() && items.size() == 1 ? items[0] : items, options);
}

}  // namespace nqueens::notation
