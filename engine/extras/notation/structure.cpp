// JSON, and the nested lists that Python, NumPy and other languages print.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "engine/core/board/names.hpp"
#include "engine/extras/notation/grid.hpp"

namespace nqueens::notation {
namespace {

/// Not the ordered kind, which takes quadratic time over an object with many keys.
using Json = nlohmann::json;

constexpr int kDeepestNesting = 16;
constexpr std::size_t kLongestStructure = std::size_t{128} << 20;

/// The keys of an object that may hold its board.
constexpr std::array kBoardKeys{"pieces", "solution", "solutions", "columns", "queens", "placed",
                                "board",  "boards",   "rows",      "grid",    "fen",    "squares"};

/// The length of the quoted string at the start of `text`.
std::size_t string_length(std::string_view text) {
  for (std::size_t at = 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[0]) return at + 1;
  }
  refuse("the string {} never ends", excerpt(text));
}

/// Any brackets become lists, any word a string, and commas are put where JSON wants them.
std::string as_strict_json(std::string_view text) {
  std::string json;
  const auto begin_value = [&] {
    if (!json.empty() && !is_any_of(json.back(), "[{:")) json.push_back(',');
  };
  std::string closers;
  while (!(text = trimmed(text, " \t\n,;")).empty()) {
    std::size_t length = 1;
    if (is_any_of(text[0], "[({")) {
      const std::size_t next = text.find_first_of(":,[({}", 1);
      const bool is_object = text[0] == '{' && next != std::string_view::npos && text[next] == ':';
      begin_value();
      json.push_back(is_object ? '{' : '[');
      closers.push_back(is_object ? '}' : ']');
    } else if (is_any_of(text[0], "])}") && !closers.empty()) {
      json.push_back(closers.back());
      closers.pop_back();
    } else if (text[0] == ':') {
      json.push_back(':');
    } else {
      const bool is_quoted = is_any_of(text[0], "\"'");
      length = is_quoted ? string_length(text)
                         : std::max<std::size_t>(
                               1, std::min(text.size(), text.find_first_of(" \t\n,;:[](){}")));
      const std::string_view word = is_quoted ? text.substr(1, length - 2) : text.substr(0, length);
      std::vector<int> number;
      begin_value();
      json +=
          !is_quoted && read_numbers(word, number) ? std::to_string(number[0]) : Json(word).dump();
    }
    text.remove_prefix(length);
  }
  return json;
}

int integer(const Json& value) {
  if (value.is_string()) {
    if (const auto number = whole_number(value.get_ref<const std::string&>())) return *number;
  } else if (value.is_number()) {
    const double number = value;
    if (number >= 0 && number <= kMaxBoardSize && number == static_cast<int>(number)) {
      return static_cast<int>(number);
    }
  }
  refuse("{} is not a whole number from 0 to {}", excerpt(value.dump()), kMaxBoardSize);
}

std::vector<int> integers(const Json& list) {
  if (!list.is_array()) refuse("{} is not a list of numbers", excerpt(list.dump()));
  std::vector<int> numbers;
  for (const Json& value : list) numbers.push_back(integer(value));
  return numbers;
}

std::vector<std::vector<int>> tuples(const Json& list) {
  if (!list.is_array()) refuse("{} is not a list of squares", excerpt(list.dump()));
  std::vector<std::vector<int>> all;
  for (const Json& tuple : list) all.push_back(integers(tuple));
  return all;
}

/// A string as plain text, since JSON may spell a glyph as an escape.
std::string plain(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_boolean()) return value == true ? "1" : "0";
  if (!value.is_string()) return std::to_string(integer(value));
  std::string storage;
  return std::string(plain_text(value.get_ref<const std::string&>(), storage));
}

