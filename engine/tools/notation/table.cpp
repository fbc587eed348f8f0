// Tables, whose header says which columns hold the boards.
#include <charconv>
#include <map>

#include "engine/tools/notation/reading.hpp"

namespace nqueens::notation {
namespace {

using Record = std::vector<Tokens>;
using Places = std::vector<std::size_t>;

/// Blanks part every two tokens. Any other delimiter is counted, since a cell may be empty.
Record record_of(const Line& line, char delimiter) {
  Record cells(delimiter == ' ' ? 0 : 1);
  const char* end = line.text.begin();
  for (const Token& token : line.tokens) {
    const auto delimiters = delimiter == ' ' ? 1 : std::count(end, token.text.begin(), delimiter);
    cells.resize(cells.size() + delimiters);
    cells.back() = {cells.back().empty() ? &token : cells.back().data(), &token + 1};
    end = token.text.end();
  }
  if (delimiter != ' ') cells.resize(cells.size() + std::count(end, line.text.end(), delimiter));
  return cells;
}

/// A column's name, such as "q1", "Row 1" or "0", as its letters and its number.
struct Heading {
  std::string stem;
  int number = -1;

  explicit Heading(Tokens cell) {
    std::string_view text = text_of(cell);
    if (cell.size() == 1 && cell[0].plain().is_number() && cell[0].name().empty()) {
      number = cell[0].plain().number;
      return;
    }
    std::ranges::copy_if(text, std::back_inserter(stem), is_letter);
    take_while(text, std::not_fn(is_digit));
    std::from_chars(text.begin(), text.end(), number);
  }

  [[nodiscard]] bool is(std::string_view names) const { return is_among(stem, names); }
  [[nodiscard]] bool is_index() const {
    return stem.empty() ? number < 0 : is("id index no nr unnamed n sol* board run trial");
  }
};
using Headings = std::vector<Heading>;

Places places_where(const Headings& names, const auto& test) {
  Places places;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (test(at)) places.push_back(at);
  }
  return places;
}

/// The places of each series of names, such as q1 q2 q3 or 0 1 2, in the order of their numbers.
std::vector<Places> series_in(const Headings& names) {
  std::map<std::string, Places> by_stem;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (names[at].number >= 0) by_stem[names[at].stem].push_back(at);
  }
  std::vector<Places> all;
  for (auto& [stem, places] : by_stem) {
    const auto number_at = [&](std::size_t at) { return names[at].number; };
    if (!stem.empty()) std::ranges::sort(places, {}, number_at);
    Numbers numbers(places.size());
    std::ranges::transform(places, numbers.begin(), number_at);
    if (counts_up(numbers)) all.push_back(std::move(places));
  }
  return all;
}

struct Layout {
  /// What each row gives.
  enum Part : std::uint8_t { kColumns, kSquare, kWholeBoard, kOneColumn };

  Part part = kColumns;
  Places places{};  ///< None if the names are no header.
};

/// A cell as a group, so that it is read like an item of a list.
Token as_item(Tokens cell) { return cell.size() == 1 ? cell[0] : Token{text_of(cell)}; }

Layout layout_of(const Headings& names, const Record& top, char delimiter, std::string_view where) {
  if (const auto series = series_in(names); !series.empty()) {
    if (series.size() > 1) object(where, "the header has more than one series of names");
    return {Layout::kColumns, series[0]};
  }
  const auto named = [&](std::string_view list) {
    return places_where(names, [&](std::size_t at) { return names[at].is(list); });
  };
  const auto has_number = [&](std::size_t at) { return numbers_of(top[at]).size() == 1; };
  if (named("x y").size() == 2) object(where, "name the columns row and col, in place of x and y");
  if (const Places rows = named("row r"), columns = named("column col c");
      rows.size() == 1 && columns.size() == 1 && has_number(rows[0]) && named("b").empty()) {
    for (const Heading& name : names) {
      if (name.is_index() || name.is("row r column col c queen*")) continue;
      object(where, "the column {} may say that a square holds no queen", excerpt(name.stem));
    }
    return {Layout::kSquare, {rows[0], columns[0]}};
  }
  const Places boards = places_where(names, [&](std::size_t at) {
    const bool is_spelt = has_number(at) && top[at][0].plain().text.size() > 3;
    const bool is_list = top[at].size() > 3 || (top[at].size() == 1 && top[at][0].is_group());
    return is_spelt ? names[at].is("sol* board") : is_list && !is_prose(top[at]);
  });
  if (boards.size() == 1) return {Layout::kWholeBoard, boards};
  const Places others = places_where(names, [&](std::size_t at) {
    return !names[at].is_index() && !names[at].is(kFigureWords) && has_number(at);
  });
  const bool has_index = names[0].is_index() && !top[0].empty();
  if (names.size() == 2 && has_index && others.size() == 1) return {Layout::kOneColumn, others};
  const bool is_header = others.size() > 3 && !names[others[0]].stem.empty() &&
                         (delimiter != ' ' || (has_index && names[0].stem.empty()));
  return {Layout::kColumns, is_header ? others : Places{}};
}

/// Whether a first line that counts up is laid out as people type a board, or as a list of all
/// permutations starts. No header is.
bool is_plain_list(const Line& header, const Line& top) {
  const Numbers names = numbers_of(header.data());
  const Numbers cells = numbers_of(top.data());
  if (names.size() < 2 || header.tokens[0].gap != ' ') return false;
  if (header.data()[1].gap == ' ' && header.text.find("  ") == std::string::npos) return true;
  return header.data()[0].gap == ':' ||
         (cells.size() == names.size() &&
          (names.size() < 4 || (names[0] == cells[0] && names[1] == cells[1])));
}

