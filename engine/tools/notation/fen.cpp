// The first field of FEN, for a board of any size.
#include <charconv>

#include "engine/tools/notation/reading.hpp"

namespace nqueens::notation {

void read_fen(const Line& first, Reading& reading) {
  const auto is_piece = [](char c) { return is_any_of(upper(c), "QKRBNP"); };
  const auto field = std::ranges::find_if(first.tokens, [&](const Token& token) {
    if (token.is_number() || token.is_group() || !has_any(token.text, "/")) return false;
    const auto slashes = std::ranges::count(token.text, '/');
    const auto pieces = std::ranges::count_if(token.text, is_piece);
    const auto others = std::ranges::count_if(token.text, is_letter) - pieces;
    if (pieces == 0) {
      return slashes > 1 && token.text.starts_with(fmt::format("{0}/{0}/", slashes + 1));
    }
    return 2 * others <= slashes;
  });
  if (field == first.tokens.end()) return;
  std::string_view ranks = field->text;
  const int n = static_cast<int>(std::ranges::count(ranks, '/')) + 1;
  if (n < 4 && first.tokens.size() > 1 && is_prose(first.tokens)) return;
  if (n > 3) reading.claim(first);
  if (n > kMaxGridSize) object(ranks, "FEN is read up to {} ranks", kMaxGridSize);
  // The other fields start with the side to move.
  const Tokens remarks(field + 1, first.tokens.end());
  if (!is_prose({first.tokens.begin(), field}) || std::ranges::count(text_of(remarks), '/') > 1 ||
      !(token_at(remarks, 0).is("w b") || is_prose(remarks))) {
    object(ranks, "the line has other data beside its FEN");
  }
  Marks marks;
  for (int row = 0; row < n; ++row) {
    int column = 0;
    for (std::string_view rank = take_until(ranks, '/'); column <= n; rank.remove_prefix(1)) {
      const std::string_view digits = take_while(rank, is_digit);
      int empty = digits.empty() ? 0 : kMaxBoardSize;
      std::from_chars(digits.begin(), digits.end(), empty);
      column += std::min(empty, kMaxBoardSize);
      if (rank.empty()) break;
      if (!is_piece(rank[0])) object(rank, "{} starts with no piece of FEN", excerpt(rank));
      marks.push_back({upper(rank[0]), {row, column++}});
    }
    if (column != n) {
      object(first.text, "rank {} of the FEN has {} squares, but there are {} ranks", n - row,
             column, n);
    }
  }
  reading.claim(first);
  reading.add(marked_board(n, marks, false, first.text), first.text);
}

}  // namespace nqueens::notation