bool is_number_as_text(const Json& value) {
  if (!value.is_string()) return false;
  const auto& text = value.get_ref<const std::string&>();
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool lists_coordinates(const Json& list) {
  if (!list.is_array() || list.empty()) return false;
  const Json& first = list[0];
  return first.is_array() && (first.size() == 2 || first.size() == 3) &&
         (first[0].is_number() || is_number_as_text(first[0]));
}

/// Whether a number, or one in a list at any depth, is 0.
bool has_zero(const Json& value) {
  return value.is_array() ? std::ranges::any_of(value, has_zero) : value == 0 || value == "0";
}

/// Coordinates, or the names of squares in a list or in one string.
std::vector<Square> squares_of(const Json& value, const ReadOptions& options) {
  if (value.is_string()) return read_squares(plain(value), options);
  if (!value.is_array() || value.empty() || !value[0].is_string()) {
    return pieces(coordinates_board(tuples(value), options));
  }
  std::string names;
  for (const Json& name : value) names += plain(name) + " ";
  return read_squares(names, options);
}

/// With its keys in lower case. Squares under a key that nothing reads would change the problem in
/// silence, so they are refused.
Json checked_object(const Json& written) {
  Json object;
  for (const auto& [key, value] : written.items()) {
    std::string lower = key;
    for (char& c : lower) c = is_letter(c) ? static_cast<char>(c | ' ') : c;
    const bool is_known = lower == "blocked" || lower == "pawns" ||
                          std::ranges::find(kBoardKeys, lower) != kBoardKeys.end();
    if (!is_known && (lists_coordinates(value) || (value.is_array() && names_no_queens(key)))) {
      refuse("the key {} is unknown: use pieces, blocked or pawns", excerpt(key));
    }
    object[lower] = value;
  }
  return object;
}

/// A list of row strings, or of lists of cells.
std::optional<Board> grid_of(const Json& list) {
  const auto rules_out_grid = [](const Json& item) {
    return is_number_as_text(item) && plain(item).find_first_not_of("01") != std::string::npos;
  };
  if (list[0].is_object() || std::ranges::any_of(list, rules_out_grid)) return std::nullopt;
  GridReader grid;
  for (const Json& item : list) {
    std::string line = item.is_string() ? plain(item) : "|";
    if (item.is_array()) {
      for (const Json& cell : item) {
        if (cell.is_structured() || (cell.is_number() && cell > 1) || plain(cell).size() > 1) {
          return std::nullopt;
        }
        line += plain(cell) + "|";
      }
    }
    const auto row = read_square_names(line, {}) ? std::nullopt : read_grid_row(line, 0);
    if (!row) return std::nullopt;
    if (row->cells.size() != list.size()) {
      const bool may_be_coordinates = item.is_array() && item.size() <= 3;
      if (may_be_coordinates) return std::nullopt;
      refuse("the row {} has {} squares, but there are {} rows", excerpt(item.dump()),
             row->cells.size(), list.size());
    }
    grid.add(*row);
  }
  return grid.take_if_square();
}

class StructureReader {
 public:
  std::vector<Board> take() { return std::move(boards_); }

  void read(const Json& value, const ReadOptions& options) {
    if (value.is_object()) {
      read_object(value, options);
    } else if (value.is_string()) {
      read_string(plain(value), options);
    } else if (!value.is_array() || value.empty()) {
      refuse("{} is no board", excerpt(value.dump()));
    } else if (value[0].is_number()) {
      counts_from_zero_ |= has_zero(value);
      boards_.push_back(permutation_board(integers(value), options));
    } else if (auto grid = grid_of(value)) {
      boards_.push_back(std::move(*grid));
    } else {
      read_list(value, options);
    }
  }

 private:
  void read_string(const std::string& text, const ReadOptions& options) {
    if (text.find_first_of("[({") != std::string::npos) refuse("{} is no board", excerpt(text));
    try {
      read_boards(text, [&](Board board) { boards_.push_back(std::move(board)); }, options);
    } catch (const Error& error) {
      refuse("in the string {}: {}", excerpt(text), error.what());
    }
  }

  void read_list(const Json& list, const ReadOptions& options) {
    const Json& first = list[0];
    if (lists_coordinates(list)) {
      read_coordinates(list, options);
    } else if (first.is_string() && plain(first).find_first_of(" ,/\n") == std::string::npos) {
      std::string words;
      for (const Json& word : list) words += plain(word) + "\n";
      read_string(words, options);
    } else {
      for (const Json& item : list) read(item, options);
    }
  }

  void read_coordinates(const Json& list, const ReadOptions& options) {
    counts_from_zero_ |= has_zero(list);
    boards_.push_back(coordinates_board(tuples(list), options));
  }

  /// All its lists count from the same base: 0 if any of them has a 0.
  void read_object(const Json& written, ReadOptions options) {
    const Json object = checked_object(written);
    const std::optional<int> outer_size = options.size;
    for (const char* key : {"size", "n"}) {
      if (object.contains(key)) options.size = integer(object[key]);
    }
    if (object.contains("base")) options.base = integer(object["base"]);
    check_base(options.base.value_or(1));
    options.is_cube |= object.contains("cube") && object["cube"] == true;

    for (const char* key : {"pawns", "blocked"}) {
      const bool has_own_zero =
          object.contains(key) && object[key].is_array() && has_zero(object[key]);
      if (has_own_zero && !options.base) options.base = 0;
    }

    StructureReader own = pieces_of(object, options);
    const int base = options.base.value_or(own.counts_from_zero_ ? 0 : 1);
    for (Board& board : own.boards_) {
      if (options.size != outer_size && options.size != board.n) {
        refuse("n is {}, but the board's size is {}", options.size.value_or(0), board.n);
      }
      add_details(object, {board.n, base, board.is_cube}, board);
      boards_.push_back(std::move(board));
    }
  }

  /// The first key that holds a board. Later lists must agree with it. A number is only a count.
  static StructureReader pieces_of(const Json& object, const ReadOptions& options) {
    StructureReader first;
    std::string_view first_key;
    for (const char* key : kBoardKeys) {
      const auto value = object.find(key);
      if (value == object.end() || value->is_number() || *value == Json::array()) continue;
      const bool is_pieces = key == std::string_view("pieces");
      if (!value->is_array() && (is_pieces || !first_key.empty())) continue;
      StructureReader next;
      if (is_pieces && lists_coordinates(*value)) {
        next.read_coordinates(*value, options);  // Even if they could be a matrix.
      } else {
        next.read(*value, options);
      }
      if (first_key.empty()) {
        first = std::move(next);
        first_key = key;
      } else if (next.boards_ != first.boards_) {
        refuse("the keys '{}' and '{}' hold different boards", first_key, key);
      }
    }
    if (first_key.empty()) first.boards_.push_back(empty_board(object, options));
    return first;
  }

  static Board empty_board(const Json& object, const ReadOptions& options) {
    const auto is_list = [&](const char* key) {
      return object.contains(key) && object[key].is_array();
    };
    const bool is_stated =
        object.contains("blocked") || is_list("pieces") || is_list("queens") || is_list("placed");
    if (!options.size || (!is_stated && options.size != 0)) {
      refuse("the object has no board: none of solution, pieces, queens, board, rows, grid or fen");
    }
    return make_board(*options.size, {}, options.is_cube);
  }

  static void add_details(const Json& object, const ReadOptions& options, Board& board) {
    for (const auto& [key, squares] :
         {std::pair("pawns", &board.pawns), std::pair("blocked", &board.blocked)}) {
      const auto value = object.find(key);
      if (value == object.end() || value->is_null() || value->is_number()) continue;
      const std::vector<Square> more = squares_of(*value, options);
      squares->insert(squares->end(), more.begin(), more.end());
    }
    const std::string letter = object.contains("letter") ? plain(object["letter"]) : "";
    if (letter.size() == 1 && is_any_of(upper(letter[0]), "QKRBN")) board.letter = upper(letter[0]);
  }

  std::vector<Board> boards_;
  bool counts_from_zero_ = false;
};

}  // namespace

