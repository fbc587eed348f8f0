// Boards as lists of squares: by their chess names, or by row and column.
#include <array>

#include "engine/tools/notation/reading.hpp"

namespace nqueens {
namespace notation {
namespace {

std::string_view letters_of(std::string_view name) { return take_while(name, is_letter); }

/// A name that is too long gives a file past every board.
int file_number(std::string_view letters) {
  if (letters.size() > 6) return kMaxBoardSize;
  int number = 0;
  for (const char letter : letters) number = 26 * number + (upper(letter) - 'A' + 1);
  return number - 1;
}

/// "Qc8" is a queen on c8, and "qc8" is on file qc, unless the text is in one case and `all_show`.
Mark named_mark(const Token& square, char letter, bool all_show) {
  const std::string_view name = letters_of(square.text);
  const bool shows =
      all_show || (name.size() > 1 && is_any_of(name[0], "QKRBNP") && name[1] >= 'a');
  const int file = file_number(name.substr(shows ? 1 : 0));
  return {shows ? upper(name[0]) : letter, {square.number, file}, Mark::kName};
}

/// Whether every name starts with a piece's letter, and the board is not known to have such files.
bool all_show_pieces(Tokens tokens, std::optional<int> size) {
  bool all_fit = true;
  for (const Token& token : tokens) {
    const std::string_view name = letters_of(token.plain().text);
    if (name.size() < 2 || !is_any_of(upper(name[0]), "QKRBNP")) return false;
    all_fit = all_fit && file_number(name) < size;
  }
  return !all_fit;
}

/// The numbers in "1, 2", "1, 2, 3" or "column 2, row 1". Empty for anything else.
Numbers coordinates_in(Tokens tokens) {
  constexpr std::size_t kMostTokens = 12;
  if (tokens.size() < 2 || tokens.size() > kMostTokens) return {};
  const bool is_dotted_pair = tokens.size() == 3 && tokens[1].text == ".";
  if (is_dotted_pair) return numbers_of(std::array{tokens[0], tokens[2]});
  if (tokens.size() < 4) return numbers_of(tokens);
  Numbers found{-1, -1};
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].is_number()) continue;
    const Token& name = token_at(tokens, at - 1);
    int& place = found[name.is("row r") ? 0 : 1];
    if (name.is("queen q id #")) continue;
    if (!name.is("row r column col c") || place >= 0) return {};
    place = tokens[at].number;
  }
  return std::ranges::min(found) < 0 ? Numbers{} : found;
}

/// How many numbers make a square, where a strong gap parts the squares or a weak one does, as in
/// "1 2, 2 4" and "1,2 2,4". It is 0 if the gaps follow no such pattern.
std::size_t width_of(Tokens numbers) {
  if (numbers.size() == 2) return 2;
  for (const std::size_t width : {2, 3}) {
    bool fits = numbers.size() > width && numbers.size() % width == 0 &&
                numbers[width].gap != numbers[1].gap;
    for (std::size_t at = 1; fits && at < numbers.size(); ++at) {
      fits = numbers[at].gap != '_' && (numbers[at].gap == numbers[1].gap) == (at % width != 0);
    }
    if (fits) return width;
  }
  return is_every_other_a_row(numbers_of(numbers)) ? 2 : 0;
}

Mark numbered_mark(std::span<const int> numbers, char letter) {
  if (numbers.size() == 2) return {letter, {numbers[0], numbers[1]}};
  return {letter, {numbers[0], numbers[1], numbers[2]}, Mark::kTriple};
}

/// Makes the numbers count from 0, and returns the least size that has room for the squares.
int count_from_zero(Marks& marks, const Setting& setting, std::string_view where) {
  const auto has_zero = [](const Mark& mark) {
    const auto [row, column, layer] = mark.square;
    return row == 0 || column == 0 || (mark.form == Mark::kTriple && layer == 0);
  };
  const int base = setting.base.value_or(std::ranges::any_of(marks, has_zero) ? 0 : 1);
  int least = 0;
  for (auto& [letter, square, form] : marks) {
    square.row -= form == Mark::kName ? 1 : base;
    square.column -= form == Mark::kName ? 0 : base;
    square.layer -= form == Mark::kTriple ? base : 0;
    if (std::min({square.row, square.column, square.layer}) < 0) {
      if (form == Mark::kName) object(where, "ranks count from 1, so there is no rank 0");
      object(where, "there is a 0, but rows and columns count from 1; --base 0 changes that");
    }
    least = std::max({least, square.row + 1, square.column + 1, square.layer + 1});
  }
  if (const int n = setting.size.value_or(kMaxBoardSize); least > n) {
    object(where, "{} reaches off the board of size {}", excerpt(where), n);
  }
  return least;
}

