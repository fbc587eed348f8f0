// Goes through a text line by line, and gives each line to the reader of its notation. A line that
// no reader takes is a title or a comment, unless it looks like a broken board: that is an error.
#include <algorithm>
#include <utility>

#include "engine/board/names.hpp"
#include "engine/notation/grid.hpp"
#include "engine/notation/lines.hpp"

namespace nqueens {
namespace notation {
namespace {

class Reader {
 public:
  Reader(std::string_view text, const std::function<void(Board)>& visit, const ReadOptions& options)
      : rest_(text), visit_(visit), options_(options), has_stated_size_(options.size.has_value()) {}

  void run() {
    if (auto board = at_line(1, [&] { return read_csplib(rest_); })) {
      found(std::move(*board), 1);
      rest_ = {};
    }
    while (!rest_.empty()) {
      ++number_;
      const std::string_view line = take_line(rest_);
      at_line(number_, [&] { read_line(line); });
      hand_over();
    }
    end_grid();
    end_column();
    if (!layers_.empty()) throw LineError(number_, "the cube lacks some of its layers");
    hand_over();
    if (boards_ != 0) return;
    if (first_prose_ == 0) refuse("there is no board: the text is empty");
    throw LineError(first_prose_, "there is no board, in any known notation, here or below");
  }

 private:
  void read_line(std::string_view line) {
    const std::string_view content = trimmed(line);
    if (content.empty()) {
      // Tabs alone may be a row of empty cells.
      if (line.find('\t') == std::string_view::npos || !read_row(line)) end_paragraph();
      return;
    }
    if (is_rule(content)) return;
    const std::string_view unnumbered = without_list_number(content);
    if (read_data(unnumbered.size() < content.size() ? unnumbered : line)) return;
    if (const auto size = stated_size(content)) {
      if (has_stated_size_ && size != options_.size) {
        refuse("the size here is {}, not {}", *size, options_.size.value_or(0));
      }
      end_grid();
      end_column();
      options_.size = size;
    } else if (!is_comment(content)) {
      if (std::ranges::any_of(data_within(content), [&](auto data) { return read_data(data); })) {
        return;
      }
      check_is_prose(content);
    }
    if (first_prose_ == 0) first_prose_ = number_;
    gap();
  }

  bool read_data(std::string_view line) {
    if (trimmed(line).empty()) return false;
    if (opens_structure(trimmed(line))) return read_nested(trimmed(line));
    if (auto board = read_bare_digits(line, options_)) return other_notation(std::move(*board));
    if (read_numbers(line, numbers_)) return read_number_line(line);
    if (auto squares = read_square_names(line, options_)) return read_squares_line(*squares);
    if (auto board = read_fen(line)) return other_notation(std::move(*board));
    return read_row(line);
  }

  /// The structure may go on past this line.
  bool read_nested(std::string_view line) {
    const std::string_view text(line.begin(), rest_.end());
    const std::string_view structure = text.substr(0, structure_length(text));
    for (Board& board : read_structure(structure, options_)) other_notation(std::move(board));
    number_ += std::ranges::count(structure, '\n');
    rest_ = text.substr(structure.size());
    const std::string_view after = trimmed(take_line(rest_), " \t,;");
    if (!after.empty() && !is_comment(after)) {
      refuse("{} follows the closing bracket", excerpt(after));
    }
    return true;
  }

  bool read_number_line(std::string_view line) {
    if (is_matrix_row(line)) {
      return line.find('.') == std::string_view::npos ? read_row(line)
                                                      : add_row({numbers_, number_});
    }
    if (numbers_.size() == 1) {
      end_grid();
      if (column_.empty() && next_is_row()) return true;  // The size, or the number of pieces.
      if (column_.empty()) column_line_ = number_;
      column_.push_back(numbers_[0]);
      return true;
    }
    if (is_border(line)) {
      gap();
      return true;
    }
    const bool has_commas = line.find_first_of(",;") != std::string_view::npos;
    if (auto board = has_commas || options_.is_cube ? read_triples(line, options_) : std::nullopt) {
      return other_notation(std::move(*board));
    }
    if (has_commas) check_no_empty_cell(line);
    return other_notation(permutation_board(numbers_, options_));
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
    return column_.empty() && (grid_.has_rows() || next_is_row());
  }

  /// Whether 1 2 3 4 numbers a grid's columns. Past a blank line, only its margin shows that.
  [[nodiscard]] bool is_border(std::string_view line) const {
    if (!counts_up(numbers_)) return false;
    if (grid_.has_rows()) return true;
    if (!is_digit(line[0])) return was_row_ || next_is_row();
    std::string_view ahead = rest_;
    return !trimmed(take_line(ahead)).empty() && next_is_row();
  }

  /// Squares that each have a line of their own make one board.
  bool read_squares_line(const std::vector<NamedSquare>& squares) {
    if (squares.size() > 1) return other_notation(named_squares_board(squares, options_));
    end_grid();
    if (squares_.empty() && (next_is_row() || next_starts_with_number())) return true;  // "Q8".
    if (squares_.empty()) column_line_ = number_;
    squares_.push_back(squares[0]);
    return true;
  }

  bool read_row(std::string_view line) {
    auto row = read_grid_row(line, number_);
    return row && add_row(std::move(*row));
  }

  bool add_row(GridRow row) {
    was_row_ |= !row.is_doubtful;
    if (!row.is_doubtful) end_column();
    grid_.add(std::move(row));
    return true;
  }

