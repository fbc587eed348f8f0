#include "engine/extras/notation/grid.hpp"

#include <algorithm>
#include <utility>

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
    const bool is_bits = digits.find_first_not_of("01") == std::string_view::npos;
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
  const char delimiter =
      line[line.find_first_of(line.find_first_of(",;|") == std::string_view::npos ? "\t" : ",;|")];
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

Layout layout_of(const std::vector<GridRow>& all, bool keeps_blank_rows) {
  const auto sure = std::ranges::find(all, false, &GridRow::is_doubtful);
  const GridRow& model = sure == all.end() ? all.back() : *sure;
  Layout layout{.rows = {}, .width = model.cells.size()};
  for (const GridRow& row : all) {
    if (!keeps_blank_rows && std::ranges::count(row.cells, kBlank) == std::ssize(row.cells)) {
      continue;
    }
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
  const bool is_delimited = line.find_first_of(",;|\t") != std::string_view::npos;
  if (!(is_delimited ? add_delimited_cells(line, row.cells) : add_cells(line, row.cells))) {
    return std::nullopt;
  }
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

void GridReader::add(GridRow row) {
  if (rows_.size() > 2 * kMostCells) {
    if (std::ranges::all_of(rows_, &GridRow::is_doubtful)) {
      rows_.clear();
    } else {
      throw LineError(first_line(),
                      fmt::format("a grid is read up to {} rows; put a blank line between grids",
                                  kMaxGridSize));
    }
  }
  rows_.push_back(std::move(row));
}

std::optional<Board> GridReader::take_if_square() {
  if (rows_.empty() || std::exchange(rows_when_tried_, rows_.size()) == rows_.size()) {
    return std::nullopt;
  }
  const bool marks_empty = std::ranges::any_of(rows_, [](const GridRow& row) {
    return std::ranges::count(row.cells, kDot) + std::ranges::count(row.cells, 0) > 1;
  });
  for (const bool keeps_blank_rows : {!marks_empty, false}) {
    const Layout layout = layout_of(rows_, keeps_blank_rows);
    if (layout.rows.empty() || layout.rows.size() != layout.width) continue;
    if (layout.width == 1 && layout.rows[0]->is_doubtful) continue;  // A lone "#" or "-".
    Board board = board_of(layout);
    *this = {};
    return board;
  }
  return std::nullopt;
}

std::optional<Board> GridReader::finish() {
  if (auto board = take_if_square()) return board;
  const auto holds_squares = [](const GridRow& row) {
    return !row.is_doubtful || std::ranges::count(row.cells, kDot) > 1;
  };
  if (std::ranges::none_of(rows_, holds_squares)) {
    *this = {};
    return std::nullopt;
  }
  const Layout layout = layout_of(rows_, true);
  const auto odd_one = std::ranges::find_if(rows_, [&](const GridRow& row) {
    return row.cells.size() != layout.rows.front()->cells.size() && holds_squares(row);
  });
  if (odd_one != rows_.end()) {
    throw LineError(odd_one->line, fmt::format("this row has {} cells, but the others have {}",
                                               odd_one->cells.size(), layout.width));
  }
  throw LineError(
      layout.rows.front()->line,
      fmt::format("the grid that starts here has {} rows of {} squares, so it is not square",
                  layout.rows.size(), layout.width));
}

}  // namespace nqueens::notation
