// Tables have headers and index columns, which are no part of any board.
#include <fmt/ranges.h>

#include "engine/tools/notation/grid.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::notation {
namespace {

using Places = std::vector<std::size_t>;

/// Splits where the delimiter stands outside brackets and quotes.
Words cells_of(std::string_view line, char delimiter) {
  Words cells;
  line = trimmed(trimmed(line, " "), "|");
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t start = 0, at = 0; at <= line.size(); ++at) {
    const char c = at < line.size() ? line[at] : delimiter;
    if (kOpeners(c)) ++depth;
    if (kClosers(c)) --depth;
    if (c == '"') is_quoted = !is_quoted;
    if (c != delimiter || depth > 0 || is_quoted) continue;
    if (at > start || c != ' ') cells.push_back(trimmed(line.substr(start, at - start), " \"`*#"));
    start = at + 1;
  }
  return cells;
}

/// The places of a series of names that takes in the middle one, such as q1 q2 q3, or 0 1 2.
Places series_in(const Words& names) {
  const auto stem = trimmed(names[names.size() / 2], kDigits);
  Places places;
  Numbers numbers;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (!names[at].starts_with(stem)) continue;
    if (const auto number = whole_number(names[at].substr(stem.size(), 7))) {
      places.push_back(at);
      numbers.push_back(*number);
    }
  }
  return counts_up(numbers) ? places : Places{};
}

/// The columns that hold boards, if `line` is a header: a series of names, or the one column with
/// a whole board in each cell, or all but the index.
Places board_places(std::string_view line, const Words& names, const Words& top) {
  const bool is_delimited = has_any(line, "|\t;,");
  const bool has_index = is_delimited && !has_any(names[0], kDigits) && !top[0].empty();
  if (Places series = series_in(names); !series.empty()) {
    // Numbers alone are also a placement.
    return has_index || !is_digit(names[series[0]][0]) ? series : Places{};
  }
  if (!is_delimited) return {};
  if (!names[1].starts_with('0') && (read_grid_row(line) || looks_like_data(line))) return {};
  Places boards;
  Places named;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (words_of(top[at], " ,").size() > 3 && looks_like_data(top[at])) boards.push_back(at);
    if (at > 0 && !names[at].empty()) named.push_back(at);
  }
  if (boards.size() == 1) return boards;
  return has_index && (names[0].empty() || is_among(names[0], "id index n no")) ? named : Places{};
}

/// Whether the numbers are a solution only once the first of them, a 0 or a 1, is left out.
bool has_stray_start(const Numbers& numbers) {
  const auto solves = [](const Numbers& list) {
    return is_permutation(list) && !verify(permutation_board(list, {}));
  };
  return numbers.size() > 4 && numbers[0] <= 1 && solves({numbers.begin() + 1, numbers.end()}) &&
         !solves(numbers);
}

}  // namespace

