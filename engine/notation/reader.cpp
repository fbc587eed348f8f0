// Goes through a text line by line, and gives each line to the reader of its notation. A line that
// no reader takes is a title or a comment, unless it looks like a broken board: that is an error.
#include <algorithm>
#include <utility>

#include "engine/notation/grid.hpp"

namespace nqueens {
namespace notation {
namespace {

bool is_comment(std::string_view line) {
  return line.starts_with("//") || line.starts_with("/*") || is_any_of(line[0], "#%$");
}

/// Such as +---+---+.
bool is_rule(std::string_view line) {
  return line.find_first_not_of("+-=|:*~ \t") == std::string_view::npos &&
         line.find_first_of("+=:*~") != std::string_view::npos;
}

bool counts_up(const std::vector<int>& numbers) {
  return numbers.size() > 1 && numbers[0] <= 1 &&
         std::ranges::adjacent_find(numbers, [](int a, int b) { return b != a + 1; }) ==
             numbers.end();
}

/// Whether numbers could be a row of a 0/1 matrix, perhaps between its coordinates.
bool could_be_matrix_row(const std::vector<int>& numbers) {
  const auto is_bit = [](int number) { return number <= 1; };
  if (std::ranges::all_of(numbers, is_bit)) return std::ranges::count(numbers, 0) > 0;
  return numbers.size() >= 5 && std::all_of(numbers.begin() + 1, numbers.end() - 1, is_bit) &&
         (is_bit(numbers.back()) || is_bit(numbers[0]) || numbers.back() == numbers[0]);
}

/// Refuses a line that is mostly numbers, squares or cells, naming the part that is not.
void check_is_prose(std::string_view line) {
  int words = 0;
  int numbers = 0;
  int squares = 0;
  std::string_view not_number;
  std::string_view not_square;
  std::string_view rest = line;
  for (std::string_view word; !(word = take_word(rest)).empty(); ++words) {
    const bool is_numeric =
        word.find_first_not_of("0123456789.", word[0] == '-' ? 1 : 0) == std::string_view::npos &&
        std::ranges::any_of(word, is_digit) && std::ranges::count(word, '.') <= 1;
    const bool is_square = word.size() <= 4 && is_letter(word[0]) && is_digit(word.back());
    numbers += is_numeric ? 1 : 0;
    squares += is_square ? 1 : 0;
    if (not_number.empty() && (word.size() > 8 || !std::ranges::all_of(word, is_digit)))
      not_number = word;
    if (not_square.empty() && !is_square) not_square = word;
  }
  if ((numbers >= 3 && 2 * numbers > words) || (numbers > 0 && numbers == words)) {
    refuse("{} is not the number of a column", excerpt(not_number.empty() ? line : not_number));
  }
  if (squares >= 2 && squares < words && 2 * squares > words)
    refuse("{} is not a square", excerpt(not_square));
  const auto is_cell = [](char c) { return is_any_of(c, "._Qq"); };
  const auto is_stranger = [&](char c) {
    return !is_cell(c) && !is_any_of(c, kSeparators) && !is_any_of(c, "#-");
  };
  const auto strangers = std::ranges::count_if(line, is_stranger);
  if (strangers > 0 &&
      std::ranges::count_if(line, is_cell) > std::max<std::ptrdiff_t>(2, 2 * strangers - 1)) {
    refuse("'{}' is no square of a grid: use Q for a queen, . for empty and # for blocked",
           *std::ranges::find_if(line, is_stranger));
  }
}

class Reader {
 public:
  Reader(std::string_view text, const std::function<void(Board)>& visit, const ReadOptions& options)
      : rest_(text), visit_(visit), options_(options) {}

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
    if (content.empty() && (line.find('\t') == std::string_view::npos || !read_row(line))) {
      gap();
      end_column_of_squares();
    }
    if (content.empty() || is_rule(content) || read_data(line)) return;
    if (!is_comment(content) && (read_before_comment(content) || read_after_label(content))) return;
    if (!is_comment(content)) check_is_prose(content);
    if (first_prose_ == 0) first_prose_ = number_;
    gap();
  }

  /// "2 4 1 3  # the first"
  bool read_before_comment(std::string_view line) {
    const std::size_t mark = std::min(line.rfind(" #"), line.find(" //"));
    return mark != std::string_view::npos && read_data(line.substr(0, mark));
  }

  /// "Solution 1: 2 4 1 3", but not "N = 8".
  bool read_after_label(std::string_view line) {
    const std::size_t mark = line.find_first_of(":=");
    if (mark == std::string_view::npos) return false;
    const std::string_view data = trimmed(line.substr(mark + 1));
    const auto items = std::ranges::count_if(data, [](char c) { return is_any_of(c, " \t,;/"); });
    return (items >= 3 || data.starts_with('[')) && read_data(data);
  }

  bool read_data(std::string_view line) {
    if (read_nested(line)) return true;
    if (auto board = read_bare_digits(line, options_)) return other_notation(std::move(*board));
    if (read_numbers(line, numbers_) && read_number_line(line)) return true;
    if (auto squares = read_square_names(line, options_)) return read_squares_line(*squares);
    if (auto board = read_fen(line)) return other_notation(std::move(*board));
    return read_row(line);
  }

