// Goes through a text line by line, and gives each line to the reader of its notation. A line that
// no reader takes is a title or a comment, unless it looks like data: that is an error.
#include <deque>

#include "engine/core/board/names.hpp"
#include "engine/extras/notation/grid.hpp"
#include "engine/extras/notation/lines.hpp"

namespace nqueens {
namespace notation {
namespace {

class Reader {
 public:
  Reader(const ReadOptions& options, bool wants_one)
      : options_(options), given_size_(options.size), wants_one_(wants_one) {}

  /// `visit` runs outside `at_line`, so that its errors are not taken for the text's. The last
  /// board is held back, since the lines under it may show that it was misread.
  void read(std::string_view bytes, const std::function<void(Board)>& visit) {
    check_base(options_.base.value_or(1));
    std::string storage;
    rest_ = plain_text(bytes, storage);
    if (has_only(rest_, " \n")) refuse("there is no board: the text is empty");
    const auto first_line = 1 + count_of(rest_.substr(0, rest_.find_first_not_of(kSpaces)), "\n");
    if (auto board = at_line(1, [&] { return read_csplib(rest_); })) {
      keep(std::move(*board), 1);
      rest_ = {};
    }
    while (!rest_.empty()) {
      read_next_line();
      for (; boards_.size() > 1; boards_.pop_front()) visit(std::move(boards_.front()));
    }
    end_grid();
    if (!layers_.empty()) throw LineError(line_, "the cube lacks some of its layers");
    if (boards_.empty()) {
      throw LineError(first_line, "there is no board, in any known notation, here or below");
    }
    for (Board& board : boards_) visit(std::move(board));
  }

 private:
  void read_next_line() {
    const std::string_view line = take_line(rest_);
    const std::string_view below = rest_;
    at_line(++line_, [&] { read_line(line); });
    line_ += count_of(below.substr(0, below.size() - rest_.size()), "\n");
  }

  void read_line(std::string_view line) {
    const std::string_view content = trimmed(line);
    const bool is_first = !std::exchange(follows_data_, false);
    if (is_gap(content)) {
      // Dashes or delimiters alone may be a row of empty squares.
      const bool is_rule = has_any(line, "+=:*~");
      if (is_rule || !has_any(line, "\t,;|")) end_grid(false);
      if (!is_rule) try_row(line);
      return;
    }
    if (const auto unmarked = without_list_mark(content); unmarked != content) {
      line = unmarked;
    } else if (is_first && (try_column(line) || try_table(line))) {
      return;
    }
    if (content.starts_with("[[") && rest_.starts_with("[1] ")) return;  // R's heading of an item.
    if (try_data(line)) {
      follows_data_ = grid_.has_rows() ? !is_comment(content) : content.size() > 2;
    } else {
      read_prose(trimmed(line));
    }
  }

  bool try_table(std::string_view line) {
    const auto rows = is_in_table_ ? std::nullopt : take_table(line, rest_, line_);
    if (!rows) {
      if (!options_.size && !options_.is_cube) check_needs_no_header(line, rest_);
      return false;
    }
    end_grid(!rows->empty());
    const std::size_t header = line_;
    const std::string_view below = std::exchange(rest_, *rows);
    for (is_in_table_ = true; !rest_.empty();) read_next_line();
    is_in_table_ = false;
    rest_ = below;
    line_ = header;
    return true;
  }

  /// One number a line. By itself, 123 would be a board, and 100 or 01 the row of a grid.
  bool try_column(std::string_view line) {
    std::vector<int> columns;
    std::string_view below = rest_;
    const auto take_number = [&](std::string_view next) {
      const bool is_number = read_numbers(next, numbers_) && numbers_.size() == 1 &&
                             (numbers_[0] == 0 ? next != "00" : !next.starts_with('0'));
      if (is_number) columns.push_back(numbers_[0]);
      return is_number;
    };
    if (line_ < next_column_line_ || !take_number(line)) return false;
    take_run(below, take_number);
    if (!is_permutation(columns)) take_run(below, take_number);
    const int largest = std::ranges::max(columns);
    const bool has_two = std::ranges::count(columns, 2) > 0;
    if (largest > 9 && (!has_two || largest > std::max<std::ptrdiff_t>(99, std::ssize(columns)))) {
      next_column_line_ = line_ + columns.size();
      return false;
    }
    if (columns.size() == 1) return false;
    rest_ = below;
    return add(permutation_board(std::move(columns), options_));
  }

