// Boards as the column of each row's queen: on one line, down the page, or after an index.
#include "engine/tools/notation/reading.hpp"

namespace nqueens::notation {
namespace {

/// The columns that a number such as 2413 spells. Empty if they would be off the board.
Numbers spelt_columns(std::string_view text) {
  if (text.size() < 3 || text.size() > 10 || !std::ranges::all_of(text, is_digit)) return {};
  Numbers digits;
  for (const char digit : text) digits.push_back(digit - '0');
  const auto [least, most] = std::ranges::minmax(digits);
  return most - std::min(1, least) < std::ssize(digits) ? digits : Numbers{};
}

/// Whether the first number stands apart from the others, as in "1    2 4 1 3".
bool has_set_off_start(Tokens list) {
  if (list.size() < 5 || list[2].gap != list[3].gap) return false;
  const auto space = [&](int at) { return list[at].text.begin() - list[at - 1].text.end(); };
  return list[1].gap != list[2].gap || (space(1) > space(2) + 2 && list.size() < 100);
}

/// Whether the numbers are a solution only without the first, which could be an index or the size.
bool has_stray_start(std::span<const int> numbers) {
  return numbers.size() > 4 && (numbers[0] <= 1 || numbers[0] + 1 == std::ssize(numbers)) &&
         is_solution(numbers.subspan(1)) && !is_solution(numbers);
}

/// A list has gaps of one kind, though a permutation may be wrapped, or grouped for the eye.
void check_gaps(Tokens list, const Numbers& numbers) {
  const Tokens others = list.subspan(1);
  const auto differs = [&](const Token& token) { return token.gap != others[0].gap; };
  if (!has_set_off_start(list) && std::ranges::none_of(others, differs)) return;
  if (const auto empty = std::ranges::find(others, '_', &Token::gap); empty != others.end()) {
    object(empty->text, "cell {} of the list is empty", empty - list.begin() + 1);
  }
  const bool has_set_off_end =
      list.back().gap != '\n' && is_stronger(list.back().gap, list.end()[-2].gap);
  if (has_set_off_end || !is_permutation(numbers)) {
    object(list[0].text, "these groups may be rows or several boards: give each a line of its own");
  }
}

/// One number is a heading or a count, unless it spells a board like the one above, or a solution.
void read_spelt(const Line& line, Reading& reading) {
  const std::string_view text = line.data()[0].text;
  const int above = reading.setting.last_size;
  const Numbers columns = text.size() == 1 ? numbers_of(line.data()) : spelt_columns(text);
  const bool is_alike = above == 0 || above == std::ssize(text);
  if (text.size() == 1) {
    if (!is_alike || columns[0] > 1 || line.tokens.size() > 1) return;
    if (!filled_line(line.below).is_gap()) return;
  } else if (line.label().empty()) {
    if (has_only(text, "01") || (columns.empty() && above != std::ssize(text))) return;
    if (text.size() < 4 && (!is_alike || columns.empty())) return;
  } else {
    const bool is_named = line.data()[0].gap == ':' && line.label()[0].is("solution board");
    if (text.size() < 4 || !is_alike || !(is_named ? !columns.empty() : is_solution(columns))) {
      return;
    }
    if (!is_named && line.label().size() == 1 && line.label()[0].kind == Kind::kWord) {
      reading.claim(line);
      object(text, "{} may be a board or a figure: if it is a board, space it out", excerpt(text));
    }
  }
  reading.claim(line);
  if (columns.empty() || (!is_alike && !is_solution(columns))) {
    object(text, "{} is no board of size {}; if it is a note, put # before it", excerpt(text),
           above);
  }
  reading.add(permutation_board(columns, reading.setting, text), text);
}

/// The place in its vector that R prints before a line, as in "[26] 21 23". Otherwise 0.
std::size_t place_of(const Line& line) {
  const Tokens label = line.label();
  const bool has_place = line.holds(Kind::kNumber) && label.size() == 1 && label[0].text[0] == '[';
  return has_place && label[0].plain().is_number() ? label[0].plain().number : 0;
}

/// Whether the first numbers of these lines look like an index, though no header says so.
bool shows_index(const Line& first) {
  const Numbers top = numbers_of(first.data());
  if (has_set_off_start(first.data())) return true;
  if (top.size() < 5 || first.data()[0].gap == ':') return false;
  // With --base 0, we ourselves write permutations that start so.
  const bool is_as_written = top[0] == 0 && first.data()[1].gap == ' ' && is_permutation(top);
  if (has_stray_start(top) && !is_as_written) return true;
  const bool leaves_permutation = is_permutation(std::span(top).subspan(1));
  if (!leaves_permutation && is_permutation(top)) return false;
  const Line second = filled_line(first.below);
  const Numbers next = numbers_of(second.data());
  if (next.size() != top.size() || next[0] <= top[0] || is_permutation(next)) return false;
  if (leaves_permutation && is_permutation(std::span(next).subspan(1))) return true;
  const Numbers third = numbers_of(filled_line(second.below).data());
  return third.size() == top.size() && counts_up({top[0], next[0], third[0]});
}

}  // namespace

void read_perm(const Line& first, Reading& reading) {
  const Tokens list = first.data();
  Setting setting = reading.setting;
  if (!first.holds(Kind::kNumber) || (setting.is_cube && list.size() % 3 == 0)) return;
  if (list.size() == 1) {
    read_spelt(first, reading);
    return;
  }
  if (list.size() < 4 && is_prose(first.tokens) && first.tokens.size() > 2) return;
  Numbers columns = numbers_of(list);
  check_gaps(list, columns);
  LineEnd end = first.end();
  while (place_of(first) == 1) {
    const Line line = filled_line(end.below);
    if (place_of(line) != columns.size() + 1) break;
    std::ranges::copy(numbers_of(line.data()), std::back_inserter(columns));
    reading.end = end = line.end();
  }
  // A last line of a known size is no row of a matrix.
  if (setting.base == 0 && setting.size && end.below.empty()) setting.from = Notation::kPerm;
  reading.add(permutation_board(std::move(columns), setting, text_of(list)), first.text);
  reading.end = end;
}

void read_column(const Line& first, Reading& reading) {
  constexpr std::size_t kEnoughToTell = 8;
  if (first.tokens.size() != 1) return;
  Numbers columns;
  LineEnd end;
  bool are_boards = true;  // By itself, 2413 is a board, and 0100 is a row of one.
  take_run(first, [&](const Line& line) {
    if (line.tokens.size() != 1 || !line.holds(Kind::kNumber)) return false;
    are_boards = are_boards && !spelt_columns(line.tokens[0].text).empty();
    if (line.tokens[0].is("00* 01*") || (are_boards && columns.size() == kEnoughToTell)) {
      return false;
    }
    columns.push_back(line.tokens[0].number);
    end = line.end();
    return true;
  });
  if (are_boards || columns.size() < (is_permutation(columns) ? 2 : 3)) return;
  reading.end = end;
  const Setting& setting = reading.setting;
  if (setting.size != std::ssize(columns) && setting.from != Notation::kColumn &&
      has_stray_start(columns)) {
    if (!setting.size) {
      object(first.text, "{} may be a header or a queen: give --size", excerpt(first.text));
    }
    columns.erase(columns.begin());
  }
  reading.add(permutation_board(std::move(columns), setting, first.text), first.text);
}

void read_indexed(const Line& first, Reading& reading) {
  if (!first.holds(Kind::kNumber) || first.data().size() < 2 || reading.setting.is_cube) return;
  if (reading.setting.from != Notation::kIndexed && !shows_index(first)) return;
  take_run(first, [&](const Line& line) {
    if (!line.holds(Kind::kNumber) || line.data().size() != first.data().size()) return false;
    reading.claim(line);
    const Tokens list = line.data().subspan(1);
    const Numbers columns = numbers_of(list);
    check_gaps(list, columns);
    if (is_every_other_a_row(columns)) {
      object(line.text, "these may be pairs: put each in brackets");
    }
    reading.add(permutation_board(columns, reading.setting, line.text), line.text);
    return true;
  });
}

}  // namespace nqueens::notation
