// Boards drawn square by square, with or without separators, rules and coordinates.
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>
#include <utility>

#include "engine/tools/notation/reading.hpp"

namespace nqueens::notation {
namespace {

/// A sign for each cell: ' ' if it was left empty, and '2' for any number but 0 and 1.
using Cells = std::string;

constexpr std::string_view kPieceSigns = "QKRBN1";
constexpr std::string_view kEmptySigns = "._-0 ";
constexpr std::string_view kCellGaps = " \t\n,;|[](){}\"'";

auto count_of(std::string_view cells, std::string_view set) {
  return std::ranges::count_if(cells, [&](char cell) { return is_any_of(cell, set); });
}

/// People use these for queens, for empty squares and for blocked ones alike.
bool is_stranger(char cell) { return is_any_of(cell, "XOD*+@") || (cell & 0x80) != 0; }

/// The text in capitals, with one byte for each symbol.
std::string signs_in(std::string_view text) {
  std::string signs;
  while (!text.empty()) {
    const char32_t sign = take_sign(text);
    const bool is_symbol = (sign >= 0x2000 && sign < 0x3000) || sign >= 0x1f000;
    const char other = is_symbol ? static_cast<char>(sign | 0x80) : '?';
    signs += sign < 0x80 ? upper(static_cast<char>(sign)) : other;
  }
  return signs;
}

/// The cells that a word spells in a row of `length` signs. Empty if it spells none.
Cells cells_of_word(std::string_view word, std::size_t length) {
  if (word == "TRUE") return "1";
  if (word == "FALSE" || word == "NONE" || word == "NULL") return "0";
  // Unless they fill the line, 10 and 100 are the numbers of rows.
  const bool are_bits = has_only(word, "01") && (word[0] == '0' || 2 * word.size() > length);
  double value = 0;
  if (is_digit(word[0]) && !are_bits &&
      std::from_chars(word.begin(), word.end(), value).ptr == word.end()) {
    return value == 0 || value == 1 ? fmt::to_string(value) : "2";
  }
  const auto is_sign = [](char c) { return is_any_of(c, "QKRBNP._-#01") || is_stranger(c); };
  return Cells(std::ranges::all_of(word, is_sign) ? word : "");
}

/// Between delimiters, a cell left empty counts, unless it lies outside a frame of bars.
Cells cells_in(std::string_view text) {
  const std::string signs = signs_in(text);
  const std::size_t length = signs.size() - count_of(signs, kCellGaps);
  const std::size_t mark = signs.find_first_of(",;|");
  const char delimiter = mark == std::string::npos ? '\t' : signs[mark];
  Cells cells;
  std::size_t filled = delimiter == '|' ? Cells::npos : 0;  // The cells up to the last delimiter.
  for (std::string_view rest = signs; !rest.empty();) {
    const std::string_view word = take_while(rest, [](char c) { return !is_any_of(c, kCellGaps); });
    if (!word.empty()) {
      const Cells more = cells_of_word(word, length);
      // Only the first and last cells may be coordinates.
      if (more.empty() || (cells.size() > 1 && cells.back() == '2')) return {};
      cells += more;
      continue;
    }
    if (rest.starts_with("[ ]") || rest.starts_with("[   ]")) cells += '.';
    if (rest[0] == delimiter) filled = (filled == cells.size() ? cells += ' ' : cells).size();
    rest.remove_prefix(1);
  }
  if (filled == cells.size() && filled > 0 && delimiter != '|') cells += ' ';
  // Where empty squares have a sign of their own, cells left empty at the ends are only margins.
  if (has_any(cells, "._-") || count_of(cells, "0") > 1) {
    cells.erase(cells.find_last_not_of(' ') + 1).erase(0, cells.find_first_not_of(' '));
  }
  return has_only(cells, "2") ? "" : cells;
}

/// Empty if the line cannot be a row of any grid. A row may have a label or a comment.
Cells row_of(const Line& line) {
  constexpr std::size_t kLongestRow = std::size_t{32} * kMaxGridSize;
  const Tokens tokens = line.tokens;
  if (line.text.size() > kLongestRow) return {};
  if (line.holds(Kind::kNumber) && line.data().size() > 2 &&
      has_any(line.data()[1].text, "23456789")) {
    return {};
  }
  // R numbers the rows of a matrix as in [1,].
  const bool is_numbered = tokens.size() > 1 && tokens[0].text.ends_with(",]");
  Cells cells = cells_in(is_numbered ? text_of(tokens.subspan(1)) : line.text);
  if (!cells.empty() || tokens.empty()) return cells;
  const auto first = std::ranges::find(tokens.subspan(1), ':', &Token::gap);
  if (first != tokens.end() && !is_prose({tokens.begin(), first})) return {};
  cells = cells_in(text_of(first == tokens.end() ? tokens : Tokens(first, tokens.end())));
  return cells.size() < 4 ? "" : cells;
}

bool may_be_rule(const Cells& row) { return has_only(row, "-_+* ") || has_only(row, "#"); }

/// R leaves an empty string above the numbers of the rows.
Tokens names_in(const Line& border) {
  return Tokens(border.tokens).subspan(token_at(border.tokens, 0).text == R"("")" ? 1 : 0);
}

/// Whether the line names the columns in order: a b c, 1 2 3 or V1 V2 V3.
bool is_border(const Line& line) {
  const Tokens names = names_in(line);
  const Token first = token_at(names, 0).plain();
  for (int at = 0; const Token& token : names) {
    const Token name = token.plain();
    const bool counts =
        name.kind == first.kind && first.number < 2 && names.size() > 2 &&
        name.number == first.number + at &&
        (name.is_number() || (name.kind == Kind::kSquare && name.text[0] == first.text[0]));
    if (!counts && (name.kind != Kind::kWord || !name.is(file_name(at)))) return false;
    ++at;
  }
  return !names.empty();
}

/// Beyond a blank line, "1 2 3 4" with no margin is a board of its own.
bool is_own_board(const Line& border, const Line& between) {
  return is_digit(border.text[0]) && border.tokens[1].gap == ' ' && has_only(between.text, " ");
}

using Rows = std::vector<Cells>;

/// Takes off the columns of coordinates, and one that a last delimiter made, if a square is left.
bool make_square(Rows& rows, bool may_trail) {
  const std::size_t n = rows.size();
  if (n == 0 || rows[0].size() < n || rows[0].size() > n + 3) return false;
  const auto column = [&](std::size_t at) {
    Cells cells;
    for (const Cells& row : rows) cells += row[at];
    return cells;
  };
  const auto are_labels = [&](const Cells& cells) {
    return has_only(cells, "012") && count_of(cells, "0") < 2 && count_of(cells, "1") < 2 &&
           (n > 2 || !has_only(rows[0], "012"));
  };
  std::size_t end = rows[0].size();
  if (end > n && may_trail && has_only(column(end - 1), " ")) --end;
  const std::size_t start = end > n && are_labels(column(0)) ? 1 : 0;
  if (end - start > n && are_labels(column(end - 1))) --end;
  if (end - start != n) return false;
  for (Cells& row : rows) row = row.substr(start, n);
  return true;
}

/// Whether the rows are full boards with nothing between them.
bool are_stacked(const Rows& rows) {
  const auto has_one_piece = [](const Cells& row) { return count_of(row, kPieceSigns) == 1; };
  return !rows.empty() && rows[0].size() > 3 && rows.size() % rows[0].size() == 0 &&
         std::ranges::all_of(rows, has_one_piece);
}

/// Rows of one width, from a text's first line on. A line that may be a rule or a comment is a row
/// only if it has that width, and the grid has room for it.
class RowTaker {
 public:
  explicit RowTaker(Reading& reading) : reading_(reading) {}

