// Goes through a text line by line, and gives each line to the reader of its notation. A line that
// no reader takes is a title or a comment, unless it looks like data: that is an error.
#include <fmt/ranges.h>

#include <deque>

#include "engine/base/fail.hpp"
#include "engine/tools/notation/grid.hpp"

namespace nqueens {
namespace notation {
namespace {

class Reader {
 public:
  Reader(const ReadOptions& options, bool wants_one)
      : options_(options), given_size_(options.size), wants_one_(wants_one) {}

  /// `visit` runs outside `at_line`, so that its errors are not taken for the text's.
  void read(std::string_view bytes, const std::function<void(Board)>& visit) {
    check_base(options_.base.value_or(1));
    std::string storage;
    rest_ = plain_text(bytes, storage);
    if (has_only(rest_, " \n")) refuse("there is no board: the text is empty");
    const auto first_line = 1 + count_of(rest_.substr(0, rest_.find_first_not_of(" \t\n")), "\n");
    if (auto board = at_line(1, [&] { return read_csplib(rest_); })) {
      keep(std::move(*board), 1);
      rest_ = {};
    }
    while (!rest_.empty()) {
      const std::size_t held = may_add_to_last() ? 1 : 0;
      for (; boards_.size() > held; boards_.pop_front()) visit(std::move(boards_.front()));
      read_next_line();
    }
    end_grid();
    if (!layers_.empty()) refuse_at(line_, "the cube lacks some of its layers");
    if (!has_found_) {
      refuse_at(first_line, "there is no board, in any known notation, here or below");
    }
    for (Board& board : boards_) visit(std::move(board));
  }

 private:
  /// Whether the next line could be a condition on the last board, which then awaits its verdict.
  [[nodiscard]] bool may_add_to_last() const {
    const bool starts_list = has_any(trimmed(rest_.substr(0, 80)).substr(0, 1), "0123456789[{");
    return rows_.empty() && (!starts_list || boards_.empty() || !boards_.back().is_one_per_row());
  }

  void read_next_line() {
    const auto line = take_line(rest_);
    const std::string_view below = rest_;
    at_line(++line_, [&] { read_line(line); });
    line_ += count_of(below.substr(0, below.size() - rest_.size()), "\n");
  }

  void read_line(std::string_view line) {
    const auto content = trimmed(line);
    const bool is_first = !std::exchange(follows_data_, false);
    if (is_gap(content)) {
      // Dashes or delimiters alone may be a row of empty squares.
      const bool is_rule = has_any(line, "+=:*~");
      if (is_rule || !has_any(line, "\t,;|")) end_grid(false);
      if (!is_rule) try_row(line);
      return;
    }
    // R's headings of an item and of a matrix would pass for boards.
    if (content.starts_with("[,1]") || (content.starts_with("[[") && rest_.starts_with("[1] "))) {
      return;
    }
    const auto unmarked = without_list_number(content);
    if (unmarked.size() < content.size()) line = unmarked;
    Numbers numbers = numbers_in(line);
    if (is_first && unmarked == content && try_table(line, numbers)) return;
    if (try_data(line, std::move(numbers))) {
      follows_data_ = rows_.empty() ? content.size() > 2 : !is_comment(content);
    } else {
      read_prose(trimmed(line));
    }
  }

  bool try_table(std::string_view line, const Numbers& numbers) {
    if (const Numbers column = take_column(line, rest_); !column.empty()) {
      return add(permutation_board(column, options_));
    }
    if (is_in_table_) return false;
    const auto rows =
        numbers.size() < 2 || counts_up(numbers) ? take_table(line, rest_, line_) : std::nullopt;
    if (!rows && numbers.size() > 1 && !options_.is_cube) {
      check_needs_no_header(line, numbers, rest_, options_.size.has_value());
    }
    if (!rows) return false;
    end_grid(!rows->empty());
    const std::size_t header = line_;
    const std::string_view below = std::exchange(rest_, *rows);
    for (is_in_table_ = true; !rest_.empty();) read_next_line();
    is_in_table_ = false;
    rest_ = below;
    line_ = header;
    return true;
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
      for (const auto data : data_within(line)) {
        follows_data_ = try_data(data, numbers_in(data));
        if (follows_data_) return;
      }
      check_is_prose(line);
    }
    if (is_caption(line) && !starts_with_grid(rest_)) check_label(line);
    end_grid(false);
  }

