#include "engine/tools/notation/grid.hpp"

namespace nqueens::notation {
namespace {

/// Empty if the line has a sign that is no cell. Between delimiters, a cell left empty counts,
/// unless it lies outside a frame of bars.
std::string cells_in(std::string_view line) {
  const char delimiter = has_any(line, ",;|") ? line[line.find_first_of(",;|")] : '\t';
  std::string cells;
  std::size_t start = delimiter == '|' ? kNowhere : 0;  // Of the cells since the last delimiter.
  while (!line.empty()) {
    if (const auto digits = take_while(line, kDigits); !digits.empty()) {
      const bool is_number = digits.size() > 1 && digits.size() < 4 && digits[0] != '0';
      if (digits.size() > 4 && !has_only(digits, "01")) return {};
      cells += has_only(digits, "01") && !is_number ? digits : "2";
      continue;
    }
    if (line[0] == delimiter) {
      if (start == cells.size()) cells += ' ';
      start = cells.size();
    } else if (is_any_of(line[0], "._") || line.starts_with("[ ]")) {
      cells += '.';
    } else if (is_any_of(line[0], "#-") || is_piece_letter(line[0])) {
      cells += upper(line[0]);
    } else if (!is_any_of(line[0], " \t[](){}\"'")) {
      return {};
    }
    line.remove_prefix(1);
  }
  if (start == cells.size() && start > 0 && delimiter != '|') cells += ' ';
  return cells;
}

/// Whether this cell of each row is its number.
bool are_labels(const Words& rows, std::size_t at) {
  std::string column;
  for (const auto row : rows) column += row[at];
  const bool could_be_bits = rows.size() <= 2 && has_only(rows[0], kDigits);
  return rows[0].size() > rows.size() && has_only(column, kDigits) && !could_be_bits &&
         count_of(column, "0") <= 1 && count_of(column, "1") <= 1;
}

bool has_squares(const GridRow& row) { return is_sure(row) || count_of(row.cells, ".") > 1; }

/// The rows that are more than `filler`, without their labels. Any that `must_fit` and has another
/// width is refused.
Words squares_of(std::span<const GridRow> all, Signs filler, bool must_fit(const GridRow&)) {
  const auto sure = std::ranges::find_if(all, is_sure);
  const GridRow& model = sure == all.end() ? all.back() : *sure;
  Words rows;
  for (const GridRow& row : all) {
    if (row.cells.size() == model.cells.size()) {
      if (!has_only(row.cells, filler)) rows.push_back(row.cells);
    } else if (must_fit(row)) {
      refuse_at(row.line, "this row has {} cells, but the row on line {} has {}", row.cells.size(),
                model.line, model.cells.size());
    }
  }
  if (!rows.empty() && are_labels(rows, rows[0].size() - 1)) {
    for (std::string_view& row : rows) row.remove_suffix(1);
  }
  if (!rows.empty() && are_labels(rows, 0)) {
    for (std::string_view& row : rows) row.remove_prefix(1);
  }
  return rows;
}

Board board_of(const Words& rows) {
  const int n = static_cast<int>(rows.size());
  Marks marks;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const char cell = rows[row][column];
      if (cell == '2') refuse("a grid of numbers has only 0 and 1, but row {} has more", row + 1);
      if (!is_any_of(cell, " .-0")) marks.push_back({cell == '1' ? 'Q' : cell, {row, column}});
    }
  }
  return marked_board(n, marks);
}

}  // namespace

std::optional<GridRow> read_grid_row(std::string_view line, std::size_t number) {
  const auto bits = trimmed(line, " \"'");
  std::string cells = has_only(bits, "01") ? std::string(bits) : cells_in(line);
  // Where empty squares have a sign of their own, cells left empty at the ends are only margins.
  if (has_any(cells, ".-") || count_of(cells, "0") > 1) cells = std::string(trimmed(cells));
  // Only the first and last cells may be coordinates.
  if (cells.empty() || cells.find('2', 1) < cells.size() - 1) return {};
  return GridRow{std::move(cells), number};
}

Board cube_of(const std::vector<Board>& layers) {
  Marks marks;
  for (int layer = 0; const Board& flat : layers) {
    for (const Square at : pieces(flat)) marks.push_back({'Q', {at.row, at.column, layer}});
    for (const Square at : flat.blocked) marks.push_back({'#', {at.row, at.column, layer}});
    ++layer;
  }
  return marked_board(layers[0].n, marks, true);
}

bool could_be_matrix_row(std::string_view line, const Numbers& numbers) {
  const auto is_bit = [](int number) { return number <= 1; };
  const auto is_bits = [](auto word) {  // Such as "0100", also after a row's number.
    return has_only(word, "01") && (word.size() > 3 || (word.size() > 1 && word[0] == '0'));
  };
  if (numbers.size() <= 3 && std::ranges::any_of(words_of(line), is_bits)) return true;
  if (numbers.size() == 1) return false;
  if (std::ranges::all_of(numbers, is_bit)) return std::ranges::count(numbers, 0) > 0;
  return numbers.size() >= 5 && std::all_of(numbers.begin() + 1, numbers.end() - 1, is_bit) &&
         (is_bit(numbers.back()) || is_bit(numbers[0]) || numbers.back() == numbers[0]);
}

bool starts_with_grid(std::string_view text) {
  constexpr int kFarthest = 6;
  text = text.substr(0, std::size_t{16} * kMaxGridSize);
  for (int i = 0; i < kFarthest; ++i) {
    const auto line = take_filled_line(text);
    if (const Numbers numbers = numbers_in(line); !numbers.empty()) {
      if (!counts_up(numbers)) return could_be_matrix_row(line, numbers);
    } else if (!named_squares(line, {}).empty()) {
      return false;
    } else if (const auto row = read_grid_row(line); row && is_sure(*row)) {
      return true;
    }
  }
  return false;
}

std::optional<Board> grid_board(std::span<const GridRow> rows, bool must_end, bool may_trail) {
  // Where dots or zeros are the empty squares, a row of dashes is a rule. Elsewhere, a row of empty
  // cells is one of the grid if that makes it square.
  const auto marks_empty = [](const GridRow& row) { return count_of(row.cells, ".0") > 1; };
  const bool has_rules = std::ranges::any_of(rows, marks_empty);
  for (const Signs filler : {Signs(""), Signs(" ")}) {
    const Words squares = squares_of(rows, has_rules ? Signs(" -") : filler, is_sure);
    if (squares.empty() || (squares.size() == 1 && has_only(squares[0], "#- "))) continue;
    const auto ends_blank = [](auto row) { return row.ends_with(' '); };
    const bool trails = may_trail && std::ranges::all_of(squares, ends_blank);
    const std::size_t n = squares.size();
    if (squares[0].size() == n || (trails && squares[0].size() == n + 1)) return board_of(squares);
  }
  if (!must_end || std::ranges::none_of(rows, has_squares)) return {};
  const Words squares = squares_of(rows, "", has_squares);
  refuse("the grid that starts here has {} rows of {} squares, so it is not square", squares.size(),
         squares[0].size());
}

}  // namespace nqueens::notation