  /// A gap ends the rows once they make a square. Returns none if the text starts no grid.
  Rows take(Text text, bool has_border) {
    for (;;) {
      const Line line(text);
      Cells row = row_of(line);
      if (!row.empty() && (rows_.empty() || row.size() == rows_[0].size())) {
        add(std::move(row), line, has_border);
      } else if (const bool is_last = !line.is_gap() || line.below.empty(); is_whole(is_last)) {
        reading_.end = end_;
        return rows_;
      } else if (model_.empty() && !row.empty() && (has_border || line.is_gap())) {
        rows_.clear();  // They were rules.
        continue;
      } else if (is_last || (!rows_.empty() && rows_.size() > rows_[0].size())) {
        object_to_shape(line);
        return {};
      }
      text = line.below;
    }
  }

  std::string_view where;  ///< The first row that is no gap.

 private:
  void add(Cells row, const Line& line, bool has_border) {
    if (!line.is_gap() && sure_rows_++ == 0) model_ = row;
    if (where.empty() || (sure_rows_ == 1 && !line.is_gap())) where = line.text;
    // Claiming the rules above a grid all at once keeps the time linear.
    if (sure_rows_ == 0 && !has_border) reading_.claim(line);
    end_ = line.end();
    rows_.push_back(std::move(row));
    ++adjacent_;
  }