  /// Returns whether any notation took the line.
  bool try_data(std::string_view line, Numbers numbers) {
    if (auto boards = take_value(trimmed(line), rest_, options_); !boards.empty()) {
      for (Board& board : boards) add(std::move(board));
      return true;
    }
    const auto digits = trimmed(line, kSeparators);
    if (digits.size() > 2 && has_only(digits, kDigits) && !has_only(digits, "01")) {
      if (digits.size() > 10) {
        refuse("{} is ambiguous: past 10 columns, put spaces between the numbers", excerpt(digits));
      }
      return add(permutation_board(numbers_in(fmt::to_string(fmt::join(digits, " "))), options_));
    }
    if (!numbers.empty()) return try_numbers(line, std::move(numbers));
    if (Marks marks = named_squares(line, options_); !marks.empty()) {
      return try_squares(line, marks);
    }
    if (auto board = read_fen(line)) return add(std::move(*board));
    return try_row(line);
  }

  bool try_row(std::string_view line) {
    auto row = read_grid_row(line, line_);
    if (!row) return false;
    if (std::max(row->cells.size(), rows_.size() / 2) > kMaxGridSize + 2 && is_sure(*row)) {
      refuse("a grid is read up to size {}; put a blank line between grids", kMaxGridSize);
    }
    rows_.push_back(std::move(*row));
    return true;
  }

  bool try_numbers(std::string_view line, Numbers numbers) {
    if (is_matrix_row(line, numbers)) {
      // In "0. 1. 0." the dots are no squares.
      return try_row(has_any(line, ".eE") ? fmt::to_string(fmt::join(numbers, " ")) : line);
    }
    // A lone number is a heading, such as a size, unless it ends the text as the board of size 1.
    const bool is_heading =
        numbers.size() == 1 && (numbers[0] > 1 || has_any(rest_, "0123456789.Qq"));
    if (!is_heading && !(counts_up(numbers) && is_border(line))) {
      return add(list_board(line, std::move(numbers), options_));
    }
    end_grid(is_heading);
    return true;
  }

  bool try_squares(std::string_view line, Marks& squares) {
    const std::size_t width = words_of(take_word(line, ",;|\t\"'[(")).size();
    if (width > 3 && width < squares.size() && squares.size() % width == 0 &&
        !named_squares_board(squares, options_).is_one_per_row()) {
      refuse("these groups may be several boards: give each board a line of its own");
    }
    if (squares.size() == 1) {
      // Above a board, "Q8" is a title.
      const auto next = trimmed(rest_.substr(0, 256), " \t\n[({");
      if (starts_with_grid(rest_) || has_any(next.substr(0, 1), kDigits)) return true;
      const auto take_square = [&](auto text) {
        const Marks more = named_squares(without_list_number(trimmed(text)), options_);
        if (more.size() == 1) squares.push_back(more[0]);
        return more.size() == 1;
      };
      if (!rest_.starts_with('\n')) take_run(rest_, take_square);
    }
    return add(named_squares_board(std::move(squares), options_));
  }

  [[nodiscard]] bool is_matrix_row(std::string_view line, const Numbers& numbers) const {
    if (options_.is_cube) return false;
    // Alone, "1 0" is a permutation and "10" a number.
    const auto digits = trimmed(line, kSeparators);
    const bool is_pair = numbers.size() == 2 && digits.size() == 3;
    if (digits != "10" && digits != "100" && !is_pair) return could_be_matrix_row(line, numbers);
    if (is_pair && (options_.base || !could_be_matrix_row(line, numbers))) return false;
    return !rows_.empty() || starts_with_grid(rest_);
  }

  /// Whether 1 2 3 4 numbers a grid's columns. Past a blank line, only its margin shows that.
  [[nodiscard]] bool is_border(std::string_view line) const {
    const bool has_margin = !is_digit(line[0]);
    return std::ranges::any_of(rows_, is_sure) || (follows_grid_ && has_margin) ||
           ((has_margin || !rest_.starts_with('\n')) && starts_with_grid(rest_));
  }

