// Notations made of numbers: permutations, and lists of coordinates.
#include "engine/core/board/names.hpp"
#include "engine/extras/notation/readers.hpp"

namespace nqueens::notation {

void Contents::add(char letter, Square square) {
  letter = upper(letter);
  if (letter == '#' || letter == 'P') {
    (letter == '#' ? blocked_ : pawns_).push_back(square);
    return;
  }
  if (letter_ != 0 && letter != letter_) {
    refuse("the board mixes pieces: {} and {}", letter_, letter);
  }
  letter_ = letter;
  pieces_.push_back(square);
}

Board Contents::board(int n, bool is_cube) && {
  Board board = make_board(n, std::move(pieces_), is_cube);
  std::ranges::sort(pawns_);
  std::ranges::sort(blocked_);
  blocked_.erase(std::ranges::unique(blocked_).begin(), blocked_.end());
  board.pawns = std::move(pawns_);
  board.blocked = std::move(blocked_);
  board.letter = letter_ == 0 ? 'Q' : letter_;
  check_board(board);
  return board;
}

bool read_numbers(std::string_view line, std::vector<int>& numbers) {
  numbers.clear();
  std::size_t with_points = 0;
  for (std::size_t at = 0; at < line.size();) {
    if (!is_digit(line[at])) {
      if (line[at] != ' ' && !is_any_of(line[at], kSeparators)) return false;
      ++at;
      continue;
    }
    const std::size_t start = at;
    int value = 0;
    for (; at < line.size() && is_digit(line[at]); ++at) {
      value = 10 * value + (line[at] - '0');
      if (value > kMaxBoardSize) return false;
    }
    if (at < line.size() && (line[at] == '.' || upper(line[at]) == 'E')) {
      std::string_view rest = line.substr(start);
      const auto real = take_real_whole(rest);
      if (!real || *real > kMaxBoardSize) return false;
      value = static_cast<int>(*real);
      at = line.size() - rest.size();
      if (line[at - 1] == '.') ++with_points;
    }
    if (numbers.size() == kMaxBoardSize) refuse("the line has over {} numbers", kMaxBoardSize);
    numbers.push_back(value);
  }
  // Unless all have one, a bare point ends a sentence, or the number of an item in a list.
  return !numbers.empty() && (with_points == 0 || with_points == numbers.size());
}

std::size_t group_width(std::string_view line, std::span<const int> numbers) {
  const std::size_t count = numbers.size();
  if (std::ranges::all_of(line, [](char c) { return c == ' ' || is_digit(c); })) return count;
  // A permutation may be grouped for the eye alone, as in "1 5 8 6, 3 7 2 4".
  const bool may_be_flat = line.find(' ') < line.find_first_of(",([\"") && is_permutation(numbers);
  std::size_t width = count;
  std::string_view inner;
  std::string_view outer;
  for (std::size_t index = 0; index < count; ++index) {
    const std::string_view gap = trimmed(line.substr(0, line.find_first_not_of(kSeparators)), " ");
    take_word(line);
    if (index == 1) inner = gap;
    if (index > 1 && width == count && gap != inner) {
      width = index;
      outer = gap;
    }
    if (index > 1 && gap != (index % width == 0 ? outer : inner)) return 0;
  }
  if (count % width != 0) return 0;
  return may_be_flat ? count : width;
}

bool is_permutation(std::span<const int> numbers) {
  const int base = std::min(1, std::ranges::min(numbers));
  std::vector<bool> is_taken(numbers.size());
  for (const int number : numbers) {
    if (number - base >= std::ssize(numbers) || is_taken[number - base]) return false;
    is_taken[number - base] = true;
  }
  return true;
}

void check_no_empty_cell(std::string_view line) {
  if (!has_any(line, ",;")) return;
  int cell = 1;
  bool is_empty = false;
  for (const char c : trimmed(line, kSeparators)) {
    if (is_digit(c)) is_empty = false;
    if (c != ',' && c != ';') continue;
    if (std::exchange(is_empty, true)) refuse("cell {} of the list is empty", cell);
    ++cell;
  }
}

Board permutation_board(std::vector<int> columns, const ReadOptions& options) {
  const int n = static_cast<int>(columns.size());
  const bool has_zero = std::ranges::find(columns, 0) != columns.end();
  const int base = options.base.value_or(has_zero ? 0 : 1);
  for (int& column : columns) {
    if (column < base || column >= n + base) {
      refuse("column {} is off the board: {} numbers that count from {} go up to {}", column, n,
             base, n + base - 1);
    }
    column -= base;
  }
  return {n, std::move(columns)};
}

std::optional<Board> read_bare_digits(std::string_view line, const ReadOptions& options) {
  constexpr std::size_t kMostDigits = 10;
  line = trimmed(line, kSeparators);
  if (line.size() < 3 || !std::ranges::all_of(line, is_digit) ||
      line.find_first_not_of("01") == kNowhere) {
    return std::nullopt;
  }
  if (line.size() > kMostDigits) {
    refuse("{} is ambiguous: past 10 columns, put spaces between the numbers", excerpt(line));
  }
  std::vector<int> columns;
  for (const char digit : line) columns.push_back(digit - '0');
  return permutation_board(std::move(columns), options);
}

Board coordinates_board(std::span<const int> numbers, std::size_t width,
                        const ReadOptions& options) {
  const bool is_cube = options.is_cube || width == 3;
  if (width != (is_cube ? 3 : 2)) {
    refuse("a square has {} coordinates, not {}", is_cube ? 3 : 2, width);
  }
  const int base = options.base.value_or(std::min(1, std::ranges::min(numbers)));
  std::vector<Square> squares;
  for (auto at = numbers.begin(); at != numbers.end(); at += static_cast<int>(width)) {
    squares.push_back({at[0] - base, at[1] - base, is_cube ? at[2] - base : 0});
  }
  const int fitting =
      std::max<int>(std::ranges::max(numbers) + 1 - base, is_cube ? 0 : std::ssize(squares));
  return make_board(options.size.value_or(fitting), std::move(squares), is_cube);
}

}  // namespace nqueens::notation