Numbers numbers_at(const Record& cells, const Places& places, std::string_view where) {
  Numbers numbers;
  for (const std::size_t at : places) {
    if (cells[at].size() != 1 || !cells[at][0].plain().is_number()) {
      object(where, "{} in cell {} is not a number", excerpt(text_of(cells[at])), at + 1);
    }
    numbers.push_back(cells[at][0].plain().number);
  }
  return numbers;
}

/// Takes the rows from `rest` on. They end at a new header, or at other data beyond a gap.
void take_rows(const Line& header, const Headings& names, const Layout& layout, char delimiter,
               Text rest, Reading& reading) {
  const Places sizes = places_where(names, [&](std::size_t at) { return names[at].is("n size"); });
  const Places owners =
      places_where(names, [&](std::size_t at) { return names[at].is("sol* board"); });
  Setting setting = reading.setting;
  std::vector<std::pair<std::string_view, Marks>> lists;
  Numbers column;
  for (bool follows_row = true; !rest.empty();) {
    const Line line(rest);
    rest = line.below;
    const Record cells = record_of(line, delimiter);
    if (line.is_gap() || (cells.size() != names.size() && is_prose(line.tokens))) {
      follows_row = false;
      continue;
    }
    if (cells.size() != names.size() && !follows_row) break;
    if (line.text == header.text) break;
    if (cells.size() == names.size() && is_prose(line.tokens) &&
        !has_any(text_of(cells[layout.places[0]]), "0123456789")) {
      break;
    }
    reading.claim(line);
    follows_row = true;
    if (cells.size() != names.size()) {
      object(line.text, "this row has {} cells, not {}", cells.size(), names.size());
    }
    if (!sizes.empty() && (layout.part == Layout::kWholeBoard || layout.part == Layout::kSquare)) {
      setting.state_size(numbers_at(cells, sizes, line.text)[0], line.text);
    }
    if (layout.part == Layout::kWholeBoard) {
      if (cells[layout.places[0]].empty()) object(line.text, "this row has no board");
      const Token item = as_item(cells[layout.places[0]]);
      reading.add_all(boards_within({&item, 1}, setting), line.text);
      continue;
    }
    Numbers numbers = numbers_at(cells, layout.places, line.text);
    if (layout.part == Layout::kColumns) {
      reading.add(permutation_board(std::move(numbers), setting, line.text), line.text);
    } else if (layout.part == Layout::kOneColumn) {
      column.push_back(numbers[0]);
    } else {
      const std::string_view owner = owners.empty() ? "" : text_of(cells[owners[0]]);
      if (lists.empty() || lists.back().first != owner) lists.emplace_back(owner, Marks{});
      lists.back().second.push_back({'Q', {numbers[0], numbers[1]}});
    }
  }
  if (!column.empty()) reading.add(permutation_board(column, setting, header.text), header.text);
  for (auto& [owner, marks] : lists) {
    reading.add_all(listed_boards(std::move(marks), setting, header.text), header.text);
  }
}

}  // namespace

void read_table(const Line& first, Reading& reading) {
  constexpr std::size_t kMostNames = 1'000'000;
  if (first.is_gap() || first.tokens.size() > kMostNames) return;
  if (first.holds(Kind::kNumber) && first.data().size() > 1 &&
      !std::ranges::is_sorted(first.data(), {}, &Token::number)) {
    return;
  }
  const std::size_t mark = first.text.find_first_of("|\t;,");
  const char delimiter = mark == std::string_view::npos ? ' ' : first.text[mark];
  const Record header = record_of(first, delimiter);
  Headings names(header.begin(), header.end());
  Line top = filled_line(first.below);
  // A printed data frame has no name above its index, or has it on a line of its own.
  const bool has_margin = first.text[0] == ' ' || first.tokens[0].is_string();
  if (has_margin && delimiter == ' ' && top.tokens.size() == 1) top = filled_line(top.below);
  const Record cells = record_of(top, delimiter);
  if (has_margin && cells.size() == names.size() + 1) names.emplace(names.begin(), Tokens{});
  const bool is_forced = reading.setting.from == Notation::kTable;
  if (names.size() < 2 || !has_any(top.text, "0123456789")) return;
  if (!is_forced && is_plain_list(first, top)) return;
  // Without a series, the names must be plain words, in cells or above a printed data frame.
  const bool has_series = !series_in(names).empty();
  const auto is_name = [&](const Heading& name) {
    return name.number < 0 || name.is("unnamed") || first.text == ",0";
  };
  const bool is_laid_out = delimiter != ' ' || has_margin || names[0].is("row col column");
  if (!has_series && !(is_laid_out && std::ranges::all_of(names, is_name))) return;
  if (cells.size() != names.size() && (!has_series || first.holds(Kind::kNumber) ||
                                       !top.holds(Kind::kNumber) || top.data().size() < 3)) {
    return;
  }
  Layout layout;
  try {
    layout = layout_of(names, cells, delimiter, first.text);
  } catch (const Objection&) {
    reading.claim(top);
    throw;
  }
  if (!layout.places.empty()) take_rows(first, names, layout, delimiter, top.source, reading);
}

}  // namespace nqueens::notation