  /// Unless it `must_end`, a grid goes on past a gap or a title until it is square.
  void end_grid(bool must_end = true) {
    const std::size_t new_rows = rows_.size() - std::exchange(rows_tried_, rows_.size());
    if (rows_.empty() || (new_rows == 0 && !must_end)) return;
    const std::size_t line = rows_[0].line;
    // With a gap after each row, an empty last cell may wait for a last row.
    auto board =
        at_line(line, [&] { return grid_board(rows_, must_end, must_end || new_rows > 1); });
    if (board || must_end || rows_.size() > 3 * std::size_t{kMaxGridSize}) rows_.clear();
    rows_tried_ = rows_.size();
    if (!board) return;
    follows_grid_ = true;
    if (options_.is_cube) {
      layers_.push_back(std::move(*board));
      if (layers_.back().n != layers_[0].n) refuse_at(line, "this layer has another size");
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
    if (options_.size && board.n != *options_.size) {
      refuse_at(line, "this board's size is {}, not {}", board.n, *options_.size);
    }
    if (std::exchange(has_found_, true) && wants_one_) {
      refuse_at(line, "there is more than one board, where one is wanted");
    }
    boards_.push_back(std::move(board));
  }

  ReadOptions options_;  ///< A line such as "n = 8" may state its size.
  std::optional<int> given_size_;
  bool wants_one_;
  std::string_view rest_;
  std::size_t line_ = 0;
  bool follows_data_ = false;  ///< If so, no table starts here.
  bool follows_grid_ = false;
  bool is_in_table_ = false;
  bool has_found_ = false;
  std::vector<GridRow> rows_;
  std::size_t rows_tried_ = 0;  ///< So many of them made no square.
  std::vector<Board> layers_;
  std::deque<Board> boards_;
};

}  // namespace
}  // namespace notation

void read_boards(std::string_view text, const std::function<void(Board)>& visit,
                 const ReadOptions& options) {
  public_call([&] { notation::Reader(options, false).read(text, visit); });
}

Board read_board(std::string_view text, const ReadOptions& options) {
  return public_call([&] {
    Board only;
    notation::Reader(options, true).read(text, [&](Board board) { only = std::move(board); });
    return only;
  });
}

std::vector<Square> read_squares(std::string_view text, const ReadOptions& options, char letter) {
  return public_call([&]() -> std::vector<Square> {
    using namespace notation;
    // The base of pairs is never guessed, since two lists for one board might get different ones.
    const int base = options.base.value_or(1);
    check_base(base);
    std::string storage;
    text = plain_text(text, storage);
    if (options.is_cube) {
      const Numbers numbers = numbers_in(text);
      if (numbers.empty() || numbers.size() % 3 != 0) {
        refuse("{} is not a list of triples such as 1,1,1", excerpt(text));
      }
      return pieces(coordinates_board(numbers, 3, options));
    }
    std::vector<Square> all;
    std::string names;
    for (auto rest = text; !rest.empty();) {
      const auto part = take_word(rest, "()[]");
      const Numbers pair =
          part.begin() == text.begin() || rest.empty() ? Numbers{} : numbers_in(part);
      if (pair.empty()) {
        names.append(part) += ' ';
        continue;
      }
      if (pair.size() != 2) refuse("'({})' is not a row and a column", part);
      if (std::ranges::min(pair) < base) {
        refuse("'({})' has a 0, but rows and columns count from 1; --base 0 changes that", part);
      }
      all.push_back({pair[0] - base, pair[1] - base});
    }
    check_squares(all, options.size.value_or(kMaxBoardSize), false);
    if (!all.empty() && has_only(names, kSeparators)) return all;
    const Marks marks = named_squares(names, options, letter);
    if (marks.empty()) {
      refuse("{} is not a list of squares such as b4,d5 or (5,2),(4,4)", excerpt(text));
    }
    for (const auto& [shown, square] : marks) {
      if (shown == 'P') refuse("pawns cannot be given; the search places them");
      if (shown == letter) continue;
      refuse("a square shows the piece {}, but the problem's piece is {}", shown, letter);
    }
    std::ranges::copy(pieces(named_squares_board(marks, options)), std::back_inserter(all));
    return all;
  });
}

}  // namespace nqueens