  bool is_whole(bool is_last) {
    const std::size_t adjacent = std::exchange(adjacent_, 0);
    if (rows_.empty() || (adjacent == 0 && !is_last)) return false;
    if (model_.empty()) {
      return adjacent == rows_.size() && !has_only(rows_[0], " ") && make_square(rows_, false);
    }
    const bool has_too_many = rows_.size() > model_.size();
    std::erase_if(rows_, [&](const Cells& row) {
      return may_be_rule(row) && (has_too_many || (row[0] != '#' && !has_only(row, model_)));
    });
    // With a gap after each row, an empty last cell may wait for a last row.
    return make_square(rows_, adjacent > 1 || is_last) || are_stacked(rows_);
  }

  /// One row alone may be a title, so only more rows claim their lines.
  void object_to_shape(const Line& line) {
    if (model_.size() < 2 || (sure_rows_ < 2 && reading_.is_claimed())) return;
    if (sure_rows_ > 1) reading_.end = end_;
    if (model_.size() > kMaxGridSize) object(where, "a grid is read up to size {}", kMaxGridSize);
    if (rows_.size() < model_.size() && !line.is_gap() && !is_prose(line.tokens)) {
      object(line.text, "{} is no row of {} squares like those above", excerpt(line.text),
             model_.size());
    }
    object(where, "the grid that starts here is {} by {}, so it is not square", rows_.size(),
           model_.size());
  }