  bool read_nested(std::string_view line) {
    line = trimmed(line);
    if (line.empty() || !is_any_of(line[0], "[({")) return false;
    const auto openers = std::ranges::count_if(line, [](char c) { return is_any_of(c, "[({"); });
    const bool is_closed = line.find_first_of("])}") != std::string_view::npos;
    const bool has_strings = line.find_first_of("\"'") != std::string_view::npos;
    const bool is_row_of_cells =
        line.size() > 4 && is_any_of(line[0], "[") &&
        (line[2] == ']' || (has_strings && is_any_of(line[3], "\"'") && openers == 1));
    if (is_row_of_cells ||
        (openers == 1 && is_closed && !has_strings && line.find(':') == std::string_view::npos))
      return false;
    // The structure may go on past this line.
    const std::string_view text(line.data(), rest_.data() + rest_.size());
    const std::string_view structure = text.substr(0, structure_length(text));
    for (Board& board : read_structure(structure, options_)) other_notation(std::move(board));
    number_ += std::ranges::count(structure, '\n');
    rest_ = text.substr(structure.size());
    const std::string_view after = trimmed(take_line(rest_), " \t,;");
    if (!after.empty() && !is_comment(after))
      refuse("{} follows the closing bracket", excerpt(after));
    return true;
  }

  bool read_number_line(std::string_view line) {
    const std::string_view digits = trimmed(line, kSeparators);
    if (numbers_.size() == 1) {
      const bool is_bits =
          digits.size() > 1 && digits.find_first_not_of("01") == std::string_view::npos;
      if (is_bits && (digits.size() > 3 || digits[0] == '0' || grid_.has_rows() || next_is_row()))
        return false;
      end_grid();
      if (next_is_row() && column_.empty()) return true;  // The size, or the number of pieces.
      if (column_.empty()) column_line_ = number_;
      column_.push_back(numbers_[0]);
      return true;
    }
    const bool borders_grid = was_row_ || grid_.has_rows();
    if (counts_up(numbers_) && numbers_.size() > 2 && (borders_grid || next_is_row())) {
      gap();
      return true;
    }
    // "1 0" alone is a permutation.
    const bool is_short_permutation =
        numbers_.size() == 2 && (options_.base || (!grid_.has_rows() && !next_is_row()));
    if (!options_.is_cube && !is_short_permutation && could_be_matrix_row(numbers_)) {
      if (line.find('.') == std::string_view::npos) return false;
      return add_row({numbers_, number_});
    }
    if (auto board = line.find(',') != std::string_view::npos || options_.is_cube
                         ? read_triples(line, options_)
                         : std::nullopt) {
      return other_notation(std::move(*board));
    }
    if (const auto row = numbers_.size() <= 3 ? read_grid_row(line, number_) : std::nullopt;
        row && row->cells.size() > numbers_.size() + 2 &&
        digits.find_first_of("23456789", 4) == std::string_view::npos) {
      return add_row(*row);  // Such as "8 01000000".
    }
    return other_notation(permutation_board(numbers_, options_));
  }

  /// Squares that each have a line of their own make one board.
  bool read_squares_line(const std::vector<NamedSquare>& squares) {
    if (squares.size() > 1) return other_notation(named_squares_board(squares, options_));
    end_grid();
    if (next_is_row() && squares_.empty()) return true;  // A title such as "N8".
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

  [[nodiscard]] bool next_is_row() const {
    constexpr int kFarthest = 8;
    std::string_view ahead = rest_;
    for (int i = 0; i < kFarthest && !ahead.empty(); ++i) {
      const std::string_view line = take_line(ahead);
      if (trimmed(line).empty() || is_rule(trimmed(line)) ||
          line.size() > std::size_t{8} * kMaxGridSize)
        continue;
      std::vector<int> numbers;
      if (read_numbers(line, numbers) && !could_be_matrix_row(numbers)) {
        if (counts_up(numbers)) continue;
        return trimmed(line).size() > 2 &&
               trimmed(line).find_first_not_of("01") == std::string_view::npos &&
               (trimmed(line).size() > 3 || trimmed(line)[0] == '0');
      }
      if (const auto row = read_grid_row(line, 0); row && !row->is_doubtful)
        return row->cells.size() > 1 || row->cells[0] < 0;
      if (read_square_names(line, options_)) return false;
    }
    return false;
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
    if (column_.size() == 1 && column_[0] == 1 && board.n > 1)
      column_.clear();  // A number of pieces.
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
    if (!layers_.empty() && layers_[0].n != board.n)
      throw LineError(line, "this layer has another size");
    layers_.push_back(std::move(board));
    if (std::ssize(layers_) < layers_[0].n) return;
    Contents contents;
    for (int layer = 0; const Board& flat : layers_) {
      for (const Square piece : pieces(flat)) contents.add('Q', {piece.row, piece.column, layer});
      for (const Square square : flat.blocked)
        contents.add('#', {square.row, square.column, layer});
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
  const ReadOptions& options_;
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

void check_options(const ReadOptions& options) {
  if (options.base && options.base != 0 && options.base != 1) refuse("the base must be 0 or 1");
}

}  // namespace
}  // namespace notation

void read_boards(std::string_view text, const std::function<void(Board)>& visit,
                 const ReadOptions& options) {
  notation::check_options(options);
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
  notation::check_options(options);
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