/// Ranks count from the bottom, so they give rows only once the size is known.
void turn_ranks(Marks& marks, int n) {
  for (Mark& mark : marks) {
    if (mark.form == Mark::kName) mark.square.row = n - 1 - mark.square.row;
  }
}

/// Whether the marks fill each of `n` rows once, then again, and so on.
bool are_several_boards(const Marks& marks, int n) {
  if (marks.size() % n != 0) return false;
  Numbers visits(n);
  int at = 0;
  return std::ranges::all_of(marks,
                             [&](auto& mark) { return visits[mark.square.row]++ == at++ / n; });
}

/// The size of a board whose squares need `least` rows. Only a complete placement gives its own.
int size_for(int least, bool is_complete, int pieces, const Setting& setting,
             std::string_view where) {
  if (setting.size) return *setting.size;
  const int noted = setting.size_note.number;
  const bool may_be_noted = noted >= least && noted != pieces;
  if (is_complete && may_be_noted && noted != least && setting.last_size != least) {
    object(where, "the size may be {}, or the {} above: give N or --size", least, noted);
  }
  if (is_complete) return least;
  if (may_be_noted && setting.trusts_note) return noted;
  object(where,
         "these squares do not say how large the board is: give N or --size, or put a line such "
         "as n = 8 above them");
}

/// A solver may print a variable for each row, as in "q1 = 2; q2 = 4".
Marks assigned_marks(Tokens tokens) {
  Marks marks;
  for (std::size_t at = 0; at < tokens.size(); at += 2) {
    const Token& value = token_at(tokens, at + 1);
    const bool is_variable =
        tokens[at].kind == Kind::kSquare && is_among(letters_of(tokens[at].text), "q x queen");
    if (!is_variable || !value.is_number() || value.gap != ':') return {};
    marks.push_back({'Q', {tokens[at].number, value.number}});
  }
  return marks;
}

/// The squares of a line. Triples in brackets are boards of size 3, unless a cube is wanted.
Marks marks_in(const Line& line, const Setting& setting) {
  if (Marks assigned = assigned_marks(line.tokens); !assigned.empty()) return assigned;
  if (line.tokens.size() > 3 && line.data().size() < 2) {
    const Numbers named = coordinates_in(line.tokens);
    if (!named.empty()) return {numbered_mark(named, 'Q')};
  }
  const bool is_title = !line.label().empty() && line.data().size() < 3 && is_prose(line.tokens);
  return is_title ? Marks{} : listed_marks(line.data(), setting);
}

}  // namespace

Marks listed_marks(Tokens tokens, const Setting& setting, char letter) {
  constexpr std::size_t kLongestSquare = 120;
  Marks marks;
  if (tokens.empty()) return marks;
  if (tokens[0].is_number()) {
    const std::size_t width = setting.is_cube && tokens.size() % 3 == 0 ? 3 : width_of(tokens);
    const Numbers numbers = width == 0 ? Numbers{} : numbers_of(tokens);
    for (std::size_t at = 0; at < numbers.size(); at += width) {
      marks.push_back(numbered_mark(std::span(numbers).subspan(at, width), letter));
    }
    return marks;
  }
  const bool all_show = all_show_pieces(tokens, setting.size);
  for (const Token& token : tokens) {
    if (const Token plain = token.plain(); plain.kind == Kind::kSquare) {
      marks.push_back(named_mark(plain, letter, all_show));
      continue;
    }
    if (!token.is_group() || token.text.size() > kLongestSquare) return {};
    const Numbers numbers = coordinates_in(token.items());
    if (numbers.size() != (setting.is_cube ? 3 : 2)) return {};
    if (!token.name().empty() && !is_among(token.name(), "q queen* pos* point tuple c list")) {
      object(token.text, "{} is not known to be a queen", excerpt(token.text));
    }
    marks.push_back(numbered_mark(numbers, letter));
  }
  return marks;
}

Boards listed_boards(Marks marks, const Setting& setting, std::string_view where) {
  const bool is_cube = marks[0].form == Mark::kTriple;
  if (setting.is_cube && !is_cube) object(where, "a square of a cube has 3 coordinates");
  const int least = count_from_zero(marks, setting, where);
  const int count = static_cast<int>(marks.size());
  // Each pawn makes room for one more queen.
  const std::int64_t pieces = count - 2 * std::ranges::count(marks, 'P', &Mark::letter);
  const int room = setting.size.value_or(least);
  const bool are_too_many = !is_cube && marks[0].letter == 'Q' && room > 3 &&
                            setting.letter.value_or('Q') == 'Q' && 2 * pieces > 3 * room;
  if (are_too_many && !are_several_boards(marks, room)) {
    object(where, "these squares may be several boards: give each a line of its own");
  }
  const bool is_complete = are_too_many || pieces == std::int64_t{room} * (is_cube ? room : 1);
  const bool is_doubted = !setting.caption.empty();
  if (is_doubted || (!setting.unknown_label.empty() && (!is_complete || room < 4))) {
    const std::string_view words = is_doubted ? setting.caption : setting.unknown_label;
    object(words, "{} may say that the squares hold no queens; mark blocked ones with # in a grid",
           excerpt(words));
  }
  const int n = size_for(least, is_complete, count, setting, where);
  turn_ranks(marks, n);
  Boards boards;
  for (auto first = marks.begin(); first != marks.end(); first += are_too_many ? n : count) {
    boards.push_back(marked_board(n, {first, first + (are_too_many ? n : count)}, is_cube, where));
    settle_letter(boards.back(), setting, where);
  }
  return boards;
}

