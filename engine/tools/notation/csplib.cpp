// CSPLib's problems 079 and 080, as Essence parameter files: `n`, and one of `blocks` (squares from
// 1), `init` (queens from 0), or `numdiags` with `diags` (banned diagonals from 0).
#include <map>
#include <set>

#include "engine/tools/notation/grid.hpp"
#include "engine/tools/notation/value.hpp"

namespace nqueens::notation {
namespace {

struct Parameter {
  std::size_t line = 0;  ///< It is 0 if the parameter is not given.
  std::string_view text;
  Json value;
};

/// Removes the start of a line such as "letting n = 8", and gives the name. Empty for other lines.
std::string take_name(std::string_view& line) {
  std::string name(take_word(line, " \t=\""));
  if (is_among(name, "letting")) {
    name = take_word(line, " \t=");
    if (is_among(trimmed(line), "be*")) line = line.substr(line.find_first_of("eE") + 1);
  } else if (!trimmed(line).starts_with('=') || !is_among(name, "n numdiags blocks init diags")) {
    return {};
  }
  take_while(line, Signs(" \t="));
  std::ranges::transform(name, name.begin(), lower);
  return name;
}

bool is_csplib(std::string_view text) {
  for (std::string_view head = text.substr(0, 1 << 14); !head.empty();) {
    std::string_view line = take_line(head);
    if (is_among(trimmed(line), "letting*") || take_name(line).size() > 1) return true;
  }
  return false;
}

std::map<std::string, Parameter> parameters_in(std::string_view text) {
  std::map<std::string, Parameter> parameters;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view above = text;
    const auto line = trimmed(take_line(text));
    at_line(number, [&] {
      std::string_view value = line;
      const std::string name = take_name(value);
      if (is_among(name, "n numdiags blocks init diags")) {
        if (parameters.contains(name)) refuse("this parameter was given before");
        text = trimmed({value.begin(), text.end()}, " \t\n");
        const Json items = take_items(text);
        if (!items.is_array() || items.size() != 1) refuse("{} must have one value", name);
        parameters[name] = {number, {value.begin(), text.begin()}, items[0]};
      } else if (!is_comment(line)) {
        if (!name.empty() || has_any(line, "[")) {
          refuse("the parameter {} is not one of CSPLib's: n, blocks, init, numdiags and diags",
                 excerpt(line));
        }
        if (read_grid_row(line) && !is_gap(line)) refuse("a grid cannot go with parameters");
        check_is_prose(line);
      }
    });
    number += std::count(above.begin(), text.begin() - 1, '\n');
  }
  return parameters;
}

int number_of(const Parameter& parameter) {
  return at_line(parameter.line, [&] { return integer(parameter.value); });
}

void for_each_pair(const Parameter& list, const std::function<void(int, int)>& use) {
  std::string_view text = list.text;
  std::size_t line = list.line + count_of(take_until(text, '['), "\n");
  for (const Json& pair : list.value) {
    line += count_of(take_until(text, '['), "\n");
    at_line(line, [&] {
      if (!pair.is_array() || pair.size() != 2) {
        refuse("each item must be a pair of whole numbers, not {}", excerpt(pair.dump()));
      }
      use(integer(pair[0]), integer(pair[1]));
    });
  }
}

void ban_diagonals(const Parameter& diagonals, const Parameter& count, int n, Marks& marks) {
  const int wanted = count.line == 0 ? -1 : number_of(count);
  int used = 0;
  std::set<std::pair<int, int>> seen;
  for_each_pair(diagonals, [&](int value, int kind) {
    if (used == wanted) return;
    ++used;
    if (n > kMaxGridSize) refuse("banned diagonals are read up to n = {}", kMaxGridSize);
    if (kind > 1 || value > 2 * n - 2) refuse("there is no diagonal [{}, {}]", value, kind);
    if (!seen.emplace(value, kind).second) return;
    for (int row = 0; row < n; ++row) {
      const int column = kind == 1 ? value - row : row + n - 1 - value;
      if (column >= 0 && column < n) marks.push_back({'#', {row, column}});
    }
  });
  if (used < wanted) refuse_at(count.line, "numdiags is {}, but {} are listed", wanted, used);
}

}  // namespace

std::optional<Board> read_csplib(std::string_view text) {
  if (!is_csplib(text)) return {};
  std::string unquoted(text);
  std::ranges::replace(unquoted, '"', ' ');  // A spreadsheet quotes the lines that have commas.
  auto parameters = parameters_in(unquoted);
  if (!parameters.contains("n")) refuse("these CSPLib parameters lack n");
  const int n = number_of(parameters["n"]);
  Marks marks;
  const auto add_squares = [&](const Parameter& list, char letter, int base) {
    for_each_pair(list, [&](int row, int column) {
      if (std::min(row, column) < base || std::max(row, column) >= n + base) {
        refuse("[{}, {}] is off the board: this list counts from {} to {}", row, column, base,
               n + base - 1);
      }
      marks.push_back({letter, {row - base, column - base}});
    });
  };
  add_squares(parameters["blocks"], '#', 1);
  add_squares(parameters["init"], 'Q', 0);
  ban_diagonals(parameters["diags"], parameters["numdiags"], n, marks);
  return marked_board(n, marks);
}

}  // namespace nqueens::notation
