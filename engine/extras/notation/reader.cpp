// Goes through a text line by line, and gives each line to the reader of its notation. A line that
// no reader takes is a title or a comment, unless it looks like a broken board: that is an error.
#include <algorithm>
#include <utility>

#include "engine/core/board/names.hpp"
#include "engine/extras/notation/assembler.hpp"
#include "engine/extras/notation/lines.hpp"
#include "engine/extras/notation/lookahead.hpp"

namespace nqueens {
namespace notation {
namespace {

class Reader {
 public:
  Reader(std::string_view text, const ReadOptions& options)
      : rest_(text), options_(options), is_size_given_(options.size.has_value()) {}

  /// `visit` runs outside `at_line`, so that its errors are not taken for the text's.
  void read(const std::function<void(Board)>& visit) {
    if (auto board = at_line(1, [&] { return read_csplib(rest_); })) {
      boards_.add_board(std::move(*board), 1);
      rest_ = {};
    }
    std::size_t found = 0;
    std::size_t first_line = 0;
    while (!rest_.empty()) {
      ++number_;
      const std::string_view line = take_line(rest_);
      if (first_line == 0 && !trimmed(line).empty()) first_line = number_;
      at_line(number_, [&] { read_line(line); });
      found += boards_.hand_over(visit);
    }
    boards_.end_all();
    if (boards_.is_in_cube()) throw LineError(number_, "the cube lacks some of its layers");
    found += boards_.hand_over(visit);
    if (found != 0) return;
    if (first_line == 0) refuse("there is no board: the text is empty");
    throw LineError(first_line, "there is no board, in any known notation, here or below");
  }

 private:
  void read_line(std::string_view line) {
    const std::string_view content = trimmed(line);
    if (content.empty()) {
      read_blank(line);
    } else if (is_in_long_column(content)) {
      read_numbers(content, numbers_);
      boards_.end_grid();
      boards_.add_number(numbers_[0], number_);
    } else if (!is_rule(content)) {
      const std::string_view unnumbered = without_list_number(content);
      if (!try_data(unnumbered.size() < content.size() ? unnumbered : line)) read_prose(content);
    }
  }

  void read_blank(std::string_view line) {
    // Tabs alone may be a row of empty cells.
    if (line.find('\t') != std::string_view::npos && try_row(line)) return;
    boards_.end_grid_if_square();
    boards_.end_squares();
  }

  /// A size, a comment, data with a label, or a title.
  void read_prose(std::string_view line) {
    check_no_error_cell(line);
    if (const auto size = stated_size(line)) {
      if (is_size_given_ && size != options_.size) {
        refuse("the size here is {}, not {}", *size, options_.size.value_or(0));
      }
      boards_.end_all();
      options_.size = size;
    } else if (!is_comment(line)) {
      if (std::ranges::any_of(data_within(line), [&](auto data) { return try_data(data); })) return;
      if (line.ends_with(':') && !is_above_grid()) check_label(line);
      check_is_prose(line);
    }
    boards_.end_grid_if_square();
  }

  /// Returns whether any notation took the line.
  bool try_data(std::string_view line) {
    const std::string_view content = trimmed(line);
    if (content.empty()) return false;
    if (opens_structure(content)) {
      read_nested(content);
    } else if (auto digits = read_bare_digits(line, options_)) {
      add(std::move(*digits));
    } else if (read_numbers(line, numbers_)) {
      if (is_matrix_row(line)) return try_matrix_row(line);
      read_number_line(line);
    } else if (const auto squares = read_square_names(line, options_)) {
      read_squares_line(*squares);
    } else if (auto fen = read_fen(line)) {
      add(std::move(*fen));
    } else {
      return try_row(line);
    }
    return true;
  }

  bool try_row(std::string_view line) {
    auto row = read_grid_row(line, number_);
    if (row) boards_.add_row(std::move(*row));
    return row.has_value();
  }

  /// In "0. 1. 0." the dots belong to the numbers, and are no squares.
  bool try_matrix_row(std::string_view line) {
    if (line.find_first_of(".eE") == std::string_view::npos) return try_row(line);
    boards_.add_row({numbers_, number_});
    return true;
  }

  /// The structure may go on past this line.
  void read_nested(std::string_view line) {
    const std::string_view text(line.begin(), rest_.end());
    const std::string_view structure = text.substr(0, structure_length(text));
    for (Board& board : read_structure(structure, options_)) add(std::move(board));
    number_ += std::ranges::count(structure, '\n');
    rest_ = text.substr(structure.size());
    const std::string_view after = trimmed(take_line(rest_), " \t,;");
    if (!after.empty() && !is_comment(after)) {
      refuse("{} follows the closing bracket", excerpt(after));
    }
  }

