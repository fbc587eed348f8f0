#include "engine/tools/notation/reading.hpp"

#include <charconv>

#include "engine/board/attacks.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::notation {
namespace {

/// The side of a board such as 8x8 or "8 by 8" at the front of the text, or else 0.
int side_at(std::string_view text) {
  int rows = 0;
  int columns = 0;
  std::string_view rest(std::from_chars(text.begin(), text.end(), rows).ptr, text.end());
  const auto sign = take_while(rest, [](char c) { return is_any_of(c, " xX*-by×"); });
  std::from_chars(rest.begin(), rest.end(), columns);
  if (rows <= 1 || columns <= 1 || !has_any(sign, "xX*y×")) return 0;
  if (rows != columns) object(text, "a board of {} by {} is not square", rows, columns);
  return rows;
}

/// Whether a number is the size, as in "n = 8", "size of the board: 8" or "8 8".
bool states_size(Tokens prose, std::size_t at) {
  if (prose.size() == 2 && prose[0].text == prose[1].text) return true;
  std::size_t name = at - 1;
  while (token_at(prose, name).is("of the a board chessboard grid is be")) --name;
  const Token& owner = token_at(prose, name - 1);  // A population has a size too.
  const bool is_ours = owner.kind != Kind::kWord || token_at(prose, name).gap != ' ' ||
                       owner.is("board* chess* grid problem puzzle the enter of with for letting");
  if (token_at(prose, name).is("n")) return is_ours || prose[at].gap == ':';
  return is_ours && token_at(prose, name).is("size dim dimension* board_size boardsize");
}

/// Whether the numbers are several permutations, one after another.
bool are_run_together(std::span<const int> numbers, int base) {
  const std::size_t width = numbers.empty() ? 0 : std::ranges::max(numbers) + 1 - base;
  if (width < 4 || width >= numbers.size() || numbers.size() % width != 0) return false;
  while (!numbers.empty() && is_permutation(numbers.first(width))) numbers = numbers.subspan(width);
  return numbers.empty();
}

}  // namespace

void Setting::state_size(int n, std::string_view where) {
  if (is_size_given && n != size) object(where, "the size here is {}, not {}", n, *size);
  if (n > kMaxBoardSize) object(where, "a size may be up to {}", kMaxBoardSize);
  size = n;
  size_note = {where, n};
}

void Setting::note(Tokens prose) {
  constexpr std::string_view kSides = "rows columns cols width height";
  for (std::size_t at = 0; at < prose.size(); ++at) {
    const Token& token = prose[at];
    if (token.is_group()) note(token.items());
    if (!is_digit(token.text[0])) continue;
    const Token& before = token_at(prose, at - 1);
    const Token& after = token_at(prose, at + 1);
    const Token& further = token_at(prose, at + 2);
    const bool is_likely = before.is(kSides) || (after.is("-") && further.is("queen*")) ||
                           (after.is("queens") && further.is("problem puzzle"));
    // A puzzle's size may have a name that we do not know.
    const bool is_possible =
        before.is("queens order") || after.is("queens") ||
        (wants_one && after.text.empty() && before.kind == Kind::kWord &&
         !before.is(kFigureWords) && !before.is("puzzle attempt sol* case example level"));
    if (const int side = side_at(text_of(prose.subspan(at))); side != 0) {
      state_size(side, token.text);
    } else if (token.is_number() && states_size(prose, at)) {
      state_size(token.number, token.text);
    } else if (!size && (is_likely || is_possible)) {
      size_note = token;
      trusts_note = is_likely;
    }
  }
}

void Setting::note(const Line& line) {
  if (line.data().empty() && names_no_queens(line.text)) caption = line.text;
  for (const Tokens prose : {line.label(), line.remarks()}) {
    if (line.data().empty() && !is_prose(prose)) continue;
    if (names_no_queens(text_of(prose))) caption = line.text;
    note(prose);
  }
}

void Reading::add(Board board, std::string_view where) {
  if (setting.size && board.n != *setting.size) {
    object(where, "this board's size is {}, not {}", board.n, *setting.size);
  }
  if (!setting.size && setting.trusts_note && setting.size_note.number == board.n - 1 &&
      board.n > 4) {
    object(where, "this board's size is {}, but {} stands above: give --size", board.n,
           board.n - 1);
  }
  setting.last_size = board.n;
  setting.size_note = {};
  setting.caption = {};
  boards.push_back(std::move(board));
}