void read_listed(const Line& first, Reading& reading) {
  Setting setting = reading.setting;
  Marks marks = marks_in(first, setting);
  if (marks.empty()) return;
  const bool is_forced = setting.from == Notation::kSquares;
  const bool is_single = marks.size() == 1;
  const bool is_bare = is_single && first.data().size() == 2 && first.holds(Kind::kNumber);
  const auto has_facts = [](const Line& line) { return !token_at(line.data(), 0).name().empty(); };
  // Facts go on over lines, and so do single squares, though a blank line parts two chess names.
  const bool stands_alone = marks[0].form == Mark::kTriple ||
                            (marks[0].form == Mark::kName && Line(first.below).is_gap() &&
                             !has_any(Line(first.below).text, "#%/"));
  LineEnd end;
  take_run(first, [&](const Line& line) {
    if (&line != &first) {
      const Marks more = marks_in(line, setting);
      if (more.empty() || more[0].form != marks[0].form) return false;
      if (has_facts(first) ? !has_facts(line) : more.size() > 1) return false;
      setting.note(line);
      marks.insert(marks.end(), more.begin(), more.end());
    }
    if (setting.unknown_label.empty()) setting.unknown_label = unknown_word(line);
    end = line.end();
    return has_facts(first) || (is_single && !stands_alone);
  });
  // Small numbers may as well be a matrix or boards of size 2, and one bare pair may be a size.
  const auto is_below = [&](int limit) {
    return std::ranges::all_of(marks, [&](const Mark& mark) {
      return mark.form == Mark::kPair && std::max(mark.square.row, mark.square.column) < limit;
    });
  };
  const bool may_be_other =
      is_bare ? marks.size() == 1 || is_below(3) : marks.size() == 2 && is_below(2);
  if (may_be_other && !is_forced) return;
  if (end.at > first.text.end()) reading.end = end;
  const std::size_t count = marks.size();
  for (Board& board : listed_boards(std::move(marks), setting, first.text)) {
    if (is_bare && !is_forced && (!board.is_one_per_row() || count < 4)) {
      object(first.text, "these may be rows and columns: if so, give --from squares");
    }
    reading.add(std::move(board), first.text);
  }
  reading.end = end;
}

std::vector<Square> listed_squares(Tokens tokens, const ReadOptions& options, char letter) {
  // The base is never guessed, since two lists for one board might get different ones.
  const Setting setting{{options.size, options.base.value_or(1), options.is_cube}};
  const std::string_view where = text_of(tokens);
  Marks marks = listed_marks(tokens, setting, letter);
  if (marks.empty() && tokens.size() == 1 && tokens[0].is_group()) {
    const std::vector<Token> items = tokens[0].items();
    return items.empty() ? std::vector<Square>{} : listed_squares(items, options, letter);
  }
  if (marks.empty() || (marks[0].form == Mark::kTriple) != options.is_cube) {
    object(where, "{} is not a list of {}", excerpt(where),
           options.is_cube ? "triples such as 1,1,1" : "squares such as b4,d5 or (5,2),(4,4)");
  }
  const int least = count_from_zero(marks, setting, where);
  turn_ranks(marks, options.size.value_or(least));
  std::vector<Square> squares;
  for (const auto& [shown, square, form] : marks) {
    if (form == Mark::kName && !options.size) object(where, "chess names need the board's size");
    if (shown == 'P') object(where, "pawns cannot be given; the search places them");
    if (shown != letter) {
      object(where, "a square shows the piece {}, but the problem's piece is {}", shown, letter);
    }
    squares.push_back(square);
  }
  return squares;
}

}  // namespace notation

std::vector<Square> read_squares(std::string_view text, const ReadOptions& options, char letter) {
  return notation::read_checked(text, options, [&] {
    try {
      std::vector<notation::Token> tokens;
      std::string_view rest = text;
      notation::take_tokens(rest, tokens, true);
      return notation::listed_squares(tokens, options, letter);
    } catch (const notation::Objection& objection) {
      refuse("{}", objection.cause);  // An option's value has no lines to name.
    }
  });
}

}  // namespace nqueens
