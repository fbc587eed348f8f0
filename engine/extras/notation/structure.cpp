// The boards that a value holds: lists of numbers, of squares or of lines, and objects around them.
#include "engine/core/board/names.hpp"
#include "engine/extras/notation/value.hpp"

namespace nqueens::notation {
namespace {

/// Not the ordered kind, which takes quadratic time over an object with many keys.
using Json = nlohmann::json;

constexpr std::string_view kBoardKeys =
    "pieces solution solutions columns queens placed board boards rows grid fen squares";

/// JSON may spell a glyph as an escape, so a string is made plain again.
std::string plain(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_boolean()) return value == true ? "1" : "0";
  std::string storage;
  return value.is_string() ? std::string(plain_text(value.get<std::string>(), storage))
                           : value.dump();
}

int integer(const Json& value) {
  if (value.is_number_unsigned() && value <= kMaxBoardSize) return value;
  std::vector<int> number;
  if (value.is_structured() || !read_numbers(plain(value), number) || number.size() > 1) {
    refuse("{} is not a whole number from 0 to {}", excerpt(plain(value)), kMaxBoardSize);
  }
  return number[0];
}

bool lists_coordinates(const Json& list) {
  return list.is_array() && !list.empty() && list[0].is_array() && list[0].size() >= 2 &&
         list[0].size() <= 3 && has_only(plain(list[0][0]), "0123456789.") &&
         has_any(plain(list[0][0]), kDigits);
}

/// Whether it is a list of rows, with one sign in each cell.
bool is_matrix(const Json& list) {
  const auto is_sign = [](const Json& cell) {
    return cell == 0 || cell == 1 || (plain(cell).size() < 2 && !has_any(plain(cell), "23456789"));
  };
  return list.is_array() && std::ranges::all_of(list, [&](const Json& row) {
           return row.is_array() && (row.size() == list.size() || row.size() > 3) &&
                  std::ranges::all_of(row, is_sign);
         });
}

bool has_zero(const Json& value) {
  return value.is_array() ? std::ranges::any_of(value, has_zero) : value == 0 || value == "0";
}

/// A list as text, with an item on each line.
std::string lines_of(const Json& list) {
  std::string text;
  for (const Json& item : list) {
    for (const Json& cell : item.is_array() ? item : Json()) {
      const std::string sign = plain(cell);
      text += "|" + (has_any(sign, kDigits) ? std::string(sign[0] == '1' ? "Q" : ".") : sign);
    }
    text += item.is_array() ? "|\n" : plain(item) + "\n";
  }
  return text;
}

Board board_of_coordinates(const Json& list, const ReadOptions& options) {
  std::vector<int> numbers;
  for (const Json& tuple : list) {
    if (!tuple.is_array() || tuple.empty() || tuple.size() != list[0].size()) {
      refuse("{} is not a square like the others", excerpt(plain(tuple)));
    }
    for (const Json& value : tuple) numbers.push_back(integer(value));
  }
  return coordinates_board(numbers, list[0].size(), options);
}

std::vector<Board> boards_of(const Json& value, const ReadOptions& options);

/// With its keys in lower case. Squares under an unknown key would change the problem in silence.
Json checked_object(const Json& written) {
  Json object = Json::object();
  for (const auto& [key, value] : written.items()) {
    std::string lower = key;
    for (char& c : lower) c = is_letter(c) ? static_cast<char>(c | ' ') : c;
    const bool is_known = is_among(lower, "blocked pawns") || is_among(lower, kBoardKeys);
    if (!is_known &&
        (lists_coordinates(value) || (value.is_array() && is_among(lower, "data cols")) ||
         (names_no_queens(key) && (value.is_array() || looks_like_data(plain(value)))))) {
      refuse("the key {} is unknown: use pieces, blocked or pawns", excerpt(key));
    }
    object[lower] = value;
  }
  return object;
}

/// The boards of the first key that has any. Later lists must agree. A number is only a count.
std::vector<Board> pieces_of(Json& object, const ReadOptions& options) {
  std::vector<Board> first;
  std::string_view first_key;
  bool is_stated = options.size == 0 || object.contains("blocked");
  for (const std::string_view key : words_of(kBoardKeys)) {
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
  std::string names = lines_of(list);
  std::ranges::replace(names, '\n', ' ');
  const auto more = list.front().is_string() ? read_squares(names, options)
                                             : pieces(board_of_coordinates(list, options));
  squares.insert(squares.end(), more.begin(), more.end());
}

/// All of an object's lists count from the same base: 0 if any of them has a 0.
std::vector<Board> boards_of_object(Json object, ReadOptions options) {
  const std::optional<int> outer_size = options.size;
  for (const auto& [key, value] : object.items()) {
    if (key == "n" || (key == "size" && !object.contains("n"))) options.size = integer(value);
    const bool has_coordinates =
        is_among(key, "pieces blocked pawns") || (is_among(key, kBoardKeys) && !is_matrix(value));
    if (!options.base && has_coordinates && value.is_array() && has_zero(value)) options.base = 0;
  }
  if (object.contains("base")) options.base = integer(object["base"]);
  check_base(options.base.value_or(1));
  options.is_cube |= object["cube"] == true;
  std::vector<Board> boards = pieces_of(object, options);
  const std::string letter = in_capitals(plain(object["letter"]));
  for (Board& board : boards) {
    if (options.size != outer_size && options.size != board.n) {
      refuse("n is {}, but the board's size is {}", options.size.value_or(0), board.n);
    }
    const ReadOptions own{board.n, options.base.value_or(1), board.is_cube};
    add_squares(object["pawns"], own, board.pawns);
    add_squares(object["blocked"], own, board.blocked);
    if (is_among(letter, "Q K R B N")) board.letter = letter[0];
  }
  return boards;
}

std::vector<Board> boards_of(const Json& value, const ReadOptions& options) {
  if (value.is_object()) return boards_of_object(checked_object(value), options);
  if (value.empty() || (value.is_primitive() && !value.is_string())) {
    refuse("{} is no board", excerpt(value.dump()));
  }
  const Json& first = value.front();
  if (first.is_number()) {
    std::vector<int> numbers;
    for (const Json& number : value) numbers.push_back(integer(number));
    if (!options.size && numbers.size() > 3 && has_zero(value) && std::ranges::max(numbers) < 2) {
      refuse("{} is only one row of a matrix", excerpt(value.dump()));
    }
    return {permutation_board(numbers, options)};
  }
  if (lists_coordinates(value) && !is_matrix(value)) return {board_of_coordinates(value, options)};
  std::vector<Board> boards;
  if (value.is_string() || is_matrix(value) ||
      (first.is_string() && !has_any(plain(first), "\n"))) {
    const std::string text = lines_of(value);
    if (has_any(text, kOpeners)) refuse("{} is in no known notation", excerpt(text));
    try {
      read_boards(text, [&](Board board) { boards.push_back(std::move(board)); }, options);
    } catch (const Error& error) {
      refuse("within {}, {}", excerpt(plain(value)), error.what());
    }
    return boards;
  }
  for (const Json& item : value) {
    std::ranges::move(boards_of(item, options), std::back_inserter(boards));
  }
  return boards;
}

}  // namespace

std::vector<Board> take_value(std::string_view line, std::string_view& below,
                              const ReadOptions& options) {
  return boards_of(parse_value(take_brackets(line, below)), options);
}

Board take_facts(std::string_view line, std::string_view& below, const ReadOptions& options) {
  Json facts;
  const auto take = [&](std::string_view text) {
    if (!is_fact(trimmed(text))) return false;
    std::string_view nothing;
    const Json more = parse_value(take_brackets(text, nothing));
    for (const Json& fact :
         more.is_array() && !more.empty() && more[0].is_array() ? more : Json::array({more})) {
      facts.push_back(fact);
    }
    return true;
  };
  take(line);
  const bool is_whole = facts.size() > 3 && board_of_coordinates(facts, options).is_one_per_row();
  if (!is_whole) take_run(below, take);
  Board board = board_of_coordinates(facts, options);
  const int rows = pieces(board).back().row + 1;
  if (!board.is_cube && rows > 1 && options.size.value_or(rows) == rows &&
      std::ssize(facts) >= 2L * rows && facts.size() % rows == 0) {
    refuse("these squares may be several boards: part them by blank lines, or use JSON");
  }
  return board;
}

}  // namespace nqueens::notation