  /// A size, a comment, data with a label, or a title.
  void read_prose(std::string_view line) {
    check_no_error_cell(line);
    if (const auto size = stated_size(line)) {
      if (given_size_ && size != given_size_) {
        refuse("the size here is {}, not {}", *size, *given_size_);
      }
      end_grid();
      options_.size = size;
    } else if (!is_comment(line)) {
      const auto parts = data_within(line);
      if (std::ranges::any_of(parts, [&](auto data) { return try_data(data); })) return;
      if (try_cells(parts[0])) return;
      check_is_prose(line);
    }
    if (is_caption(line) && !starts_with_grid(rest_)) check_label(line);
    end_grid(false);
  }

  /// Returns whether any notation took the line.
  bool try_data(std::string_view line) {
    const std::string_view content = trimmed(line);
    if (is_fact(content)) return add(take_facts(content, rest_, options_));
    if (opens_value(content)) {
      for (Board& board : take_value(content, rest_, options_)) add(std::move(board));
      return true;
    }
    if (auto board = read_bare_digits(line, options_)) return add(std::move(*board));
    if (read_numbers(line, numbers_)) return try_numbers(line);
    if (auto squares = read_square_names(line, options_)) return try_squares(line, *squares);
    if (auto board = read_fen(line)) return add(std::move(*board));
    return try_row(line);
  }

  bool try_row(std::string_view line) {
    auto row = read_grid_row(line, line_);
    if (row) grid_.add(std::move(*row));
    return row.has_value();
  }

  bool try_cells(std::string_view line) {
    const auto cells = cells_with_boards(line);
    for (const std::string_view cell : cells) {
      if (!try_data(cell)) check_is_prose(cell);
    }
    return !cells.empty();
  }

  bool try_numbers(std::string_view line) {
    const std::size_t count = numbers_.size();
    if (is_matrix_row(line)) {
      if (!has_any(line, ".eE")) return try_row(line);
      grid_.add({numbers_, line_});  // In "0. 1. 0." the dots are no squares.
      return true;
    }
    // A lone number is a heading, such as a size, unless it ends the text as the board of size 1.
    const bool is_heading = count == 1 && (numbers_[0] > 1 || has_any(rest_, "0123456789.Qq"));
    if (is_heading || is_border(line)) {
      end_grid(is_heading);
      return true;
    }
    const std::size_t width = options_.is_cube && count % 3 == 0 ? 3 : group_width(line, numbers_);
    if ((width == 2 || width == 3) && (width < count || options_.is_cube)) {
      return add(coordinates_board(numbers_, width, options_));
    }
    if (width != count && try_cells(line)) return true;
    check_no_empty_cell(line);
    return add(permutation_board(numbers_, options_));
  }

  bool try_squares(std::string_view line, std::vector<NamedSquare>& squares) {
    std::vector<int> files(squares.size());
    std::ranges::transform(squares, files.begin(), &NamedSquare::column);
    const bool is_one_file = std::ranges::count(files, files[0]) == std::ssize(files);
    if (is_one_file && files.size() > 2 && !options_.size && files[0] >= 8) {
      refuse("{} looks like a header, but its names are out of order or no row fits it",
             excerpt(line));
    }
    if (!is_permutation(files) && try_cells(line)) return true;
    if (squares.size() == 1) {
      // Above a board, "Q8" is a title.
      const std::string_view next = trimmed(rest_.substr(0, 256), " \t\n[({");
      if (starts_with_grid(rest_) || has_any(next.substr(0, 1), kDigits)) return true;
      const auto take_square = [&](std::string_view text) {
        const auto more = read_square_names(without_list_mark(trimmed(text)), options_);
        if (more && more->size() == 1) squares.push_back(more->front());
        return more && more->size() == 1;
      };
      if (!rest_.starts_with('\n')) take_run(rest_, take_square);
    }
    return add(named_squares_board(squares, options_));
  }

  [[nodiscard]] bool is_matrix_row(std::string_view line) const {
    if (options_.is_cube) return false;
    // Alone, "1 0" is a permutation and "10" a number.
    const std::string_view digits = trimmed(line, kSeparators);
    const bool is_pair = numbers_.size() == 2 && digits.size() == 3;
    if (digits != "10" && digits != "100" && !is_pair) return could_be_matrix_row(line, numbers_);
    if (is_pair && (options_.base || !could_be_matrix_row(line, numbers_))) return false;
    return grid_.has_rows() || starts_with_grid(rest_);
  }

  /// Whether 1 2 3 4 numbers a grid's columns. Past a blank line, only its margin shows that.
  [[nodiscard]] bool is_border(std::string_view line) const {
    if (!counts_up(numbers_)) return false;
    if (grid_.has_squares() || (follows_grid_ && !is_digit(line[0]))) return true;
    return (!is_digit(line[0]) || !rest_.starts_with('\n')) && starts_with_grid(rest_);
  }