  [[nodiscard]] bool next_starts_with_number() const {
    const std::size_t next = rest_.substr(0, 256).find_first_not_of(" \t\n[({");
    return next != std::string_view::npos && is_digit(rest_[next]);
  }

  /// Looks past blank lines, rules, coordinates and titles.
  [[nodiscard]] bool next_is_row() const {
    constexpr int kFarthest = 8;
    constexpr std::size_t kLongestRow = std::size_t{8} * kMaxGridSize;
    std::string_view ahead = rest_.substr(0, 2 * kLongestRow);
    std::vector<int> numbers;
    for (int i = 0; i < kFarthest && !ahead.empty(); ++i) {
      const std::string_view line = take_line(ahead);
      if (line.size() > kLongestRow) return false;
      if (trimmed(line).empty() || is_rule(trimmed(line))) continue;
      if (read_numbers(line, numbers)) {
        if (!counts_up(numbers)) return could_be_matrix_row(line, numbers);
      } else if (read_square_names(line, options_)) {
        return false;
      } else if (const auto row = read_grid_row(line, 0); row && !row->is_doubtful) {
        return true;
      }
    }
    return false;
  }

  void end_paragraph() {
    gap();
    end_column_of_squares();
  }

  void gap() {
    const std::size_t line = grid_.has_rows() ? grid_.first_line() : number_;
    if (auto board = grid_.take_if_square()) found_grid(std::move(*board), line);
  }

  void end_grid() {
    const std::size_t line = grid_.has_rows() ? grid_.first_line() : number_;
    if (auto board = grid_.finish()) found_grid(std::move(*board), line);
  }

  /// Numbers that each have a line of their own make one board. A lone one is a heading.
  void end_column() {
    if (column_.size() > 1 || (column_.size() == 1 && column_[0] <= 1)) {
      at_line(column_line_, [&] { found(permutation_board(column_, options_), column_line_); });
    } else if (column_.size() == 1 && first_prose_ == 0) {
      first_prose_ = column_line_;
    }
    column_.clear();
    end_column_of_squares();
  }

  void end_column_of_squares() {
    if (squares_.empty()) return;
    at_line(column_line_, [&] {
      found(named_squares_board(std::exchange(squares_, {}), options_), column_line_);
    });
  }

  bool other_notation(Board board) {
    end_grid();
    if (column_.size() == 1 && column_[0] == 1 && board.n > 1) {
      column_.clear();
    }  // A number of pieces.
    end_column();
    was_row_ = false;
    found(std::move(board), number_);
    return true;
  }

  /// A cube is drawn as one grid for each layer.
  void found_grid(Board board, std::size_t line) {
    if (!options_.is_cube) {
      found(std::move(board), line);
      return;
    }
    if (!layers_.empty() && layers_[0].n != board.n) {
      throw LineError(line, "this layer has another size");
    }
    layers_.push_back(std::move(board));
    if (std::ssize(layers_) < layers_[0].n) return;
    Contents contents;
    for (int layer = 0; const Board& flat : layers_) {
      for (const Square piece : pieces(flat)) contents.add('Q', {piece.row, piece.column, layer});
      for (const Square square : flat.blocked) {
        contents.add('#', {square.row, square.column, layer});
      }
      ++layer;
    }
    found(std::move(contents).board(layers_[0].n, true), line);
    layers_.clear();
  }

  void found(Board board, std::size_t line) {
    if (options_.size && board.n != *options_.size) {
      throw LineError(line,
                      fmt::format("this board's size is {}, not {}", board.n, *options_.size));
    }
    ready_.push_back(std::move(board));
  }

  /// Outside `at_line`, so that the visitor's errors are not taken for the text's.
  void hand_over() {
    boards_ += ready_.size();
    for (Board& board : ready_) visit_(std::move(board));
    ready_.clear();
  }

  std::string_view rest_;
  const std::function<void(Board)>& visit_;
  ReadOptions options_;
  bool has_stated_size_;  ///< By the caller. Otherwise a line such as "n = 8" may state it.
  std::size_t number_ = 0;
  std::size_t first_prose_ = 0;
  std::size_t boards_ = 0;
  std::vector<Board> ready_;
  std::vector<int> numbers_;
  GridReader grid_;
  bool was_row_ = false;
  std::vector<Board> layers_;
  std::vector<int> column_;
  std::vector<NamedSquare> squares_;
  std::size_t column_line_ = 0;
};

}  // namespace
}  // namespace notation

void read_boards(std::string_view text, const std::function<void(Board)>& visit,
                 const ReadOptions& options) {
  check_base(options.base.value_or(1));
  std::string storage;
  notation::Reader(notation::plain_text(text, storage), visit, options).run();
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

std::vector<Square> read_squares(std::string_view text, const ReadOptions& options) {
  check_base(options.base.value_or(1));
  std::string storage;
  text = notation::plain_text(text, storage);
  if (options.is_cube) {
    const auto board = notation::read_triples(text, options);
    if (!board) refuse("{} is not a list of triples such as 1,1,1", notation::excerpt(text));
    return pieces(*board);
  }
  const auto squares = notation::read_square_names(text, options);
  if (!squares) refuse("{} is not a list of squares such as b4,d5", notation::excerpt(text));
  const Board board = notation::named_squares_board(*squares, options);
  if (!board.pawns.empty()) refuse("pawns cannot be given; the search places them");
  return pieces(board);
}

}  // namespace nqueens
