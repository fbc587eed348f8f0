// Values in brackets or quotes, as JSON and programming languages print them. The items of a list
// are read as the lines of a text, in any notation. Only objects need a reader of their own.
#include "engine/tools/notation/reading.hpp"

namespace nqueens::notation {
namespace {

constexpr std::string_view kSquareKeys = "pieces queens placed squares positions";
constexpr std::string_view kOtherBoardKeys =
    "solution solutions columns board boards rows grid fen placement permutation q";

struct Field {
  Token key;
  Token value;

  [[nodiscard]] bool has_squares() const { return key.is(kSquareKeys) || key.is("blocked pawns"); }

  /// A number is only a count, and a word is only a name.
  [[nodiscard]] bool has_boards() const {
    return (key.is(kSquareKeys) || key.is(kOtherBoardKeys)) && value.is_group() &&
           !has_only(value.inside(), " \r\n") &&
           (value.plain().kind != Kind::kWord || has_any(value.text, "/"));
  }

  [[nodiscard]] int number() const {
    if (value.plain().is_number()) return value.plain().number;
    object(value.text, "{} must be a whole number, not {}", excerpt(key.inside()),
           excerpt(value.text));
  }
};
using Fields = std::vector<Field>;

/// None unless the group is an object.
Fields fields_of(const Token& group) {
  if (!group.text.ends_with('}') || !has_any(group.text, ":=")) return {};
  const std::vector<Token> items = group.items();
  Fields fields;
  for (std::size_t at = 0; at < items.size(); at += 2) {
    if (token_at(items, at + 1).gap != ':') {
      object(items[at].text, "each key must have a colon and one value");
    }
    fields.push_back({items[at], items[at + 1]});
  }
  return fields;
}

/// Whether a list has a 0 that is no empty square of a matrix.
bool counts_from_zero(const Field& field) {
  const std::string_view text = field.value.text;
  if (!field.has_squares() && !has_any(text, "23456789") && has_any(text.substr(1), "[(\"")) {
    return false;
  }
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == '0' && is_any_of(text[at - 1], "[(,\"' \t\n") && !is_digit(text[at + 1])) {
      return true;
    }
  }
  return false;
}

/// Whether a list of squares lies anywhere within a value.
bool hides_squares(const Token& value) {
  if (!value.is_group() || value.is_string()) return false;
  const std::vector<Token> items = value.items();
  const bool is_flat = !items.empty() && items[0].is_number();
  return (!is_flat && !listed_marks(items, {}).empty()) ||
         std::ranges::any_of(items, hides_squares);
}

/// What an object's keys say of its boards. Its lists count from 0 if any of them has a 0.
Setting setting_of(const Fields& fields, Setting setting) {
  for (const Field& field : fields) {
    const auto& [key, value] = field;
    if (key.is("n") || (key.is("size board_size boardsize dimension") && value.is_number())) {
      setting.state_size(field.number(), value.text);
    } else if (key.is("base")) {
      setting.base = field.number();
      if (setting.base > 1) object(value.text, "the base must be 0 or 1");
    } else if (key.is("cube")) {
      setting.is_cube |= value.is("true");
    } else if (key.is("letter")) {
      if (value.is("q k r b n")) setting.letter = upper(value.inside()[0]);
    } else if (field.has_squares() || field.has_boards()) {
      if (!setting.base && counts_from_zero(field)) setting.base = 0;
    } else if (value.is_group() && !key.is("problem") &&
               (key.is("data cols") || names_no_queens(key.text) || hides_squares(value))) {
      // To ignore these squares would change the problem in silence.
      object(key.text, "the key {} is unknown: use pieces, blocked or pawns",
             excerpt(key.inside()));
    }
  }
  return setting;
}

/// The boards of the first key that has any. Later keys must agree.
Boards pieces_of(const Fields& fields, const Setting& setting, std::string_view where) {
  Boards boards;
  bool lists_squares = false;
  for (const Field& field : fields) {
    lists_squares |= field.has_squares() && field.value.is_group();
    if (!field.has_boards()) continue;
    Setting own = setting;
    const bool is_nested = has_any(field.value.inside(), "[(");
    if (field.key.is("pieces") && is_nested) own.from = Notation::kSquares;
    Boards next = boards_within({&field.value, 1}, own);
    if (!boards.empty() && next != boards) {
      object(field.key.text, "{} and an earlier key hold different boards",
             excerpt(field.key.inside()));
    }
    boards = std::move(next);
  }
  if (!boards.empty()) return boards;
  if (!setting.size || (!lists_squares && setting.size != 0)) {
    object(where, "the object has no board: none of solution, pieces, queens, board, grid or fen");
  }
  return {make_board(*setting.size, {}, setting.is_cube)};
}