  Reading& reading_;
  Rows rows_;
  Cells model_;  ///< The first row that can be neither a rule nor a comment.
  std::size_t sure_rows_ = 0;
  std::size_t adjacent_ = 0;  ///< The rows since the last gap.
  LineEnd end_;
};

/// Gives the strangers of a full board their meaning, where they can have only one. They are the
/// ground if the pieces are known, and the pieces if they make a solution.
void settle_strangers(Cells& all, int n, const Setting& setting, std::string_view where) {
  const auto stranger = std::ranges::find_if(all, is_stranger);
  if (stranger == all.end()) return;
  // In a puzzle, they could as well be blocked squares.
  const bool is_forced = setting.from == Notation::kGrid;
  if (!has_any(all, "QKRBN1P#") && (is_forced || !setting.wants_one)) {
    for (const char sign : all.substr(0, n)) {
      if (!is_stranger(sign) || std::ranges::count(all, sign) != n) continue;
      Numbers columns;
      for (int row = 0; row < n; ++row) {
        columns.push_back(static_cast<int>(all.substr(row * n, n).find(sign)) + 1);
      }
      if (is_forced || is_solution(columns)) std::ranges::replace(all, sign, 'Q');
      break;
    }
  }
  const auto ground = std::ranges::count_if(all, is_stranger);
  if (count_of(all, kPieceSigns) != n || (ground != 0 && ground != n * n - n)) {
    object(where,
           "this grid has a sign that may mean a queen, an empty square or a blocked one: "
           "use Q, . and #");
  }
  std::ranges::replace_if(all, is_stranger, '.');
}

/// Adds the marks of a square whose cells are given row after row.
void add_marks(Cells all, int n, int layer, const Setting& setting, std::string_view where,
               Marks& marks) {
  if (has_any(all, "2")) object(where, "a grid of numbers may have only 0 and 1");
  settle_strangers(all, n, setting, where);
  for (int at = 0; at < n * n; ++at) {
    if (is_any_of(all[at], kEmptySigns)) continue;
    marks.push_back({all[at] == '1' ? 'Q' : all[at], {at / n, at % n, layer}});
  }
}

struct Drawing {
  Cells cells{};  ///< Of one or more squares, row after row.
  int n = 0;      ///< It is 0 if the line starts no grid.
  std::string_view where{};
  bool has_files = false;
};

/// Takes a grid with its borders.
Drawing take_drawing(const Line& first, Reading& reading) {
  const bool has_top = is_border(first) && !is_own_board(first, Line(first.below));
  if (!has_top && row_of(first).empty()) return {};
  const LineEnd before = reading.end;
  RowTaker taker(reading);
  const Rows rows = taker.take(has_top ? first.below : first.source, has_top);
  if (rows.empty()) return {};
  Drawing drawing{fmt::to_string(fmt::join(rows, "")), static_cast<int>(rows[0].size()),
                  taker.where};
  if (drawing.n > kMaxGridSize) object(first.text, "a grid is read up to size {}", kMaxGridSize);
  const Line bottom = filled_line(reading.end.below);
  // A border directly above more rows is theirs.
  const bool has_bottom = is_border(bottom) && std::ssize(bottom.tokens) == drawing.n &&
                          !is_own_board(bottom, Line(reading.end.below)) &&
                          row_of(Line(bottom.below)).size() < bottom.tokens.size();
  if (has_bottom) reading.claim(bottom);
  drawing.has_files =
      (has_top && first.tokens[0].is("a")) || (has_bottom && bottom.tokens[0].is("a"));
  const bool is_lone_piece =
      has_only(drawing.cells, "QKRBN") && reading.setting.last_size < 2 && bottom.is_gap();
  if ((drawing.n > 1 || drawing.has_files || is_lone_piece) &&
      (!has_top || std::ssize(names_in(first)) == drawing.n)) {
    return drawing;
  }
  reading.end = before;
  return {};
}

}  // namespace

void read_grid(const Line& first, Reading& reading) {
  const Setting& setting = reading.setting;
  Drawing drawing = take_drawing(first, reading);
  const int n = drawing.n;
  const std::size_t area = static_cast<std::size_t>(n) * n;
  const int layers = setting.is_cube ? n : 1;
  for (std::size_t at = 0; at < drawing.cells.size();) {
    Marks marks;
    for (int layer = 0; layer < layers; ++layer, at += area) {
      if (at == drawing.cells.size()) {
        Line line(reading.end.below);
        while (!line.below.empty() && row_of(line).empty() && is_prose(line.tokens)) {
          line = Line(line.below);
        }
        drawing = take_drawing(line, reading);
        at = 0;
        if (drawing.n != n) object(line.text, "the cube lacks layer {}, of size {}", layer + 1, n);
      }
      add_marks(drawing.cells.substr(at, area), n, layer, setting, drawing.where, marks);
    }
    Board board = marked_board(n, marks, setting.is_cube, drawing.where);
    if (!drawing.has_files) settle_letter(board, setting, drawing.where);
    reading.add(std::move(board), drawing.where);
  }
}

/// All the squares of a full board on one line.
void read_flat(const Line& first, Reading& reading) {
  const Cells cells = first.is_gap() ? "" : row_of(first);
  const int n = static_cast<int>(std::sqrt(cells.size()));
  if (n < 4 || n * n != std::ssize(cells) || count_of(cells, kPieceSigns) != n) return;
  Marks marks;
  add_marks(cells, n, 0, reading.setting, first.text, marks);
  Board board = marked_board(n, marks, false, first.text);
  settle_letter(board, reading.setting, first.text);
  reading.add(std::move(board), first.text);
  reading.claim(first);
}

}  // namespace nqueens::notation