bool is_solution(std::span<const int> columns) {
  return is_permutation(columns) &&
         !verify(permutation_board({columns.begin(), columns.end()}, {}, {}));
}

Board permutation_board(Numbers columns, const Setting& setting, std::string_view where) {
  if (columns.size() > kMaxBoardSize) object(where, "the list has over {} numbers", kMaxBoardSize);
  const int n = static_cast<int>(columns.size());
  const auto zeros = std::ranges::count(columns, 0);
  const bool is_matrix_row =
      zeros > (n > 2 ? 0 : 1) && (std::ranges::max(columns) < 2 || (n > 3 && zeros == n - 1));
  if (is_matrix_row && setting.from != Notation::kPerm) {
    object(where, "{} may be one row of a matrix; if it is a board, give --from perm",
           excerpt(where));
  }
  const int base = setting.base.value_or(zeros > 0 ? 0 : 1);
  if (setting.from != Notation::kPerm && setting.size != n && are_run_together(columns, base)) {
    object(where, "these may be several boards: give each a line of its own, or give --from perm");
  }
  for (int& column : columns) {
    if (column < base || column >= n + base) {
      object(where, "column {} is off the board: {} numbers that count from {} go up to {}", column,
             n, base, n + base - 1);
    }
    column -= base;
  }
  return {n, std::move(columns)};
}

Board marked_board(int n, const Marks& marks, bool is_cube, std::string_view where) {
  std::vector<Square> pieces;
  std::vector<Square> pawns;
  std::vector<Square> blocked;
  char letter = 'Q';
  for (const Mark& mark : marks) {
    if (mark.letter == '#' || mark.letter == 'P') {
      (mark.letter == '#' ? blocked : pawns).push_back(mark.square);
    } else if (pieces.empty() || mark.letter == letter) {
      pieces.push_back(mark.square);
      letter = mark.letter;
    } else {
      object(where, "the board mixes pieces: {} and {}", letter, mark.letter);
    }
  }
  std::ranges::sort(pawns);
  std::ranges::sort(blocked);
  Board board = make_board(n, std::move(pieces), is_cube);
  board.pawns = std::move(pawns);
  board.blocked.assign(blocked.begin(), std::ranges::unique(blocked).begin());
  board.letter = letter;
  return board;
}

void settle_letter(Board& board, const Setting& setting, std::string_view where) {
  if (board.letter == 'R' && setting.letter == 'Q') board.letter = 'Q';
  if (board.letter != 'R' || board.is_cube || setting.letter) return;
  const auto has_attack = [&](const std::string& piece) {
    const Rules rules(board.n, setting.is_torus ? Shape::kTorus : Shape::kFlat, Piece(piece));
    return find_attack(rules, pieces(board), board.pawns).has_value();
  };
  if (has_attack("queen") && !has_attack("rook")) {
    object(where,
           "R may be a rook or a queen, and only as queens do these attack each other: "
           "give --piece rook or --piece queen");
  }
}

std::string_view unknown_word(const Line& line) {
  constexpr std::string_view kKnown =
      "q qs queen* given* pre* place* fixed init* start* piece* square* pos* coord* sol* answer "
      "puzzle board n size x id at on in the a is are with and row col column";
  for (const Tokens prose : {line.label(), line.remarks()}) {
    for (const Token& token : prose) {
      if (token.kind == Kind::kWord && !token.is(kKnown)) return token.text;
    }
  }
  return {};
}

bool names_no_queens(std::string_view text) {
  constexpr std::string_view kWords = "block* banned forbid* pawn* hole* walls obstacle* exclu*";
  while (!text.empty()) {
    const std::string_view word = take_while(text, is_letter);
    take_while(text, std::not_fn(is_letter));
    // "Blocked queens" is the name of the problem.
    if (word.size() > 3 && is_among(word, kWords) && !is_among(text, "queens* n-q*")) return true;
  }
  return false;
}

}  // namespace nqueens::notation
