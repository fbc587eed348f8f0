// Tables have headers and index columns, which are no part of any board.
#include "engine/extras/notation/grid.hpp"
#include "engine/extras/notation/value.hpp"

namespace nqueens::notation {
namespace {

using Names = std::vector<std::string>;

/// Whether the second name is the next in a series, such as q1 q2, or a b, or 0 1.
bool is_next(std::string_view before, std::string_view name) {
  const std::size_t stem = before.find_last_not_of(kDigits) + 1;
  if (stem == before.size()) return stem == 1 && name.size() == 1 && name[0] == before[0] + 1;
  const int number = whole_number(before.substr(stem, 7)).value_or(0);
  return name == fmt::format("{}{}", before.substr(0, stem), number + 1);
}

/// Numbers that count up are also a placement, so as a header they need some other sign: a rule
/// under them, or another base than that of the next row.
bool are_numbers_a_header(std::string_view line, std::string_view below, bool is_from_zero) {
  if (has_any(line, "|") && trimmed(below.substr(0, 4), "|+: ").starts_with('-')) return true;
  std::vector<int> next;
  const bool is_in_columns =
      (has_any(line, ",;\t") || line.find("  ") != kNowhere) && !has_any(line, kOpeners);
  if (!is_in_columns || !read_numbers(take_filled_line(below), next)) return false;
  if (is_from_zero != (std::ranges::min(next) == 0)) return true;
  if (!is_from_zero || (next.size() > 1 && next[0] == 0 && next[1] == 1)) return false;
  refuse("{} may be a header or a placement: remove it, or put it in brackets", excerpt(line));
}

/// `data_in` gives the line to read for the cells of one row.
std::string take_rows(std::string_view header, std::string_view& below, std::size_t number,
                      std::size_t width, const auto& data_in) {
  std::string rows;
  bool follows_gap = false;
  for (std::string_view rest = below; !rest.empty(); below = rest, rows += '\n') {
    const std::string_view line = take_line(rest);
    const auto cells = cells_of(line);
    const bool is_blank = is_gap(line) || line == header || (rows.empty() && cells.size() == 1);
    std::vector<int> numbers;
    ++number;
    if (is_comment(line)) {
      rows += line;
    } else if (!is_blank && cells.size() == width && has_any(line, "0123456789.")) {
      rows += at_line(number, [&] { return data_in(cells); });
    } else if (!is_blank) {
      if (follows_gap || !read_numbers(line, numbers) || numbers.size() == 1) break;
      throw LineError(number, fmt::format("this row has {} cells, not {}", cells.size(), width));
    }
    follows_gap = is_blank;
  }
  return rows;
}

int number_in(std::string_view cell) {
  std::vector<int> number;
  return read_numbers(cell, number) && number.size() == 1 ? number[0] : -1;
}

/// A line that has a name for each cell of the row under it, or for each but the index.
struct Header {
  std::size_t width = 0;
  Names names{};                      ///< In capitals, and without the empty columns of margins.
  std::vector<std::size_t> places{};  ///< Of those names among the cells.
  bool has_index = false;
};

Header header_of(std::string_view line, std::string_view row) {
  const auto top = cells_of(row);
  auto cells = cells_of(line);
  const bool lacks_corner = cells.size() + 1 == top.size();
  if (lacks_corner) cells.insert(cells.begin(), "");
  if (cells.size() != top.size()) return {};
  Header header{top.size()};
  for (std::size_t at = 0; at < top.size(); ++at) {
    if (at > 0 && cells[at].empty() && top[at].empty()) continue;
    const int value = number_in(cells[at]);
    header.names.push_back(value < 0 ? in_capitals(trimmed(cells[at], "#*`\" "))
                                     : std::to_string(value));
    header.places.push_back(at);
  }
  // Printed tables show an index by the header's margin, and others by a name that is no number.
  if (lacks_corner) {
    header.has_index = line.find_first_not_of(' ') > row.find_first_not_of(' ');
  } else if (has_any(line, "|\t;,") && !has_any(cells[0], kDigits)) {
    header.has_index = header.names[0].empty() ? !top[0].empty() : number_in(top[0]) >= 0;
  }
  return header;
}

/// The places of a series of names, or else of all but the index. None if `line` is no header.
std::span<const std::size_t> board_places(const Header& header, std::string_view line,
                                          std::string_view below) {
  const Names& names = header.names;
  std::size_t first = names.size() / 2;
  std::size_t end = first + 1;
  while (first > 0 && is_next(names[first - 1], names[first])) --first;
  while (end < names.size() && is_next(names[end - 1], names[end])) ++end;
  if (end - first < 3) {
    const bool names_index = names[0].empty() || is_among(names[0], "ID INDEX NO*") ||
                             (names.size() > 4 && is_among(names[0], "SOL* N RUN CASE"));
    const bool is_title = !has_any(line, "|\t;,") && names.size() > 2;
    const bool is_data = names[1] != "0" && (read_grid_row(line, 0) || looks_like_data(line));
    if (!header.has_index || !names_index || is_title || is_data) return {};
    return std::span(header.places).subspan(1);
  }
  if (has_only(names[first], kDigits) && !header.has_index) {
    const bool is_whole = end - first == names.size() && !starts_with_grid(below);
    if (!is_whole || !are_numbers_a_header(line, below, names[0] == "0")) return {};
  }
  return std::span(header.places).first(end).subspan(first);
}

}  // namespace

std::optional<std::string> take_table(std::string_view line, std::string_view& below,
                                      std::size_t number) {
  std::string_view rest = below;
  std::string_view row = take_filled_line(rest);
  if (line.starts_with("  ") && words_of(row).size() == 1 && is_letter(row[0])) {
    row = take_filled_line(rest);  // It was the name of the index.
  }
  if (is_gap(row) || line.size() > kLongestValue) return {};
  const Header header = header_of(line, row);
  const Names& names = header.names;
  if (names.size() < 2) return {};
  const auto find = [&](std::string_view list) -> std::size_t {
    const auto fits = [&](const std::string& name) { return is_among(name, list); };
    return std::ranges::find_if(names, fits) - names.begin();
  };
  const std::size_t r = find("ROW R");
  const std::size_t c = find("COLUMN COL C");
  if (names.size() < 7 && std::max(r, c) < names.size() && has_any(row, kDigits)) {
    if (std::min(r, c) + 2 < names.size()) refuse("a table of squares must end with row and col");
    return take_rows(line, below, number, header.width, [&](const auto& cells) {
      const auto coordinate = [&](std::size_t name) {
        const std::string_view cell = cells[header.places[name]];
        if (number_in(cell) < 0) refuse("{} is not the number of a row or column", excerpt(cell));
        return number_in(cell);
      };
      return fmt::format("q({},{})", coordinate(r), coordinate(c));
    });
  }
  const auto places = board_places(header, line, below);
  if (places.size() > 2 && starts_with_grid(below)) return "";  // A grid finds its own index.
  if (places.empty() || !has_any(row, kDigits)) return {};
  for (const std::string& name : names) check_label(name);
  return take_rows(line, below, number, header.width, [&](const auto& cells) {
    std::string data;
    for (const std::size_t at : places) {
      if (cells[at].empty() || cells[at].starts_with("..")) refuse("cell {} is left out", at + 1);
      data.append(data.empty() ? "" : ",").append(cells[at]);
    }
    return data;
  });
}

std::vector<std::string_view> cells_with_boards(std::string_view line) {
  std::vector<std::string_view> boards;
  int labels = 0;
  for (const std::string_view cell : cells_of(line.size() > kLongestValue ? "" : line)) {
    const std::string_view content = trimmed(cell, "\"'`*");
    const bool is_data =
        looks_like_data(content) || read_fen(content) || read_square_names(content, {});
    const std::size_t least = content != cell && has_any(content, "abcdefgh") ? 2 : 4;
    if (is_data && words_of(content, " \t,;/").size() >= least) {
      boards.push_back(content);
    } else if (has_any(content, kDigits) && (++labels > 3 || (is_data && has_any(content, ", ")))) {
      return {};
    }
  }
  if (boards.empty() || boards[0] == trimmed(line)) return {};
  check_label(line);
  return boards;
}

void check_needs_no_header(std::string_view line, std::string_view below) {
  constexpr int kEnoughRows = 64;
  std::vector<int> row;
  if (!read_numbers(line, row) || group_width(line, row) != row.size()) return;
  if (could_be_matrix_row(line, row) && starts_with_grid(below)) return;
  const std::vector<int> top = row;
  int gain = 0;  // How many more rows are permutations without their first number than with it.
  for (int rows = 0; rows < kEnoughRows && row.size() == top.size() && row.size() > 1; ++rows) {
    if (row.size() > 2 && row[0] != top[0] + rows && row[0] + 1 != std::ssize(row)) return;
    if (row.size() < 4 && rows > 0 && std::ranges::max(row) > std::ssize(row)) {
      refuse("these may be coordinates: if so, name their columns row and col in a header");
    }
    const bool fits_without = is_permutation(std::span(row).subspan(1));
    gain += static_cast<int>(fits_without) - static_cast<int>(is_permutation(row));
    if (row.size() > 3 && rows > 0 && gain > 0 && fits_without) {
      refuse("the first number of each line may be an index: add a header, or state the size");
    }
    if (!read_numbers(take_filled_line(below), row)) return;
  }
}

}  // namespace nqueens::notation
