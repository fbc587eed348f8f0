#include "engine/extras/notation/grid.hpp"

#include "engine/extras/notation/lines.hpp"

namespace nqueens::notation {
namespace {

constexpr int kBlank = -' ';
constexpr int kDot = -'.';
constexpr int kDash = -'-';
constexpr int kBlocked = -'#';
constexpr std::size_t kMostCells = kMaxGridSize + 2;
constexpr std::string_view kPadding = " \t[](){}\"'";

bool is_number(int cell) { return cell >= 0; }
bool is_piece(int cell) {
  return cell == 1 || (cell < 0 && is_piece_letter(static_cast<char>(-cell)));
}

/// Appends the cells of text that has no separators but spaces. Returns false at anything else.
bool add_cells(std::string_view text, std::vector<int>& cells) {
  for (std::size_t at = 0; at < text.size() && cells.size() <= kMostCells;) {
    const std::string_view rest = text.substr(at);
    const std::string_view digits(rest.begin(), std::ranges::find_if_not(rest, is_digit));
    at += std::max<std::size_t>(digits.size(), 1);
    const bool is_bits = has_only(digits, "01");
    const bool stands_alone = digits.size() == trimmed(text, kPadding).size() && cells.empty();
    if (!digits.empty() && is_bits && (digits.size() >= 4 || digits[0] == '0' || stands_alone)) {
      for (const char digit : digits.substr(0, kMostCells + 1)) cells.push_back(digit - '0');
    } else if (!digits.empty() && digits.size() <= 4) {
      cells.push_back(whole_number(digits).value_or(0));
    } else if (rest.starts_with("[ ]") || rest[0] == '.' || rest[0] == '_') {
      cells.push_back(kDot);
    } else if (rest[0] == '#' || rest[0] == '-' || is_piece_letter(rest[0])) {
      cells.push_back(-upper(rest[0]));
    } else if (!is_any_of(rest[0], kPadding)) {
      return false;
    }
  }
  return true;
}

/// Between delimiters, an empty cell counts.
bool add_delimited_cells(std::string_view line, std::vector<int>& cells) {
  const char delimiter = has_any(line, ",;|") ? line[line.find_first_of(",;|")] : '\t';
  const std::size_t first = line.find(delimiter);
  const std::size_t last = line.rfind(delimiter);
  for (std::size_t start = 0; start <= line.size() && cells.size() <= kMostCells;) {
    const std::string_view field = line.substr(start, line.find(delimiter, start) - start);
    const std::string_view content = trimmed(field, kPadding);
    const bool is_outside_frame = delimiter == '|' && (start < first + 1 || start > last);
    start += field.size() + 1;
    if (content.empty()) {
      if (!is_outside_frame) cells.push_back(kBlank);
    } else if (content.size() <= 3 && content[0] != '0' && std::ranges::all_of(content, is_digit)) {
      cells.push_back(whole_number(content).value_or(0));
    } else if (!add_cells(content, cells)) {
      return false;
    }
  }
  return true;
}

/// Where empty squares have a sign of their own, cells left empty at the ends are only margins.
void drop_margins(std::vector<int>& cells) {
  const auto marks_empty = [](int cell) { return cell == kDot || cell == kDash; };
  if (std::ranges::none_of(cells, marks_empty) && std::ranges::count(cells, 0) < 2) return;
  while (cells.back() == kBlank) cells.pop_back();
  cells.erase(cells.begin(), std::ranges::find_if(cells, [](int cell) { return cell != kBlank; }));
}

using Rows = std::vector<const GridRow*>;

/// Whether this cell of each row is its number, counting up or down.
bool are_labels(const Rows& rows, std::size_t index) {
  const int step = rows.size() > 1 && rows[1]->cells[index] < rows[0]->cells[index] ? -1 : 1;
  int expected = rows[0]->cells[index];
  const bool count_on = std::ranges::all_of(rows, [&](const GridRow* row) {
    return is_number(row->cells[index]) &&
           row->cells[index] == std::exchange(expected, expected + step);
  });
  const bool could_be_bits = rows.size() <= 2 && std::ranges::all_of(rows[0]->cells, is_number);
  return count_on && !could_be_bits;
}

/// The rows that belong to the grid, and which of their cells are squares.
struct Layout {
  Rows rows;
  std::size_t first_cell = 0;
  std::size_t width = 0;
};

/// Where dots or zeros are the empty squares, a row of dashes is a rule.
Layout layout_of(const std::vector<GridRow>& all, bool keeps_blank_rows, bool marks_empty = false) {
  const auto sure = std::ranges::find(all, false, &GridRow::is_doubtful);
  const GridRow& model = sure == all.end() ? all.back() : *sure;
  Layout layout{.rows = {}, .width = model.cells.size()};
  for (const GridRow& row : all) {
    const auto is_void = [&](int cell) { return cell == kBlank || (marks_empty && cell == kDash); };
    if (!keeps_blank_rows && std::ranges::all_of(row.cells, is_void)) continue;
    if (row.cells.size() == layout.width) {
      layout.rows.push_back(&row);
    } else if (!row.is_doubtful) {
      throw LineError(row.line, fmt::format("this row has {} cells, but the row on line {} has {}",
                                            row.cells.size(), model.line, layout.width));
    }
  }
  const auto has_labels = [&](std::size_t index) {
    return !layout.rows.empty() && layout.width > layout.rows.size() &&
           are_labels(layout.rows, index);
  };
  if (has_labels(layout.width - 1)) --layout.width;
  if (has_labels(0)) {
    layout.first_cell = 1;
    --layout.width;
  }
  return layout;
}

Board board_of(const Layout& layout) {
  Contents contents;
  for (Square square; const GridRow* row : layout.rows) {
    at_line(row->line, [&] {
      for (square.column = 0; std::cmp_less(square.column, layout.width); ++square.column) {
        const int cell = row->cells[layout.first_cell + square.column];
        if (cell > 1) refuse("{} is no square: a grid of numbers has only 0 and 1", cell);
        if (cell == kBlocked || is_piece(cell)) {
          contents.add(cell == 1 ? 'Q' : static_cast<char>(-cell), square);
        }
      }
    });
    ++square.row;
  }
  return std::move(contents).board(static_cast<int>(layout.width));
}

}  // namespace

std::optional<GridRow> read_grid_row(std::string_view line, std::size_t number) {
  GridRow row{.cells = {}, .line = number};
  const auto add = has_any(line, ",;|\t") ? add_delimited_cells : add_cells;
  if (!add(line, row.cells)) return std::nullopt;
  drop_margins(row.cells);
  const std::vector<int>& cells = row.cells;
  if (cells.empty()) return std::nullopt;
  // Only its first and last cells may be coordinates.
  const bool is_comment = cells.front() == kBlocked;
  if (cells.size() > 2 &&
      std::any_of(cells.begin() + 1, cells.end() - 1, [](int cell) { return cell > 1; })) {
    return std::nullopt;
  }
  if (cells.size() > kMostCells && !is_comment) {
    refuse("a grid is read up to {} squares wide", kMaxGridSize);
  }
  row.is_doubtful = is_comment || std::ranges::all_of(cells, [](int cell) {
                      return cell == kDash || cell == kBlank;
                    });
  return row;
}

Board cube_of(const std::vector<Board>& layers) {
  Contents contents;
  for (int layer = 0; const Board& flat : layers) {
    for (const Square piece : pieces(flat)) contents.add('Q', {piece.row, piece.column, layer});
    for (const Square square : flat.blocked) contents.add('#', {square.row, square.column, layer});
    ++layer;
  }
  return std::move(contents).board(layers.front().n, true);
}

bool counts_up(const std::vector<int>& numbers) {
  return numbers.size() > 2 && numbers[0] <= 1 &&
         std::ranges::adjacent_find(numbers, [](int a, int b) { return b != a + 1; }) ==
             numbers.end();
}

bool could_be_matrix_row(std::string_view line, const std::vector<int>& numbers) {
  const auto is_bit = [](int number) { return number <= 1; };
  const auto is_bits = [](std::string_view word) {  // Such as "0100", also after a row's number.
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
  constexpr std::size_t kLongestRow = std::size_t{8} * kMaxGridSize;
  text = text.substr(0, 2 * kLongestRow);
  std::vector<int> numbers;
  for (int i = 0; i < kFarthest; ++i) {
    const std::string_view line = take_filled_line(text);
    if (line.size() > kLongestRow) return false;
    if (read_numbers(line, numbers)) {
      if (!counts_up(numbers)) return could_be_matrix_row(line, numbers);
    } else if (read_square_names(line, {})) {
      return false;
    } else if (const auto row = read_grid_row(line, 0); row && !row->is_doubtful) {
      return true;
    }
  }
  return false;
}

void GridReader::add(GridRow row) {
  if (rows_.size() > 2 * kMostCells) {
    if (has_squares()) {
      refuse("a grid is read up to {} rows; put a blank line between grids", kMaxGridSize);
    }
    *this = {};
  }
  rows_.push_back(std::move(row));
}

std::optional<Board> GridReader::take_if_square() {
  const std::size_t new_rows = rows_.size() - std::exchange(rows_when_tried_, rows_.size());
  if (new_rows == 0) return std::nullopt;
  const bool marks_empty = std::ranges::any_of(rows_, [](const GridRow& row) {
    return std::ranges::count(row.cells, kDot) + std::ranges::count(row.cells, 0) > 1;
  });
  for (const bool keeps_blank_rows : {!marks_empty, false}) {
    Layout layout = layout_of(rows_, keeps_blank_rows, marks_empty);
    // A delimiter may end each row. With a gap after each row, the last row may be yet to come.
    const auto ends_blank = [](const GridRow* row) { return row->cells.back() == kBlank; };
    if (new_rows > 1 && layout.width == layout.rows.size() + 1 &&
        std::ranges::all_of(layout.rows, ends_blank)) {
      --layout.width;
    }
    if (layout.rows.empty() || layout.rows.size() != layout.width) continue;
    if (layout.width == 1 && layout.rows[0]->is_doubtful) continue;  // A lone "#" or "-".
    Board board = board_of(layout);
    *this = {};
    return board;
  }
  return std::nullopt;
}

std::optional<Board> GridReader::finish() {
  rows_when_tried_ = 0;
  if (auto board = take_if_square()) return board;
  const auto holds_squares = [](const GridRow& row) {
    return !row.is_doubtful || std::ranges::count(row.cells, kDot) > 1;
  };
  if (std::ranges::none_of(rows_, holds_squares)) {
    *this = {};
    return std::nullopt;
  }
  const Layout layout = layout_of(rows_, true);
  for (const GridRow& row : rows_) {
    if (row.cells.size() == layout.rows[0]->cells.size() || !holds_squares(row)) continue;
    throw LineError(row.line, fmt::format("this row has {} cells, but the others have {}",
                                          row.cells.size(), layout.width));
  }
  throw LineError(
      layout.rows.front()->line,
      fmt::format("the grid that starts here has {} rows of {} squares, so it is not square",
                  layout.rows.size(), layout.width));
}

}  // namespace nqueens::notation