std::size_t structure_length(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at > kLongestStructure) refuse("JSON is read up to 128 MiB");
    if (text[at] == '"') at += string_length(text.substr(at)) - 1;
    if (is_any_of(text[at], "[({") && ++depth > kDeepestNesting) {
      refuse("brackets are read up to {} deep", kDeepestNesting);
    }
    if (is_any_of(text[at], "])}") && --depth == 0) {
      // Several groups on one line, such as pairs, are one structure.
      const std::size_t next = text.find_first_not_of(" \t,;", at + 1);
      if (next == std::string_view::npos || !is_any_of(text[next], "[({")) return at + 1;
    }
  }
  refuse("the bracket that opens here is never closed");
}

std::vector<Board> read_structure(std::string_view text, const ReadOptions& options) {
  Json json = Json::parse(text, nullptr, false);
  if (json.is_discarded()) {
    const std::string strict = "[" + as_strict_json(text) + "]";
    if (structure_length(strict) == strict.size()) json = Json::parse(strict, nullptr, false);
    if (json.is_discarded()) refuse("{} is not valid JSON", excerpt(text));
    if (json.size() == 1) json = Json(json[0]);
  }
  StructureReader reader;
  try {
    reader.read(json, options);
  } catch (const LineError& error) {
    const std::string_view message = error.what();  // Its line is one of a grid made up here.
    refuse("{}", message.substr(message.find(": ") + 2));
  }
  return reader.take();
}

}  // namespace nqueens::notation