  void read_number_line(std::string_view line) {
    if (numbers_.size() == 1) {
      boards_.end_grid();
      // Above a grid, it is the size or the number of pieces.
      if (boards_.is_in_numbers() || !is_above_grid()) boards_.add_number(numbers_[0], number_);
    } else if (is_border(line)) {
      boards_.end_grid_if_square();
    } else {
      add(board_of_numbers(line));
    }
  }

  [[nodiscard]] Board board_of_numbers(std::string_view line) const {
    const bool has_commas = line.find_first_of(",;") != std::string_view::npos;
    if (has_commas || options_.is_cube) {
      if (auto cube = read_triples(line, options_)) return std::move(*cube);
    }
    if (has_commas) check_no_empty_cell(line);
    return permutation_board(numbers_, options_);
  }

  void read_squares_line(const std::vector<NamedSquare>& squares) {
    if (squares.size() > 1) {
      add(named_squares_board(squares, options_));
      return;
    }
    boards_.end_grid();
    // Above a board, "Q8" is a title.
    if (boards_.is_in_squares() || !(is_above_grid() || starts_with_number(rest_))) {
      boards_.add_square(squares[0], number_);
    }
  }

  /// Each run of lines with one number is looked at once, from its first line.
  bool is_in_long_column(std::string_view line) {
    if (number_lines_.count == 0 && std::ranges::all_of(line, is_digit)) {
      number_lines_ = leading_number_lines({line.begin(), rest_.end()});
    }
    if (number_lines_.count == 0) return false;
    --number_lines_.count;
    return number_lines_.are_one_board;
  }

  [[nodiscard]] bool is_matrix_row(std::string_view line) const {
    if (options_.is_cube) return false;
    const std::string_view digits = trimmed(line, kSeparators);
    // Alone, "1 0" is a permutation and "10" a number.
    const bool is_short =
        numbers_.size() == 1 ? digits == "10" || digits == "100" : digits.size() == 3;
    if (!is_short) return could_be_matrix_row(line, numbers_);
    if (numbers_.size() == 2 && (options_.base || !could_be_matrix_row(line, numbers_))) {
      return false;
    }
    return !boards_.is_in_numbers() && (boards_.is_in_grid() || is_above_grid());
  }

  /// Whether 1 2 3 4 numbers a grid's columns. Past a blank line, only its margin shows that.
  [[nodiscard]] bool is_border(std::string_view line) const {
    if (!counts_up(numbers_)) return false;
    if (boards_.is_in_grid()) return true;
    if (!is_digit(line[0])) return boards_.follows_grid() || is_above_grid();
    return !starts_with_blank_line(rest_) && is_above_grid();
  }

  [[nodiscard]] bool is_above_grid() const { return starts_with_grid(rest_, options_); }

  void add(Board board) { boards_.add_board(std::move(board), number_); }

  std::string_view rest_;
  std::size_t number_ = 0;    ///< Of the line being read, from 1.
  std::vector<int> numbers_;  ///< On that line.
  NumberLines number_lines_;  ///< What is left of the run that it is in.
  ReadOptions options_;
  bool is_size_given_;  ///< By the caller. Otherwise a line such as "n = 8" may state it.
  Assembler boards_{options_};
};

}  // namespace
}  // namespace notation

void read_boards(std::string_view text, const std::function<void(Board)>& visit,
                 const ReadOptions& options) {
  check_base(options.base.value_or(1));
  std::string storage;
  notation::Reader(notation::plain_text(text, storage), options).read(visit);
}

Board read_board(std::string_view text, const ReadOptions& options) {
  std::optional<Board> only;
  read_boards(
      text,
      [&](Board board) {
        if (only) refuse("there is more than one board, where one is wanted");
        only = std::move(board);
      },
      options);
  return std::move(only).value_or(Board{});
}

std::vector<Square> read_squares(std::string_view text, const ReadOptions& options, char letter) {
  check_base(options.base.value_or(1));
  std::string storage;
  text = notation::plain_text(text, storage);
  if (options.is_cube) {
    const auto board = notation::read_triples(text, options);
    if (!board) refuse("{} is not a list of triples such as 1,1,1", notation::excerpt(text));
    return pieces(*board);
  }
  const auto squares = notation::read_square_names(text, options, letter);
  if (!squares) refuse("{} is not a list of squares such as b4,d5", notation::excerpt(text));
  for (const notation::NamedSquare& square : *squares) {
    if (square.letter == 'P') refuse("pawns cannot be given; the search places them");
    if (square.letter != letter) {
      refuse("a square shows the piece {}, but the problem's piece is {}", square.letter, letter);
    }
  }
  return pieces(notation::named_squares_board(*squares, options));
}

}  // namespace nqueens