  /// Unless it `must_end`, a grid goes on past a gap or a title until it is square.
  void end_grid(bool must_end = true) {
    if (!grid_.has_rows()) return;
    const std::size_t line = grid_.first_line();
    auto board = must_end ? grid_.finish() : grid_.take_if_square();
    if (!board) return;
    follows_grid_ = true;
    if (options_.is_cube) {
      layers_.push_back(std::move(*board));
      if (layers_.back().n != layers_[0].n) throw LineError(line, "this layer has another size");
      if (std::ssize(layers_) < layers_[0].n) return;
      board = cube_of(std::exchange(layers_, {}));
    }
    keep(std::move(*board), line);
  }

  bool add(Board board) {
    end_grid();
    follows_grid_ = false;
    keep(std::move(board), line_);
    return true;
  }

  void keep(Board board, std::size_t line) {
    at_line(line, [&] {
      if (options_.size && board.n != *options_.size) {
        refuse("this board's size is {}, not {}", board.n, *options_.size);
      }
      if (wants_one_ && !boards_.empty()) {
        refuse("there is more than one board, where one is wanted");
      }
    });
    boards_.push_back(std::move(board));
  }

  ReadOptions options_;  ///< A line such as "n = 8" may state its size.
  std::optional<int> given_size_;
  bool wants_one_;
  std::string_view rest_;
  std::size_t line_ = 0;
  std::vector<int> numbers_;          ///< On that line.
  std::size_t next_column_line_ = 0;  ///< The lines before it were found to be no column.
  bool follows_data_ = false;         ///< If so, no table or column starts here.
  bool follows_grid_ = false;
  bool is_in_table_ = false;
  GridReader grid_;
  std::vector<Board> layers_;
  std::deque<Board> boards_;
};

}  // namespace
}  // namespace notation

void read_boards(std::string_view text, const std::function<void(Board)>& visit,
                 const ReadOptions& options) {
  notation::Reader(options, false).read(text, visit);
}

Board read_board(std::string_view text, const ReadOptions& options) {
  Board only;
  notation::Reader(options, true).read(text, [&](Board board) { only = std::move(board); });
  return only;
}

namespace {

/// Blanks out each row and column in brackets, such as "(5,2)", and returns their squares. The base
/// is never guessed, since two lists for one board might then get different ones.
std::vector<Square> take_coordinates(std::string& text, int base) {
  std::vector<Square> squares;
  std::vector<int> numbers;
  for (std::size_t open = text.find_first_of("(["); open != std::string::npos;
       open = text.find_first_of("([", open + 1)) {
    const std::size_t close = text.find_first_of("()[]", open + 1);
    if (close == std::string::npos || !notation::is_any_of(text[close], ")]")) continue;
    const std::string pair = text.substr(open, close + 1 - open);
    if (!notation::read_numbers(pair, numbers) || numbers.empty()) continue;
    if (numbers.size() != 2) refuse("{} is not a row and a column", notation::excerpt(pair));
    if (std::ranges::min(numbers) < base) {
      refuse("{} has a 0, but rows and columns count from 1; --base 0 changes that",
             notation::excerpt(pair));
    }
    squares.push_back({numbers[0] - base, numbers[1] - base});
    text.replace(open, pair.size(), pair.size(), ' ');
  }
  return squares;
}

}  // namespace

std::vector<Square> read_squares(std::string_view text, const ReadOptions& options, char letter) {
  check_base(options.base.value_or(1));
  std::string storage;
  text = notation::plain_text(text, storage);
  if (options.is_cube) {
    std::vector<int> numbers;
    if (!notation::read_numbers(text, numbers) || numbers.size() % 3 != 0) {
      refuse("{} is not a list of triples such as 1,1,1", notation::excerpt(text));
    }
    return pieces(notation::coordinates_board(numbers, 3, options));
  }
  std::string names(text);
  std::vector<Square> all = take_coordinates(names, options.base.value_or(1));
  check_squares(all, options.size.value_or(kMaxBoardSize), false);
  if (!all.empty() && names.find_first_not_of(notation::kSeparators) == std::string::npos) {
    return all;
  }
  const auto squares = notation::read_square_names(names, options, letter);
  if (!squares) {
    refuse("{} is not a list of squares such as b4,d5 or (5,2),(4,4)", notation::excerpt(text));
  }
  for (const notation::NamedSquare& square : *squares) {
    if (square.letter == 'P') refuse("pawns cannot be given; the search places them");
    if (square.letter != letter) {
      refuse("a square shows the piece {}, but the problem's piece is {}", square.letter, letter);
    }
  }
  std::ranges::copy(pieces(notation::named_squares_board(*squares, options)),
                    std::back_inserter(all));
  return all;
}

}  // namespace nqueens
