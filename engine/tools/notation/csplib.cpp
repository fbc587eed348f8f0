// CSPLib's problems 079 and 080, as Essence parameter files: `n`, and any of `blocks` (squares from
// 1), `init` (queens from 0), and `numdiags` with `diags` (banned diagonals from 0).
#include <map>
#include <set>

#include "engine/tools/notation/reading.hpp"

namespace nqueens::notation {
namespace {

constexpr std::string_view kParameterNames = "n blocks init numdiags diags";

/// The value of each parameter, by its name in capitals.
using Parameters = std::map<std::string, Token>;

/// Takes a line such as "letting n be 8" or "n = 8". Returns whether it is one.
bool take_parameter(const Line& line, Parameters& parameters) {
  const bool is_letting = token_at(line.tokens, 0).is("letting");
  const Token& name = token_at(line.tokens, is_letting ? 1 : 0);
  const std::size_t size = (is_letting ? 3 : 2) + (token_at(line.tokens, 2).is("be") ? 1 : 0);
  if (name.is(kParameterNames) && line.tokens.size() == size) {
    std::string key(name.text);
    std::ranges::transform(key, key.begin(), upper);
    if (parameters.emplace(key, line.tokens.back()).second) return true;
  }
  if (!is_letting) return false;
  object(line.text, "CSPLib gives one value each to n, blocks, init, numdiags and diags, not {}",
         excerpt(line.text));
}

std::vector<std::pair<Square, std::string_view>> pairs_in(const Token& list) {
  std::vector<std::pair<Square, std::string_view>> pairs;
  for (const Token& item : list.items()) {
    const Numbers pair = numbers_of(item.items());
    if (pair.size() != 2) {
      object(item.text, "each item must be a pair of whole numbers, not {}", excerpt(item.text));
    }
    pairs.emplace_back(Square{pair[0], pair[1]}, item.text);
  }
  return pairs;
}

void add_squares(const Token& list, char letter, int base, int n, Marks& marks) {
  for (const auto& [square, where] : pairs_in(list)) {
    const auto [least, most] = std::minmax(square.row, square.column);
    if (least < base || most >= n + base) {
      object(where, "{} is off the board: this list counts from {} to {}", excerpt(where), base,
             n + base - 1);
    }
    marks.push_back({letter, {square.row - base, square.column - base}});
  }
}

void ban_diagonals(const Token& list, const Token& count, int n, Marks& marks) {
  auto diagonals = pairs_in(list);
  if (count.number > std::ssize(diagonals)) {
    object(count.text, "numdiags is {}, but {} are listed", count.number, diagonals.size());
  }
  if (count.is_number()) diagonals.resize(count.number);
  std::set<Square> seen;
  for (const auto& [diagonal, where] : diagonals) {
    const auto [value, kind, unused] = diagonal;
    if (n > kMaxGridSize) object(where, "banned diagonals are read up to n = {}", kMaxGridSize);
    if (kind > 1 || value > 2 * n - 2) object(where, "there is no diagonal {}", excerpt(where));
    if (!seen.insert(diagonal).second) continue;
    for (int row = 0; row < n; ++row) {
      const int column = kind == 1 ? value - row : row + n - 1 - value;
      if (column >= 0 && column < n) marks.push_back({'#', {row, column}});
    }
  }
}

}  // namespace

void read_csplib(const Line& first, Reading& reading) {
  const Token& word = token_at(first.tokens, 0);
  if (word.kind != Kind::kWord || !(word.is("letting") || word.is(kParameterNames))) return;
  if (word.is("letting")) reading.claim(first);
  Parameters parameters;
  if (!take_parameter(first, parameters)) return;
  for (Line line = filled_line(first.below); take_parameter(line, parameters);
       line = filled_line(line.below)) {
    reading.claim(line);
  }
  // Alone, "n = 8" only states a size.
  const bool has_size = parameters.contains("N");
  if (!reading.is_claimed() && (has_size || !reading.setting.size)) return;
  if (const Token size = parameters["N"]; size.is_number()) {
    reading.setting.state_size(size.number, size.text);
  } else if (has_size || !reading.setting.size) {
    object(first.text, "these CSPLib parameters lack a whole number n");
  }
  const int n = *reading.setting.size;
  Marks marks;
  add_squares(parameters["BLOCKS"], '#', 1, n, marks);
  add_squares(parameters["INIT"], 'Q', 0, n, marks);
  ban_diagonals(parameters["DIAGS"], parameters["NUMDIAGS"], n, marks);
  if (!reading.is_claimed()) reading.claim(first);
  reading.add(marked_board(n, marks, false, first.text), first.text);
}

}  // namespace nqueens::notation