std::optional<std::string> take_table(std::string_view line, std::string_view& below,
                                      std::size_t number) {
  std::string_view rest = below;
  std::string_view row = take_filled_line(rest);
  if (!has_any(row, kDigits)) return {};
  const auto parts_names = [&](char c) { return c == ' ' || cells_of(line, c).size() > 1; };
  const char delimiter = *std::ranges::find_if("|\t;, ", parts_names);
  const Words names = cells_of(line, delimiter);
  const Words top = cells_of(row, delimiter);
  if (names.size() != top.size() || names.size() < 2) return {};
  const auto find = [&](std::string_view list) -> std::size_t {
    const auto fits = [&](auto name) { return is_among(name, list); };
    return std::ranges::find_if(names, fits) - names.begin();
  };
  Places places{find("row r"), find("column col c")};
  const bool are_squares = names.size() < 7 && std::ranges::max(places) < names.size();
  if (!are_squares) {
    places = board_places(line, names, top);
    if (places.empty()) return {};
    if (places.size() > 2 && starts_with_grid(below)) return "";  // A grid finds its own index.
  } else if (!is_among(words_of(line).back(), "row r column col c")) {
    refuse("a table of squares must end with row and col");
  }
  check_label(line);

  std::string rows;
  bool follows_gap = false;
  for (rest = below; !rest.empty(); below = rest, rows += '\n') {
    row = take_line(rest);
    const Words cells = cells_of(row, delimiter);
    const bool is_blank = is_gap(row) || row == line;
    ++number;
    if (is_comment(row)) {
      rows += row;
    } else if (!is_blank && cells.size() == names.size() && has_any(row, "0123456789.")) {
      Words data;
      for (const std::size_t at : places) {
        if (!has_any(cells[at], kDigits)) {
          refuse_at(number, "{} in cell {} is not a number", excerpt(cells[at]), at + 1);
        }
        data.push_back(cells[at]);
      }
      rows += fmt::format(fmt::runtime(are_squares ? "q({})" : "{}"), fmt::join(data, ","));
    } else if (!is_blank) {
      if (follows_gap || numbers_in(row).size() < 2) break;
      refuse_at(number, "this row has {} cells, not {}", cells.size(), names.size());
    }
    follows_gap = is_blank;
  }
  return rows;
}

Numbers take_column(std::string_view line, std::string_view& below) {
  Numbers column;
  const auto take_number = [&](auto text) {
    const Numbers numbers = numbers_in(text.substr(0, 64));
    if (numbers.size() != 1 || (text[0] == '0' && has_any(text.substr(1, 1), "01"))) return false;
    column.push_back(numbers[0]);
    return true;
  };
  if (!take_number(line)) return {};
  std::string_view rest = below;
  take_run(rest, take_number);
  if (!is_permutation(column)) take_run(rest, take_number);
  // By itself, 123 is a board, and 100 the row of a grid.
  const int larger = column.size() > 1 ? std::max(column[0], column[1]) : kMaxBoardSize;
  const bool are_bits = larger > 9 && has_only(line, "01") && std::ranges::count(column, 2) == 0;
  if (are_bits || larger > std::max<std::ptrdiff_t>(99, std::ssize(column))) return {};
  if (has_stray_start(column)) {
    refuse("{} may be a header or a queen: remove it, or put the list on one line", excerpt(line));
  }
  below = rest;
  return column;
}

void check_needs_no_header(std::string_view line, const Numbers& top, std::string_view below,
                           bool has_size) {
  constexpr int kEnoughRows = 64;
  const int width = static_cast<int>(top.size());
  if ((counts_up(top) || could_be_matrix_row(line, top)) && starts_with_grid(below)) return;
  const auto next = take_filled_line(below);
  Numbers row = numbers_in(next);
  // People type a list with single spaces, or in brackets.
  const bool is_in_columns =
      (has_any(line, ",;|\t") || line.find("  ") != kNowhere) && !has_any(line, kOpeners);
  // A list of all permutations counts up too, but its second row starts like its first. A printed
  // header has a margin for its index.
  if (is_in_columns && width > 3 && counts_up(top) && !next.empty() &&
      (row.size() == top.size() ? row[0] != top[0] || row[1] != top[1] : !is_digit(line[0]))) {
    refuse("{} may be a header or a placement: remove it, or put it in brackets", excerpt(line));
  }
  if (has_size) return;
  bool has_index = is_in_columns && has_stray_start(top);
  for (int rows = 1; rows < kEnoughRows && row.size() == top.size() && !has_index; ++rows) {
    if (width > 2 && row[0] != top[0] + rows && row[0] != width - 1) return;
    if (width < 4 && std::ranges::max(row) > width) {
      refuse("these may be coordinates: if so, name their columns row and col in a header");
    }
    has_index = width > 3 && is_permutation(std::span(row).subspan(1)) && !is_permutation(row);
    row = numbers_in(take_filled_line(below));
  }
  if (has_index) refuse("the first number of each line may be an index: add a header, or --size");
}

}  // namespace nqueens::notation
