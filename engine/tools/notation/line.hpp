// A line is a label, then data, then remarks. Label and remarks must be prose: text in which every
// number and every sign of a piece is plainly something other than a part of a board.
#pragma once

#include <functional>

#include "engine/tools/notation/lexer.hpp"

namespace nqueens::notation {

/// The lines that are left to read: those of a file, or the items of a list, one line each.
struct Text {
  std::string_view lines{};
  std::span<const std::string_view> items{};

  [[nodiscard]] bool empty() const { return lines.empty() && items.empty(); }
};

/// A place between two lines.
struct LineEnd {
  const char* at = nullptr;
  Text below{};
};

class Line {
 public:
  /// Takes the first line of a text.
  explicit Line(Text whole);

  Text source;  ///< This line and those below.
  Text below;
  std::string_view text;
  std::vector<Token> tokens;

  /// The main run of numbers, squares or groups. It is empty unless only prose stands around it.
  [[nodiscard]] Tokens data() const { return Tokens(tokens).subspan(first_, last_ - first_); }
  [[nodiscard]] Tokens label() const { return Tokens(tokens).first(first_); }
  [[nodiscard]] Tokens remarks() const { return Tokens(tokens).subspan(last_); }
  [[nodiscard]] bool holds(Kind kind) const { return last_ > 0 && tokens[first_].kind == kind; }

  [[nodiscard]] LineEnd end() const { return {text.end(), below}; }

  /// Whether it is blank, a rule or a comment.
  [[nodiscard]] bool is_gap() const;

 private:
  std::size_t first_ = 0;
  std::size_t last_ = 0;
};

/// The first line that is no gap, or a gap at the end of the text.
Line filled_line(Text text);

/// Offers `take` the lines from `first` on, until it declines one. It passes over comments, and
/// over blank lines if one follows `first`, since the text is then double-spaced.
void take_run(const Line& first, const std::function<bool(const Line&)>& take);

bool is_prose(Tokens tokens);

/// The token at a place, or an empty sign if the place is outside.
const Token& token_at(Tokens tokens, std::size_t at);

/// Names of figures that go with a board, and are no part of it.
inline constexpr std::string_view kFigureWords =
    "time* elapsed ms sec seconds score* fitness* conflict* attack* cost* energy steps nodes "
    "count* total seed diag* gen generation* iter* size shape dim*";

using Numbers = std::vector<int>;

/// Empty unless every token is a number, or holds only one.
Numbers numbers_of(Tokens tokens);

/// Whether the numbers differ, and run from 0 or 1 with none left out.
bool is_permutation(std::span<const int> numbers);
bool counts_up(const Numbers& numbers);

/// As in "1 2 2 4 3 1 4 3".
bool is_every_other_a_row(const Numbers& numbers);

}  // namespace nqueens::notation
