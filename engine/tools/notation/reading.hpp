// A reading is one notation's attempt to account for the text from some line on. Here is what the
// readers of all notations share. reader.cpp chooses among their readings.
#pragma once

#include <optional>

#include "engine/base/fail.hpp"
#include "engine/board/names.hpp"
#include "engine/tools/notation/line.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::notation {

using Boards = std::vector<Board>;

/// The options, and what the text so far has said about the boards to come.
struct Setting : ReadOptions {
  bool is_size_given = false;  ///< If so, the text cannot change `size`.
  bool wants_one = false;
  int last_size = 0;  ///< That of the board above.

  Token size_note{};           ///< A number since the last board that is, or may be, a size.
  bool trusts_note = false;    ///< "8-queens" gives a size, but "6 queens" may count the pieces.
  std::string_view caption{};  ///< Prose since the last board that speaks of blocked squares.
  std::string_view unknown_label{};  ///< A word before the brackets that hold this text.

  void state_size(int n, std::string_view where);
  void note(Tokens prose);
  void note(const Line& line);
};

struct Reading {
  Setting setting;
  Boards boards{};
  LineEnd end{};  ///< That of the last line that it has claimed.
  std::optional<Objection> objection{};

  /// Says that the text up to here is of this notation, so that an objection to it will stand.
  void claim(const Line& line) { end = line.end(); }
  [[nodiscard]] bool is_claimed() const { return end.at != nullptr; }

  void add(Board board, std::string_view where);
  void add_all(Boards some, std::string_view where) {
    for (Board& board : some) add(std::move(board), where);
  }
};

/// Each reader does nothing if the line is not of its notation, and objects if it is but is broken.
using NotationReader = void(const Line& first, Reading& reading);
NotationReader read_perm, read_column, read_indexed, read_grid, read_flat, read_listed, read_fen,
    read_value, read_table, read_csplib;

/// The boards in the items of a list, or in a table's cell, which are read as the lines of a text.
Boards boards_within(Tokens items, Setting setting);

/// Runs a public call that reads `text`, and turns its objection into an error.
auto read_checked(std::string_view text, const ReadOptions& options, const auto& read) {
  return public_call([&] {
    check_base(options.base.value_or(1));
    check_size(options.size.value_or(0));
    if (text.size() > kMaxTextBytes) refuse("the text is over the limit of 1 GiB");
    try {
      check_encoding(text);
      return read();
    } catch (const Objection& objection) {
      // What is missing at the end of the text has no place in it.
      const char* const at = objection.where.data();
      const bool is_inside =
          std::less_equal()(text.data(), at) && std::less_equal()(at, text.end());
      const std::string_view above(text.begin(), is_inside ? at : text.end());
      const auto ends = std::max(std::ranges::count(above, '\n'), std::ranges::count(above, '\r'));
      refuse("line {}: {}", ends + 1, objection.cause);
    }
  });
}

bool is_solution(std::span<const int> columns);

/// The column of each row. A 0 among them means that they count from 0.
Board permutation_board(Numbers columns, const Setting& setting, std::string_view where);

struct Mark {
  enum Form : std::uint8_t { kPair, kTriple, kName };

  char letter = 'Q';  ///< That of a piece, as a capital, or '#' for a blocked square.
  Square square;      ///< In a list, it has the numbers as they are written.
  Form form = kPair;
};
using Marks = std::vector<Mark>;

Board marked_board(int n, const Marks& marks, bool is_cube, std::string_view where);

/// R is a rook in English and a queen in Spanish. This objects if that matters and is not settled.
void settle_letter(Board& board, const Setting& setting, std::string_view where);

/// The squares that the tokens list, or none if they list anything else.
Marks listed_marks(Tokens tokens, const Setting& setting, char letter = 'Q');

/// One board, or several if the list has complete placements one after another.
Boards listed_boards(Marks marks, const Setting& setting, std::string_view where);

/// The squares of a list such as "b4,d5" or "[(5,2), (4,4)]", on a board whose size is known.
std::vector<Square> listed_squares(Tokens tokens, const ReadOptions& options, char letter);

/// The first word around a line's data that is not known to go with queens.
std::string_view unknown_word(const Line& line);

/// Whether these words say that squares are blocked, or hold pawns.
bool names_no_queens(std::string_view text);

}  // namespace nqueens::notation
