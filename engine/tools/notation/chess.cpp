// Notations from chess: the letters of pieces, the names of squares, and FEN.
#include "engine/tools/notation/readers.hpp"

namespace nqueens::notation {
namespace {

constexpr std::size_t kLongestFile = 6;

/// A name that is too long gives a file past every board.
int file_number(std::string_view letters) {
  if (letters.size() > kLongestFile) return kMaxBoardSize;
  int number = 0;
  for (const char letter : letters) number = 26 * number + (upper(letter) - 'A' + 1);
  return number - 1;
}

bool may_show_piece(std::string_view name) { return name.size() > 1 && is_piece_letter(name[0]); }

/// "Qc8" is a queen on c8, and "qc8" is on file qc.
bool shows_piece(std::string_view name) {
  return may_show_piece(name) && name[0] == upper(name[0]) && name[1] != upper(name[1]);
}

}  // namespace

Board marked_board(int n, const Marks& marks, bool is_cube) {
  std::vector<Square> pieces;
  std::vector<Square> pawns;
  std::vector<Square> blocked;
  char letter = 'Q';
  for (const auto& [sign, square] : marks) {
    if (is_any_of(sign, "#P")) {
      (sign == '#' ? blocked : pawns).push_back(square);
    } else if (pieces.empty() || sign == letter) {
      pieces.push_back(square);
      letter = sign;
    } else {
      refuse("the board mixes pieces: {} and {}", letter, sign);
    }
  }
  std::ranges::sort(pawns);
  std::ranges::sort(blocked);
  Board board = make_board(n, std::move(pieces), is_cube);
  board.pawns = std::move(pawns);
  board.blocked.assign(blocked.begin(), std::ranges::unique(blocked).begin());
  board.letter = letter;
  check_board(board);
  return board;
}

Marks named_squares(std::string_view line, const ReadOptions& options, char letter) {
  Words names;
  Marks marks;
  for (std::string_view word; !(word = take_word(line)).empty();) {
    const auto name = take_while(word, is_letter);
    if (name.empty() || name.size() > kLongestFile + 1 || word.size() > 9) return {};
    const auto rank = whole_number(word);
    if (!rank) return {};
    names.push_back(name);
    marks.push_back({letter, {*rank}});
  }
  if (names.empty()) return {};
  // One name that is no likely file, as in "Sheet1" or "q2,q1,q3", makes a heading.
  const int first = file_number(names[0].substr(shows_piece(names[0]) ? 1 : 0));
  const int likely = options.size.value_or(0) + (names.size() > 2 ? 8 : file_number("aaa"));
  if (first >= likely && std::ranges::count(names, names[0]) == std::ssize(names)) return {};
  // Text in one case can only have meant pieces if every square has a piece's letter, since a list
  // that reaches such files has shorter ones too.
  const auto fits = [&](auto name) { return file_number(name) < options.size.value_or(0); };
  const bool all_show =
      std::ranges::all_of(names, may_show_piece) && !std::ranges::all_of(names, fits);
  for (auto mark = marks.begin(); std::string_view name : names) {
    if (all_show || shows_piece(name)) {
      mark->letter = upper(name[0]);
      name.remove_prefix(1);
    }
    mark++->square.column = file_number(name);
  }
  return marks;
}

Board named_squares_board(Marks marks, const ReadOptions& options) {
  int fitting = 0;
  int pieces_over_pawns = 0;
  for (const auto& [letter, square] : marks) {
    if (square.row == 0) refuse("ranks count from 1, so there is no rank 0");
    fitting = std::max({fitting, square.column + 1, square.row});
    if (fitting > options.size.value_or(fitting)) {
      refuse("{}{} is off the board of size {}", file_name(square.column), square.row,
             *options.size);
    }
    // Only queens and rooks need a row each. Each pawn makes room for one more queen.
    if (is_any_of(letter, "QR")) ++pieces_over_pawns;
    if (letter == 'P') --pieces_over_pawns;
  }
  const int n = options.size.value_or(std::max(fitting, pieces_over_pawns));
  for (Mark& mark : marks) mark.square.row = n - mark.square.row;
  return marked_board(n, marks);
}

std::optional<Board> read_fen(std::string_view line) {
  std::string_view ranks = take_word(line);
  const auto n = count_of(ranks, "/") + 1;
  const auto letters = std::ranges::count_if(ranks, is_letter);
  const auto pieces = std::ranges::count_if(ranks, is_piece_letter);
  const bool has_other_signs = letters + count_of(ranks, "0123456789/") < std::ssize(ranks);
  if (n < 2 || ranks[0] == '/' || has_other_signs || 2 * (letters - pieces) >= n ||
      (pieces == 0 && !ranks.starts_with(fmt::format("{0}/{0}", n)))) {
    return {};
  }
  if (n > kMaxGridSize) refuse("FEN is read up to {} ranks", kMaxGridSize);
  Marks marks;
  for (int row = 0; row < n; ++row) {
    int column = 0;
    for (std::string_view rank = take_until(ranks, '/'); column <= n; rank.remove_prefix(1)) {
      column += whole_number(take_while(rank, is_digit)).value_or(0);
      if (rank.empty()) break;
      if (!is_piece_letter(rank[0])) refuse("FEN has no piece '{}'", rank[0]);
      marks.push_back({upper(rank[0]), {row, column++}});
    }
    if (column != n) {
      refuse("rank {} of the FEN has {} squares, but there are {} ranks", n - row, column, n);
    }
  }
  return marked_board(static_cast<int>(n), marks);
}

}  // namespace nqueens::notation