/// The problem in a result, as `to_json` writes it. Another program's has no such shape.
std::optional<Problem> stated_problem(const Fields& fields, const Board& board) {
  const auto is_shape = [](const Field& field) {
    return field.key.is("shape") && field.value.is("flat torus cube");
  };
  const auto shape = std::ranges::find_if(fields, is_shape);
  if (shape == fields.end()) return std::nullopt;
  Problem problem{.n = board.n};
  if (shape->value.is("torus")) problem.shape = Shape::kTorus;
  if (shape->value.is("cube")) problem.shape = Shape::kCube;
  for (const Field& field : fields) {
    const auto& [key, value] = field;
    if (key.is("n") && field.number() != board.n) {
      object(value.text, "the problem has size {}, but its board has {}", field.number(), board.n);
    } else if (key.is("piece")) {
      problem.piece = value.inside();
    } else if (key.is("pieces") && !value.is("min")) {
      problem.pieces = value.is("max") ? kMostPieces : field.number();
    } else if (key.is("pawns")) {
      problem.pawns = value.is("min") ? kFewestPawns : field.number();
    } else if (key.is("goal") && !value.is("peace")) {
      problem.goal = value.is("domination") ? Goal::kDomination : Goal::kIndependentDomination;
    } else if (key.is("placed blocked")) {
      (key.is("placed") ? problem.placed : problem.blocked) =
          listed_squares({&value, 1}, {board.n, 1, board.is_cube}, 'Q');
    }
  }
  return problem;
}

Boards boards_of(const Fields& fields, const Setting& outer, std::string_view where) {
  // A dictionary may give the column of each row.
  if (std::ranges::all_of(fields, [](auto& field) { return field.key.plain().is_number(); })) {
    Marks marks;
    for (const Field& field : fields) {
      marks.push_back({'Q', {field.key.plain().number, field.number()}});
    }
    return listed_boards(std::move(marks), outer, where);
  }
  const Setting setting = setting_of(fields, outer);
  Boards boards = pieces_of(fields, setting, where);
  for (Board& board : boards) {
    for (const auto& [key, value] : fields) {
      if (key.is("letter")) board.letter = setting.letter.value_or(board.letter);
      if (key.is("problem")) board.problem = stated_problem(fields_of(value), board);
      if (!key.is("blocked pawns") || !value.is_group()) continue;
      std::vector<Square>& squares = key.is("pawns") ? board.pawns : board.blocked;
      std::ranges::copy(listed_squares({&value, 1}, {board.n, setting.base, board.is_cube}, 'Q'),
                        std::back_inserter(squares));
      std::ranges::sort(squares);
    }
  }
  return boards;
}

}  // namespace

void read_value(const Line& first, Reading& reading) {
  if (!first.holds(Kind::kGroup)) return;
  const Tokens values = first.data();
  Setting setting = reading.setting;
  const bool is_object = values[0].text.ends_with('}') && has_any(values[0].text, ":=");
  // A remark or a heading such as "[1]" is no board, unless it is all that there is.
  const bool is_all = first.label().empty() && setting.last_size == 0 && first.below.empty();
  if (!is_object && !is_all && values[0].text.size() < 200 && is_prose(values) &&
      !has_any(text_of(values), "/") && values[0].plain().text.size() < 4) {
    return;
  }
  if (setting.from != Notation::kPerm && !listed_marks(values, setting).empty() &&
      (values.size() != 2 || has_any(text_of(values), "23456789") ||
       setting.from == Notation::kSquares)) {
    return;
  }
  if (setting.unknown_label.empty()) setting.unknown_label = unknown_word(first);
  if (names_no_queens(values[0].name())) setting.caption = first.text;
  for (const Token& value : values) {
    const bool is_alike = value.is_string() == values[0].is_string();
    if (is_alike && value.name() == values[0].name()) continue;
    object(value.text, "{} is not like the item before it", excerpt(value.text));
  }
  Boards boards;
  if (is_object) {
    reading.claim(first);
    for (const Token& value : values) {
      const Fields fields = fields_of(value);
      if (fields.empty()) {
        object(value.text, "{} is not like the item before it", excerpt(value.text));
      }
      std::ranges::move(boards_of(fields, setting, value.text), std::back_inserter(boards));
    }
  } else {
    boards = boards_within(values, setting);
  }
  reading.add_all(std::move(boards), first.text);
  reading.claim(first);
}

}  // namespace nqueens::notation
