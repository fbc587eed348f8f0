// Notations from chess: the names of squares, and FEN.
#include "engine/extras/notation/readers.hpp"

namespace nqueens::notation {
namespace {

constexpr std::size_t kLongestFile = 6;

struct Word {
  std::string_view letters;
  int rank = 0;

  [[nodiscard]] bool may_lead_with_piece() const {
    return letters.size() > 1 && is_piece_letter(letters[0]);
  }
  [[nodiscard]] bool shows_piece_by_case() const {
    return may_lead_with_piece() && letters[0] == upper(letters[0]) &&
           letters[1] != upper(letters[1]);
  }
};

std::optional<Word> split_word(std::string_view word) {
  const std::size_t letters = std::ranges::find_if_not(word, is_letter) - word.begin();
  constexpr std::size_t kMostDigits = 9;
  if (letters == 0 || letters > kLongestFile + 1 || word.size() > letters + kMostDigits) {
    return std::nullopt;
  }
  const auto rank = whole_number(word.substr(letters));
  return rank ? std::optional(Word{word.substr(0, letters), *rank}) : std::nullopt;
}

int file_number(std::string_view letters) {
  if (letters.size() > kLongestFile) refuse("there is no file {}", excerpt(letters));
  int number = 0;
  for (const char letter : letters) number = 26 * number + (upper(letter) - 'A' + 1);
  return number - 1;
}

/// "Sheet1", or "col1,col2,col3".
bool is_heading(const std::vector<Word>& words, const ReadOptions& options) {
  const Word& first = words.front();
  const std::string_view file = first.letters.substr(first.shows_piece_by_case() ? 1 : 0);
  return file.size() >= 3 &&
         (file.size() > kLongestFile || file_number(file) >= options.size.value_or(0)) &&
         std::ranges::all_of(words,
                             [&](const Word& word) { return word.letters == first.letters; });
}

}  // namespace

// "Qc8" is a queen on c8, and "qc8" is on file qc. Text in one case can only have meant pieces if
// every square has a piece's letter, since a list that reaches such files has shorter ones too.
std::optional<std::vector<NamedSquare>> read_square_names(std::string_view line,
                                                          const ReadOptions& options, char letter) {
  std::vector<Word> words;
  for (std::string_view text; !(text = take_word(line)).empty();) {
    const auto word = split_word(text);
    if (!word) return std::nullopt;
    words.push_back(*word);
  }
  if (words.empty() || is_heading(words, options)) return std::nullopt;
  const auto fits_as_file = [&](const Word& word) {
    return word.letters.size() <= kLongestFile &&
           file_number(word.letters) < options.size.value_or(0);
  };
  const bool all_lead = std::ranges::all_of(words, &Word::may_lead_with_piece) &&
                        !std::ranges::all_of(words, fits_as_file);
  std::vector<NamedSquare> squares;
  for (const Word& word : words) {
    const bool leads = all_lead || word.shows_piece_by_case();
    squares.push_back({leads ? upper(word.letters[0]) : letter,
                       file_number(word.letters.substr(leads ? 1 : 0)), word.rank});
  }
  return squares;
}

Board named_squares_board(std::span<const NamedSquare> squares, const ReadOptions& options) {
  int fitting = 0;
  int pieces_over_pawns = 0;
  for (const NamedSquare& square : squares) {
    if (square.rank == 0) refuse("ranks count from 1, so there is no rank 0");
    if (options.size && std::max(square.column + 1, square.rank) > *options.size) {
      refuse("{} is off the board of size {}", square_name({0, square.column}, square.rank),
             *options.size);
    }
    fitting = std::max({fitting, square.column + 1, square.rank});
    // Only queens and rooks need a row each. Each pawn makes room for one more queen.
    if (is_any_of(square.letter, "QR")) ++pieces_over_pawns;
    if (square.letter == 'P') --pieces_over_pawns;
  }
  const int n = options.size.value_or(std::max(fitting, pieces_over_pawns));
  Contents contents;
  for (const NamedSquare& square : squares) {
    contents.add(square.letter, {n - square.rank, square.column});
  }
  return std::move(contents).board(n);
}

std::optional<Board> read_fen(std::string_view line) {
  std::string_view ranks = take_word(line);
  const auto is_fen_sign = [](char c) { return c == '/' || is_digit(c) || is_letter(c); };
  const auto n = std::ranges::count(ranks, '/') + 1;
  const bool has_pieces = std::ranges::any_of(ranks, is_piece_letter);
  const auto strangers =
      std::ranges::count_if(ranks, [](char c) { return is_letter(c) && !is_piece_letter(c); });
  if (n < 2 || ranks.front() == '/' || !std::ranges::all_of(ranks, is_fen_sign) ||
      2 * strangers >= n || (!has_pieces && !ranks.starts_with(fmt::format("{0}/{0}", n)))) {
    return std::nullopt;
  }
  if (n > kMaxGridSize) refuse("FEN is read up to {} ranks", kMaxGridSize);
  Contents contents;
  for (Square square; square.row < n; ++square.row) {
    std::string_view rank = take_until(ranks, '/');
    for (square.column = 0; !rank.empty() && square.column <= n;) {
      const std::size_t digits = std::ranges::find_if_not(rank, is_digit) - rank.begin();
      if (digits == 0 && !is_piece_letter(rank[0])) refuse("FEN has no piece '{}'", rank[0]);
      if (digits == 0) contents.add(rank[0], square);
      square.column += whole_number(rank.substr(0, digits)).value_or(1);
      rank.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    if (square.column != n) {
      refuse("rank {} of the FEN has {} squares, but there are {} ranks", n - square.row,
             square.column, n);
    }
  }
  return std::move(contents).board(static_cast<int>(n));
}

}  // namespace nqueens::notation
